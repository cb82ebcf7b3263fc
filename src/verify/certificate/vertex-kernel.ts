// A graph made ready for a proof about vertex orders: some vertices are eliminated first, and the rest fall into parts.
// The arguments are in docs/certificates.md.

import type { Objective } from '../../core/options.js';
import type { ProofGraph } from './graph.js';
import type { ProofReader } from './reader.js';

/** The edges of a vertex on one side: from each neighbour to whether the label is ±1. */
type Neighbours = Map<number, boolean>;

/** The edges of a vertex on one side, and those of them that are no units. */
export interface EdgeCount {
  all: number;
  paid: number;
}

/** The orders of one part in which some vertices are known to go before others. */
export interface OrderCase {
  readonly kernel: CheckedKernel;
  readonly part: ReadonlySet<number>;
  precedes(early: number, late: number): boolean;
}

export class CheckedKernel {
  /** The predecessors, and the successors, of each vertex. */
  readonly sides: readonly [Neighbours[], Neighbours[]];
  /** 1 if the operation counts, and else 0. */
  readonly multiplication: number;
  readonly addition: number;
  /** What the count is more than the charges of the intermediates that are left. */
  readonly constant: number;
  private spent = 0;

  constructor({ size, edges, outputs }: ProofGraph, count: Objective, proof: ProofReader) {
    this.multiplication = Number(count !== 'additions');
    this.addition = Number(count !== 'multiplications');
    const side = () => Array.from({ length: 2 * size }, (): Neighbours => new Map());
    this.sides = [side(), side()];
    for (const { from, to, variable } of edges) this.absorb(from, to, variable === 0);
    // With a sink of its own, an output that has successors is like any other intermediate.
    for (const output of outputs) if (this.isIntermediate(output)) this.absorb(output, size + output, true);
    for (const vertex of proof.integers(proof.expect('first'), 0, size - 1)) {
      proof.require(this.mayGoFirst(vertex), `no rule lets vertex ${vertex} go first`);
      this.eliminate(vertex);
    }
    this.constant = this.spent + (this.addition && this.unchargedAdditions());
  }

  /** What a vertex is charged for its edges at its turn. */
  charge(ins: EdgeCount, outs: EdgeCount): number {
    return this.multiplication * ins.paid * outs.paid + this.addition * (ins.all - 1) * (outs.all - 1);
  }

  isIntermediate(vertex: number): boolean {
    return this.sides.every((side) => side[vertex]?.size > 0);
  }

  /** The intermediates that are connected to one through intermediates. */
  partOf(vertex: number): Set<number> {
    const part = new Set([vertex]);
    for (const member of part) {
      for (const side of this.sides)
        for (const other of side[member].keys()) if (this.isIntermediate(other)) part.add(other);
    }
    return part;
  }

  /** The vertices that paths from the centre lead to on one side, along the edges that pass the test. */
  reach(side: number, centre: number, follows = (_near: number, _unit: boolean) => true): Set<number> {
    const reached = new Set([centre]);
    for (const near of reached)
      for (const [far, unit] of this.sides[side][near]) if (follows(near, unit)) reached.add(far);
    reached.delete(centre);
    return reached;
  }

  private absorb(from: number, to: number, unit: boolean): void {
    const isSum = this.sides[1][from].has(to);
    if (isSum) this.spent += this.addition;
    this.sides[0][to].set(from, unit && !isSum);
    this.sides[1][from].set(to, unit && !isSum);
  }

  private mayGoFirst(vertex: number): boolean {
    const [ins, outs] = this.sides;
    if (ins[vertex].size !== 1 || outs[vertex].size === 0) return false;
    const [[before, unitIn]] = ins[vertex];
    const [[after, unitOut]] = outs[vertex];
    const beforeStandsIn = ins[before].size > 0 && outs[before].size === 1;
    if (beforeStandsIn && (unitIn || !this.multiplication)) return true;
    const isPaid = (unit?: boolean) => unit === false || (unit === true && !this.multiplication);
    if (outs[vertex].size !== 1 || !isPaid(unitIn) || !isPaid(unitOut)) return false;
    return (
      ins[before].size === 0 ||
      outs[after].size === 0 ||
      isPaid(outs[before].get(after)) ||
      (beforeStandsIn && [...ins[before].values()].some(isPaid)) ||
      (ins[after].size === 1 && [...outs[after].values()].some(isPaid))
    );
  }

  /** The vertex has one predecessor. */
  private eliminate(vertex: number): void {
    const [ins, outs] = this.sides;
    const [[before, unitIn]] = ins[vertex];
    for (const [after, unitOut] of outs[vertex]) {
      if (!unitIn && !unitOut) this.spent += this.multiplication;
      this.absorb(before, after, unitIn && unitOut);
      ins[after].delete(vertex);
    }
    outs[before].delete(vertex);
    for (const side of this.sides) side[vertex].clear();
  }

  /** The edges now, less the intermediates, less the edges in the end: one for each source and sink that are joined. */
  private unchargedAdditions(): number {
    const vertices = [...this.sides[0].keys()];
    const ends = this.sides.map((side) => vertices.filter((v) => side[v].size > 0 && !this.isIntermediate(v)));
    const side = ends[0].length < ends[1].length ? 0 : 1;
    let count = 0;
    for (const vertex of vertices) count += this.sides[0][vertex].size - Number(this.isIntermediate(vertex));
    for (const end of ends[side]) for (const other of this.reach(side, end)) if (!this.isIntermediate(other)) count--;
    return count;
  }
}
