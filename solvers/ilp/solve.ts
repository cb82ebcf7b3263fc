import type { Engine } from '../../src/core/options.js';
import type { Ending, Search } from '../../src/core/search.js';
import type { Driver, Listener } from './engine.js';
import { highsDriver } from './highs.js';
import { lpSolverDriver } from './lp-solver.js';
import { type Formulate, formulateWithin, TOLERANCE } from './model.js';

const DRIVERS: Record<Engine, Driver> = { highs: highsDriver, 'javascript-lp-solver': lpSolverDriver };

/**
 * Builds an integer program and solves it within the search's budget, starting from the incumbent. Solutions are
 * checked against the model before they reach `submit`, which prices and offers them.
 *
 * The objective must be the minimized count, and the model must hold an optimal witness. Then the bounds of HiGHS hold
 * for the whole space, and a verdict of "infeasible" can only be a numerical failure, which proves nothing.
 */
export async function solveIlp<Witness>(
  engine: Engine,
  search: Search<Witness>,
  formulate: Formulate<Witness>,
  submit: (witness: Witness) => void,
): Promise<Ending> {
  if (!search.spend(0)) return;
  const { budget, incumbent } = search;
  const driver = DRIVERS[engine];
  const formulation = formulateWithin(driver.capacity, formulate);
  if (!formulation) return 'memory';
  const { model, encode, decode } = formulation;
  if (!search.spend(model.size)) return;

  const listener: Listener = {
    get secondsLeft() {
      return budget.secondsLeft;
    },
    spend: (iterations) => search.spend(iterations),
    found(raw) {
      const values = model.variables.map(({ integer }, i) => (integer ? Math.round(raw[i]) : raw[i]));
      if (model.admits(values)) submit(decode(values));
    },
    bounded: (bound) => incumbent.raise(Math.min(Math.ceil(bound - TOLERANCE), incumbent.cutoff)),
  };
  if (model.variables.length > 0) {
    await driver.run(model, listener, incumbent.best && encode?.(incumbent.best.witness));
  } else {
    listener.found([]);
    listener.bounded(model.offset);
  }
  // An engine that stopped at its own time limit leaves the budget to notice it.
  search.spend(0);
}
