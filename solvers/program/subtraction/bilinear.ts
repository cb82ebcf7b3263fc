import type { Budget } from '../../../src/core/budget.js';
import { ADD, type Literal, MULTIPLY } from '../../../src/core/program.js';
import { connected, groupBy, holdersOf } from '../../support/groups.js';
import { type Draft, formOf } from './draft.js';
import { addMultiple, type Form } from './form.js';

/**
 * The bilinear parts of a program. A product is a rank-one term: two forms that it multiplies, and a third that says how
 * often it enters each value that is read later. Products of which none depends on another add up to a tensor, and any
 * other way to write that tensor as a sum of terms leaves every value that is read as it was.
 */

export type RankOneTerm = readonly [left: Form, right: Form, uses: Form];

export const SIDES = [0, 1, 2] as const;

/** The products are found in layers, each as early or as late as it can be, with sums as factors opened or not. */
export interface Layering {
  readonly late: boolean;
  readonly open: boolean;
}

/** A product that enters more values than this is left alone. */
const MAX_USES = 64;

/** Each part maps its terms to their products. Earlier layers come first, and the draft may be edited between parts. */
export function* bilinearParts(
  draft: Draft,
  { late, open }: Layering,
  budget: Budget,
): Generator<Map<RankOneTerm, number>> {
  const { uses, height } = traceUses(draft);
  const level = (node: number) => (late ? -height[node] : draft.depth[node]);
  const products = [...uses.keys()].filter((node) => draft.operator[node] === MULTIPLY && uses[node]?.size);
  products.sort((a, b) => level(a) - level(b));
  const factor = (literal: Literal) => {
    const form = open ? draft.expand(literal) : undefined;
    budget.spend(1 + (form?.size ?? 0) / 2);
    return form?.size && ![...form.keys()].some((node) => draft.erased.has(node)) ? form : formOf(literal);
  };

  for (const layer of groupBy(products, level)) {
    // Only products that are added to each other can be traded for fewer, alone or with others that share their factors.
    if (connected(layer, (node) => (uses[node] as Form).keys()).length === layer.length) continue;
    const productOf = new Map<RankOneTerm, number>();
    for (const node of layer) {
      if (budget.exhausted) return;
      productOf.set([factor(draft.left[node]), factor(draft.right[node]), uses[node] as Form], node);
    }
    for (const part of connected([...productOf.keys()], variablesOf)) {
      if (part.length > 1) yield new Map(orient(part).map((term, i) => [term, productOf.get(part[i]) as number]));
    }
  }
}

/** Puts `terms` in the place of the part. The terms that the two have in common stay as they are. */
export function replacePart(draft: Draft, part: ReadonlyMap<RankOneTerm, number>, terms: readonly RankOneTerm[]): void {
  const kept = new Set(terms);
  for (const [term, node] of part) if (!kept.has(term)) draft.erased.add(node);
  const fresh = terms.filter((term) => !part.has(term));
  const sum = (form: Form) => draft.sum(form, (node) => draft.read(node));
  const products = fresh.map(([left, right]) => draft.append(MULTIPLY, sum(left), sum(right)));
  const gains = new Map<number, Form>();
  fresh.forEach(([, , uses], index) => {
    for (const [node, times] of uses) gains.set(node, (gains.get(node) ?? new Map()).set(index, times));
  });
  for (const [node, gain] of gains) {
    const gained = draft.sum(gain, (index) => products[index]);
    draft.replace(node, draft.append(ADD, draft.read(node), gained));
  }
}

/** The factors share one set of variables, and the values that are read are another. */
function variablesOf([left, right, uses]: RankOneTerm): number[] {
  return [...left.keys(), ...right.keys(), ...Array.from(uses.keys(), (node) => -node)];
}

/** For each node, how often it enters each value that is read, and the most products on a way from it to an entry. */
function traceUses(draft: Draft): { uses: (Form | undefined)[]; height: Int32Array } {
  const uses = Array.from(draft.isRead, (read, node): Form | undefined => new Map(read ? [[node, 1]] : []));
  const height = new Int32Array(draft.size);
  for (let node = draft.size - 1; node >= draft.leaves; node--) {
    const outer = uses[node];
    draft.operandsOf(node).forEach((operand, side) => {
      height[operand] = Math.max(height[operand], height[node] + Number(!draft.isSum(node)));
      if (!draft.isSum(node)) return;
      const inner = uses[operand];
      const negated = (side === 0 ? draft.left : draft.right)[node] & 1;
      const fits = inner && outer && addMultiple(inner, negated ? -1 : 1, outer).size <= MAX_USES;
      if (!fits || [...inner.values()].some((times) => Math.abs(times) > MAX_USES)) uses[operand] = undefined;
    });
  }
  return { uses, height };
}

/** Products commute, so factors are swapped to keep each variable on one side, as far as that can be done. */
function orient(terms: readonly RankOneTerm[]): RankOneTerm[] {
  const holders = holdersOf([...terms.keys()], (index) => [...terms[index][0].keys(), ...terms[index][1].keys()]);
  const oriented = new Array<RankOneTerm>(terms.length);
  for (const [start, term] of terms.entries()) {
    if (oriented[start]) continue;
    oriented[start] = term;
    const reached = [term];
    for (const [left, right] of reached) {
      for (const node of [...left.keys(), ...right.keys()]) {
        for (const index of holders.get(node) ?? []) {
          if (oriented[index]) continue;
          const [first, second, uses] = terms[index];
          oriented[index] = first.has(node) === left.has(node) ? terms[index] : [second, first, uses];
          reached.push(oriented[index]);
        }
        holders.delete(node);
      }
    }
  }
  return oriented;
}
