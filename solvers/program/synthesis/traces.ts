import { weightsOf } from '../../../src/core/cost.js';
import type { Objective } from '../../../src/core/options.js';
import type { Meter } from './meter.js';
import type { Monomials, Polynomial } from './polynomial.js';

/** The iterations that each piece of work takes. */
const WORK = { trace: 0.5, mark: 0.04 };
/** More marks than this share their bits, which only makes values look more alike. */
const MAX_WORDS = 32;
/** The marks of the entries fill half of each word, which leaves room for those of their parts. */
const MARKS_PER_WORD = 16;

/**
 * Nothing cancels, so a statement leaves a mark in every value that uses it: a product leaves two variables in one term,
 * and a sum leaves two terms in a certain ratio. A trace is the bit set of a value's marks, of the kinds that cost.
 * A value can serve only those whose trace includes its own, and values with disjoint traces can share nothing.
 */
export class Traces {
  private readonly bits = new Map<number, number>();
  private readonly words: number;
  private readonly counts: ReturnType<typeof weightsOf>;

  constructor(
    private readonly monomials: Monomials,
    minimize: Objective,
    private readonly meter: Meter,
    entries: readonly Polynomial[],
  ) {
    this.counts = weightsOf(minimize);
    for (const entry of entries) this.visit(entry, (mark) => this.bitOf(mark));
    this.words = Math.min(MAX_WORDS, Math.floor(this.bits.size / MARKS_PER_WORD) + 1);
  }

  of(f: Polynomial): Int32Array {
    const trace = new Int32Array(this.words);
    this.visit(f, (mark) => {
      const bit = this.bitOf(mark);
      trace[(bit >> 5) % this.words] |= 1 << bit;
    });
    return trace;
  }

  private bitOf(mark: number): number {
    if (!this.bits.has(mark)) this.bits.set(mark, this.bits.size);
    return this.bits.get(mark) as number;
  }

  private visit(f: Polynomial, found: (mark: number) => void): void {
    const { monomials, counts } = this;
    let marks = 0;
    f.forEach((term, index) => {
      const variables = counts.multiplication ? monomials.variables(term) : [];
      for (let i = 1; i < variables.length; i++) {
        // Of a high power, two copies tell all.
        if (i > 1 && variables[i] === variables[i - 2]) continue;
        for (let j = 0; j < i; j++, marks++) found(-1 - variables[i] * monomials.leaves - variables[j]);
      }
      if (!counts.addition) return;
      for (let j = 0; j < index; j++, marks++) found(Math.abs(monomials.weight(term) - monomials.weight(f[j])));
    });
    this.meter.book(WORK.trace + WORK.mark * marks);
  }
}

export function includes(whole: Int32Array, part: Int32Array): boolean {
  for (let i = 0; i < part.length; i++) if (part[i] & ~whole[i]) return false;
  return true;
}

export function overlap(a: Int32Array, b: Int32Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] & b[i]) return true;
  return false;
}
