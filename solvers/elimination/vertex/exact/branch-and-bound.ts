import type { Ending, Search } from '../../../../src/core/search.js';
import type { Order, Task } from '../../../space.js';
import { OrderProof } from './proof.js';
import { warmStart } from './warm-start.js';

/** An optimal vertex order, or the best order and bound that the budget allows. */
export function proveOrder(task: Task, search: Search<Order>): Ending {
  warmStart(task, search);
  if (search.spend(0)) return new OrderProof(task, search.phase(0.5)).advance(search);
}
