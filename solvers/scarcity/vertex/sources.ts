import { isUnit } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';

// Minimum Edge Count: which vertices to eliminate so that the fewest edges are left. Only the set matters, not the order.
// An edge is left from one kept vertex to another exactly if a path joins them through eliminated vertices alone, and it
// is a unit exactly if there is one such path and all its edges are units.

/** An edge into a vertex: twice its tail, plus one unless it is a unit. */
export type InEdge = number;

const READS_PER_ITERATION = 60;
/** A visit to a vertex takes as long as reading so many edges. */
export const READS_PER_VISIT = 6;

/** A set of eliminated vertices, with the edges that each vertex has then, or had when it went. */
export class Sources {
  readonly eliminated: Uint8Array;
  readonly into: (readonly InEdge[])[];
  reads = 0;
  /** Where each tail stands in the list that is being gathered, if it does. */
  private readonly slot: Int32Array;

  constructor(readonly dag: Dag) {
    this.eliminated = new Uint8Array(dag.size);
    this.into = new Array(dag.size).fill([]);
    this.slot = new Int32Array(dag.size);
  }

  /** The edges into a vertex by way of its predecessors from `lowest` to below `end`, whose own must be up to date. */
  gather(vertex: number, lowest = 0, end = vertex): InEdge[] {
    const { incoming, from, labels } = this.dag;
    const edges: InEdge[] = [];
    for (let at = incoming.start[vertex]; at < incoming.start[vertex + 1]; at++) {
      const tail = from[incoming.edges[at]];
      if (tail < lowest || tail >= end) continue;
      const nonUnit = isUnit(labels.roots[incoming.edges[at]]) ? 0 : 1;
      if (this.eliminated[tail]) for (const edge of this.into[tail]) this.absorb(edges, edge | nonUnit);
      else this.absorb(edges, 2 * tail + nonUnit);
    }
    this.reads += READS_PER_VISIT;
    return edges;
  }

  /** The edges that are left at a vertex. An output keeps its own even when it is eliminated. */
  leftAt(vertex: number): readonly InEdge[] {
    return this.eliminated[vertex] && !this.dag.isOutput[vertex] ? [] : this.into[vertex];
  }

  /** The iterations since the last call. */
  takeWork(): number {
    const work = this.reads / READS_PER_ITERATION;
    this.reads = 0;
    return work;
  }

  private absorb(edges: InEdge[], edge: InEdge): void {
    const slot = this.slot[edge >> 1];
    if (slot < edges.length && edges[slot] >> 1 === edge >> 1) edges[slot] |= 1;
    else this.slot[edge >> 1] = edges.push(edge) - 1;
    this.reads++;
  }
}

export function countNonUnit(edges: readonly InEdge[]): number {
  let count = 0;
  for (const edge of edges) count += edge & 1;
  return count;
}
