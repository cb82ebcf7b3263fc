import { Budget } from '../../src/core/budget.js';
import { resolveSettings } from '../../src/core/options.js';
import type { Search } from '../../src/core/search.js';
import type { Dag } from '../../src/instance/dag.js';
import { annealOrder } from '../elimination/vertex/anneal.js';
import { offerMode } from '../elimination/vertex/modes.js';
import { countReach, type Mode } from '../elimination/vertex/reach.js';
import type { Order } from '../space.js';

/** The search for a good order. A longer one lowers the baseline a little, at the expense of the remainder's search. */
const ITERATIONS_PER_EDGE = 300;
const MAX_ITERATIONS = 300_000;

/** The products of the cheaper mode, those with a unit included. It may say `Infinity` if they exceed `most`. */
export function productsOfModes(dag: Dag, most: number): number {
  const productsIn = (mode: Mode, tails: Int32Array) => {
    const reach = countReach(dag, mode, new Budget({ iterations: most }));
    return reach ? tails.reduce((sum, tail) => sum + reach.all[tail], 0) : Infinity;
  };
  return Math.min(productsIn('reverse', dag.to), productsIn('forward', dag.from));
}

/** A good order for the whole Jacobian, no worse than either mode. */
export function fullOrder(dag: Dag, search: Search<Order>): Order | undefined {
  const task = { ...resolveSettings({ minimize: 'multiplications' }), dag };
  for (const mode of ['reverse', 'forward'] as const) {
    offerMode(task, search, mode, new Budget({ iterations: MAX_ITERATIONS }));
  }
  annealOrder(task, search.phase(1, Math.min(ITERATIONS_PER_EDGE * dag.from.length, MAX_ITERATIONS)));
  return search.incumbent.best?.witness;
}
