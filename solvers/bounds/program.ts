import type { Budget } from '../../src/core/budget.js';
import { type Cost, costOf } from '../../src/core/cost.js';
import { Random } from '../../src/core/random.js';
import type { Task } from '../space.js';
import { distinctEntries, factorRank, hessianRank, newtonDimension, spanDimension } from './algebraic.js';
import { Evaluator } from './evaluator.js';
import { networkOf, type Survey, survey, transposed } from './network.js';
import {
  doublings,
  forks,
  leadingTerms,
  mayCancel,
  meetings,
  privateLeaves,
  rimLeaves,
  variableCount,
} from './terms.js';

/** A bound for all programs, and so for every space. */
export function programBound({ dag, minimize, subtraction }: Task, budget: Budget): number {
  if (dag.from.length === 0) return 0;
  const network = networkOf(dag);
  const surveys = [network, transposed(network)].map((side) => survey(side, budget.portion(0.25)));
  const cancels = mayCancel(network);
  const byTerms = subtraction && cancels ? [] : surveys.map((side) => termBounds(side, !subtraction));
  let [multiplications, additions, total] = (['multiplications', 'additions', 'total'] as const).map((count) =>
    Math.max(0, ...byTerms.map((bounds) => bounds[count])),
  );

  const [fullest] = surveys.toSorted((a, b) => b.entries - a.entries || a.work - b.work);
  // A monotone program is right both as written and with every sign erased.
  for (const signed of cancels && !subtraction ? [false, true] : [true]) {
    const evaluator = new Evaluator(fullest, signed, new Random(1));
    if (minimize === 'total') total = Math.max(total, distinctEntries(evaluator));
    for (const bound of minimize === 'additions' ? [] : [spanDimension, hessianRank]) {
      multiplications = Math.max(multiplications, bound(evaluator, multiplications, budget.portion(0.25)));
    }
    for (const bound of minimize === 'multiplications' ? [] : [factorRank, newtonDimension]) {
      additions = Math.max(additions, bound(evaluator, additions, budget.portion(0.25)));
    }
  }
  return Math.max(costOf(multiplications, additions)[minimize], minimize === 'total' ? total : 0);
}

function termBounds(network: Survey, monotone: boolean): Cost {
  const products = [doublings(network), leadingTerms(network, () => true)];
  if (monotone) {
    const isPrivate = privateLeaves(network);
    const rim = rimLeaves(network, isPrivate);
    const onRim = (leaf: number) => rim[leaf] === 1;
    products.push(meetings(network, isPrivate, () => false));
    products.push(meetings(network, isPrivate, onRim) + leadingTerms(network, onRim));
  }
  return { multiplications: Math.max(...products), additions: forks(network), total: variableCount(network) };
}
