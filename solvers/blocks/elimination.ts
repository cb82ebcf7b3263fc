import { accumulationCost, type BlockGraph } from './graph.js';
import { type BlockPlan, NONE, PlanBuilder } from './plan.js';

// Vertex elimination with models. An edge stays a model until the first of its ends goes. Two models cannot be
// multiplied, so at that vertex one side is made dense and is pushed through the other side, where each neighbour
// chooses between its models and a dense product. The result is a face elimination.

/** The neighbours on one side of a vertex when it goes. */
export interface Flank {
  readonly vertices: number[];
  /** Whether fill has reached the neighbour. */
  readonly filled: boolean[];
  /** The sum of their sizes. */
  width: number;
}

/** The graph seen backwards or forwards from a vertex. */
interface Heading {
  readonly edges: BlockGraph['into'];
  readonly ends: Int32Array;
  /** The model that carries the opposite flank along such an edge. */
  readonly model: readonly number[];
  readonly flanks: Flank[];
}

/** An order of the intermediates, with what each costs. */
export class BlockOrder {
  readonly order: Int32Array;
  /** The place in the order. Inputs and outputs come after all others. */
  private readonly rank: Int32Array;
  /** The work done so far, in visits of a vertex. */
  work = 0;
  /** For each vertex, the latest of the earlier vertices of which it is a neighbour, or `NONE`. */
  private readonly previous: Int32Array;
  private readonly costs: Float64Array;
  private readonly accumulation: Float64Array;
  private readonly headings: readonly [Heading, Heading];
  private readonly seen: Float64Array;
  private readonly slots: Int32Array;
  private readonly pending: number[] = [];
  private stamp = 0;
  /** The vertex that moved last. Any other may have a stale `previous`. */
  private latest = NONE;

  constructor(
    private readonly graph: BlockGraph,
    order: ArrayLike<number>,
  ) {
    const { sizes, into, outOf, from, to, adjoint, tangent } = graph;
    const flanks = () => sizes.map((): Flank => ({ vertices: [], filled: [], width: 0 }));
    this.headings = [
      { edges: into, ends: from, model: adjoint, flanks: flanks() },
      { edges: outOf, ends: to, model: tangent, flanks: flanks() },
    ];
    this.order = Int32Array.from(order);
    this.rank = new Int32Array(sizes.length).fill(order.length);
    this.previous = new Int32Array(sizes.length);
    this.costs = new Float64Array(sizes.length);
    this.seen = new Float64Array(sizes.length);
    this.slots = new Int32Array(sizes.length);
    this.accumulation = Float64Array.from(from, (_, edge) => accumulationCost(graph, edge));
    for (const [place, vertex] of this.order.entries()) this.rank[vertex] = place;
    for (const vertex of this.order) this.update(vertex);
  }

  /** Without the edges that join an input to an output, which cost the same in every order. */
  get cost(): number {
    return this.costs.reduce((sum, cost) => sum + cost, 0);
  }

  /**
   * Moves a vertex just past the nearest vertex, later or earlier, with which it shares an edge of the filled graph.
   * Those in between do not notice. Returns the change of cost, or NaN if there is no such vertex.
   */
  hop(vertex: number, later: boolean): number {
    const { order, rank, costs } = this;
    if (!later && this.latest !== vertex) this.update(vertex);
    const other = later ? this.nextAfter(vertex) : this.previous[vertex];
    if (other === NONE) return Number.NaN;
    const before = costs[vertex] + costs[other];
    const [start, end, step] = [rank[vertex], rank[other], later ? 1 : -1];
    for (let place = start; place !== end; place += step) {
      order[place] = order[place + step];
      rank[order[place]] = place;
    }
    order[end] = vertex;
    rank[vertex] = end;
    this.work += Math.abs(end - start) / 8;
    this.update(later ? other : vertex);
    this.update(later ? vertex : other);
    this.latest = vertex;
    return costs[vertex] + costs[other] - before;
  }

  /** Whether the vertex, when it goes, has no more numbers before it than after it. */
  isNarrowerBefore(vertex: number): boolean {
    return this.headings[0].flanks[vertex].width <= this.headings[1].flanks[vertex].width;
  }

