import type { Budget } from '../../../src/core/budget.js';
import type { Random } from '../../../src/core/random.js';
import { holdersOf } from '../../support/groups.js';
import { type RankOneTerm, SIDES } from './bilinear.js';
import { countCoefficients, DIMENSIONS, walkFlipGraph } from './flip-graph.js';
import type { Form } from './form.js';
import { sharePairs } from './sums.js';

/** A walk ends after this many flips, times the fourth power of its number of terms, without saving a product. */
const PATIENCE = 20;
/** The flips for each term that then go into finding an equally short scheme with fewer additions. */
const POLISH = 100_000;
/** The largest block. A larger one holds more to save, and a walk in it is slower to find any. */
const MAX_TERMS = 64;
/** A walk loses its way among more terms than this, so it is first given blocks of the size of Strassen's product. */
const MANY_TERMS = 32;
const FEW_TERMS = 8;
/** The shares of the budget for the small blocks before the large, and for saving products before saving additions. */
const SHARES = { small: 0.7, products: 0.8 };
/** A new variable counts this much more for each that its side has, which keeps the sides of a block alike. */
const CROWDING = 1 / 64;
const ITERATIONS_PER_NEIGHBOUR = 1 / 6;

/** Cuts a tensor into blocks that are small enough for the flip graph, and shortens each. */
export function flipBlocks(terms: readonly RankOneTerm[], random: Random, budget: Budget): readonly RankOneTerm[] {
  const start = terms.length > MANY_TERMS ? flipEach(terms, FEW_TERMS, random, budget.portion(SHARES.small)) : terms;
  return flipEach(start, MAX_TERMS, random, budget);
}

/** For each side, the terms that have each variable. */
type Holders = Map<number, RankOneTerm[]>[];

interface TensorBlock {
  readonly terms: RankOneTerm[];
  /** The variables of each side. */
  readonly bases: number[][];
}

function flipEach(terms: readonly RankOneTerm[], size: number, random: Random, budget: Budget): readonly RankOneTerm[] {
  const holders: Holders = SIDES.map((side) => holdersOf(terms, (term) => term[side].keys()));
  const left = new Set(terms.filter((term) => isPromising(term, holders)));
  const result = terms.filter((term) => !left.has(term));
  for (const seed of left) {
    if (!budget.spend(1)) break;
    const count = left.size;
    const block = growBlock(seed, size, left, holders, budget);
    result.push(...shorten(block, random, budget.portion(block.terms.length / count)));
  }
  return [...result, ...left];
}

/** Whether a term fits a block and, on two sides at least, has a variable in common with another. */
function isPromising(term: RankOneTerm, holders: Holders): boolean {
  const fits = (form: Form) => form.size <= DIMENSIONS && [...form.values()].every((value) => Math.abs(value) === 1);
  const isShared = (form: Form, side: number) => [...form.keys()].some((node) => holders[side].get(node)?.length !== 1);
  return term.every(fits) && term.filter(isShared).length >= 2;
}

/** Takes the neighbour with the fewest new variables, best on a small side. In a matrix product this fills a cube. */
function growBlock(
  seed: RankOneTerm,
  size: number,
  left: Set<RankOneTerm>,
  holders: Holders,
  budget: Budget,
): TensorBlock {
  const terms: RankOneTerm[] = [];
  const bases = SIDES.map((): number[] => []);
  const neighbours = new Set([seed]);
  const novelty = (term: RankOneTerm) => {
    let sum = 0;
    for (const side of SIDES) {
      let fresh = 0;
      for (const node of term[side].keys()) fresh += Number(!bases[side].includes(node));
      sum += bases[side].length + fresh > DIMENSIONS ? Infinity : fresh * (1 + bases[side].length * CROWDING);
    }
    return sum;
  };
  while (terms.length < size && neighbours.size > 0 && budget.spend(1 + neighbours.size * ITERATIONS_PER_NEIGHBOUR)) {
    let next = seed;
    let least = Infinity;
    for (const term of neighbours) {
      const count = novelty(term);
      if (count < least) [next, least] = [term, count];
    }
    if (least === Infinity) break;
    left.delete(next);
    neighbours.delete(next);
    terms.push(next);
    for (const side of SIDES) {
      for (const node of next[side].keys()) {
        if (bases[side].includes(node)) continue;
        bases[side].push(node);
        for (const term of holders[side].get(node) ?? []) if (left.has(term)) neighbours.add(term);
      }
    }
  }
  return { terms, bases };
}

function shorten({ terms, bases }: TensorBlock, random: Random, budget: Budget): readonly RankOneTerm[] {
  // A matrix is the business of rank factorisation, and a side with a variable for each term leaves no room.
  if (bases.some((basis) => basis.length < 2 || basis.length >= terms.length)) return terms;
  const start = Int32Array.from(terms.flatMap((term) => term.map((form, side) => pack(form, bases[side]))));
  const short = walkFlipGraph(
    start,
    countCoefficients,
    PATIENCE * terms.length ** 4,
    random,
    budget.portion(SHARES.products),
  );
  if (short.length === start.length) return terms;
  // Counting additions is too slow for the first walk. It is what tells Winograd's 15 from Strassen's 18.
  const price = (vectors: Int32Array) => countAdditions(termsOf(vectors, bases), random, budget);
  return termsOf(walkFlipGraph(short, price, POLISH * terms.length, random, budget), bases);
}

function countAdditions(terms: readonly RankOneTerm[], random: Random, budget: Budget): number {
  const readers = holdersOf([...terms.keys()], (index) => terms[index][2].keys());
  const sums = Array.from(
    readers,
    ([node, indexes]) => new Map(indexes.map((i) => [i, terms[i][2].get(node) as number])),
  );
  const sides = [terms.map((term) => term[0]), terms.map((term) => term[1]), sums];
  return sides.reduce((count, plan) => count + sharePairs(plan, random, budget), 0);
}

function termsOf(vectors: Int32Array, bases: readonly number[][]): RankOneTerm[] {
  const form = (term: number, side: number) => unpack(vectors[3 * term + side], bases[side]);
  return Array.from({ length: vectors.length / 3 }, (_, term) => [form(term, 0), form(term, 1), form(term, 2)]);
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
