import type { Budget } from '../../src/core/budget.js';
import type { Random } from '../../src/core/random.js';
import { SIDES, type Term } from './bilinear.js';
import { DIMENSIONS, walkFlipGraph } from './flip-graph.js';
import type { Form } from './form.js';

/** A walk ends after this many flips, times the fourth power of its number of terms, without saving a product. */
const PATIENCE = Number(process.env.FP ?? 20);
const MAX_TERMS = 64;

/** Cuts a tensor into blocks that are small enough for the flip graph, and shortens each. */
export function flipBlocks(terms: readonly Term[], random: Random, budget: Budget): readonly Term[] {
  const left = new Set(random.shuffle(core(terms)));
  const result = terms.filter((term) => !left.has(term));
  while (left.size > 0 && budget.spend(0)) {
    const count = left.size;
    const block = growBlock(left, budget);
    result.push(...shorten(block, random, budget.portion(block.terms.length / count)));
  }
  return [...result, ...left];
}

interface Block {
  readonly terms: Term[];
  /** The variables of each side. */
  readonly bases: number[][];
}

/** The terms that fit a block and, on two sides at least, have a variable in common with another. */
function core(terms: readonly Term[]): Term[] {
  const fits = (form: Form) => form.size <= DIMENSIONS && [...form.values()].every((value) => Math.abs(value) === 1);
  const counts = SIDES.map(() => new Map<number, number>());
  for (const term of terms) {
    for (const side of SIDES) for (const node of term[side].keys()) counts[side].set(node, (counts[side].get(node) ?? 0) + 1);
  }
  const isShared = (form: Form, side: number) => [...form.keys()].some((node) => counts[side].get(node) !== 1);
  return terms.filter((term) => term.every(fits) && term.filter(isShared).length >= 2);
}

/** Always takes the term that brings the fewest new variables. In a matrix product this fills out a box. */
function growBlock(left: Set<Term>, budget: Budget): Block {
  const terms: Term[] = [];
  const bases = SIDES.map(() => new Set<number>());
  const novelty = (term: Term) => {
    let sum = 0;
    for (const side of SIDES) {
      let fresh = 0;
      for (const node of term[side].keys()) fresh += Number(!bases[side].has(node));
      sum += bases[side].size + fresh > DIMENSIONS ? Infinity : fresh;
    }
    return terms.length > 0 && sum === term[0].size + term[1].size + term[2].size ? Infinity : sum;
  };
  while (terms.length < MAX_TERMS && budget.spend(left.size / 10)) {
    let next: Term | undefined;
    let least = Infinity;
    for (const term of left) {
      const count = novelty(term);
      if (count < least) [next, least] = [term, count];
    }
    if (!next) break;
    left.delete(next);
    terms.push(next);
    for (const side of SIDES) for (const node of next[side].keys()) bases[side].add(node);
  }
  return { terms, bases: bases.map((basis) => [...basis]) };
}

function shorten({ terms, bases }: Block, random: Random, budget: Budget): readonly Term[] {
  // A matrix is the business of rank factorisation, and a side with a variable for each term leaves no room.
  if (bases.some((basis) => basis.length < 2 || basis.length >= terms.length)) return terms;
  const start = Int32Array.from(terms.flatMap((term) => term.map((form, side) => pack(form, bases[side]))));
  const end = walkFlipGraph(start, random, budget, PATIENCE * terms.length ** 4);
  if (end.length === start.length) return terms;
  const form = (term: number, side: number) => unpack(end[3 * term + side], bases[side]);
  return Array.from({ length: end.length / 3 }, (_, term) => [form(term, 0), form(term, 1), form(term, 2)]);
}

function pack(form: Form, basis: readonly number[]): number {
  let vector = 0;
  for (const [node, sign] of form) vector |= 1 << (basis.indexOf(node) + (sign < 0 ? DIMENSIONS : 0));
  return vector;
}

function unpack(vector: number, basis: readonly number[]): Form {
  const form: Form = new Map();
  basis.forEach((node, bit) => {
    const coefficient = ((vector >>> bit) & 1) - ((vector >>> (bit + DIMENSIONS)) & 1);
    if (coefficient !== 0) form.set(node, coefficient);
  });
  return form;
}
