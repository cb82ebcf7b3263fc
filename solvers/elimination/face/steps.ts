import { scoreOf } from '../../../src/core/cost.js';
import { Tally } from '../../../src/core/program.js';
import type { Search, Solver } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { type EdgeSequence, stepsOfSequence, withWholeVertices } from '../edge/space.js';
import { ANY, DualGraph } from '../graph/dual-graph.js';
import { BACK, FRONT } from '../graph/steps.js';
import { type Faces, replayFaces } from './space.js';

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
  const { incumbent } = search;
  const steps = stepsOfEdges(edges.incumbent.best?.witness as EdgeSequence);
  const dual = performed(task, steps);
  const isGain = incumbent.offer(Int32Array.from(dual.sequence), scoreOf(dual.tally.cost, task.minimize));
  const faces = dual.sequence.length / 2;
  search.spend(faces / 2);
  if (faces > MAX_FACES) return undefined;
  return incumbent.isWarm && !isGain ? stepsOfFaces(task, incumbent.best?.witness as Faces) : steps;
}

export function facesOfEdges(task: Task, sequence: EdgeSequence): Faces {
  return Int32Array.from(performed(task, stepsOfEdges(sequence)).sequence);
}

function performed({ dag }: Task, steps: readonly Step[]): DualGraph {
  const dual = new DualGraph(dag, new Tally());
  for (const step of steps) perform(dual, step);
  return dual;
}

/** Whole edges leave no holes and so no parallel nodes: their faces form the very same products and sums. */
function stepsOfEdges(sequence: EdgeSequence): Step[] {
  return stepsOfSequence(sequence).map(({ kind, pivot, other }) => ({
    from: kind === FRONT ? other : ANY,
    via: pivot,
    to: kind === BACK ? other : ANY,
  }));
}

/** A step takes parallel faces together, so the schedule may cost a little more or less than the sequence. */
function stepsOfFaces({ dag }: Task, faces: Faces): Step[] {
  const steps: Step[] = [];
  replayFaces(dag, faces, new Tally(), ({ nodes }, first, second) => {
    steps.push({ from: nodes.from[first], via: nodes.to[first], to: nodes.to[second] });
  });
  return withWholeVertices(
    steps,
    ({ via }) => via,
    (via) => ({ from: ANY, via, to: ANY }),
  );
}
