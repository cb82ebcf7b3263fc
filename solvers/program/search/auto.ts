import { Budget } from '../../../src/core/budget.js';
import { type Ending, Incumbent, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { searchAndProve } from '../../support/turns.js';
import { annealProgram, startProgram } from '../anneal/anneal.js';
import { patienceFor } from '../anneal/evolve.js';
import type { Accumulation } from '../space.js';
import { cancelTerms } from '../subtraction/index.js';
import { synthesize } from '../synthesis/index.js';
import { regroup } from './regroup.js';
import { repartition } from './repartition.js';

/** Exact synthesis has no hope on a longer program. */
const PROVABLE = 400;
const FIRST_PROOF = 100_000;
const REGROUPABLE = 50_000;

/** Anneals. Terms that cancel come in only once the plain program is good, since they start from its shape. */
export async function searchPrograms(task: Task, search: Search<Accumulation>): Promise<void> {
  if (lengthOf(task, search) <= REGROUPABLE) {
    await repartition(task, search.phase(0.3));
    await regroup(task, search.phase(0.6));
  }
  if (task.subtraction) {
    annealProgram({ ...task, subtraction: false }, search.phase(task.minimize === 'multiplications' ? 0.2 : 0.5));
    cancelTerms(task, search.phase(0.6, 10 * patienceFor(lengthOf(task, search))));
  }
  annealProgram(task, search);
}

/** Searches, and also tries for a proof: briefly at first, and at length once the search stalls. */
export async function autoProgram(task: Task, search: Search<Accumulation>): Promise<Ending> {
  const length = () => lengthOf(task, search);
  const mayShrinkToProvable = length() <= 4 * PROVABLE;
  const ending = await searchAndProve(search, {
    warmUp() {
      if (mayShrinkToProvable) annealProgram({ ...task, subtraction: false }, search.phase(0.05, 200 * length()));
    },
    improve: (turn) => searchPrograms(task, turn),
    prove(turn) {
      if (length() <= PROVABLE) return synthesize(task, turn.phase(1, Math.max(FIRST_PROOF, patienceFor(length()))));
    },
    rounds: [{ prove: [0.1, FIRST_PROOF], improve: [1] }],
  });
  const { settled, atMost } = search.incumbent;
  if (settled && atMost === undefined && task.minimize !== 'total' && length() <= PROVABLE) breakTie(task, search);
  return ending;
}

/** A proof ends the search for one kind of operation, and can leave many more of the other kind than are needed. */
function breakTie(task: Task, search: Search<Accumulation>): void {
  // The proof has settled the incumbent and may have interrupted the budget, so this search has its own of both.
  const iterations = Math.min(FIRST_PROOF, 20 * lengthOf(task, search) ** 2);
  const tied = new Incumbent<Accumulation>(undefined, ({ best }) => best && search.incumbent.offer(best.witness, best));
  tied.best = search.incumbent.best;
  annealProgram(task, new Search(new Budget({ iterations, deadline: search.budget.deadline }), search.random, tied));
}

function lengthOf(task: Task, search: Search<Accumulation>): number {
  return startProgram(task, search).program.operator.length;
}
