import type { Budget } from '../../../src/core/budget.js';
import { weightsOf } from '../../../src/core/cost.js';
import type { Objective } from '../../../src/core/options.js';
import { isUnit, Tally } from '../../../src/core/program.js';
import { Random } from '../../../src/core/random.js';
import type { Task } from '../../space.js';
import { RowSpace, subtract } from '../../support/modular.js';
import { DualGraph } from '../graph/dual-graph.js';
import { NONE } from '../graph/sparse-graph.js';
import { bracketingBound, SPLITS_PER_ITERATION, splitsOf } from './bracketing.js';

/** The nodes of the dual graph along a path from an input to an output. */
type Route = readonly number[];

const sizeOf = (route: Route): number => 20 + splitsOf(route.length);

const MAX_SPLITS = 2_000_000;
const MAX_LENGTH = 100;
/** A graph with more edges gets no bound: a sample of its paths would say next to nothing. */
export const MAX_BOUNDED_EDGES = 5000;
const ROUNDS = 200;

/** A bound on the minimized count of every vertex, edge and face sequence. Work stops once it reaches `target`. */
export function eliminationBound({ dag, minimize }: Task, budget: Budget, target = Infinity): number {
  if (dag.from.length > MAX_BOUNDED_EDGES) return 0;
  const dual = new DualGraph(dag, new Tally());
  const spent = dual.tally.cost[minimize];
  return spent + remainingBound(dual, minimize, budget, target - spent, ROUNDS);
}

/** A bound on what it costs to finish an elimination. Work stops at `target` or after `patience` idle rounds. */
export function remainingBound(
  dual: DualGraph,
  minimize: Objective,
  budget: Budget,
  target: number,
  patience: number,
): number {
  const { from, to, label } = dual.nodes;
  const routes = chooseRoutes(dual, Math.min(MAX_SPLITS, (budget.iterationsLeft * SPLITS_PER_ITERATION) / ROUNDS));
  budget.spend(2 * routes.length);
  const { multiplication, addition } = weightsOf(minimize);
  const additions = addition && detourRank(dual, routes, budget.portion(multiplication ? 0.3 : 1));
  if (!multiplication) return additions;
  const paths = routes.map((route) => ({
    vertices: [from[route[0]], ...route.map((node) => to[node])],
    units: route.map((node) => isUnit(label[node])),
  }));
  return additions + bracketingBound(paths, budget, target - additions, patience);
}

/**
 * A bound on the additions. Take the exponent vectors of the terms of a value, each node being a variable, and the span
 * of their differences over all values so far. A product leaves this span as it is and a sum adds one dimension at most.
 * In the end it holds the difference of any two routes with the same ends.
 */
function detourRank({ nodes, number }: DualGraph, routes: readonly Route[], budget: Budget): number {
  const span = new RowSpace();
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
    span.add(difference);
    if (!budget.spend(2 + (span.rank * number.length) / 1000)) break;
  }
  return span.rank;
}

/** All routes if their splits are at most `room`, and otherwise a sample of about that size. */
function chooseRoutes(dual: DualGraph, room: number): Route[] {
  const starts = Array.from(dual.dag.inputs).flatMap((input) => leaving(dual, input));
  const routes: Route[] = [];
  const pending: Route[] = starts.map((node) => [node]);
  let left = room;
  for (let route = pending.pop(); route; route = pending.pop()) {
    if (left < 0 || route.length > MAX_LENGTH) return sampleRoutes(dual, starts, room);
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
