import type { Ending, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { annealEdges } from '../edge/anneal.js';
import { submitFaces } from './refill.js';
import { Schedule } from './schedule.js';
import type { Faces } from './space.js';
import { type Step, startFromEdges } from './steps.js';

/**
 * Simulated annealing over face sequences. A sequence of single faces breaks at the slightest change, so what is
 * annealed is a schedule: a vertex order with edges and faces that go ahead of their vertex.
 */

/** Most of the gain lies in the vertex order and the edges. Faces add a last few products, and find them quickly. */
const EDGE_SHARE = 0.75;
const TRIALS_PER_STEP = 6;
const HOT = 0.35;
const COLD = 0.1;

/** Starts from the best edge sequence that the search for those finds, and so is never worse. */
export function annealFaces(task: Task, search: Search<Faces>): Ending {
  let steps = startFromEdges(task, search, annealEdges, EDGE_SHARE);
  if (!steps) return 'memory';
  const size = task.dag.intermediates.length;
  for (let passes = 8, failures = 0; failures < 4 + size / 2; passes = Math.min(2 * passes, 16 * size)) {
    if (!search.spend(task.dag.from.length)) return;
    const before = search.incumbent.best;
    steps = cool(task, search, steps, passes);
    failures = search.incumbent.best === before ? failures + 1 : 0;
  }
  return 'stalled';
}

/** One run from hot to cold. It offers its records and returns the last of the cheapest schedules that it met. */
function cool(task: Task, search: Search<Faces>, start: Step[], passes: number): Step[] {
  const schedule = new Schedule(task, start.slice(), search.random);
  let best = start;
  let lowest = schedule.cost;
  const spend = () => search.spend(schedule.takeIterations());
  for (let pass = 0; pass < passes && spend(); pass++) {
    const temperature = HOT * (COLD / HOT) ** (pass / (passes - 1));
    while (!schedule.finished) {
      for (let trial = 0; trial < TRIALS_PER_STEP && !schedule.finished && spend(); trial++) {
        schedule.perturb(-temperature * Math.log(1 - search.random.fraction()));
      }
      if (!schedule.finished) schedule.advance();
    }
    const { cost } = schedule;
    const kept = cost < lowest ? submitFaces(task, search, schedule.faces()) || task.refill : cost === lowest;
    if (kept) [best, lowest] = [schedule.steps.slice(), cost];
    schedule.rewind();
  }
  return best;
}
