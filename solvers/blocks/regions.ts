import { mix } from '../support/bits.js';
import { accumulationCost, type BlockGraph } from './graph.js';
import { type BlockPlan, NONE, PlanBuilder } from './plan.js';
import type { ShapeTable } from './shapes.js';

// Programs from the top down. A region is all the paths between two vertices along some set of edges. Those through one
// vertex are a product of two regions, those that end or begin with one edge are a model applied to a region, and the
// rest is a region again. Priorities on the shapes thus pick a program, in which equal regions are made once. Unlike an
// elimination, it can treat each pair of vertices in its own way.

export interface Region {
  readonly source: number;
  readonly target: number;
  /** By rising tail. */
  readonly edges: readonly number[];
  /** The edges from source to target, which can only be accumulated. */
  readonly direct: readonly number[];
  /** The shapes that can make a part of the other paths, and for those that were tried, how. */
  readonly shapes: readonly number[];
  readonly cuts: (RegionCut | undefined)[];
  /** The products in which it is the first operand. */
  readonly products: RegionProduct[];
  chosen: number;
  stamp: number;
}

interface RegionProduct {
  readonly shape: number;
  readonly early: Region | undefined;
  readonly late: Region | undefined;
  stamp: number;
}

interface RegionCut {
  readonly product: RegionProduct;
  readonly rest: Region | undefined;
}

export class Regions {
  /** The regions of the latest program that have a choice. */
  readonly live: Region[] = [];
  readonly priorities: number[] = [];
  /** The work done so far, in edges and shapes looked at. */
  work = 0;
  /** How much is held, in the same units. */
  size = 0;
  private readonly graph: BlockGraph;
  private readonly known = new Map<number, Region>();
  private readonly roots: Region[];
  private readonly marks: Float64Array;
  private readonly paid: Float64Array;
  private mark = 0;
  private stamp = 0;

  constructor(
    readonly table: ShapeTable,
    private readonly firstPriority: (shape: number) => number,
  ) {
    this.graph = table.graph;
    const { sizes, from, inputs, outputs, outOf } = this.graph;
    this.marks = new Float64Array(sizes.length);
    this.paid = new Float64Array(from.length);
    const edges = outOf.flat();
    this.roots = inputs.flatMap((input) => outputs.flatMap((output) => this.between(input, output, edges) ?? []));
  }

  /** The cost of the program that the priorities pick. It gives up once that is above `limit`. */
  cost(limit = Infinity): number {
    const { priorities, graph, paid, live } = this;
    const { shapes: all } = this.table;
    const stamp = ++this.stamp;
    const pending: (Region | undefined)[] = [...this.roots];
    let cost = 0;
    live.length = 0;
    while (pending.length > 0 && cost <= limit) {
      const region = pending.pop();
      if (!region || region.stamp === stamp) continue;
      region.stamp = stamp;
      const { direct, shapes } = region;
      for (const edge of direct) {
        if (paid[edge] !== stamp) cost += accumulationCost(graph, edge);
        paid[edge] = stamp;
      }
      this.work += 4 + shapes.length;
      if (shapes.length === 0) continue;
      let chosen = 0;
      for (let i = 1; i < shapes.length; i++) if (priorities[shapes[i]] > priorities[shapes[chosen]]) chosen = i;
      region.chosen = chosen;
      if (shapes.length > 1) live.push(region);
      const cut = region.cuts[chosen] ?? this.cut(region, shapes[chosen]);
      region.cuts[chosen] = cut;
      const { product, rest } = cut;
      pending.push(rest);
      if (product.stamp === stamp) continue;
      product.stamp = stamp;
      cost += all[product.shape].cost;
      pending.push(product.early, product.late);
    }
    return cost;
  }

