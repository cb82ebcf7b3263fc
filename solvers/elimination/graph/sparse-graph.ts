import { widened } from '../../../src/core/arrays.js';
import { checkLimit, LIMITS } from '../../../src/core/limits.js';
import type { Literal } from '../../../src/core/program.js';

export const NONE = -1;

/**
 * A labelled graph on which finding, adding and removing an edge take constant time, whatever the degrees. Edges are
 * slots in flat arrays, threaded on a list for each end and on a hash chain. A removed edge's slot is used again, and
 * the arrays are replaced when they grow, so hold neither across a `link`.
 *
 *     for (let edge = graph.firstIn[v]; edge !== NONE; edge = graph.nextIn[edge]) …
 */
export class SparseGraph {
  edgeCount = 0;
  readonly firstIn: Int32Array;
  readonly firstOut: Int32Array;
  readonly inDegree: Int32Array;
  readonly outDegree: Int32Array;
  from: Int32Array = new Int32Array(0);
  to: Int32Array = new Int32Array(0);
  label: Int32Array = new Int32Array(0);
  nextIn: Int32Array = new Int32Array(0);
  nextOut: Int32Array = new Int32Array(0);
  private previousIn: Int32Array = new Int32Array(0);
  private previousOut: Int32Array = new Int32Array(0);
  /** The next edge in a hash chain, or the next free slot. */
  private chain: Int32Array = new Int32Array(0);
  private buckets: Int32Array = new Int32Array(0);
  private shift = 0;
  private free = NONE;

  constructor(
    readonly size: number,
    expectedEdges: number,
  ) {
    this.firstIn = new Int32Array(size).fill(NONE);
    this.firstOut = new Int32Array(size).fill(NONE);
    this.inDegree = new Int32Array(size);
    this.outDegree = new Int32Array(size);
    this.grow(2 ** Math.ceil(Math.log2(expectedEdges + 16)));
  }

  find(from: number, to: number): number {
    let edge = this.buckets[this.bucket(from, to)];
    while (edge !== NONE && (this.from[edge] !== from || this.to[edge] !== to)) edge = this.chain[edge];
    return edge;
  }

  /** Adds an edge that is not there yet. */
  link(from: number, to: number, label: Literal): number {
    if (this.free === NONE) {
      checkLimit(this.edgeCount, LIMITS.fill, 'edges filled in by this elimination');
      this.grow(2 * this.edgeCount);
    }
    const edge = this.free;
    this.free = this.chain[edge];
    this.from[edge] = from;
    this.to[edge] = to;
    this.label[edge] = label;
    this.hash(edge);
    prepend(edge, this.firstIn, to, this.nextIn, this.previousIn);
    prepend(edge, this.firstOut, from, this.nextOut, this.previousOut);
    this.inDegree[to]++;
    this.outDegree[from]++;
    this.edgeCount++;
    return edge;
  }

  unlink(edge: number): void {
    const { chain, buckets } = this;
    const from = this.from[edge];
    const to = this.to[edge];
    detach(edge, this.firstIn, to, this.nextIn, this.previousIn);
    detach(edge, this.firstOut, from, this.nextOut, this.previousOut);
    this.inDegree[to]--;
    this.outDegree[from]--;
    this.edgeCount--;

    const bucket = this.bucket(from, to);
    let before = buckets[bucket];
    if (before === edge) buckets[bucket] = chain[edge];
    else {
      while (chain[before] !== edge) before = chain[before];
      chain[before] = chain[edge];
    }
    chain[edge] = this.free;
    this.free = edge;
  }

  /** The edges from one vertex lie side by side, which saves trips to memory. */
  private bucket(from: number, to: number): number {
    return ((Math.imul(from, 0x9e3779b1) >>> this.shift) + to) & (this.buckets.length - 1);
  }

  private hash(edge: number): void {
    const bucket = this.bucket(this.from[edge], this.to[edge]);
    this.chain[edge] = this.buckets[bucket];
    this.buckets[bucket] = edge;
  }

  /** Called only when every slot is in use. */
  private grow(capacity: number): void {
    for (const key of ['from', 'to', 'label', 'nextIn', 'nextOut', 'previousIn', 'previousOut', 'chain'] as const) {
      this[key] = widened(this[key], capacity);
    }
    this.buckets = new Int32Array(2 * capacity).fill(NONE);
    this.shift = Math.clz32(capacity);
    for (let edge = 0; edge < this.edgeCount; edge++) this.hash(edge);
    for (let edge = capacity - 1; edge >= this.edgeCount; edge--) {
      this.chain[edge] = this.free;
      this.free = edge;
    }
  }
}

function prepend(edge: number, first: Int32Array, vertex: number, next: Int32Array, previous: Int32Array): void {
  next[edge] = first[vertex];
  previous[edge] = NONE;
  if (first[vertex] !== NONE) previous[first[vertex]] = edge;
  first[vertex] = edge;
}

function detach(edge: number, first: Int32Array, vertex: number, next: Int32Array, previous: Int32Array): void {
  if (previous[edge] === NONE) first[vertex] = next[edge];
  else next[previous[edge]] = next[edge];
  if (next[edge] !== NONE) previous[next[edge]] = previous[edge];
}
