import { bracket, type SplitPrice } from './chain.js';
import type { BlockGraph } from './graph.js';
import { type BlockPlan, NONE, PlanBuilder } from './plan.js';
import type { BlockPath } from './relaxation.js';
import type { ProductShape, ShapeTable } from './shapes.js';

// Face elimination with models, as in ADMission. A step accumulates an edge, or multiplies two nodes of the dual graph
// along an arc. Dense nodes with the same neighbours are added up at once, and lose their models. The dual graph is held
// as the list of the graph's paths, each as the nodes that it now passes.

/** A node of the dual graph. It has a dense value, the models of an edge, or both. */
interface FaceNode {
  readonly source: number;
  readonly target: number;
  readonly value: number;
  readonly edge: number;
}

export interface FaceState {
  readonly routes: readonly (readonly FaceNode[])[];
  /** A step without a shape is a sum. */
  readonly steps: readonly (readonly [shape: ProductShape | undefined, late: number, early: number])[];
  readonly cost: number;
}

/** A product of a shape that takes the place of one node or of two in a row. */
export interface FaceMove {
  readonly shape: number;
  readonly run: readonly FaceNode[];
}

export class BlockDual {
  readonly start: FaceState;
  private readonly graph: BlockGraph;
  /** For each path, how many of its edges lie before each of its vertices. */
  private readonly places: Map<number, number>[];

  constructor(
    readonly table: ShapeTable,
    readonly paths: readonly BlockPath[],
  ) {
    this.graph = table.graph;
    const { from, to, given } = this.graph;
    this.places = paths.map((path) => new Map(path.map((edge, index) => [to[edge], index + 1])));
    const nodes = Array.from(from, (source, edge) => ({
      source,
      target: to[edge],
      value: given[edge] ? edge : NONE,
      edge,
    }));
    this.start = mergeTwins(
      { routes: paths.map((path) => path.map((edge) => nodes[edge])), steps: [], cost: 0 },
      from.length,
    );
  }

  /** For each accumulation and each arc, the ways to make it, the cheapest first. They all lead to the same graph. */
  *moves(state: FaceState): Generator<FaceMove[]> {
    const { table } = this;
    const ways = (run: FaceNode[], ...shapes: (number | false)[]) =>
      shapes
        .flatMap((shape) => (shape !== false && table.shapes[shape].cost < Infinity ? { shape, run } : []))
        .sort((a, b) => table.shapes[a.shape].cost - table.shapes[b.shape].cost);
    for (const [early, { after }] of neighbours(state)) {
      const { source, target, value, edge } = early;
      if (value === NONE) yield ways([early], table.tangent(source, edge), table.adjoint(edge, target));
      for (const late of after) {
        yield ways(
          [early, late],
          value !== NONE && late.value !== NONE && table.product(source, target, late.target),
          value !== NONE && late.edge !== NONE && table.tangent(source, late.edge),
          late.value !== NONE && edge !== NONE && table.adjoint(edge, late.target),
        );
      }
    }
  }

  apply(state: FaceState, { shape: number, run }: FaceMove): FaceState {
    const shape = this.table.shapes[number];
    const edges = this.graph.from.length;
    const [early, late] = [run[0], run[run.length - 1]];
    const edge = early === late ? early.edge : NONE;
    const node = { source: early.source, target: late.target, value: edges + state.steps.length, edge };
    const routes = state.routes.map((route) => {
      const place = route.indexOf(early);
      return place >= 0 && route[place + run.length - 1] === late ? route.toSpliced(place, run.length, node) : route;
    });
    return mergeTwins(
      { routes, steps: [...state.steps, [shape, late.value, early.value]], cost: state.cost + shape.cost },
      edges,
    );
  }

  /** What is left to do brackets each route. This is the cheapest way for one, at prices for the splits of its path. */
  rest({ routes }: FaceState, path: number, priceOnPath: SplitPrice): number {
    const route = routes[path];
    const at = [0, ...route.map(({ target }) => this.places[path].get(target) as number)];
    const price: SplitPrice = (start, split, end) => {
      const lacksModel = split === start ? route[start].edge === NONE : split === end && route[end - 1].edge === NONE;
      return lacksModel ? Infinity : priceOnPath(at[start], at[split], at[end]);
    };
    return bracket(route.length, price, (factor) => route[factor].value !== NONE).cost;
  }

  /** The program, if the Jacobian is complete. */
  plan({ routes, steps }: FaceState): BlockPlan | undefined {
    if (routes.some((route) => route.length > 1 || route[0].value === NONE)) return undefined;
    const builder = new PlanBuilder(this.graph);
    for (const [shape, late, early] of steps) {
      if (shape) builder.perform(shape, late, early);
      else builder.sum(late, early);
    }
    return builder.build([...new Set(routes.map(([{ value }]) => value))]);
  }
}

function neighbours({ routes }: FaceState) {
  const around = new Map<FaceNode, { before: Set<FaceNode>; after: Set<FaceNode> }>();
  for (const route of routes) {
    route.forEach((node, place) => {
      const sides = around.get(node) ?? { before: new Set(), after: new Set() };
      around.set(node, sides);
      if (place > 0) sides.before.add(route[place - 1]);
      if (place + 1 < route.length) sides.after.add(route[place + 1]);
    });
  }
  return around;
}

function mergeTwins(state: FaceState, edges: number): FaceState {
  const same = (a: Set<FaceNode>, b: Set<FaceNode>) => a.size === b.size && [...a].every((node) => b.has(node));
  const dense = [...neighbours(state)].filter(([{ value }]) => value !== NONE);
  for (const [index, [one, { before, after }]] of dense.entries()) {
    const [twin] =
      dense.find(
        ([other, sides], i) =>
          i < index &&
          other.source === one.source &&
          other.target === one.target &&
          same(before, sides.before) &&
          same(after, sides.after),
      ) ?? [];
    if (!twin) continue;
    const sum = { ...one, value: edges + state.steps.length, edge: NONE };
    const routes = state.routes.map((route) => route.map((node) => (node === one || node === twin ? sum : node)));
    return mergeTwins({ routes, steps: [...state.steps, [undefined, twin.value, one.value]], cost: state.cost }, edges);
  }
  return state;
}

/** The same for states that differ only in the numbers of their values. */
export function keyOf({ routes }: FaceState): string {
  const numbers = new Map<FaceNode, number>();
  const name = (node: FaceNode) => {
    const known = numbers.get(node);
    if (known !== undefined) return known;
    numbers.set(node, numbers.size);
    return `${node.target}${node.value === NONE ? 'm' : node.edge === NONE ? 'd' : 'b'}`;
  };
  return routes.flat().map(name).join();
}
