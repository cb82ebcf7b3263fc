import { Tally } from '../../src/core/program.js';
import type { Ending, Search } from '../../src/core/search.js';
import { annealEdges } from '../edge/anneal.js';
import { type EdgeSequence, FRONT } from '../edge/space.js';
import type { Task } from '../space.js';
import { ANY, DualGraph } from './dual-graph.js';
import { submitFaces } from './refill.js';
import { perform, Schedule, type Step } from './schedule.js';
import type { Faces } from './space.js';

/**
 * Simulated annealing over face sequences. A sequence of single faces breaks at the slightest change, so what is
 * annealed is a schedule: a vertex order with edges and faces that go ahead of their vertex.
 */

const EDGE_SHARE = 0.4;
const HOT = 0.35;
const COLD = 0.1;
const ITERATIONS_PER_WORK = 0.25;

/** Starts from the best edge sequence that the search for those finds, and so is never worse. */
export function annealFaces(task: Task, search: Search<Faces>): Ending {
  const edges = search.fork<EdgeSequence>(EDGE_SHARE);
  edges.incumbent.raise(search.incumbent.lowerBound);
  annealEdges(task, edges);
  let steps = stepsOf(edges.incumbent.best?.witness as EdgeSequence);
  submitFaces(task, search, facesOf(task, steps));

  const patience = 4 + task.dag.intermediates.length / 2;
  for (let passes = 8, failures = 0; failures < patience; passes = Math.min(2 * passes, 16 * steps.length)) {
    if (!search.spend(task.dag.from.length)) return;
    const before = search.incumbent.best;
    steps = cool(task, search, steps, passes);
    failures = search.incumbent.best === before ? failures + 1 : 0;
  }
  return 'stalled';
}

/** An edge sequence as a schedule. The last step at a vertex takes all that is left of it. */
export function stepsOf(sequence: EdgeSequence): Step[] {
  const steps: Step[] = [];
  const finished = new Set<number>();
  for (let at = sequence.length - 3; at >= 0; at -= 3) {
    const [direction, source, target] = sequence.subarray(at, at + 3);
    const step = direction === FRONT ? { from: source, via: target, to: ANY } : { from: ANY, via: source, to: target };
    const next = steps.at(-1);
    if (!finished.has(step.via)) steps.push({ from: ANY, via: step.via, to: ANY });
    else if (next?.via !== step.via || next.from !== next.to) steps.push(step);
    finished.add(step.via);
  }
  return steps.reverse();
}

export function facesOf({ dag }: Task, steps: readonly Step[]): Faces {
  const dual = new DualGraph(dag, new Tally());
  for (const step of steps) perform(dual, step);
  return Int32Array.from(dual.sequence);
}

/** One run from hot to cold. It offers its records and returns the last of the cheapest schedules that it met. */
function cool(task: Task, search: Search<Faces>, start: Step[], passes: number): Step[] {
  const schedule = new Schedule(task, start.slice(), search.random);
  let best = start;
  let lowest = schedule.cost;
  const spend = () => {
    const { work } = schedule;
    schedule.work = 0;
    return search.spend(work * ITERATIONS_PER_WORK);
  };
  for (let pass = 0; pass < passes && spend(); pass++) {
    const temperature = HOT * (COLD / HOT) ** (pass / (passes - 1));
    while (schedule.cursor < schedule.steps.length) {
      if (spend()) schedule.perturb(-temperature * Math.log(1 - search.random.fraction()));
      if (schedule.cursor < schedule.steps.length) schedule.advance();
    }
    const { cost } = schedule;
    const kept = cost < lowest ? submitFaces(task, search, schedule.faces()) || task.refill : cost === lowest;
    if (kept) [best, lowest] = [schedule.steps.slice(), cost];
    schedule.rewind();
  }
  return best;
}
