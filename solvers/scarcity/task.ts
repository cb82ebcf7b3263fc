import type { Score } from '../../src/core/cost.js';
import { isUnit, type Program, programCost } from '../../src/core/program.js';
import type { Search } from '../../src/core/search.js';
import type { Dag } from '../../src/instance/dag.js';
import type { Order } from '../space.js';

/** Ties go to the fewest edges, each an addition for every vector, and then to the shortest program. */
export const PER_EDGE = 2 ** -8;
export const PER_STATEMENT = 2 ** -23;

/** What a scarcity solver is asked. */
export interface ScarcityTask {
  readonly dag: Dag;
  readonly division: boolean;
  /** With so many vectors the count is all multiplications. Without, it is the non-unit edges. */
  readonly vectors?: number;
  readonly memory: number;
  /** A good way to accumulate the whole Jacobian, unless that is out of reach. */
  readonly order?: Order;
}

/**
 * A graph with the Jacobian of a `Dag`, and the program whose roots are its labels. Vertices past those of the `Dag`
 * are new. The edges are in no order.
 */
export interface Remainder {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly labels: Program;
  /** Within vertex eliminations, the vertices that went. */
  readonly order?: Order;
}

/** Pushing P vectors through a remainder takes `preaccumulation + P * nonUnitEdges` multiplications. */
export interface Tradeoff {
  readonly preaccumulation: number;
  readonly nonUnitEdges: number;
}

export function tradeoffOf({ labels }: Remainder): Tradeoff {
  const nonUnitEdges = labels.roots.filter((label) => !isUnit(label)).length;
  return { preaccumulation: programCost(labels).multiplications, nonUnitEdges };
}

function scoreRemainder(remainder: Remainder, vectors: number | undefined): Score {
  const { preaccumulation, nonUnitEdges } = tradeoffOf(remainder);
  return {
    count: vectors === undefined ? nonUnitEdges : preaccumulation + vectors * nonUnitEdges,
    tie: PER_EDGE * remainder.from.length + PER_STATEMENT * remainder.labels.operator.length,
  };
}

export function offerRemainder({ incumbent }: Search<Remainder>, remainder: Remainder, vectors?: number): boolean {
  return incumbent.offer(remainder, scoreRemainder(remainder, vectors));
}
