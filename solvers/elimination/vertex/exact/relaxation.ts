import type { ProofLine } from '../../../../src/core/proof.js';
import { type Part, reach } from './part.js';
import type { Precedence } from './precedence.js';

/** Two intermediates with a path from one to the other. Only the order of such pairs affects the cost. */
export interface VertexPair {
  readonly ancestor: number;
  readonly descendant: number;
}

export function pairsOf({ vertices, size, sides }: Part): VertexPair[] {
  return vertices.flatMap((_, descendant) =>
    reach(sides[0], descendant).flatMap((ancestor) => (ancestor < size ? { ancestor, descendant } : [])),
  );
}

/** Where an ascent has ended. Those for more decided orders go on from there. */
export interface RelaxedOrder {
  readonly state: Float32Array;
  /** How far the relaxation believes in choice `2p`, that the ancestor of pair `p` goes first, and in `2p + 1`. */
  readonly support: Float32Array;
}

/** The bound at the present prices, and the iterations that it took since the last. */
export type Foothold = readonly [bound: number, iterations: number];

/** A lower bound on the orders of a part that extend a partial one. Any prices give one; an ascent improves them. */
export interface Relaxation {
  readonly pairs: readonly VertexPair[];
  /** How many pairs are worth trying before one is chosen to branch on. */
  readonly trials: number;
  /** Ends once it is no longer worth the work to get nearer to the goal. The caller may leave earlier. */
  ascend(precedence: Precedence, start: RelaxedOrder | undefined, goal: () => number): Iterable<Foothold>;
  /** Copies of where the ascent stands, and of the prices of its latest bound. */
  save(): RelaxedOrder;
  savePrices(): Int32Array;
  /** How much of the bound rests on each pair. */
  weigh(relaxed: RelaxedOrder): Float32Array;
  /** The lines of a certificate that state these prices. */
  write(prices: Int32Array): ProofLine[];
}
