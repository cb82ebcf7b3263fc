import type { Budget } from '../../../src/core/budget.js';
import { Random } from '../../../src/core/random.js';
import type { Task } from '../../space.js';
import {
  distinctEntries,
  factorRank,
  hessianRank,
  newtonDimension,
  type RankBound,
  spanDimension,
} from './algebraic.js';
import { EntryEvaluator } from './evaluator.js';
import { networkOf, type Survey, survey, transposed } from './network.js';
import { substitutionBound } from './substitution.js';
import { doublings, forks, leadingTerms, mayCancel, variableCount } from './terms.js';

/** A bound for all programs, and so for every space. Only the counts that the objective needs are worked out. */
export function programBound({ dag, minimize, subtraction }: Task, budget: Budget): number {
  if (dag.from.length === 0) return 0;
  const network = networkOf(dag);
  const sides = [network, transposed(network)].map((side) => survey(side, budget.portion(0.25)));
  const [fullest] = sides.toSorted((a, b) => b.entries - a.entries || a.work - b.work);
  const cancels = mayCancel(network);
  // A monotone program is right both as written and with every sign erased.
  const readings = cancels && !subtraction ? [false, true] : [true];
  const evaluators = readings.map((signed) => new EntryEvaluator(fullest, signed, new Random(1)));

  const byTerms = (...bounds: ((side: Survey) => number)[]) =>
    subtraction && cancels ? 0 : Math.max(...bounds.flatMap((bound) => sides.map((side) => bound(side))));
  const byRanks = (known: number, ...bounds: RankBound[]) => {
    for (const evaluator of evaluators) {
      for (const bound of bounds) known = Math.max(known, bound(evaluator, known, budget.portion(0.25)));
    }
    return known;
  };

  const multiplications = () => {
    const plain = byTerms(doublings, (side) => leadingTerms(side, () => true));
    const monotone = subtraction ? 0 : substitutionBound(sides, fullest, budget.portion(0.4));
    return byRanks(Math.max(plain, monotone), spanDimension, hessianRank);
  };
  const additions = () => byRanks(byTerms(forks), factorRank, newtonDimension);
  if (minimize !== 'total') return minimize === 'additions' ? additions() : multiplications();
  const total = Math.max(multiplications() + additions(), byTerms(variableCount));
  return total >= fullest.entries ? total : Math.max(total, ...evaluators.map(distinctEntries));
}
