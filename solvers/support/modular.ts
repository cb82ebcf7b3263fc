import type { Budget } from '../../src/core/budget.js';
import { ADD } from '../../src/core/program.js';
import type { Random } from '../../src/core/random.js';

/** The largest prime below 2^30, so that residues stay small integers and twice the prime fits in 32 signed bits. */
export const PRIME = 1_073_741_789;
const RECIPROCAL = 1 / PRIME;
/** The time of a modular product in a row operation, and the overhead of a row, in iterations. */
const ITERATIONS_PER_PRODUCT = 0.006;
const ITERATIONS_PER_ROW = 2;

/** Brings a number in [-PRIME, PRIME) into [0, PRIME), without a branch that could be mispredicted. */
const lift = (a: number): number => a + ((a >> 31) & PRIME);

export const add = (a: number, b: number): number => lift(a + b - PRIME);
export const subtract = (a: number, b: number): number => lift(a - b);
export const negate = (a: number): number => lift(0 - a);
/** The same for a residue and its negative. */
export const magnitude = (a: number): number => Math.min(a, PRIME - a);

/** Doubles give the quotient to within one, so the low 32 bits of the two products determine the remainder. */
export function multiply(a: number, b: number): number {
  const quotient = (a * b * RECIPROCAL) | 0;
  return lift(lift((Math.imul(a, b) - Math.imul(quotient, PRIME)) | 0) - PRIME);
}

export const combine = (operator: number, a: number, b: number): number =>
  operator === ADD ? add(a, b) : multiply(a, b);

/** By Fermat's little theorem. Zero gives zero. */
export function invert(a: number): number {
  let result = 1;
  for (let power = a, exponent = PRIME - 2; exponent > 0; exponent >>= 1, power = multiply(power, power)) {
    if (exponent & 1) result = multiply(result, power);
  }
  return result;
}

/** Montgomery's trick: one inversion, and three multiplications for each residue. Zero is passed over. */
export function invertAll(residues: Int32Array): Int32Array {
  const inverses = new Int32Array(residues.length);
  let product = 1;
  for (let i = 0; i < residues.length; i++) {
    inverses[i] = product;
    product = multiply(product, residues[i] || 1);
  }
  product = invert(product);
  for (let i = residues.length - 1; i >= 0; i--) {
    inverses[i] = multiply(inverses[i], product);
    product = multiply(product, residues[i] || 1);
  }
  return inverses;
}

/** Never zero. */
export const randomResidue = (random: Random): number => 1 + random.below(PRIME - 1);

/**
 * The span of the rows added so far, in echelon form. A minor that vanishes over the rationals vanishes modulo the
 * prime and at every point, so the rank found here can be too low but never too high.
 */
export class RowSpace {
  private readonly rows: Int32Array[] = [];
  private readonly pivots: number[] = [];

  get rank(): number {
    return this.rows.length;
  }

  /** Adds a row of residues, which it overwrites and may keep, and tells whether the rank rose. */
  add(row: Int32Array): boolean {
    this.pivots.forEach((pivot, index) => {
      const factor = row[pivot];
      if (factor === 0) return;
      const basis = this.rows[index];
      for (let i = pivot; i < row.length; i++) row[i] = subtract(row[i], multiply(factor, basis[i]));
    });
    const pivot = row.findIndex((value) => value !== 0);
    if (pivot < 0) return false;
    const scale = invert(row[pivot]);
    for (let i = pivot; i < row.length; i++) row[i] = multiply(row[i], scale);
    this.rows.push(row);
    this.pivots.push(pivot);
    return true;
  }
}

/** The rank of a matrix of residues. */
export function rank(rows: Iterable<ArrayLike<number>>): number {
  const space = new RowSpace();
  for (const row of rows) space.add(Int32Array.from(row));
  return space.rank;
}

/** The rank of a matrix whose rows are drawn at random, each at the price of so many modular products. */
export class SampledRank {
  private readonly space = new RowSpace();

  constructor(
    private readonly columns: number,
    private readonly productsPerRow: number,
    private readonly budget: Budget,
  ) {}

  /** The highest rank that the budget could show. */
  get reach(): number {
    return Math.min(this.columns, Math.floor(this.budget.iterationsLeft / this.price));
  }

  /**
   * A random row that adds nothing means that almost surely no other would. A row that is too long is folded onto the
   * first columns, which cannot raise the rank.
   */
  sample(draw: () => Int32Array): number {
    const { space, columns } = this;
    while (space.rank < columns && this.budget.spend(this.price)) {
      const drawn = draw();
      const row = drawn.slice(0, columns);
      for (let i = columns; i < drawn.length; i++) row[i % columns] = add(row[i % columns], drawn[i]);
      if (!space.add(row)) break;
    }
    return space.rank;
  }

  private get price(): number {
    const { rank } = this.space;
    return ITERATIONS_PER_ROW + ITERATIONS_PER_PRODUCT * (this.productsPerRow + rank * (this.columns - rank / 2));
  }
}
