import type { Budget } from '../../src/core/budget.js';
import type { ProofLine, ProofSection } from '../../src/core/proof.js';
import { Random } from '../../src/core/random.js';
import type { Search } from '../../src/core/search.js';
import type { Task } from '../space.js';
import { groupBy } from '../support/groups.js';
import { DeviationPacking } from './deviations.js';
import { type BoundSearch, expandEntries, TermList } from './expansion.js';
import { FoolingSets } from './fooling.js';
import { networkOf, survey } from './network.js';
import { affordableGoals, priceTerms } from './prices.js';
import { programBound } from './program.js';
import { chooseZeros, thinned } from './thinning.js';

// The searches for a bound on programs without subtraction: one for the multiplications and one for the additions.

/** A search has stalled after so many iterations for each term, plus a multiple of what its last gain took to reach. */
const PATIENCE = { perTerm: 100, multiple: 3 };
/** A search can be trapped, so a quick one starts afresh: up to so many starts, within so many iterations in all. */
const RESTARTS = { starts: 6, within: 400_000 };
/** The most iterations for writing the terms out, and for a quick bound to compare with. */
const PREPARATION = 200_000;
/** The most that each step of the preparation takes of what is left. */
const SHARES = { zeros: 0.5, survey: 0.5, known: 0.1 };
/** A search that has less than this share of the quick bound after its first patience would not catch up. */
const HOPELESS = 0.5;
/** The iterations to set a search up, for each term and for each pair of terms of an entry. */
const SET_UP = { term: 4, pair: 0.15 };

/** What is kept for pricing the terms, its most iterations, and the rounds that it goes on for without progress. */
const PRICING = { share: 0.2, cap: 2_000_000, patience: 100 };

const SEARCHES = [
  { count: 'multiplications', rule: 'fooling', Finder: FoolingSets },
  { count: 'additions', rule: 'deviations', Finder: DeviationPacking },
] as const;

interface BoundRun {
  readonly count: 'multiplications' | 'additions';
  readonly rule: string;
  readonly finder: BoundSearch;
  /** A bound on the same count from elsewhere. */
  readonly known: number;
  spent: number;
  gainedAt: number;
}

export function raiseByTerms<Witness>(task: Task, search: Search<Witness>): void {
  const { budget, incumbent } = search;
  const known = (minimize: BoundRun['count']) =>
    programBound({ ...task, minimize }, budget.portion(SHARES.known, PREPARATION));
  const list = search.spend(0) && listTerms(task, budget);
  if (!list) return;
  const runs = improve(list, task, known, budget.portion(1 - PRICING.share), (bound) => {
    incumbent.raise(bound);
    return incumbent.settled;
  });
  // Prices are slower than fooling sets and often closer, but only if they cover every entry.
  if (task.minimize === 'additions' || !search.spend(0)) return;
  const pricing = budget.portion(1, PRICING.cap);
  if (affordableGoals(list.entries, pricing).length < list.entries.length) return;
  const sums = Math.max(
    0,
    ...runs.flatMap(({ count, finder, known }) => (count === 'additions' ? [finder.bound, known] : [])),
  );
  incumbent.raise(sums + priceTerms(list.entries, incumbent.cutoff - sums, pricing, PRICING.patience).shares.bound);
}

/** Takes the same steps as `raiseByTerms`, and so gets as far. */
export function certifyByTerms(task: Task, budget: Budget, target: number): ProofSection[] {
  const list = listTerms(task, budget);
  if (!list) return [];
  const columns = groupBy(list.entries, ({ input }) => input);
  const entries = columns.map((column): ProofLine => ['entries', column[0].input, column.map(({ output }) => output)]);
  if (list.zeros.length > 0) entries.unshift(['zeros', ...list.zeros]);
  return improve(
    list,
    task,
    () => 0,
    budget,
    (bound) => bound >= target,
  ).map(({ rule, count, finder }) => ({ rule, count, bound: finder.bound, lines: [...entries, ...finder.witness()] }));
}

function listTerms({ dag, subtraction }: Task, budget: Budget): TermList | undefined {
  if (subtraction || dag.from.length === 0) return undefined;
  const preparation = budget.portion(1, PREPARATION);
  const whole = networkOf(dag);
  const zeros = chooseZeros(whole, preparation.portion(SHARES.zeros));
  const network = survey(thinned(whole, zeros), preparation.portion(SHARES.survey));
  const list = new TermList(expandEntries(network, preparation), network.leaves, zeros);
  const work = list.entries.reduce(
    (sum, { terms: { length } }) => sum + length * (SET_UP.term + SET_UP.pair * length),
    0,
  );
  return list.variables().length > 0 && work < budget.iterationsLeft && budget.spend(work) ? list : undefined;
}

/** Gives the next step to the search that has had less, until both stall or the bound is enough. */
function improve(
  list: TermList,
  { minimize }: Task,
  knownFor: (count: BoundRun['count']) => number,
  budget: Budget,
  isEnough: (bound: number) => boolean,
): BoundRun[] {
  const searches = SEARCHES.filter(({ count }) => minimize === 'total' || minimize === count);
  const known = searches.map(({ count }) => knownFor(count));
  const start = (seed: number) =>
    searches.map(({ count, rule, Finder }, i): BoundRun => {
      return { count, rule, finder: new Finder(list, new Random(seed)), known: known[i], spent: 0, gainedAt: 0 };
    });
  const patience = PATIENCE.perTerm * list.terms.length;
  const goesOn = ({ finder, known, spent, gainedAt }: BoundRun) =>
    spent < patience + (finder.bound < HOPELESS * known ? 0 : (1 + PATIENCE.multiple) * gainedAt);

  let runs = start(1);
  const best = [...runs];
  let [starts, spent] = [1, 0];
  while (!isEnough(best.reduce((sum, { finder, known }) => sum + Math.max(finder.bound, known), 0))) {
    if (!runs.some(goesOn) && starts < RESTARTS.starts && spent < RESTARTS.within) runs = start(++starts);
    const [run] = runs.filter(goesOn).sort((a, b) => a.spent - b.spent);
    if (!run || budget.exhausted) break;
    const before = run.finder.bound;
    const work = run.finder.step();
    run.spent += work;
    spent += work;
    budget.spend(work);
    if (run.finder.bound > before) run.gainedAt = run.spent;
    if (run.finder.bound > best[runs.indexOf(run)].finder.bound) best[runs.indexOf(run)] = run;
  }
  return best;
}
