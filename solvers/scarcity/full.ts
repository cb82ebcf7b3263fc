import type { Dag } from '../../src/core/dag.js';
import { resolveSettings } from '../../src/core/options.js';
import type { Search } from '../../src/core/search.js';
import type { Order } from '../space.js';
import { annealOrder } from '../vertex/anneal.js';

/** The cheaper of forward and reverse mode forms at most this many products where the Jacobian is tried at all. */
const MAX_SWEPT = 5e6;
const MAX_MULTIPLICATIONS = 5e5;
const ITERATIONS_PER_EDGE = 300;

/** A good order for the whole Jacobian, unless that may be too large: a remainder is of most use just then. */
export function fullOrder(dag: Dag, search: Search<Order>): Order | undefined {
  const edges = dag.from.length;
  if (Math.min(dag.inputs.length, dag.outputs.length) * edges > MAX_SWEPT) return undefined;
  const task = { ...resolveSettings({ minimize: 'multiplications' }), dag };
  annealOrder(task, search.phase(1, Math.min(ITERATIONS_PER_EDGE * edges, 300_000)));
  const { best } = search.incumbent;
  return best && best.count + best.tie <= MAX_MULTIPLICATIONS ? best.witness : undefined;
}