  /** The program of the latest call of `cost`, which must have finished. */
  plan(): BlockPlan {
    const builder = new PlanBuilder(this.graph);
    const values = new Map<Region | RegionProduct | number, number>();
    const once = (key: Region | RegionProduct | number, make: () => number) => {
      if (!values.has(key)) values.set(key, make());
      return values.get(key) as number;
    };
    const valueOfRegion = (region: Region | undefined): number => {
      if (!region) return NONE;
      return once(region, () => {
        const terms = region.direct.map((edge) => once(edge, () => builder.accumulate(edge)));
        if (region.shapes.length > 0) {
          const { product, rest } = region.cuts[region.chosen] as RegionCut;
          const { shape, early, late } = product;
          const make = () => builder.perform(this.table.shapes[shape], valueOfRegion(late), valueOfRegion(early));
          terms.push(valueOfRegion(rest), once(product, make));
        }
        return terms.reduce((sum, term) => builder.sum(sum, term));
      });
    };
    return builder.build(this.roots.map(valueOfRegion));
  }

  private cut({ source, target, edges, direct }: Region, shape: number): RegionCut {
    const { from, to } = this.graph;
    const { operator, middle } = this.table.shapes[shape];
    const early =
      operator === 'adjoint' ? undefined : this.between(source, operator === '*' ? middle : from[middle], edges);
    const late =
      operator === 'tangent' ? undefined : this.between(operator === '*' ? middle : to[middle], target, edges);
    const { products } = (early ?? late) as Region;
    const known = products.find((other) => other.shape === shape && other.early === early && other.late === late);
    const product = known ?? { shape, early, late, stamp: 0 };
    if (!known) products.push(product);
    const others = edges.filter((edge) => (operator === '*' ? from[edge] : edge) !== middle && !direct.includes(edge));
    return { product, rest: this.between(source, target, others) };
  }

  /** The region of the paths from source to target along the edges, if there are any. */
  private between(source: number, target: number, among: readonly number[]): Region | undefined {
    const { marks, graph } = this;
    const { from, to } = graph;
    const [reached, useful] = [++this.mark, ++this.mark];
    this.work += 20 + 2 * among.length;
    marks[source] = reached;
    for (const edge of among) if (marks[from[edge]] === reached) marks[to[edge]] = reached;
    if (marks[target] !== reached) return undefined;
    marks[target] = useful;
    const edges: number[] = [];
    let hash = 0;
    for (let i = among.length - 1; i >= 0; i--) {
      const edge = among[i];
      if (marks[to[edge]] !== useful || marks[from[edge]] < reached) continue;
      marks[from[edge]] = useful;
      edges.push(edge);
      hash = mix(hash, edge);
    }
    edges.reverse();
    for (let known = this.known.get(hash); known; known = this.known.get(++hash)) {
      if (known.edges.length === edges.length && known.edges.every((edge, i) => edge === edges[i])) return known;
    }
    const region = this.create(source, target, edges);
    this.known.set(hash, region);
    return region;
  }

  private create(source: number, target: number, edges: readonly number[]): Region {
    const { table, priorities } = this;
    const { from, to, tangent, adjoint } = this.graph;
    const direct: number[] = [];
    const shapes: number[] = [];
    edges.forEach((edge, i) => {
      const [isFirst, isLast] = [from[edge] === source, to[edge] === target];
      if (isFirst && isLast) direct.push(edge);
      if (isFirst && !isLast && adjoint[edge] < Infinity) shapes.push(table.adjoint(edge, target));
      if (isLast && !isFirst && tangent[edge] < Infinity) shapes.push(table.tangent(source, edge));
      if (!isFirst && from[edge] !== from[edges[i - 1]]) shapes.push(table.product(source, from[edge], target));
    });
    while (priorities.length < table.shapes.length) priorities.push(this.firstPriority(priorities.length));
    this.work += 100 + 20 * shapes.length;
    this.size += 50 + edges.length + 2 * shapes.length;
    return {
      source,
      target,
      edges,
      direct,
      shapes,
      cuts: shapes.map(() => undefined),
      products: [],
      chosen: 0,
      stamp: 0,
    };
  }
}
