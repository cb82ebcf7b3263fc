/**
 * Sparse vectors of (vertex, weight) pairs in one flat array. A row that outgrows its place moves to the end, and the
 * array is replaced when it grows, so do not hold it across a `reserve`.
 */
export class Rows {
  pairs: Int32Array;
  readonly start: Int32Array;
  readonly length: Int32Array;
  /** How many of a row's weights are 1. */
  readonly units: Int32Array;
  private readonly capacity: Int32Array;
  /** The slots of `pairs` that have been given out. */
  used = 0;

  constructor(count: number) {
    this.pairs = new Int32Array(16 * count);
    this.start = new Int32Array(count);
    this.length = new Int32Array(count);
    this.units = new Int32Array(count);
    this.capacity = new Int32Array(count);
  }

  /** Makes room for a row to grow to this length. */
  reserve(row: number, length: number): void {
    if (length <= this.capacity[row]) return;
    const capacity = length + (length >> 1) + 1;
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
