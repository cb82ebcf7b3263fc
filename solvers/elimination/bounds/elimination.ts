import type { Budget } from '../../../src/core/budget.js';
import { costOfScore, weightsOf } from '../../../src/core/cost.js';
import type { Objective } from '../../../src/core/options.js';
import { isUnit, Tally } from '../../../src/core/program.js';
import { provenBy } from '../../../src/core/proof.js';
import { Random } from '../../../src/core/random.js';
import type { Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { RowSpace, subtract } from '../../support/modular.js';
import { Shares, SPLITS_PER_ITERATION } from '../../support/shares.js';
import { DualGraph } from '../graph/dual-graph.js';
import { NONE } from '../graph/sparse-graph.js';
import { bracketPaths, splitsOf } from './bracketing.js';
import { certifySums } from './sums.js';

/** The nodes of the dual graph along a path from an input to an output. */
type Route = readonly number[];
/** Two routes with the same ends. */
type Detour = readonly [Route, Route];

/** A larger sample of routes gives a better bound, for about 40 bytes a split. */
const MAX_SPLITS = 2_000_000;
const MAX_LENGTH = 100;
/** A graph with more edges gets no bound: a sample of its paths would say next to nothing. */
export const MAX_BOUNDED_EDGES = 5000;
/** The sample is as large as leaves the budget for so many rounds of pricing. */
const ROUNDS = 200;
/** The part of the budget for the additions, where both counts matter. */
const DETOUR_SHARE = 0.3;
/** The part of the rest for the multiplications. What they leave goes to the slower bound on the additions. */
const PRODUCT_SHARE = 0.6;
/** A route takes as long as so many splits, besides its own. */
const SPLITS_PER_ROUTE = 20;
/** The iterations for listing a route, for its detour, and for each entry of the rank. */
const WORK = { route: 2, detour: 2, entry: 0.001 };

const sizeOf = (route: Route): number => SPLITS_PER_ROUTE + splitsOf(route.length);

/** What it costs at least to finish an elimination, with the evidence. */
export interface RouteBound {
  readonly bound: number;
  readonly routes: readonly Route[];
  /** Whether the routes are a sample, so that a larger budget may give more. */
  readonly sampled: boolean;
  /** Each takes an addition. */
  readonly detours: readonly Detour[];
  /** The prices of the routes, in their order. None where multiplications do not count. */
  readonly shares: Shares | undefined;
}

/** A bound on the minimized count of every vertex, edge and face sequence. Work stops once it reaches `target`. */
export function eliminationBound({ dag, minimize }: Task, budget: Budget, target = Infinity): number {
  if (dag.from.length > MAX_BOUNDED_EDGES) return 0;
  const dual = new DualGraph(dag, new Tally());
  const spent = dual.tally.cost[minimize];
  return spent + routeBound(dual, minimize, budget, target - spent).bound;
}

/** Raises the bound of a search that has a good sequence, whose two counts tell each bound what to aim at. */
export function raiseEliminationBound<Witness>(task: Task, { budget, incumbent }: Search<Witness>): void {
  const { minimize, dag } = task;
  if (dag.from.length > MAX_BOUNDED_EDGES || !incumbent.best) return;
  const boundOn = (count: Objective, share: number, target: number) =>
    eliminationBound({ ...task, minimize: count }, budget.portion(share), target);
  const detours = minimize === 'multiplications' ? 0 : boundOn('additions', DETOUR_SHARE, Infinity);
  const aim = Math.min(costOfScore(incumbent.best, minimize).multiplications, incumbent.cutoff - detours);
  const products =
    minimize === 'additions' ? 0 : boundOn('multiplications', minimize === 'total' ? PRODUCT_SHARE : 1, aim);
  incumbent.raise(products + detours);
  if (incumbent.settled || minimize === 'multiplications') return;
  incumbent.raise(products + provenBy(certifySums(task, budget, incumbent.cutoff - products), 'additions'));
}

/** Work stops at `target` or after `patience` idle rounds. */
export function routeBound(
  dual: DualGraph,
  minimize: Objective,
  budget: Budget,
  target: number,
  patience = ROUNDS,
): RouteBound {
  const { from, to, label } = dual.nodes;
  const room = Math.min(MAX_SPLITS, (budget.iterationsLeft * SPLITS_PER_ITERATION) / ROUNDS);
  const starts = Array.from(dual.dag.inputs).flatMap((input) => leaving(dual, input));
  const all = allRoutes(dual, starts, room);
  const routes = all ?? sampleRoutes(dual, starts, room);
  budget.spend(WORK.route * routes.length);
  const { multiplication, addition } = weightsOf(minimize);
  const detours = addition ? independentDetours(dual, routes, budget.portion(multiplication ? DETOUR_SHARE : 1)) : [];
  const pathOf = (route: Route) => ({
    vertices: [from[route[0]], ...route.map((node) => to[node])],
    units: route.map((node) => isUnit(label[node])),
  });
  const shares = multiplication
    ? new Shares(bracketPaths(routes.map(pathOf))).improve(budget, target - detours.length, patience)
    : undefined;
  return { bound: detours.length + (shares?.bound ?? 0), routes, sampled: !all, detours, shares };
}

/**
 * A bound on the additions. Take the exponent vectors of the terms of a value, each node being a variable, and the span
 * of their differences over all values so far. A product leaves this span as it is and a sum adds one dimension at most.
 * In the end it holds the difference of any two routes with the same ends.
 */
function independentDetours({ nodes, number }: DualGraph, routes: readonly Route[], budget: Budget): Detour[] {
  const span = new RowSpace();
  const detours: Detour[] = [];
  const firstWithEnds = new Map<number, Route>();
  for (const route of routes) {
    const ends = nodes.from[route[0]] * nodes.size + nodes.to[route[route.length - 1]];
    const other = firstWithEnds.get(ends);
    if (!other) {
      firstWithEnds.set(ends, route);
      continue;
    }
    const difference = new Int32Array(number.length);
    for (const node of route) difference[node] = 1;
    for (const node of other) difference[node] = subtract(difference[node], 1);
    if (span.add(difference)) detours.push([route, other]);
    if (!budget.spend(WORK.detour + WORK.entry * span.rank * number.length)) break;
  }
  return detours;
}

/** Nothing if their splits are more than `room`. */
function allRoutes(dual: DualGraph, starts: readonly number[], room: number): Route[] | undefined {
  const routes: Route[] = [];
  const pending: Route[] = starts.map((node) => [node]);
  let left = room;
  for (let route = pending.pop(); route; route = pending.pop()) {
    if (left < 0 || route.length > MAX_LENGTH) return undefined;
    const last = route[route.length - 1];
    if (dual.dag.isOutput[dual.nodes.to[last]]) {
      routes.push(route);
      left -= sizeOf(route);
    }
    for (const next of successors(dual, last)) pending.push([...route, next]);
  }
  return routes;
}

function sampleRoutes(dual: DualGraph, starts: readonly number[], room: number): Route[] {
  const random = new Random(1);
  const routes = new Map<string, Route>();
  for (let left = room; left > 0; ) {
    const route = [random.pick(starts)];
    for (let next = successors(dual, route[0]); next.length > 0 && route.length <= MAX_LENGTH; ) {
      route.push(random.pick(next));
      left -= next.length;
      next = successors(dual, route[route.length - 1]);
    }
    left -= sizeOf(route);
    if (route.length <= MAX_LENGTH) routes.set(route.join(), route);
  }
  return [...routes.values()];
}

function successors(dual: DualGraph, node: number): number[] {
  return leaving(dual, dual.nodes.to[node]).filter((next) => dual.joins(node, next));
}

function leaving({ nodes }: DualGraph, vertex: number): number[] {
  const found: number[] = [];
  for (let node = nodes.firstOut[vertex]; node !== NONE; node = nodes.nextOut[node]) found.push(node);
  return found;
}
