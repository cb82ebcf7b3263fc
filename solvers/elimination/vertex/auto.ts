import type { Ending, Search } from '../../../src/core/search.js';
import type { Order, Task } from '../../space.js';
import { growingRounds, searchAndProve } from '../../support/turns.js';
import { annealOrder } from './anneal.js';
import { OrderProof } from './exact/proof.js';
import { bestGreedy } from './greedy.js';

/** In iterations. Most small graphs are proven in the first turn. */
const FIRST_TURN = 10_000;
/** The share of the budget for the kernel and the first bounds. */
const KERNEL_SHARE = 0.1;
/** Annealing for each iteration of proof. Beside other threads, which only anneal, the proof gets more. */
const ANNEALING_ALONE = 2;
const ANNEALING_BESIDE_OTHERS = 0.25;

/** Annealing and branch and bound in turns of growing length. The proof resumes where it paused. */
export async function autoOrder(task: Task, search: Search<Order>): Promise<Ending> {
  bestGreedy(task, search);
  if (!search.spend(0)) return;
  let proof: OrderProof;
  return searchAndProve(search, {
    warmUp() {
      proof = new OrderProof(task, search.phase(KERNEL_SHARE), { horizon: search.budget.iterationsLeft });
    },
    improve: (turn) => annealOrder(task, turn),
    prove: (turn) => proof.advance(turn),
    rounds: growingRounds(FIRST_TURN, search.threads === 1 ? ANNEALING_ALONE : ANNEALING_BESIDE_OTHERS),
  });
}
