import { weightsOf } from '../../../../src/core/cost.js';
import type { Objective } from '../../../../src/core/options.js';

/** The edges into, or out of, each intermediate `v`: those from `start[v]` up to, but not including, `start[v + 1]`. */
export interface Side {
  readonly start: Int32Array;
  readonly neighbour: Int32Array;
  readonly unit: Uint8Array;
}

/**
 * Connected intermediates, numbered in topological order, and from `size` on the sources and sinks around them. An
 * output with successors has a sink of its own, behind a unit edge, and is then like any other intermediate.
 *
 * All costs here are local. A vertex with a in-edges and b out-edges at its turn, a′ and b′ of them not units, is
 * charged a′b′ multiplications and (a − 1)(b − 1) additions. Its ab products are additions or new edges, and a + b
 * edges go, so over a whole order the additions charged differ from the true ones by a constant. And the edges that a
 * vertex meets depend on which vertices went before it, not on their order.
 */
export interface Part {
  readonly size: number;
  /** The number in the `Dag` of each intermediate. */
  readonly vertices: readonly number[];
  /** The same with the sources and sinks. The sink of an output has the output's number plus the size of the `Dag`. */
  readonly withBoundary: readonly number[];
  /** Towards the sources, and towards the sinks. */
  readonly sides: readonly [Side, Side];
  readonly terms: readonly CostTerm[];
}

/** An order of the intermediates of a part, by their numbers in it. */
export type LocalOrder = readonly number[];

/** A summand of the local cost, as a function of the numbers of edges that it counts on the two sides. */
export interface CostTerm {
  readonly skipsUnits: boolean;
  /** The weights of ab and of (a − 1)(b − 1). */
  readonly multiplication: number;
  readonly addition: number;
}

export function termsOf(minimize: Objective, hasUnits: boolean): CostTerm[] {
  const { multiplication, addition } = weightsOf(minimize);
  if (!hasUnits) return [{ skipsUnits: false, multiplication, addition }];
  return [
    { skipsUnits: true, multiplication, addition: 0 },
    { skipsUnits: false, multiplication: 0, addition },
  ].filter((term) => term.multiplication + term.addition > 0);
}

export function charge({ multiplication, addition }: CostTerm, ins: number, outs: number): number {
  return multiplication * ins * outs + addition * (ins - 1) * (outs - 1);
}

/** What one more edge on a side costs, if the other side has so many. */
export function slopeOf(term: CostTerm, opposite: number): number {
  return charge(term, 1, opposite) - charge(term, 0, opposite);
}

/** The vertices that paths from the centre lead to on one side, nearest first. */
export function reach({ start, neighbour, unit }: Side, centre: number, unitsOnly = false): number[] {
  const found = new Set([centre]);
  for (const vertex of found) {
    if (vertex >= start.length - 1) continue;
    for (let edge = start[vertex]; edge < start[vertex + 1]; edge++) {
      if (unit[edge] || !unitsOnly) found.add(neighbour[edge]);
    }
  }
  return [...found].slice(1);
}

const UNIT = 1;
const OTHER = 2;

/** Finds the edges that a vertex meets, by following the paths from it through eliminated vertices. */
export class LocalCost {
  /** For each vertex reached, whether its paths add up to a unit: they do if there is just one, made of units. */
  private readonly kind: Uint8Array;
  private readonly reached: Int32Array;
  private readonly pending: Int32Array;
  private edges = 0;
  private nonUnits = 0;
  /** Edges followed so far. */
  work = 0;

  constructor(private readonly part: Part) {
    this.kind = new Uint8Array(part.withBoundary.length);
    this.reached = new Int32Array(part.withBoundary.length);
    this.pending = new Int32Array(2 * part.size + 1);
  }

  /** The cost of a vertex after those marked in `gone`, which has an entry for the boundary too. */
  of(vertex: number, gone: Uint8Array): number {
    const { sides, terms } = this.part;
    this.explore(sides[0], vertex, gone);
    const { edges, nonUnits } = this;
    this.explore(sides[1], vertex, gone);
    let cost = 0;
    for (const term of terms) {
      cost += term.skipsUnits ? charge(term, nonUnits, this.nonUnits) : charge(term, edges, this.edges);
    }
    return cost;
  }

  /** The cost of each vertex in an order. */
  ofEach(order: LocalOrder): Float64Array {
    const gone = new Uint8Array(this.kind.length);
    const costs = new Float64Array(order.length);
    for (const vertex of order) {
      costs[vertex] = this.of(vertex, gone);
      gone[vertex] = 1;
    }
    return costs;
  }

  ofOrder(order: LocalOrder): number {
    return this.ofEach(order).reduce((sum, cost) => sum + cost, 0);
  }

  /** A vertex is expanded when it is first reached, and once more if it then turns out not to be a unit. */
  private explore({ start, neighbour, unit }: Side, vertex: number, gone: Uint8Array): void {
    const { kind, reached, pending } = this;
    let count = 0;
    let top = 0;
    pending[top++] = 2 * vertex + 1;
    while (top > 0) {
      const isUnit = pending[--top] & 1;
      const near = pending[top] >> 1;
      this.work += start[near + 1] - start[near];
      for (let edge = start[near]; edge < start[near + 1]; edge++) {
        const far = neighbour[edge];
        if (kind[far] === OTHER) continue;
        if (kind[far] === 0) reached[count++] = far;
        kind[far] = kind[far] === 0 && isUnit && unit[edge] ? UNIT : OTHER;
        if (gone[far]) pending[top++] = 2 * far + Number(kind[far] === UNIT);
      }
    }
    this.edges = this.nonUnits = 0;
    for (let i = 0; i < count; i++) {
      const far = reached[i];
      if (!gone[far]) this.edges++;
      if (!gone[far] && kind[far] === OTHER) this.nonUnits++;
      kind[far] = 0;
    }
  }
}
