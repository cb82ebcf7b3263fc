import { isUnit, type Literal, MULTIPLY } from '../../src/core/program.js';
import { combine, negate, PRIME } from './modular.js';

export const NONE = -1;

/** Finds the node that holds a value or its negative, by fingerprint. */
export class ValueTable {
  /** The fingerprint of each literal. */
  readonly first: Int32Array;
  readonly second: Int32Array;
  private readonly chain: Int32Array;
  private readonly buckets: Int32Array;

  constructor(
    capacity: number,
    private readonly cancels: boolean,
  ) {
    this.first = new Int32Array(2 * capacity);
    this.second = new Int32Array(2 * capacity);
    this.chain = new Int32Array(capacity);
    this.buckets = new Int32Array(2 ** Math.ceil(Math.log2(2 * capacity))).fill(NONE);
  }

  /** The literal that already holds the result of an operation, or `NONE`. */
  find(operator: number, left: Literal, right: Literal): Literal {
    if (operator === MULTIPLY) {
      if (isUnit(left)) return right ^ left;
      if (isUnit(right)) return left ^ right;
    }
    const { first, second } = this;
    const value = combine(operator, first[left], first[right]);
    for (let node = this.buckets[this.bucket(value)]; node !== NONE; node = this.chain[node]) {
      const literal = first[2 * node] === value ? 2 * node : 2 * node + 1;
      if (first[literal] === value && second[literal] === combine(operator, second[left], second[right]))
        return literal;
    }
    return NONE;
  }

  /** Some literal with this first residue, or `NONE`. It is a guess until `find` confirms it. */
  guess(value: number): Literal {
    for (let node = this.buckets[this.bucket(value)]; node !== NONE; node = this.chain[node]) {
      if (this.first[2 * node] === value) return 2 * node;
      if (this.first[2 * node + 1] === value) return 2 * node + 1;
    }
    return NONE;
  }

  enter(node: number, first: number, second: number): void {
    this.first[2 * node] = first;
    this.first[2 * node + 1] = negate(first);
    this.second[2 * node] = second;
    this.second[2 * node + 1] = this.cancels ? negate(second) : second;
    const bucket = this.bucket(first);
    this.chain[node] = this.buckets[bucket];
    this.buckets[bucket] = node;
  }

  remove(node: number): void {
    const { chain, buckets } = this;
    const bucket = this.bucket(this.first[2 * node]);
    let before = buckets[bucket];
    if (before === node) buckets[bucket] = chain[node];
    else {
      while (chain[before] !== node) before = chain[before];
      chain[before] = chain[node];
    }
  }

  /** A residue and its negative share a bucket. The residues are random, so their low bits serve as the hash. */
  private bucket(value: number): number {
    const excess = PRIME - 2 * value;
    return (value + (excess & (excess >> 31))) & (this.buckets.length - 1);
  }
}
