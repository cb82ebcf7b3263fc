import type { BlockOperator } from '../../src/core/block-solution.js';
import type { Search } from '../../src/core/search.js';
import { bracket, type SplitPrice } from './chain.js';
import { accumulationCost } from './graph.js';
import { type BlockPlan, NONE, offerPlan, PlanBuilder } from './plan.js';
import type { Dealing, ShapeRelaxation } from './relaxation.js';

// The search of all face eliminations with models (Naumann, Schneidereit, Märtens and Towara). A step accumulates an
// edge, or multiplies two nodes of the dual graph along an arc. Dense nodes with the same neighbours are added up at
// once, and lose their models. The state is the list of the graph's paths, each as the nodes that it now passes. What is
// left to do brackets each of these lists, so the shares of the paths bound it as they bound the whole.

/** A node of the dual graph. It has a dense value, the models of an edge, or both. */
interface FaceNode {
  readonly source: number;
  readonly target: number;
  readonly value: number;
  readonly edge: number;
}

interface FaceState {
  readonly routes: readonly (readonly FaceNode[])[];
  /** A step with the edge on both sides accumulates it. */
  readonly steps: readonly (readonly [operator: BlockOperator | 'accumulate', left: number, right: number])[];
  readonly cost: number;
}

const BYTES_PER_CHARACTER = 2;

/** Needs all paths of the graph. Raises the bound if it finishes. */
export function searchBlockFaces(
  relaxation: ShapeRelaxation,
  dealing: Dealing,
  search: Search<BlockPlan>,
  memory: number,
): void {
  const { paths, table, work } = relaxation;
  const { graph } = table;
  const { from, to, given, sizes } = graph;
  const visited = new Map<string, number>();
  let room = (memory * 2 ** 20) / BYTES_PER_CHARACTER;
  const places = paths.map((path) => new Map(path.map((edge, index) => [to[edge], index + 1])));

  const boundOf = ({ routes, cost }: FaceState) => {
    const rest = routes.reduce((sum, route, path) => {
      const share = relaxation.shareOf(dealing, path);
      const at = [0, ...route.map(({ target }) => places[path].get(target) as number)];
      const price: SplitPrice = (start, split, end) => {
        const lacksModel = split === start ? route[start].edge === NONE : split === end && route[end - 1].edge === NONE;
        return lacksModel ? Infinity : share(at[start], at[split], at[end]);
      };
      return sum + bracket(route.length, price, (factor) => route[factor].value !== NONE).cost;
    }, 0);
    return cost + rest / dealing.scale;
  };

  /** Puts a new value in the place of each run of the nodes. */
  const replace = (state: FaceState, run: FaceNode[], step: FaceState['steps'][number], cost: number, edge = NONE) => {
    const node = {
      source: run[0].source,
      target: run[run.length - 1].target,
      value: from.length + state.steps.length,
      edge,
    };
    const routes = state.routes.map((route) => {
      const place = route.indexOf(run[0]);
      return place >= 0 && route[place + run.length - 1] === run[run.length - 1]
        ? route.toSpliced(place, run.length, node)
        : route;
    });
    return mergeTwins({ routes, steps: [...state.steps, step], cost: state.cost + cost }, from.length);
  };

  function* successors(state: FaceState): Generator<FaceState> {
    for (const [early, { after }] of neighbours(state)) {
      const { source, target: middle, value, edge } = early;
      if (value === NONE)
        yield replace(state, [early], ['accumulate', edge, edge], accumulationCost(graph, edge), edge);
      for (const late of after) {
        // Each way leads to the same state.
        const ways: [number, FaceState['steps'][number]][] = [];
        const [hasEarly, hasLate] = [value !== NONE, late.value !== NONE];
        if (hasEarly && hasLate)
          ways.push([sizes[source] * sizes[middle] * sizes[late.target], ['*', late.value, value]]);
        if (hasEarly && late.edge !== NONE)
          ways.push([sizes[source] * graph.tangent[late.edge], ['tangent', late.edge, value]]);
        if (hasLate && edge !== NONE)
          ways.push([sizes[late.target] * graph.adjoint[edge], ['adjoint', late.value, edge]]);
        const [cheapest] = ways.sort(([a], [b]) => a - b);
        if (cheapest?.[0] < Infinity) yield replace(state, [early, late], cheapest[1], cheapest[0]);
      }
    }
  }

  const visit = (state: FaceState): undefined => {
    const key = keyOf(state);
    if ((visited.get(key) ?? Infinity) <= state.cost) return;
    room -= key.length;
    if (room > 0) visited.set(key, state.cost);
    if (state.routes.every((route) => route.length === 1 && route[0].value !== NONE)) return offer(state);
    const children = [];
    for (const child of successors(state)) {
      if (!search.spend(10 * (work + paths.length))) return;
      children.push({ child, bound: boundOf(child), luck: search.random.fraction() });
    }
    children.sort((a, b) => a.bound - b.bound || a.luck - b.luck);
    for (const { child, bound } of children)
      if (Math.ceil(bound) < search.incumbent.cutoff && search.spend(0)) visit(child);
  };

  const offer = ({ routes, steps }: FaceState): undefined => {
    const builder = new PlanBuilder(graph);
    for (const [operator, left, right] of steps) {
      if (operator === 'accumulate') builder.accumulate(left);
      else if (operator === '+') builder.sum(left, right);
      else builder.perform({ operator, middle: operator === 'tangent' ? left : right }, left, right);
    }
    offerPlan(search, builder.build([...new Set(routes.map(([{ value }]) => value))]));
  };

  const nodes = Array.from(from, (source, edge) => ({
    source,
    target: to[edge],
    value: given[edge] ? edge : NONE,
    edge,
  }));
  visit(mergeTwins({ routes: paths.map((path) => path.map((edge) => nodes[edge])), steps: [], cost: 0 }, from.length));
  if (search.spend(0)) search.incumbent.raise(search.incumbent.cutoff);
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
    return mergeTwins({ routes, steps: [...state.steps, ['+', twin.value, one.value]], cost: state.cost }, edges);
  }
  return state;
}

/** The same for states that differ only in the numbers of their values. */
function keyOf({ routes }: FaceState): string {
  const numbers = new Map<FaceNode, number>();
  const name = (node: FaceNode) => {
    const known = numbers.get(node);
    if (known !== undefined) return known;
    numbers.set(node, numbers.size);
    return `${node.target}${node.value === NONE ? 'm' : node.edge === NONE ? 'd' : 'b'}`;
  };
  return routes.flat().map(name).join();
}
