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

  // The cheaper the scalars are, the more the graph is accumulated already.
  const scalar = 0.6 + 0.4 * random.fraction();
  const affordable = budget.iterationsLeft / (2 * (program.operator.length + 1) * MOVE_WORK);
  const prices = Float64Array.of(0, 0, scalar, scalar, 1, 1);
  const shorter = annealer.anneal(
    program,
    { sweeps: Math.ceil(Math.min(500, affordable)), first: 0.25 * scalar, last: COLD, prices },
    budget,
  );
  budget.spend(2 * program.operator.length);
  return graphOfSweep(shorter, scalars, direction);
}
