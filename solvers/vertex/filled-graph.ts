import { weightsOf } from '../../src/core/cost.js';
import type { Dag } from '../../src/core/dag.js';
import { isUnit } from '../../src/core/program.js';
import type { Random } from '../../src/core/random.js';
import type { Order, Task } from '../space.js';
import { IndexedHeap } from '../support/heap.js';
import { Rows } from './rows.js';

const PRIME = 2 ** 30 - 35;
/** Slightly small, so that a quotient is never too large. */
const RECIPROCAL = (1 - 2 ** -45) / PRIME;
const IN = 0;
const OUT = 1;

function multiplyAdd(a: number, b: number, c: number): number {
  const rest = (Math.imul(a, b) + c - Math.imul(((a * b + c) * RECIPROCAL) | 0, PRIME)) | 0;
  return rest >= PRIME ? rest - PRIME : rest;
}

export class FilledGraph {
  readonly time: Float64Array;
  work = 0;
  stops = 0;
  current = 0;
  readonly met: Int32Array;
  readonly costs: Float64Array;
  readonly rows: Rows;
  private readonly dag: Dag;
  private readonly edgeWeights: Int32Array;
  private readonly multiplication: number;
  private readonly addition: number;
  private readonly frontier: IndexedHeap;
  /** By 2 × vertex + side. */
  private readonly weight: Int32Array;
  private readonly touched: Int32Array;
  private touchedCount = 0;
  private readonly degree = new Int32Array(2);
  private readonly unitDegree = new Int32Array(2);
  private readonly metSide: Uint8Array;
  private readonly metWeight: Int32Array;
  private readonly slot: Int32Array;

  constructor({ dag, minimize }: Task, random: Random) {
    this.dag = dag;
    ({ multiplication: this.multiplication, addition: this.addition } = weightsOf(minimize));
    this.edgeWeights = dag.labels.roots.map((label) => (isUnit(label) ? 1 : 2 + random.below(PRIME - 2)));
    this.time = new Float64Array(2 * dag.size).fill(Infinity);
    this.rows = new Rows(2 * dag.size);
    this.frontier = new IndexedHeap(dag.size);
    this.weight = new Int32Array(4 * dag.size);
    this.touched = new Int32Array(2 * dag.size);
    this.met = new Int32Array(dag.size);
    this.metSide = new Uint8Array(dag.size);
    this.metWeight = new Int32Array(dag.size);
    this.costs = new Float64Array(dag.size + 1);
    this.slot = new Int32Array(2 * dag.size);
  }

  schedule(order: Order): void {
    for (let i = 0; i < order.length; i++) this.time[order[i]] = (i + 0.5) / order.length;
  }

  record(vertex: number): void {
    const { frontier, rows, weight } = this;
    this.begin(vertex);
    while (frontier.size > 0) {
      const other = frontier.pop();
      if (this.time[other] > this.time[vertex]) break;
      this.pass(other, weight[2 * other] ? IN : OUT);
    }
    for (let side = IN; side <= OUT; side++) {
      const row = 2 * vertex + side;
      rows.length[row] = 0;
      rows.reserve(row, this.degree[side]);
      rows.units[row] = this.unitDegree[side];
    }
    for (let i = 0; i < this.touchedCount; i++) {
      const key = this.touched[i];
      if (weight[key] === 0) continue;
      const row = 2 * vertex + (key & 1);
      const at = rows.start[row] + 2 * rows.length[row]++;
      rows.pairs[at] = key >> 1;
      rows.pairs[at + 1] = weight[key];
    }
    this.end();
  }

  sweep(vertex: number, slack: number, reach: number): void {
    const { frontier, weight, costs, time, degree, unitDegree } = this;
    this.begin(vertex);
    let others = 0;
    let stops = 0;
    let current = 0;
    let lowest = Infinity;
    for (;;) {
      const cost = others + this.price(degree[IN], unitDegree[IN], degree[OUT], unitDegree[OUT]);
      costs[stops] = cost;
      if (cost < lowest) lowest = cost;
      if (frontier.size === 0) break;
      const other = frontier.pop();
      const earlier = time[other] < time[vertex];
      this.met[stops] = other;
      if (earlier) current++;
      else if (cost > lowest + slack || stops - current >= reach) {
        this.stops = stops + 1;
        this.current = current;
        this.end();
        return;
      }
      const side = weight[2 * other] ? IN : OUT;
      this.metSide[stops] = side;
      this.metWeight[stops++] = weight[2 * other + side];
      others += this.surcharge(other, side, earlier);
      this.pass(other, side);
    }
    this.met[stops] = -1;
    this.stops = stops + 1;
    this.current = current;
    this.end();
  }

