import type { Search } from '../../../../src/core/search.js';
import type { Order, Task } from '../../../space.js';
import { annealOrder } from '../anneal.js';
import { bestGreedy } from '../greedy.js';

/** A longer annealing finds a better order, which prunes more, and delays the proof of an easy graph. */
const SHARE = 0.1;
const ITERATIONS_PER_PAIR = 30;

/** A good order for an exact method to start from, in a small share of its budget. */
export function warmStart(task: Task, search: Search<Order>): void {
  bestGreedy(task, search);
  if (search.spend(0)) annealOrder(task, search.phase(SHARE, ITERATIONS_PER_PAIR * task.dag.intermediates.length ** 2));
}
