import { scoreOf } from '../../../src/core/cost.js';
import { Tally } from '../../../src/core/program.js';
import type { Search, Solver } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { type EdgeSequence, FRONT } from '../edge/space.js';
import { ANY, DualGraph } from '../graph/dual-graph.js';
import type { Faces } from './space.js';

/** Eliminates whatever faces run `from` → `via` → `to` when its turn comes: one face, an edge or a vertex. */
export interface Step {
  readonly from: number;
  readonly via: number;
  readonly to: number;
}

export const isWhole = (step: Step): boolean => step.from === ANY && step.to === ANY;

export function perform(dual: DualGraph, { from, via, to }: Step): void {
  dual.eliminateAll(from, via, to);
}

/** A schedule keeps a trail of its whole elimination, so a longer one is left as it is. */
const MAX_FACES = 500_000;

/** Runs an edge solver on a share of the budget and offers its result. Returns that as steps, unless it is too long. */
export function startFromEdges(
  task: Task,
  search: Search<Faces>,
  solver: Solver<Task, EdgeSequence>,
  share: number,
): Step[] | undefined {
  const edges = search.fork<EdgeSequence>(share);
  edges.incumbent.raise(search.incumbent.lowerBound);
  solver(task, edges);
  const steps = stepsOf(edges.incumbent.best?.witness as EdgeSequence);
  const dual = new DualGraph(task.dag, new Tally());
  for (const step of steps) perform(dual, step);
  search.incumbent.offer(Int32Array.from(dual.sequence), scoreOf(dual.tally.cost, task.minimize));
  const faces = dual.sequence.length / 2;
  search.spend(faces / 2);
  return faces <= MAX_FACES ? steps : undefined;
}

/**
 * Whole edges leave no holes and so no parallel nodes: their faces form the very same products and sums. The last step
 * at a vertex takes all that is left of it, and so stands for the steps at that vertex just before it too.
 */
function stepsOf(sequence: EdgeSequence): Step[] {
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
