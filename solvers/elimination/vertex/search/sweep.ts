// The graph that is left after a set of vertices does not depend on their order. So moving one vertex changes the price
// of that vertex and of the neighbours that it passes, and no other, and one trace prices all of its positions.

import { add, multiply, negate } from '../../../support/modular.js';
import { priceOf, type Weights } from '../price.js';
import { type FilledGraph, IN, OUT } from './filled-graph.js';
import { EdgeTrace } from './trace.js';

/** Meeting a neighbour takes about as long as reading so many entries. */
const ENTRIES_PER_NEIGHBOUR = 8;

/** The places where one vertex could go. Place `k` is the time between its meetings with neighbours `k - 1` and `k`. */
export class Sweep {
  places = 0;
  /** Where the vertex is. */
  current = 0;
  /** The cost of the order with the vertex in each place, less a constant. */
  readonly costs: Float64Array;
  lowest = 0;
  /** The neighbour that ends each place, as `2 * neighbour + side`. It is -1 for a place that nothing ends. */
  readonly met: Int32Array;
  /** Entries read and written. The caller takes them off. */
  work = 0;
  readonly trace: EdgeTrace;
  private vertex = 0;
  private readonly edgeWeights: Int32Array;

  constructor(
    private readonly graph: FilledGraph,
    private readonly weights: Weights,
  ) {
    this.trace = new EdgeTrace(graph);
    this.costs = new Float64Array(graph.dag.size);
    this.met = new Int32Array(graph.dag.size);
    this.edgeWeights = new Int32Array(graph.dag.size);
  }

  /**
   * Prices all earlier places, which are few as a rule, and up to `reach` later ones, as long as they are within `slack`
   * of the cheapest and start before the time `until`.
   */
  price(vertex: number, reach: number, slack: number, until: number): void {
    const { trace, costs, met } = this;
    const { degree, units } = trace;
    const { time } = this.graph;
    let place = 0;
    let current = 0;
    let surcharges = 0;
    let lowest = Infinity;
    for (trace.begin(vertex); ; place++) {
      const cost = surcharges + priceOf(this.weights, degree[IN], units[IN], degree[OUT], units[OUT]);
      costs[place] = cost;
      if (cost < lowest) lowest = cost;
      const row = trace.next();
      met[place] = row;
      if (row < 0) break;
      const earlier = time[row >> 1] < time[vertex];
      if (earlier) current++;
      else if (place - current >= reach || cost > lowest + slack || time[row >> 1] > until) break;
      this.edgeWeights[place] = trace.weights[row];
      surcharges += this.surcharge(row, earlier);
      trace.pass(row);
    }
    this.vertex = vertex;
    this.places = place + 1;
    this.current = current;
    this.lowest = lowest;
    this.work += ENTRIES_PER_NEIGHBOUR * (place + 2) + degree[IN] + degree[OUT];
  }

  opens(place: number): number {
    return place === 0 ? 0 : this.closes(place - 1);
  }

  closes(place: number): number {
    return this.met[place] < 0 ? 1 : this.graph.time[this.met[place] >> 1];
  }

  /** Moves the vertex that was priced last to a time in one of its places. Returns the change in cost. */
  move(place: number, time: number): number {
    const { vertex, current, met } = this;
    for (let k = current; k < place; k++) this.swap(vertex, met[k] >> 1, met[k] & 1, this.edgeWeights[k]);
    for (let k = current - 1; k >= place; k--) this.swap(met[k] >> 1, vertex, ~met[k] & 1, this.edgeWeights[k]);
    this.graph.time[vertex] = time;
    return this.costs[place] - this.costs[current];
  }

  private swap(first: number, second: number, side: number, weight: number): void {
    const { length } = this.graph.filled;
    this.graph.swap(first, second, side, weight);
    this.work += 2 * (ENTRIES_PER_NEIGHBOUR + length[2 * first + side] + length[2 * second + (side ^ 1)]);
  }

  /**
   * What a neighbour pays while the vertex is there, less what it pays once the vertex is gone. Its row that faces the
   * vertex is stored in one of these two states, and the other differs from it by a multiple of the vertex's own edges.
   */
  private surcharge(far: number, earlier: boolean): number {
    const { pairs, start, length, units } = this.graph.filled;
    const { weights } = this.trace;
    const near = far ^ 1;
    const side = near & 1;
    const unitLink = weights[far] === 1 ? 1 : 0;
    const factor = negate(weights[far]);
    // The change from the stored state, first as if the two had no neighbour in common.
    let edges = earlier ? this.trace.degree[side] - 1 : 1;
    let unitEdges = earlier ? unitLink * (this.trace.units[side] - 1) : unitLink;
    for (let at = start[near], end = at + 2 * length[near]; at < end; at += 2) {
      const own = weights[2 * pairs[at] + side];
      if (own === 0) continue;
      if (pairs[at + 1] === 1) unitEdges--;
      if (earlier) {
        edges--;
        if (own === 1) unitEdges -= unitLink;
      } else {
        const rest = add(pairs[at + 1], multiply(factor, own));
        if (rest === 0) edges--;
        if (rest === 1) unitEdges++;
      }
    }
    this.work += length[near] + length[far];
    // The price is linear in either side.
    const change =
      this.weights.multiplication * (edges - unitEdges) * (length[far] - units[far]) +
      this.weights.addition * edges * (length[far] - 1);
    return earlier ? -change : change;
  }
}
