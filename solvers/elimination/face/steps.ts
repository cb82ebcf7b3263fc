import { scoreOf } from '../../../src/core/cost.js';
import { Tally } from '../../../src/core/program.js';
import type { Search, Solver } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { type EdgeSequence, stepsOfSequence, withWholeVertices } from '../edge/space.js';
import { ANY, DualGraph } from '../graph/dual-graph.js';
import { BACK, FRONT } from '../graph/steps.js';
import { submitFaces } from './refill.js';
import { type Faces, replayFaces } from './space.js';

/** Eliminates whatever faces run `from` → `via` → `to` when its turn comes: one face, an edge or a vertex. */
export interface FaceGroup {
  readonly from: number;
  readonly via: number;
  readonly to: number;
}

export const wholeVertex = (via: number): FaceGroup => ({ from: ANY, via, to: ANY });

/** A longer sequence is left as it is: a single pass over it would take seconds. */
const MAX_FACES = 500_000;

/** Runs an edge solver on a share of the budget and offers its result. Returns that as steps, unless it is too long. */
export function startFromEdges(
  task: Task,
  search: Search<Faces>,
  solver: Solver<Task, EdgeSequence>,
  share: number,
): FaceGroup[] | undefined {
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

/** Offers the faces of the steps. Hashes can deceive a search, so whatever they leave goes in reverse mode. */
export function submitGroups(task: Task, search: Search<Faces>, steps: readonly FaceGroup[]): boolean {
  const { sequence } = performed(task, steps.concat(Array.from(task.dag.intermediates, wholeVertex).reverse()));
  return submitFaces(task, search, Int32Array.from(sequence));
}

export function facesOfEdges(task: Task, sequence: EdgeSequence): Faces {
  return Int32Array.from(performed(task, stepsOfEdges(sequence)).sequence);
}

function performed({ dag }: Task, steps: readonly FaceGroup[]): DualGraph {
  const dual = new DualGraph(dag, new Tally());
  for (const { from, via, to } of steps) dual.eliminateAll(from, via, to);
  return dual;
}

/** Whole edges leave no holes and so no parallel nodes: their faces form the very same products and sums. */
function stepsOfEdges(sequence: EdgeSequence): FaceGroup[] {
  return stepsOfSequence(sequence).map(({ kind, pivot, other }) => ({
    from: kind === FRONT ? other : ANY,
    via: pivot,
    to: kind === BACK ? other : ANY,
  }));
}

/** A step takes parallel faces together, so the steps may cost a little more or less than the sequence. */
function stepsOfFaces({ dag }: Task, faces: Faces): FaceGroup[] {
  const steps: FaceGroup[] = [];
  replayFaces(dag, faces, new Tally(), ({ nodes }, first, second) => {
    steps.push({ from: nodes.from[first], via: nodes.to[first], to: nodes.to[second] });
  });
  return withWholeVertices(steps, ({ via }) => via, wholeVertex);
}
