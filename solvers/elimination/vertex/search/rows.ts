import { add, multiply } from '../../../support/modular.js';

const FIRST_WORDS_PER_ROW = 8;

/**
 * Sparse vectors of residues, as (vertex, weight) pairs in one flat array. A row that outgrows its place moves to the
 * end, and the array is replaced when it grows, so do not hold it across a change.
 */
export class SparseRows {
  pairs: Int32Array;
  /** How much of `pairs` has been given out. */
  used = 0;
  readonly start: Int32Array;
  readonly length: Int32Array;
  /** How many of a row's weights are 1. */
  readonly units: Int32Array;
  private readonly capacity: Int32Array;
  /** While a row is being changed: where the weight of each vertex is, or 0. */
  private readonly slots: Int32Array;

  constructor(count: number, vertices: number) {
    this.pairs = new Int32Array(FIRST_WORDS_PER_ROW * count);
    this.start = new Int32Array(count);
    this.length = new Int32Array(count);
    this.units = new Int32Array(count);
    this.capacity = new Int32Array(count);
    this.slots = new Int32Array(vertices);
  }

  append(row: number, vertex: number, weight: number): void {
    this.reserve(row, this.length[row] + 1);
    const at = this.start[row] + 2 * this.length[row]++;
    this.pairs[at] = vertex;
    this.pairs[at + 1] = weight;
    if (weight === 1) this.units[row]++;
  }

  /** Adds a multiple of the source row to the target row, and drops the entries that cancel and that of `without`. */
  addMultiple(target: number, source: number, factor: number, without: number): void {
    this.reserve(target, this.length[target] + this.length[source]);
    const { pairs, slots } = this;
    const first = this.start[target];
    let end = first + 2 * this.length[target];
    for (let at = first; at < end; at += 2) slots[pairs[at]] = at + 1;
    for (let at = this.start[source], last = at + 2 * this.length[source]; at < last; at += 2) {
      const product = multiply(factor, pairs[at + 1]);
      const slot = slots[pairs[at]];
      if (slot > 0) pairs[slot] = add(pairs[slot], product);
      else {
        pairs[end++] = pairs[at];
        pairs[end++] = product;
      }
    }
    let kept = first;
    let units = 0;
    for (let at = first; at < end; at += 2) {
      slots[pairs[at]] = 0;
      if (pairs[at + 1] === 0 || pairs[at] === without) continue;
      if (pairs[at + 1] === 1) units++;
      pairs[kept++] = pairs[at];
      pairs[kept++] = pairs[at + 1];
    }
    this.length[target] = (kept - first) >> 1;
    this.units[target] = units;
  }

  reserve(row: number, length: number): void {
    if (length > this.capacity[row]) this.relocate(row, length + (length >> 1));
  }

  private relocate(row: number, capacity: number): void {
    if (this.used + 2 * capacity > this.pairs.length) {
      const wider = new Int32Array(2 * (this.used + capacity));
      wider.set(this.pairs);
      this.pairs = wider;
    }
    this.pairs.copyWithin(this.used, this.start[row], this.start[row] + 2 * this.length[row]);
    this.start[row] = this.used;
    this.capacity[row] = capacity;
    this.used += 2 * capacity;
  }
}