  /** What a neighbour pays with the swept vertex still there, less what it pays with the vertex gone. */
  private surcharge(other: number, side: number, earlier: boolean): number {
    const { weight } = this;
    const { pairs, start, length, units } = this.rows;
    const facing = side ^ 1;
    const row = 2 * other + facing;
    const link = weight[2 * other + side];
    const factor = earlier ? link : PRIME - link;
    const linkUnit = link === 1 ? 1 : 0;
    let size = length[row] + (earlier ? this.degree[facing] - 1 : 1);
    let ones = units[row] + (earlier ? linkUnit * (this.unitDegree[facing] - 1) : linkUnit);
    for (let at = start[row], end = at + 2 * length[row]; at < end; at += 2) {
      const own = weight[2 * pairs[at] + facing];
      if (own === 0) continue;
      const before = pairs[at + 1];
      if (earlier) {
        size--;
        if (before === 1) ones--;
        if (own === 1) ones -= linkUnit;
      } else {
        const after = multiplyAdd(factor, own, before);
        if (after === 0) size--;
        if (after === 1) ones++;
        if (before === 1) ones--;
      }
    }
    this.work += length[row];
    const far = row ^ 1;
    const change =
      this.multiplication * (size - ones - length[row] + units[row]) * (length[far] - units[far]) +
      this.addition * (size - length[row]) * (length[far] - 1);
    return earlier ? -change : change;
  }

  move(vertex: number, stop: number, fraction: number): void {
    const { met, time, current } = this;
    for (let i = current; i < stop; i++) this.swap(vertex, met[i], this.metSide[i], this.metWeight[i]);
    for (let i = current - 1; i >= stop; i--) this.swap(met[i], vertex, this.metSide[i] ^ 1, this.metWeight[i]);
    const from = stop > 0 ? time[met[stop - 1]] : 0;
    const to = met[stop] >= 0 ? time[met[stop]] : 1;
    time[vertex] = from + fraction * (to - from);
  }

  private swap(first: number, second: number, side: number, link: number): void {
    this.combine(2 * first + side, 2 * second + side, link, second, PRIME - link);
    this.combine(2 * second + (side ^ 1), 2 * first + (side ^ 1), PRIME - link, first, link);
  }

  /** Adds `factor` times the source row to the target row, and `amount` to its entry for `vertex`. */
  private combine(target: number, source: number, factor: number, vertex: number, amount: number): void {
    const { rows, slot } = this;
    rows.reserve(target, rows.length[target] + rows.length[source] + 1);
    const { pairs } = rows;
    const first = rows.start[target];
    let end = first + 2 * rows.length[target];
    for (let at = first; at < end; at += 2) slot[pairs[at]] = at + 1;
    for (let at = rows.start[source], last = at + 2 * rows.length[source]; at <= last; at += 2) {
      const other = at < last ? pairs[at] : vertex;
      let place = slot[other];
      if (place === 0) {
        pairs[end] = other;
        place = end + 1;
        pairs[place] = 0;
        end += 2;
      }
      pairs[place] =
        at < last ? multiplyAdd(factor, pairs[at + 1], pairs[place]) : multiplyAdd(1, amount, pairs[place]);
    }
    let kept = first;
    let units = 0;
    for (let at = first; at < end; at += 2) {
      slot[pairs[at]] = 0;
      if (pairs[at + 1] === 0) continue;
      if (pairs[at + 1] === 1) units++;
      pairs[kept++] = pairs[at];
      pairs[kept++] = pairs[at + 1];
    }
    this.work += end - first;
    rows.length[target] = (kept - first) >> 1;
    rows.units[target] = units;
  }

  private price(ins: number, unitsIn: number, outs: number, unitsOut: number): number {
    const additions = (ins - 1) * (outs - 1);
    return this.multiplication * (ins - unitsIn) * (outs - unitsOut) + this.addition * additions;
  }

  private begin(vertex: number): void {
    const { incoming, outgoing, from, to, isOutput, size } = this.dag;
    if (isOutput[vertex]) this.absorb(size + vertex, OUT, 1, 1);
    for (let at = incoming.start[vertex]; at < incoming.start[vertex + 1]; at++) {
      this.absorb(from[incoming.edges[at]], IN, 1, this.edgeWeights[incoming.edges[at]]);
    }
    for (let at = outgoing.start[vertex]; at < outgoing.start[vertex + 1]; at++) {
      this.absorb(to[outgoing.edges[at]], OUT, 1, this.edgeWeights[outgoing.edges[at]]);
    }
  }

  private pass(other: number, side: number): void {
    const { pairs, start, length } = this.rows;
    const row = 2 * other + side;
    const link = this.weight[row];
    for (let at = start[row], end = at + 2 * length[row]; at < end; at += 2) {
      this.absorb(pairs[at], side, link, pairs[at + 1]);
    }
    this.work += 4 + length[row];
    this.weight[row] = 0;
    this.degree[side]--;
    if (link === 1) this.unitDegree[side]--;
  }

  private absorb(other: number, side: number, a: number, b: number): void {
    const key = 2 * other + side;
    const before = this.weight[key];
    const after = multiplyAdd(a, b, before) || 2;
    this.weight[key] = after;
    if (after === 1) this.unitDegree[side]++;
    if (before === 1) this.unitDegree[side]--;
    if (before !== 0) return;
    this.degree[side]++;
    this.touched[this.touchedCount++] = key;
    if (this.time[other] < Infinity) this.frontier.set(other, this.time[other]);
  }

  private end(): void {
    this.work += this.touchedCount;
    while (this.touchedCount > 0) this.weight[this.touched[--this.touchedCount]] = 0;
    this.degree[IN] = this.degree[OUT] = this.unitDegree[IN] = this.unitDegree[OUT] = 0;
    this.frontier.clear();
  }
}
