import { Budget } from '../../../src/core/budget.js';
import { type Ending, Incumbent, Search } from '../../../src/core/search.js';
import { raiseByTerms } from '../../entries/monotone.js';
import type { Task } from '../../space.js';
import { searchAndProve } from '../../support/turns.js';
import { annealProgram, startProgram } from '../anneal/anneal.js';
import { patienceFor } from '../anneal/evolve.js';
import type { Accumulation } from '../space.js';
import { cancelTerms } from '../subtraction/index.js';
import { synthesize } from '../synthesis/index.js';
import { proveIfTiny } from './prove.js';
import { regroup } from './regroup.js';
import { repartition } from './repartition.js';

/** Exact synthesis has no hope on a longer program. */
const PROVABLE = 400;
/**
 * A program up to `shrinkage` times longer than is provable may anneal down to that. So it gets a short run first, of a
 * share of the budget and at most `cap` iterations for each statement.
 */
const WARM_UP = { shrinkage: 4, share: 0.05, cap: 200 };
/** The most that the proving thread gives to the bound. Programs gain little from the last part of a search. */
const BOUND_SHARE = 0.25;
/** The first try at a proof ends most small instances, and is lost on the others. */
const FIRST_PROOF = { share: 0.1, cap: 100_000 };
/** On a longer program the engines for sets and bicliques would take all the time. */
const REGROUPABLE = 50_000;
/** The most that each stage takes of what is left. Cancelling saves mostly products, so it gets more if only they count. */
const SHARES = { repartition: 0.3, regroup: 0.6, plain: 0.5, plainForProducts: 0.2, cancel: 0.6 };
/** Cancelling may take so many times the annealer's patience. */
const CANCEL_PATIENCE = 10;
/** The iterations to break a tie, times the square of the statements. */
const TIE_EFFORT = 20;

/** Anneals. Terms that cancel come in only once the plain program is good, since they start from its shape. */
export async function searchPrograms(task: Task, search: Search<Accumulation>): Promise<void> {
  if (lengthOf(task, search) <= REGROUPABLE) {
    await repartition(task, search.phase(SHARES.repartition));
    await regroup(task, search.phase(SHARES.regroup));
  }
  if (task.subtraction) {
    annealProgram(
      { ...task, subtraction: false },
      search.phase(task.minimize === 'multiplications' ? SHARES.plainForProducts : SHARES.plain),
    );
    cancelTerms(task, search.phase(SHARES.cancel, CANCEL_PATIENCE * patienceFor(lengthOf(task, search))));
  }
  annealProgram(task, search);
}

/** Searches, and also tries for a proof: briefly at first, and at length once the search stalls. */
export async function autoProgram(task: Task, search: Search<Accumulation>): Promise<Ending> {
  const length = () => lengthOf(task, search);
  const mayShrinkToProvable = length() <= WARM_UP.shrinkage * PROVABLE;
  const ending = await searchAndProve(search, {
    warmUp() {
      proveIfTiny(task, search);
      if (mayShrinkToProvable && search.spend(0))
        annealProgram({ ...task, subtraction: false }, search.phase(WARM_UP.share, WARM_UP.cap * length()));
      raiseByTerms(task, search.phase(BOUND_SHARE));
    },
    improve: (turn) => searchPrograms(task, turn),
    prove(turn) {
      if (length() <= PROVABLE)
        return synthesize(task, turn.phase(1, Math.max(FIRST_PROOF.cap, patienceFor(length()))));
    },
    rounds: [{ prove: [FIRST_PROOF.share, FIRST_PROOF.cap], improve: [1] }],
  });
  const { settled, atMost } = search.incumbent;
  if (settled && atMost === undefined && task.minimize !== 'total' && length() <= PROVABLE) breakTie(task, search);
  return ending;
}

/** A proof ends the search for one kind of operation, and can leave many more of the other kind than are needed. */
function breakTie(task: Task, search: Search<Accumulation>): void {
  // The proof has settled the incumbent and may have interrupted the budget, so this search has its own of both.
  const iterations = Math.min(FIRST_PROOF.cap, TIE_EFFORT * lengthOf(task, search) ** 2);
  const tied = new Incumbent<Accumulation>(undefined, ({ best }) => best && search.incumbent.offer(best.witness, best));
  tied.best = search.incumbent.best;
  annealProgram(task, new Search(new Budget({ iterations, deadline: search.budget.deadline }), search.random, tied));
}

function lengthOf(task: Task, search: Search<Accumulation>): number {
  return startProgram(task, search).program.operator.length;
}
