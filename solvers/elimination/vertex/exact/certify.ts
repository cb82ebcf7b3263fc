import type { Budget } from '../../../../src/core/budget.js';
import type { ProofSection } from '../../../../src/core/proof.js';
import { Incumbent, Search } from '../../../../src/core/search.js';
import type { Order, Task } from '../../../space.js';
import { OrderProof } from './proof.js';
import { warmStart } from './warm-start.js';

/** Proves that no vertex order costs less than the target, by the same search as ever, and writes its cases down. */
export function certifyOrders(task: Task, budget: Budget, target: number): ProofSection[] {
  const search = new Search(budget, undefined, new Incumbent<Order>(target - 1));
  const proof = new OrderProof(task, search, { horizon: budget.iterationsLeft, certifies: true });
  if (search.incumbent.lowerBound < target) {
    warmStart(task, search);
    proof.advance(search);
  }
  return [proof.write()];
}
