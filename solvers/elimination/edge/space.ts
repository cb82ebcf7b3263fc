import { type Cost, scoreOf } from '../../../src/core/cost.js';
import { Tally } from '../../../src/core/program.js';
import type { Search, Solver } from '../../../src/core/search.js';
import type { EdgeStep } from '../../../src/core/solution.js';
import type { Order, Space, Task } from '../../space.js';
import { EliminationGraph } from '../graph/graph.js';
import { BACK, eliminate, FRONT, type Step, VERTEX, vertexStep } from '../graph/steps.js';

/** Three numbers a step: `FRONT` or `BACK`, then the source and the target of the edge. */
export type EdgeSequence = Int32Array;

/**
 * Edge elimination (Naumann, 1999). An edge is multiplied into the edges after it (front) or before it (back), so a
 * vertex can go in instalments, each at the moment when it is cheap.
 */
export const edgeSpace: Space<EdgeSequence> = {
  fromOrder: (task, order) => spell(task, Array.from(order, vertexStep)).sequence,
  accumulate({ dag }, sequence, tally) {
    const graph = new EliminationGraph(dag, tally);
    for (let i = 0; i < sequence.length; i += 3) {
      const edge = graph.find(sequence[i + 1], sequence[i + 2]);
      if (sequence[i] === FRONT) graph.eliminateFront(edge);
      else graph.eliminateBack(edge);
    }
    return graph.entries();
  },
  sequence: (sequence, { vertices }) =>
    Array.from({ length: sequence.length / 3 }, (_, step): EdgeStep => {
      const at = 3 * step;
      return [sequence[at] === FRONT ? 'front' : 'back', vertices[sequence[at + 1]], vertices[sequence[at + 2]]];
    }),
};

/** Spells out the steps that apply, and prices them. What they leave is eliminated in reverse mode. */
function spell({ dag }: Task, steps: readonly Step[]): { sequence: EdgeSequence; cost: Cost } {
  const graph = new EliminationGraph(dag, new Tally());
  const sequence: number[] = [];
  const take = (step: Step) => {
    if (!eliminate(graph, step)) return;
    if (step.kind === FRONT) sequence.push(FRONT, step.other, step.pivot);
    else sequence.push(BACK, step.pivot, step.other);
  };
  // A vertex goes by its in-edges or by its out-edges, whichever are fewer.
  const takeVertex = (pivot: number) => {
    const front = graph.inDegree[pivot] < graph.outDegree[pivot] && !dag.isOutput[pivot];
    while (graph.isIntermediate(pivot)) {
      if (front) take({ kind: FRONT, pivot, other: graph.from[graph.firstIn[pivot]] });
      else take({ kind: BACK, pivot, other: graph.to[graph.firstOut[pivot]] });
    }
  };
  for (const step of steps) {
    if (step.kind === VERTEX) takeVertex(step.pivot);
    else take(step);
  }
  dag.intermediates.toReversed().forEach(takeVertex);
  return { sequence: Int32Array.from(sequence), cost: graph.tally.cost };
}

/** The inverse of `spell`. */
export function stepsOfSequence(sequence: EdgeSequence): Step[] {
  const steps: Step[] = [];
  for (let at = 0; at < sequence.length; at += 3) {
    const [kind, source, target] = sequence.subarray(at, at + 3);
    steps.push(kind === FRONT ? { kind, pivot: target, other: source } : { kind, pivot: source, other: target });
  }
  return withWholeVertices(steps, ({ pivot }) => pivot, vertexStep);
}

/** Replaces the last run of steps at each vertex by the step that takes the whole of it. */
export function withWholeVertices<Move>(
  steps: readonly Move[],
  pivotOf: (step: Move) => number,
  whole: (pivot: number) => Move,
): Move[] {
  const kept: Move[] = [];
  const finished = new Set<number>();
  let ending: number | undefined;
  for (const step of steps.toReversed()) {
    const pivot = pivotOf(step);
    if (pivot === ending) continue;
    ending = finished.has(pivot) ? undefined : pivot;
    kept.push(ending === undefined ? step : whole(pivot));
    finished.add(pivot);
  }
  return kept.reverse();
}

export function submitSteps(task: Task, search: Search<EdgeSequence>, steps: readonly Step[]): boolean {
  const { sequence, cost } = spell(task, steps);
  return search.incumbent.offer(sequence, scoreOf(cost, task.minimize));
}

/** The order that a method for vertices finds, as steps. */
export function vertexSteps(task: Task, search: Search<Order>, solver: Solver<Task, Order>): Step[] {
  solver(task, search);
  return Array.from(search.incumbent.best?.witness ?? [], vertexStep);
}
