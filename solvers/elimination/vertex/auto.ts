import type { Ending, Search } from '../../../src/core/search.js';
import type { Order, Task } from '../../space.js';
import { annealOrder } from './anneal.js';
import { Proof } from './exact/proof.js';
import { bestGreedy } from './greedy.js';

const FIRST_TURN = 10_000;
const GROWTH = 3;

/**
 * Search and proof together. All threads but the last only anneal. The last takes turns of growing length at both,
 * and leaves its time to the one when the other has nothing more to give.
 */
export function autoOrder(task: Task, search: Search<Order>): Ending {
  bestGreedy(task, search);
  if (!search.spend(0)) return;
  if (search.thread < search.threads - 1) return annealOrder(task, search);

  const proof = new Proof(task, search.phase(0.1));
  const annealingPerProof = search.threads === 1 ? 2 : 0.25;
  for (let turn = FIRST_TURN; search.spend(0); turn *= GROWTH) {
    if (proof.advance(search.phase(0.3, turn)) === 'memory') return annealOrder(task, search);
    const phase = search.phase(1, annealingPerProof * turn);
    if (phase.spend(0)) annealOrder(task, phase);
    const hasStalled = phase.spend(0);
    if (hasStalled) return proof.advance(search);
  }
}