  plan(): BlockPlan {
    const { graph, headings, rank } = this;
    const { from, to, given, sizes } = graph;
    const builder = new PlanBuilder(graph);
    const dense = new Map<number, number>();
    const put = (value: number) => {
      const key = builder.sources[value] * sizes.length + builder.targets[value];
      dense.set(key, builder.sum(dense.get(key) ?? NONE, value));
    };
    for (const edge of from.keys()) if (given[edge]) put(edge);
    for (const vertex of this.order) {
      const side = this.push(vertex, 0) <= this.push(vertex, 1) ? 0 : 1;
      const [near, far] = [headings[side], headings[1 - side]];
      for (const edge of near.edges[vertex]) {
        if (rank[near.ends[edge]] > rank[vertex] && !given[edge]) put(builder.accumulate(edge));
      }
      const { width } = near.flanks[vertex];
      const products = far.flanks[vertex].vertices.filter(
        (_, slot) => this.byProduct(vertex, far, slot, width) < this.byModels(vertex, far, slot, width),
      );
      const models: number[] = [];
      for (const edge of far.edges[vertex]) {
        if (rank[far.ends[edge]] < rank[vertex]) continue;
        if (!products.includes(far.ends[edge]) || width * far.model[edge] < this.accumulation[edge]) models.push(edge);
        else if (!given[edge]) put(builder.accumulate(edge));
      }
      const block = (other: number, isEarly: boolean) =>
        dense.get(isEarly ? other * sizes.length + vertex : vertex * sizes.length + other) as number;
      for (const neighbour of near.flanks[vertex].vertices) {
        const value = block(neighbour, side === 0);
        for (const edge of models) put(side === 0 ? builder.tangent(edge, value) : builder.adjoint(value, edge));
        for (const other of products) {
          const factor = block(other, side === 1);
          put(side === 0 ? builder.product(factor, value) : builder.product(value, factor));
        }
      }
    }
    const isEnd = (vertex: number) => rank[vertex] === this.order.length;
    for (const edge of from.keys())
      if (isEnd(from[edge]) && isEnd(to[edge]) && !given[edge]) put(builder.accumulate(edge));
    return builder.build([...dense.values()].filter((v) => isEnd(builder.sources[v]) && isEnd(builder.targets[v])));
  }

  private nextAfter(vertex: number): number {
    const { rank, order } = this;
    let least = order.length;
    for (const { flanks } of this.headings) for (const v of flanks[vertex].vertices) least = Math.min(least, rank[v]);
    return least < order.length ? order[least] : NONE;
  }

  private update(vertex: number): void {
    this.previous[vertex] = NONE;
    this.gather(vertex, this.headings[0]);
    this.gather(vertex, this.headings[1]);
    this.costs[vertex] = Math.min(this.push(vertex, 0), this.push(vertex, 1));
  }

  /** Finds a flank: a neighbour that has gone stands for its own flank. */
  private gather(vertex: number, { edges, ends, flanks }: Heading): void {
    const { rank, seen, slots, pending, previous } = this;
    const flank = flanks[vertex];
    const stamp = ++this.stamp;
    flank.vertices.length = flank.filled.length = flank.width = 0;
    const meet = (other: number, isFill: boolean) => {
      if (seen[other] !== stamp) {
        seen[other] = stamp;
        if (rank[other] < rank[vertex]) return void pending.push(other);
        slots[other] = flank.vertices.push(other) - 1;
        flank.filled.push(isFill);
        flank.width += this.graph.sizes[other];
      } else if (isFill && rank[other] > rank[vertex]) flank.filled[slots[other]] = true;
    };
    for (const edge of edges[vertex]) meet(ends[edge], false);
    for (let gone = pending.pop(); gone !== undefined; gone = pending.pop()) {
      if (previous[vertex] === NONE || rank[gone] > rank[previous[vertex]]) previous[vertex] = gone;
      for (const other of flanks[gone].vertices) meet(other, true);
      this.work += flanks[gone].vertices.length;
    }
    this.work += (1 + flank.vertices.length) * (2 + edges[vertex].length);
  }

  /** The cost of making one flank dense and pushing it through the other. */
  private push(vertex: number, side: number): number {
    const { rank, accumulation } = this;
    const near = this.headings[side];
    const far = this.headings[1 - side];
    const { width } = near.flanks[vertex];
    let cost = 0;
    for (const edge of near.edges[vertex]) if (rank[near.ends[edge]] > rank[vertex]) cost += accumulation[edge];
    for (let slot = 0; slot < far.flanks[vertex].vertices.length; slot++) {
      cost += Math.min(this.byProduct(vertex, far, slot, width), this.byModels(vertex, far, slot, width));
    }
    return cost;
  }

  private byProduct(vertex: number, { edges, ends, model, flanks }: Heading, slot: number, width: number): number {
    const { sizes } = this.graph;
    const neighbour = flanks[vertex].vertices[slot];
    let cost = width * sizes[vertex] * sizes[neighbour];
    let isNeeded = flanks[vertex].filled[slot];
    for (const edge of edges[vertex]) {
      if (ends[edge] !== neighbour) continue;
      cost += Math.min(this.accumulation[edge], width * model[edge]);
      isNeeded ||= this.accumulation[edge] <= width * model[edge];
    }
    return isNeeded ? cost : Infinity;
  }

  /** A given block that has another beside it is added to that one, and its models are of no use any more. */
  private byModels(vertex: number, { edges, ends, model, flanks }: Heading, slot: number, width: number): number {
    if (flanks[vertex].filled[slot]) return Infinity;
    const neighbour = flanks[vertex].vertices[slot];
    let cost = 0;
    let blocks = 0;
    for (const edge of edges[vertex]) {
      if (ends[edge] !== neighbour) continue;
      cost += width * model[edge];
      blocks += Number(this.graph.given[edge]);
    }
    return blocks > 1 ? Infinity : cost;
  }
}
