import { Random } from '../../../src/core/random.js';
import { type Meter, requireRoom } from './meter.js';

/** Twice the number of a monomial, plus one if it is negated. Monomial 0 is the constant 1. */
export type TermCode = number;

/**
 * Terms in ascending order. None are ever merged: 2x is x twice, and x − x is not zero. Two such sums are equal just
 * when they agree both as written and with every sign erased, which is what a monotone program must achieve.
 */
export type Polynomial = readonly TermCode[];

export const INDIVISIBLE = -1;
/** Numbers below this are one character of a key. */
const TERMS = 2 ** 16 - 2;
/** The variables of a monomial are the characters of its key. */
export const MAX_LEAVES = 2 ** 16;
export const SEPARATOR = String.fromCharCode(TERMS);
/** Weights lie between this and its double, so the heaviest term is not linear unless all are. */
const WEIGHT = 2 ** 26;
/** No more ways than this to take one value apart are listed. */
export const MAX_SPLITS = 2 ** 14;
/** What a new product or quotient takes. */
const REMEMBERED = { iterations: 0.5, bytes: 40 };

export const sorted = (terms: TermCode[]): Polynomial => terms.sort((a, b) => a - b);
export const negated = (f: Polynomial): Polynomial => sorted(f.map((term) => term ^ 1));
export const cancelled = (f: Polynomial): Polynomial => without(f, negated(f));
export const keyOf = (f: Polynomial): string => String.fromCharCode(...f);

/** The one of f and −f that stands for both. */
export function upToSign(f: Polynomial): Polynomial {
  if (f.every((term) => (term & 1) === 0)) return f;
  const opposite = negated(f);
  const first = f.findIndex((term, i) => term !== opposite[i]);
  return first < 0 || f[first] < opposite[first] ? f : opposite;
}

/** Each term once, with the number of its copies. */
export function tallied(f: Polynomial): Map<TermCode, number> {
  const copies = new Map<TermCode, number>();
  for (const term of f) copies.set(term, (copies.get(term) ?? 0) + 1);
  return copies;
}

/** Numbers the monomials in the leaves of a graph, and remembers their products and quotients. */
export class Monomials {
  private readonly lists: (readonly number[])[] = [];
  private readonly weights: number[] = [];
  private readonly numbers = new Map<string, TermCode>();
  private readonly products = new Map<number, TermCode>();
  private readonly quotients = new Map<number, TermCode>();
  readonly leafWeights: readonly number[];

  constructor(
    readonly leaves: number,
    private readonly meter: Meter,
  ) {
    const random = new Random(1);
    this.leafWeights = Array.from({ length: leaves }, () => WEIGHT + random.below(WEIGHT));
    this.termOf([]);
  }

  /** The product of some leaves, which must ascend. */
  termOf(variables: readonly number[]): TermCode {
    const key = keyOf(variables);
    let term = this.numbers.get(key);
    if (term === undefined) {
      term = 2 * this.lists.length;
      requireRoom(term < TERMS);
      this.numbers.set(key, term);
      this.lists.push(variables);
      this.weights.push(variables.reduce((sum, leaf) => sum + this.leafWeights[leaf], 0));
    }
    return term;
  }

  /** Ascending, each as often as its exponent says. */
  variables(term: TermCode): readonly number[] {
    return this.lists[term >> 1];
  }

  /** Each once. */
  variablesIn(f: Polynomial): number[] {
    return [...new Set(f.flatMap((term) => this.variables(term)))];
  }

  degree(term: TermCode): number {
    return this.lists[term >> 1].length;
  }

  /** A random weight that adds up under products. Unequal weights tell monomials apart; equal ones prove nothing. */
  weight(term: TermCode): number {
    return this.weights[term >> 1];
  }

  times(a: TermCode, b: TermCode): TermCode {
    const product = this.products.get(pair(a, b)) ?? this.remember(this.products, a, b, this.multiply(a, b));
    return product | ((a ^ b) & 1);
  }

  over(a: TermCode, b: TermCode): TermCode {
    const quotient = this.quotients.get(pair(a, b)) ?? this.remember(this.quotients, a, b, this.divide(a, b));
    return quotient | ((a ^ b) & 1);
  }

  product(f: Polynomial, g: Polynomial): Polynomial {
    return sorted(f.flatMap((a) => g.map((b) => this.times(a, b))));
  }

  quotient(f: Polynomial, divisor: TermCode): Polynomial {
    return divisor === 0 ? f : sorted(f.map((term) => this.over(term, divisor)));
  }

  /** The greatest monomial that divides every term. */
  content(f: Polynomial): TermCode {
    let common = f[0] & ~1;
    for (const term of f) {
      if (this.over(term, common) !== INDIVISIBLE) continue;
      common = this.termOf(without(this.variables(common), without(this.variables(common), this.variables(term))));
    }
    return common;
  }

  divisors(term: TermCode): TermCode[] {
    return Array.from(subsums(this.variables(term)), ([part]) => this.termOf(part));
  }

  private multiply(a: TermCode, b: TermCode): TermCode {
    return this.termOf(sorted([...this.variables(a), ...this.variables(b)]));
  }

  private divide(a: TermCode, b: TermCode): TermCode {
    const rest = without(this.variables(a), this.variables(b));
    return rest.length === this.degree(a) - this.degree(b) ? this.termOf(rest) : INDIVISIBLE;
  }

  private remember(table: Map<number, TermCode>, a: TermCode, b: TermCode, result: TermCode): TermCode {
    this.meter.book(REMEMBERED.iterations, REMEMBERED.bytes);
    table.set(pair(a, b), result);
    return result;
  }
}

const pair = (a: TermCode, b: TermCode): number => (a >> 1) * (TERMS >> 1) + (b >> 1);

/** The difference of two ascending multisets. */
export function without(whole: readonly number[], part: readonly number[]): number[] {
  let next = 0;
  return whole.filter((item) => {
    while (next < part.length && part[next] < item) next++;
    if (next === part.length || part[next] > item) return true;
    next++;
    return false;
  });
}

export function countSubsums(items: readonly number[]): number {
  return [...tallied(items).values()].reduce((count, copies) => count * (copies + 1), 1);
}

/** Every part of an ascending multiset, with the rest. The second half mirrors the first. */
export function* subsums(items: readonly number[]): Generator<[part: number[], rest: number[]]> {
  const count = countSubsums(items);
  requireRoom(count <= MAX_SPLITS);
  const runs = [...tallied(items)];
  for (let index = 0; index < count; index++) {
    const part: number[] = [];
    const rest: number[] = [];
    let digits = index;
    for (const [item, copies] of runs) {
      for (let copy = 0; copy < copies; copy++) (copy < digits % (copies + 1) ? part : rest).push(item);
      digits = Math.floor(digits / (copies + 1));
    }
    yield [part, rest];
  }
}
