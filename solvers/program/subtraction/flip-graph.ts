import type { Budget } from '../../../src/core/budget.js';
import type { Random } from '../../../src/core/random.js';
import { popcount } from '../../support/bits.js';

/**
 * A random walk on the flip graph (Kauers and Moosbauer, 2023). Two terms that share a factor can be rewritten,
 *
 *     a ⊗ b ⊗ c + a ⊗ b' ⊗ c' = a ⊗ (b + b') ⊗ c + a ⊗ b' ⊗ (c' − c),
 *
 * and now and then a factor becomes zero, which saves a product. A walk that is trapped splits a term in two (the plus
 * transition of Arai, Ichikawa and Hukushima, 2024). Coefficients stay within −1, 0 and 1, so no lifting is needed.
 */

/** A vector is one word: a bit for each coefficient 1 in its low half, and for each −1 in its high half. */
export const DIMENSIONS = 16;

const negate = (vector: number): number => (vector << DIMENSIONS) | (vector >>> DIMENSIONS);
/** Only for vectors that have no bit in common. */
const add = (a: number, b: number): number => (a | b) & ~negate(a | b);
/** The same for a vector and its negative. */
const unsigned = (vector: number): number => Math.min(vector, negate(vector));

/** How many terms a walk may have beyond the fewest so far. */
const SLACK = 2;
/** The flips for each term between two splits. Fewer leave a trap sooner, and give each scheme less of a chance. */
const FLIPS_PER_SPLIT = 50;
/** The iterations of a flip, and what each factor of the scheme adds to them. */
const WORK = { flip: 0.04, factor: 1 / 1200 };

/**
 * Takes and returns three vectors for each term: the shortest scheme met, and of those the one with the lowest price.
 * The walk ends after `patience` flips without saving a product.
 */
export function walkFlipGraph(
  start: Int32Array,
  price: (vectors: Int32Array) => number,
  patience: number,
  random: Random,
  budget: Budget,
): Int32Array {
  const scheme = new Scheme(start, random);
  let best = start;
  let lowest = price(start);
  for (let idle = 0; idle < patience; ) {
    let flips = 0;
    while (flips < FLIPS_PER_SPLIT * best.length && scheme.length >= best.length && scheme.flip()) flips++;
    idle += flips + FLIPS_PER_SPLIT;
    if (scheme.length < best.length) [idle, lowest] = [0, Infinity];
    const cost = scheme.length <= best.length ? price(scheme.vectors) : Infinity;
    if (cost < lowest) [best, lowest] = [scheme.vectors.slice(), cost];
    if (!budget.spend(1 + flips * (WORK.flip + scheme.length * WORK.factor))) break;
    if (scheme.length >= best.length + 3 * SLACK) scheme.load(best);
    if (idle > 0 && scheme.length > 0) scheme.split();
  }
  return best;
}

export function countCoefficients(vectors: Int32Array): number {
  return vectors.reduce((sum, vector) => sum + popcount(vector), 0);
}

/** A sum of terms. The factor of term `t` on side `s` has the slot `3t + s`. */
class Scheme {
  length = 0;
  private readonly factors: Int32Array;
  private readonly keys: Int32Array;
  /** The slots on one side that hold the same factor up to sign, two to a word. */
  private readonly pairs: Int32Array;
  private pairCount = 0;

  constructor(
    start: Int32Array,
    private readonly random: Random,
  ) {
    const capacity = start.length + 3 * SLACK;
    this.factors = new Int32Array(capacity);
    this.keys = new Int32Array(capacity);
    this.pairs = new Int32Array(capacity ** 2);
    this.load(start);
  }

  get vectors(): Int32Array {
    return this.factors.subarray(0, this.length);
  }

  /** Terms with a zero factor are left out. */
  load(vectors: Int32Array): void {
    this.length = this.pairCount = 0;
    for (let slot = 0; slot < vectors.length; slot += 3) {
      if (vectors[slot] && vectors[slot + 1] && vectors[slot + 2]) this.append(vectors, slot);
    }
  }

  /** Tries a random flip, and tells whether there was any to try. */
  flip(): boolean {
    if (this.pairCount === 0) return false;
    const bits = this.random.bits();
    const pair = this.pairs[((bits >>> 12) * this.pairCount) >>> 20];
    const turned = bits & 1 ? pair : negate(pair);
    this.flipAt(turned & 0xffff, turned >>> 16, bits >> 1);
    return true;
  }

  /** Writes a factor as the factor of another term plus a remainder, and flips at once so that the halves stay apart. */
  split(): void {
    const { factors, random } = this;
    const slot = random.below(this.length);
    const other = 3 * random.below(this.length / 3) + (slot % 3);
    const part = random.below(2) ? factors[other] : negate(factors[other]);
    if (factors[slot] & negate(part) || factors[slot] === part) return;
    const copy = this.length + (slot % 3);
    this.append(factors, slot - (slot % 3));
    this.set(copy, add(factors[slot], negate(part)));
    this.set(slot, part);
    this.flipAt(slot, other, random.bits());
  }

  /** Two bits of `choice` pick the roles of the other two sides and the sign of the sum. */
  private flipAt(first: number, second: number, choice: number): void {
    const { factors } = this;
    const side = first % 3;
    const toB = ((side + 1 + (choice & 1)) % 3) - side;
    const toC = ((side + 2 - (choice & 1)) % 3) - side;
    const [b, c] = [factors[first + toB], factors[second + toC]];
    const subtract = b === factors[second + toB] || (choice & 2 && b !== negate(factors[second + toB]));
    const gained = subtract ? negate(factors[second + toB]) : factors[second + toB];
    const opposite = factors[first] !== factors[second];
    const lost = Boolean(subtract) === opposite ? negate(factors[first + toC]) : factors[first + toC];
    if (b & gained || c & lost) return;
    this.set(first + toB, add(b, gained));
    this.set(second + toC, add(c, lost));
    if (factors[first + toB] === 0 || factors[second + toC] === 0) this.load(this.vectors);
  }

  private append(vectors: Int32Array, from: number): void {
    const slot = this.length;
    this.length += 3;
    for (let side = 0; side < 3; side++) this.enter(slot + side, vectors[from + side]);
  }

  private set(slot: number, vector: number): void {
    const { pairs } = this;
    for (let i = this.pairCount - 1; i >= 0; i--) {
      if ((pairs[i] & 0xffff) === slot || pairs[i] >>> 16 === slot) pairs[i] = pairs[--this.pairCount];
    }
    this.enter(slot, vector);
  }

  private enter(slot: number, vector: number): void {
    const { keys, pairs, length } = this;
    const key = unsigned(vector);
    this.factors[slot] = vector;
    keys[slot] = key;
    for (let other = slot % 3; other < length; other += 3) {
      if (keys[other] === key && other !== slot) pairs[this.pairCount++] = (other << 16) | slot;
    }
  }
}
