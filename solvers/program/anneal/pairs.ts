import { ADD, type Literal, literalOf, MULTIPLY, ONE } from '../../../src/core/program.js';
import { add, combine, invertAll, magnitude, multiply, PRIME, subtract } from '../../support/modular.js';
import { NONE } from '../../support/value-table.js';

// Meeting in the middle. A pair is the product, the sum or the difference of two values from a pool, or one value alone.
// With all pairs in a hash table, one pass over the products finds every way to write a target as a · b ± c · d.

/** The bits of the filter for each pair. More bits spare look-ups in the table, until the filter outgrows the cache. */
const FILTER_BITS = 16;

/** Is told of two pairs, each as a literal: twice its number, plus one if it is negated. */
export type PairVisitor = (operator: number, first: Literal, second: Literal) => void;

export class PairTable {
  readonly left: Int32Array;
  readonly right: Int32Array;
  size = 0;
  /** The values alone come first, as products with 1, then the other products, then the sums. */
  products = 0;
  /** The sign of each pair is such that its residue is the lower of the two. */
  private readonly residue: Int32Array;
  private readonly chain: Int32Array;
  private readonly buckets: Int32Array;
  private readonly filter: Int32Array;
  private readonly suspects: Int32Array;
  private inverses: Int32Array = new Int32Array(0);

  /** `first` has the first residue of each literal. */
  constructor(
    private readonly first: Int32Array,
    readonly largestPool: number,
  ) {
    const capacity = 2 * largestPool * (largestPool + 1);
    [this.left, this.right, this.residue, this.chain, this.suspects] = [0, 0, 0, 0, 0].map(
      () => new Int32Array(capacity),
    );
    this.buckets = new Int32Array(2 ** Math.ceil(Math.log2(capacity)));
    this.filter = new Int32Array(Math.ceil((this.buckets.length * FILTER_BITS) / 32));
  }

  operatorOf(pair: number): number {
    return pair < this.products ? MULTIPLY : ADD;
  }

  /** Replaces the contents with the pairs of some nodes. */
  fill(pool: readonly number[]): void {
    this.size = 0;
    this.buckets.fill(NONE);
    this.filter.fill(0);
    const literals = Int32Array.from(pool, literalOf);
    for (const literal of literals) this.enter(MULTIPLY, literal, ONE);
    this.inverses = invertAll(this.residue.subarray(0, this.size));
    for (let i = 0; i < literals.length; i++) {
      for (let j = 0; j <= i; j++) {
        if (literals[i] !== ONE && literals[j] !== ONE) this.enter(MULTIPLY, literals[i], literals[j]);
      }
    }
    this.products = this.size;
    for (let i = 0; i < literals.length; i++) {
      for (let j = 0; j <= i; j++) {
        this.enter(ADD, literals[i], literals[j]);
        if (j < i) this.enter(ADD, literals[i], literals[j] ^ 1);
      }
    }
  }

  /**
   * Visits the ways to reach a first residue as a value plus or times a pair and, if `thorough`, as a product plus a pair.
   * Some agree by chance.
   */
  match(value: number, thorough: boolean, visit: PairVisitor): void {
    const { residue, inverses, suspects } = this;
    for (let count = this.sift(magnitude(value), thorough ? this.products : inverses.length); count-- > 0; ) {
      const pair = suspects[count];
      this.visitAll(subtract(value, residue[pair]), ADD, 2 * pair, visit);
      this.visitAll(add(value, residue[pair]), ADD, 2 * pair + 1, visit);
    }
    for (let pair = 0; pair < inverses.length; pair++)
      this.visitAll(multiply(value, inverses[pair]), MULTIPLY, 2 * pair, visit);
  }

  /** Lists the products whose sum with the target or difference from it passes the filter. It is the hot loop. */
  private sift(target: number, products: number): number {
    const { residue, filter, suspects } = this;
    const mask = filter.length - 1;
    let count = 0;
    for (let pair = 0; pair < products; pair++) {
      const difference = (target - residue[pair]) | 0;
      const below = ((difference ^ (difference >> 31)) - (difference >> 31)) | 0;
      const sum = (target + residue[pair]) | 0;
      const excess = (PRIME - sum - sum) | 0;
      const above = (sum + (excess & (excess >> 31))) | 0;
      suspects[count] = pair;
      count =
        (count + (mayHold(filter[(below >> 10) & mask], below) | mayHold(filter[(above >> 10) & mask], above))) | 0;
    }
    return count;
  }

  private visitAll(value: number, operator: number, first: Literal, visit: PairVisitor): void {
    const wanted = magnitude(value);
    for (let pair = this.buckets[wanted & (this.buckets.length - 1)]; pair !== NONE; pair = this.chain[pair]) {
      if (this.residue[pair] === wanted) visit(operator, first, 2 * pair + Number(wanted !== value));
    }
  }

  private enter(operator: number, left: Literal, right: Literal): void {
    const pair = this.size++;
    const value = combine(operator, this.first[left], this.first[right]);
    const sign = (PRIME - 2 * value) >>> 31;
    const residue = value + ((PRIME - 2 * value) & -sign);
    const bucket = residue & (this.buckets.length - 1);
    this.left[pair] = left ^ sign;
    this.right[pair] = operator === ADD ? right ^ sign : right;
    this.residue[pair] = residue;
    this.chain[pair] = this.buckets[bucket];
    this.buckets[bucket] = pair;
    this.filter[(residue >> 10) & (this.filter.length - 1)] |= (1 << residue) | (1 << (residue >> 5));
  }
}

/** A Bloom filter: ten bits of a residue choose two bits of a word, and the next ones choose the word. */
const mayHold = (word: number, residue: number): number => (word >> residue) & (word >> (residue >> 5)) & 1;
