import type { weightsOf } from '../../../src/core/cost.js';

export type Weights = ReturnType<typeof weightsOf>;

/**
 * What eliminating a vertex with these degrees adds to the objective.
 *
 * The multiplications are the non-unit in-edges times the non-unit out-edges. The additions follow from the degrees
 * too: each of the in × out products either fills an edge in or is added to one, and in + out edges go, so over a whole
 * order the additions differ from the sum of (in − 1)(out − 1) by a number that is the same for all orders. An output
 * keeps its in-edges, so it counts as having one more successor, behind a unit edge.
 */
export function priceOf(weights: Weights, ins: number, unitIns: number, outs: number, unitOuts: number): number {
  return weights.multiplication * (ins - unitIns) * (outs - unitOuts) + weights.addition * (ins - 1) * (outs - 1);
}
