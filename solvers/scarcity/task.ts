import type { Program } from '../../src/core/program.js';
import type { Dag } from '../../src/instance/dag.js';
import type { Order } from '../space.js';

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
}

/** Pushing P vectors through a remainder takes `preaccumulation + P * nonUnitEdges` multiplications. */
export interface Tradeoff {
  readonly preaccumulation: number;
  readonly nonUnitEdges: number;
}
