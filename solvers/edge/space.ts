import { Tally } from '../../src/core/program.js';
import type { EdgeStep } from '../../src/core/solution.js';
import { EliminationGraph } from '../elimination/graph.js';
import { NONE } from '../elimination/sparse-graph.js';
import type { Space } from '../space.js';

export const FRONT = 0;
export const BACK = 1;

/** Three numbers a step: `FRONT` or `BACK`, then the source and the target of the edge. */
export type EdgeSequence = Int32Array;

/**
 * Edge elimination (Naumann, 1999). An edge is multiplied into the edges after it (front) or before it (back), so a
 * vertex can go in instalments, each at the moment when it is cheap.
 */
export const edgeSpace: Space<EdgeSequence> = {
  fromOrder({ dag }, order) {
    const graph = new EliminationGraph(dag, new Tally());
    const sequence: number[] = [];
    for (const vertex of order) spellVertex(graph, vertex, sequence);
    return Int32Array.from(sequence);
  },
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
      const [direction, from, to] = sequence.subarray(3 * step, 3 * step + 3);
      return [direction === FRONT ? 'front' : 'back', vertices[from], vertices[to]];
    }),
};

/** Eliminates a vertex and appends the steps that this takes: by its in-edges or its out-edges, whichever are fewer. */
export function spellVertex(graph: EliminationGraph, vertex: number, sequence: number[]): void {
  const front = graph.inDegree[vertex] < graph.outDegree[vertex] && !graph.dag.isOutput[vertex];
  while (graph.firstIn[vertex] !== NONE && graph.firstOut[vertex] !== NONE) {
    const edge = front ? graph.firstIn[vertex] : graph.firstOut[vertex];
    sequence.push(front ? FRONT : BACK, graph.from[edge], graph.to[edge]);
    if (front) graph.eliminateFront(edge);
    else graph.eliminateBack(edge);
  }
}
