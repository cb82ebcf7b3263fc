import { Budget } from '../../src/core/budget.js';
import { resolveSettings } from '../../src/core/options.js';
import type { Search } from '../../src/core/search.js';
import type { Dag } from '../../src/instance/dag.js';
import { annealOrder } from '../elimination/vertex/anneal.js';
import { countReach, type Mode } from '../elimination/vertex/reach.js';
import type { Order } from '../space.js';

const ITERATIONS_PER_EDGE = 300;
const MAX_ITERATIONS = 300_000;

/** A good order for the whole Jacobian, unless both modes form too many products. Remainders matter most just then. */
export function fullOrder(dag: Dag, maxProducts: number, search: Search<Order>): Order | undefined {
  const productsIn = (mode: Mode, tails: Int32Array) => {
    const reach = countReach(dag, mode, new Budget({ iterations: maxProducts }));
    return reach ? tails.reduce((sum, tail) => sum + reach.all[tail], 0) : Infinity;
  };
  if (productsIn('reverse', dag.to) > maxProducts && productsIn('forward', dag.from) > maxProducts) return undefined;
  const task = { ...resolveSettings({ minimize: 'multiplications' }), dag };
  annealOrder(task, search.phase(1, Math.min(ITERATIONS_PER_EDGE * dag.from.length, MAX_ITERATIONS)));
  return search.incumbent.best?.witness;
}
