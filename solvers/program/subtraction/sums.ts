import type { Budget } from '../../../src/core/budget.js';
import { type Literal, literalOf } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import { connected, holdersOf } from '../../support/groups.js';
import type { Draft } from './draft.js';
import { addMultiple, type Form, weightOf } from './form.js';

/**
 * Sums that get shorter by subtracting. A sum that differs from another in a few terms is made from that one, along a
 * minimum spanning tree: a sliding window takes two operations a step, and "all but one" becomes the total less one.
 * What is left to add is shared by extracting the commonest pair again and again (Paar, 1997).
 */

/** Ties fall at random, so more attempts find shorter plans. They cycle through this many levels of reluctance. */
const ATTEMPTS = 24;
const RELUCTANCES = 3;
/** The tree takes time as the square of the sums in a group, so larger groups are left alone. */
const MAX_SUMS = 600;
/** The iterations to compare one term of two sums, to visit a row when counting pairs, and to count one of its pairs. */
const WORK = { comparison: 1 / 30, row: 0.2, pair: 1 / 16 };

/** Variables are nodes of the draft, or the complement `~i` of the row `i` of the same plan. */
type SumPlan = Form[];

/** Writes anew each connected group of additions, where that takes fewer. */
export function shortenSums(draft: Draft, random: Random, budget: Budget): void {
  const additions = [...draft.isRead.keys()].filter((node) => draft.isSum(node));
  for (const group of connected(additions, (node) => [node, ...draft.operandsOf(node)])) {
    const sums = group.filter((node) => draft.isRead[node]).sort((a, b) => draft.depth[a] - draft.depth[b]);
    if (group.length === sums.length || sums.length > MAX_SUMS || !budget.spend(group.length)) continue;
    const forms = sums.map((node) => draft.expand(literalOf(node)));
    if (!forms.every((form) => form !== undefined)) continue;
    const depths = sums.map((node) => draft.depth[node]);

    let best: SumPlan | undefined;
    let least = group.length;
    for (let attempt = 0; attempt < Math.min(ATTEMPTS, 2 * sums.length - 1) && budget.spend(0); attempt++) {
      const plan = spanningTree(forms, depths, attempt % RELUCTANCES, random, budget);
      const cost = sharePairs(plan, random, budget);
      if (cost < least) [best, least] = [plan, cost];
    }
    if (best) write(draft, sums, best);
  }
}

/**
 * Prim's algorithm. A sum is made from another only if that saves more than `reluctance` terms, and never from a deeper
 * one, which might depend on it.
 */
function spanningTree(
  forms: readonly Form[],
  depths: number[],
  reluctance: number,
  random: Random,
  budget: Budget,
): SumPlan {
  const plan = forms.map((form) => new Map(form));
  const lengths = forms.map((form) => form.size - reluctance);
  const waiting = random.shuffle([...forms.keys()]);
  while (waiting.length > 0) {
    const parent = waiting.reduce((best, i) =>
      (depths[i] - depths[best] || lengths[i] - lengths[best]) < 0 ? i : best,
    );
    waiting.splice(waiting.indexOf(parent), 1);
    if (!budget.spend(1 + waiting.length * forms[parent].size * WORK.comparison)) break;
    for (const child of waiting) {
      const { length, sign } = distance(forms[child], forms[parent]);
      if (length + 1 >= lengths[child]) continue;
      lengths[child] = length + 1;
      plan[child] = addMultiple(new Map(forms[child]), -sign, forms[parent]).set(~parent, sign);
    }
  }
  return plan;
}

/** The number of terms in the shorter of `form` − `other` and `form` + `other`, and the sign of `other` within `form`. */
function distance(form: Form, other: Form): { length: number; sign: number } {
  let [common, equal, opposite] = [0, 0, 0];
  for (const [variable, coefficient] of other) {
    const own = form.get(variable);
    if (own !== undefined) common++;
    if (own === coefficient) equal++;
    else if (own === -coefficient) opposite++;
  }
  return { length: form.size + other.size - common - Math.max(equal, opposite), sign: equal >= opposite ? 1 : -1 };
}

/** Appends a row for each pair that is worth sharing, and returns the additions of the plan. */
export function sharePairs(plan: SumPlan, random: Random, budget: Budget): number {
  for (let pair = commonestPair(plan, random, budget); pair; pair = commonestPair(plan, random, budget)) {
    const [[first], [second, ratio]] = pair;
    for (const row of plan) {
      const coefficient = row.get(first);
      if (coefficient === undefined || row.get(second) !== ratio * coefficient) continue;
      addMultiple(row, -coefficient, pair).set(~plan.length, coefficient);
    }
    plan.push(pair);
  }
  return plan.reduce((sum, row) => sum + Math.max(0, weightOf(row) - 1), 0);
}

function commonestPair(plan: SumPlan, random: Random, budget: Budget): Form | undefined {
  let best: Form | undefined;
  let most = 2;
  for (const [first, rows] of holdersOf(plan, (row) => row.keys())) {
    if (rows.length < Math.floor(most)) continue;
    const counts = new Map<number, number>();
    for (const row of rows) {
      if (!budget.spend(WORK.row + row.size * WORK.pair)) return undefined;
      const own = row.get(first) as number;
      for (const [second, coefficient] of row) {
        if (second <= first || Math.abs(coefficient) !== Math.abs(own)) continue;
        const key = 2 * second + Number(coefficient !== own);
        counts.set(key, (counts.get(key) ?? random.fraction()) + 1);
      }
    }
    for (const [key, count] of counts) {
      if (count < most) continue;
      most = count;
      best = new Map().set(first, 1).set(key >> 1, key & 1 ? -1 : 1);
    }
  }
  return best;
}

/** Rows refer to each other without a cycle, in chains no longer than the plan. */
function write(draft: Draft, sums: readonly number[], plan: SumPlan): void {
  const written: Literal[] = [];
  const literalFor = (variable: number): Literal => {
    if (variable >= 0) return literalOf(variable);
    written[~variable] ??= draft.sum(plan[~variable], literalFor);
    return written[~variable];
  };
  for (const [index, node] of sums.entries()) draft.replace(node, literalFor(~index));
}
