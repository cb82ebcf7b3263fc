import type { Ending, Search } from '../../../../src/core/search.js';
import type { Order, Task } from '../../../space.js';
import { OrderProof } from './proof.js';
import { warmStart } from './warm-start.js';

/** The most of the budget that goes into the kernel and the first bounds. */
const KERNEL_SHARE = 0.5;

/** An optimal vertex order, or the best order and bound that the budget allows. */
export function proveOrder(task: Task, search: Search<Order>): Ending {
  warmStart(task, search);
  if (!search.spend(0)) return;
  return new OrderProof(task, search.phase(KERNEL_SHARE), { horizon: search.budget.iterationsLeft }).advance(search);
}
