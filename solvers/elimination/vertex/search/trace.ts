import { IndexedHeap } from '../../../support/heap.js';
import { add, multiply } from '../../../support/modular.js';
import { type FilledGraph, IN, OUT } from './filled-graph.js';
import type { SparseRows } from './rows.js';

/**
 * The edges of one vertex while the others are eliminated in their order. Only its neighbours change them, so the trace
 * jumps from one neighbour to the next: a sparse triangular solve, as in Gilbert and Peierls's LU factorization (1988).
 */
export class EdgeTrace {
  /** The weight of the edge from or to another vertex, at `2 * other + side`. */
  readonly weights: Int32Array;
  /** By side. */
  readonly degree = new Int32Array(2);
  readonly units = new Int32Array(2);
  /** The indexes of `weights` that are in use. */
  private readonly touched: Int32Array;
  private touchedCount = 0;
  private readonly neighbours: IndexedHeap;

  constructor(private readonly graph: FilledGraph) {
    this.weights = new Int32Array(2 * graph.time.length);
    this.touched = new Int32Array(this.weights.length);
    this.neighbours = new IndexedHeap(graph.dag.size);
  }

  begin(vertex: number): void {
    const { weights, touched, degree, units } = this;
    for (let i = 0; i < this.touchedCount; i++) weights[touched[i]] = 0;
    this.touchedCount = degree[IN] = degree[OUT] = units[IN] = units[OUT] = 0;
    this.neighbours.clear();
    this.absorb(this.graph.original, 2 * vertex + IN, 1);
    this.absorb(this.graph.original, 2 * vertex + OUT, 1);
  }

  /** The row of the neighbour that goes next, on the side that points away from the vertex, or -1. */
  next(): number {
    if (this.neighbours.size === 0) return -1;
    const neighbour = this.neighbours.pop();
    return 2 * neighbour + (this.weights[2 * neighbour + IN] === 0 ? OUT : IN);
  }

  /** Eliminates the neighbour that `next` gave. */
  pass(row: number): void {
    const weight = this.weights[row];
    this.weights[row] = 0;
    this.degree[row & 1]--;
    if (weight === 1) this.units[row & 1]--;
    this.absorb(this.graph.filled, row, weight);
  }

  /** Fills in the rows of a vertex, once those of all earlier ones are there. Returns the number of entries read. */
  record(vertex: number): number {
    const { time, filled } = this.graph;
    let work = 0;
    this.begin(vertex);
    for (let row = this.next(); row >= 0 && time[row >> 1] < time[vertex]; row = this.next()) {
      this.pass(row);
      work += filled.length[row];
    }
    filled.reserve(2 * vertex + IN, this.degree[IN]);
    filled.reserve(2 * vertex + OUT, this.degree[OUT]);
    for (let i = 0; i < this.touchedCount; i++) {
      const key = this.touched[i];
      if (this.weights[key] !== 0) filled.append(2 * vertex + (key & 1), key >> 1, this.weights[key]);
    }
    return work + this.touchedCount;
  }

  private absorb({ pairs, start, length }: SparseRows, row: number, factor: number): void {
    const { weights, touched } = this;
    const { time } = this.graph;
    const side = row & 1;
    let count = this.touchedCount;
    let units = 0;
    for (let at = start[row], end = at + 2 * length[row]; at < end; at += 2) {
      const other = pairs[at];
      const key = 2 * other + side;
      const before = weights[key];
      // An edge whose weight is 0 by accident must not be taken for a new one.
      const after = add(before, multiply(factor, pairs[at + 1])) || 2;
      weights[key] = after;
      if (after === 1) units++;
      if (before === 1) units--;
      if (before !== 0) continue;
      touched[count++] = key;
      if (time[other] < Infinity) this.neighbours.set(other, time[other]);
    }
    this.degree[side] += count - this.touchedCount;
    this.units[side] += units;
    this.touchedCount = count;
  }
}
