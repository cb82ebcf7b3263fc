import type { Search } from '../../../src/core/search.js';
import type { Dag } from '../../../src/instance/dag.js';
import { randomResidue } from '../../support/modular.js';
import { type Algebra, VECTOR } from './algebra.js';
import { MOVE_WORK, ProgramAnnealer } from './annealer.js';
import { COLD } from './schedules.js';
import { graphOfSweep, type SweepDirection, sweepProgram } from './sweep-program.js';

// A rewrite of the Jacobian's program changes one column or one row. A rewrite of the graph's tangent or adjoint sweep
// changes all at once: it merges vertices that repeat each other and pulls out common labels. An order that is then
// chosen for the new graph is chosen with that sharing in view.

/** The price of an operation on labels is drawn from this up to 1. The lower, the more the graph is accumulated already. */
const CHEAPEST_SCALAR = 0.6;
/** The temperature is in operations on labels. Longer and hotter finds more sharing, and leaves less time for the order. */
const COOLING = { sweeps: 500, share: 0.5, first: 0.25 };
/** The iterations for each statement to turn the graph into a program and back. */
const CONVERSION_WORK = 2;

/** A graph with the same Jacobian and a shorter sweep. Its inputs and outputs keep their positions. */
export function reshape<Witness>(
  dag: Dag,
  direction: SweepDirection,
  algebra: Algebra,
  { random, budget }: Search<Witness>,
): Dag {
  const program = sweepProgram(dag, direction);
  const scalars = dag.labels.leaves;
  const extend = (point: Int32Array) =>
    Int32Array.from({ length: program.leaves }, (_, leaf) => (leaf < scalars ? point[leaf] : randomResidue(random)));
  const tier = new Uint8Array(program.leaves).fill(VECTOR);
  tier.set(algebra.tier);
  const annealer = new ProgramAnnealer(
    { ...algebra, first: extend(algebra.first), second: extend(algebra.second), tier },
    random,
  );

  const scalar = CHEAPEST_SCALAR + (1 - CHEAPEST_SCALAR) * random.fraction();
  const affordable = (COOLING.share * budget.iterationsLeft) / ((program.operator.length + 1) * MOVE_WORK);
  const prices = Float64Array.of(0, 0, scalar, scalar, 1, 1);
  const shorter = annealer.anneal(
    program,
    { sweeps: Math.ceil(Math.min(COOLING.sweeps, affordable)), first: COOLING.first * scalar, last: COLD, prices },
    budget,
  );
  budget.spend(CONVERSION_WORK * program.operator.length);
  return graphOfSweep(shorter, scalars, direction);
}
