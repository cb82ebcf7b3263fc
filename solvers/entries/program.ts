import type { Budget } from '../../src/core/budget.js';
import { costOf } from '../../src/core/cost.js';
import { Random } from '../../src/core/random.js';
import type { Task } from '../space.js';
import {
  distinctEntries,
  factorRank,
  hessianRank,
  newtonDimension,
  type RankBound,
  spanDimension,
} from './algebraic.js';
import { EntryEvaluator } from './evaluator.js';
import { type LeafNetwork, networkOf, type Survey, survey, transposed } from './network.js';
import { privateNames, substitutionBound } from './substitution.js';
import { doublings, forks, leadingTerms, mayCancel, variableCount } from './terms.js';

/** The most that each takes of what is left: the cones of one side, the substitution method, and one rank. */
const SHARES = { survey: 0.25, substitution: 0.4, rank: 0.25 };
/** The sweeps over a cone are made whatever the budget. Past so many edges that would take too long, and two must do. */
const MOST_EDGES = 250_000;

/** A bound for all programs, and so for every space. Only the counts that the objective needs are worked out. */
export function programBound(task: Task, budget: Budget): number {
  const { dag, minimize, subtraction } = task;
  if (dag.from.length === 0) return 0;
  const network = networkOf(dag);
  if (network.label.length > MOST_EDGES && !subtraction) return hastyBound(network, task, budget);
  const sides = [network, transposed(network)].map((side) => survey(side, budget.portion(SHARES.survey)));
  const [fullest] = sides.toSorted((a, b) => b.entries - a.entries || a.work - b.work);
  const cancels = mayCancel(network);
  // A monotone program is right both as written and with every sign erased.
  const readings = cancels && !subtraction ? [false, true] : [true];
  const evaluators = readings.map((signed) => new EntryEvaluator(fullest, signed, new Random(1)));

  const byTerms = (...bounds: ((side: Survey) => number)[]) =>
    subtraction && cancels ? 0 : Math.max(...bounds.flatMap((bound) => sides.map((side) => bound(side))));
  const byRanks = (known: number, ...bounds: RankBound[]) => {
    for (const evaluator of evaluators) {
      for (const bound of bounds) known = Math.max(known, bound(evaluator, known, budget.portion(SHARES.rank)));
    }
    return known;
  };

  const multiplications = () => {
    const plain = byTerms(doublings, (side) => leadingTerms(side, () => true));
    const monotone = subtraction ? 0 : substitutionBound(sides, fullest, budget.portion(SHARES.substitution));
    return byRanks(Math.max(plain, monotone), spanDimension, hessianRank);
  };
  const additions = () => byRanks(byTerms(forks), factorRank, newtonDimension);
  if (minimize !== 'total') return minimize === 'additions' ? additions() : multiplications();
  const total = Math.max(multiplications() + additions(), byTerms(variableCount));
  return total >= fullest.entries ? total : Math.max(total, ...evaluators.map(distinctEntries));
}

/** From the side with fewer cones. It is exact on a path, and on the additions of a gradient. */
function hastyBound(network: LeafNetwork, { minimize }: Task, budget: Budget): number {
  const side = survey(network.sources.length <= network.targets.length ? network : transposed(network), budget);
  return costOf(
    privateNames(side, () => false),
    forks(side),
  )[minimize];
}
