import type { Budget } from '../../src/core/budget.js';
import type { Search } from '../../src/core/search.js';
import { type BlockGraph, countPaths } from './graph.js';
import { type BlockPlan, NONE, PlanBuilder } from './plan.js';
import { offerPlan } from './schedule.js';

// Dynamic programming over the bracketings of a chain, with tangent and adjoint models as in Naumann's matrix-free
// Jacobian chaining. A chain has one path, so a program for it uses each factor once and is a bracketing.

/** The split of a factor that is at hand. */
export const AT_HAND = -1;
/** The table takes 12 bytes for each pair of factors, and the plan is built by recursion. */
const LONGEST = 2500;
const SPLITS_PER_MICROSECOND = 150;
/** The programme starts even if it seems to need so many times the budget, as most splits are passed over. */
const OPTIMISM = 4;

/**
 * What it costs to make the factors from `start` up to `end` out of their parts. A split between the two is a product of
 * the two sides; at `start` it is the adjoint of the first factor, and at `end` the tangent of the last.
 */
export type SplitPrice = (start: number, split: number, end: number) => number;

export interface Bracketing {
  readonly cost: number;
  splitOf(start: number, end: number): number;
}

export interface BracketOptions {
  readonly budget?: Budget;
  /** How much of the cheaper side of a product is free, since it runs beside the other. */
  readonly overlap?: number;
}

/** The cheapest bracketing. If the budget runs out, its cost is NaN. */
export function bracket(
  length: number,
  price: SplitPrice,
  isAtHand: (factor: number) => boolean,
  { budget, overlap = 0 }: BracketOptions = {},
): Bracketing {
  const width = length + 1;
  // The table is symmetric, so that both sides of a split are read along a row.
  const costs = new Float64Array(width * width);
  const splits = new Int32Array(width * width).fill(AT_HAND);
  const splitOf = (start: number, end: number) => splits[start * width + end];
  for (let end = 1; end <= length; end++) {
    for (let start = isAtHand(end - 1) ? end - 2 : end - 1; start >= 0; start--) {
      const [early, late] = [start * width, end * width];
      let least = price(start, end, end) + costs[early + end - 1];
      let best = end;
      for (let split = start; split < end; split++) {
        const first = costs[early + split];
        const second = costs[late + Math.max(split, start + 1)];
        const parts =
          overlap === 0 ? first + second : Math.max(first, second) + (1 - overlap) * Math.min(first, second);
        const cost = parts < least ? parts + price(start, split, end) : least;
        if (cost < least) [least, best] = [cost, split];
      }
      costs[early + end] = costs[late + start] = least;
      splits[early + end] = best;
    }
    if (budget && !budget.spend(end ** 2 / 2 / SPLITS_PER_MICROSECOND)) return { cost: Number.NaN, splitOf };
  }
  return { cost: costs[length], splitOf };
}

/** The two parts of a split, the earlier first. A model's own edge is left out, so a part may be empty. */
export function partsOf(start: number, split: number, end: number): [early: [number, number], late: [number, number]] {
  return [
    [start, split === end ? end - 1 : split],
    [split === start ? start + 1 : split, end],
  ];
}

/** Whether the graph is one path that the budget and the memory are likely to allow for. */
export function isFeasibleChain(graph: BlockGraph, budget: Budget): boolean {
  const work = graph.from.length ** 3 / 6 / SPLITS_PER_MICROSECOND;
  return countPaths(graph) === 1 && graph.from.length <= LONGEST && work < OPTIMISM * budget.iterationsLeft;
}

/** The edges of a graph that is one path. */
export const pathOf = ({ from }: BlockGraph) => [...from.keys()].sort((a, b) => from[a] - from[b]);

/** The full costs of the splits of a path. */
export function pricesAlong(graph: BlockGraph, path: readonly number[]): SplitPrice {
  const { from, to, sizes } = graph;
  const widths = Float64Array.of(...path.map((edge) => sizes[from[edge]]), sizes[to[path[path.length - 1]]]);
  const [tangent, adjoint] = [graph.tangent, graph.adjoint].map((costs) => Float64Array.from(path, (e) => costs[e]));
  return (start, split, end) => {
    if (split === start) return widths[end] * adjoint[start];
    return widths[start] * (split === end ? tangent[end - 1] : widths[split] * widths[end]);
  };
}

/** The cheapest bracketing of a path at full prices, unless the budget runs out. */
export function bracketPath(
  graph: BlockGraph,
  path: readonly number[],
  options: BracketOptions,
): Bracketing | undefined {
  const bracketing = bracket(path.length, pricesAlong(graph, path), (factor) => graph.given[path[factor]], options);
  return Number.isNaN(bracketing.cost) ? undefined : bracketing;
}

/** Solves a graph that is one path, and proves its answer. */
export function solveChain(graph: BlockGraph, search: Search<BlockPlan>): void {
  const bracketing = bracketPath(graph, pathOf(graph), { budget: search.budget });
  if (!bracketing) return;
  offerPlan(search, planOfChain(graph, bracketing));
  search.incumbent.raise(bracketing.cost);
}

export function planOfChain(graph: BlockGraph, bracketing: Bracketing): BlockPlan {
  const path = pathOf(graph);
  const builder = new PlanBuilder(graph);
  const make = ([start, end]: [number, number]): number => {
    if (start === end) return NONE;
    const split = bracketing.splitOf(start, end);
    if (split === AT_HAND) return path[start];
    const [early, late] = partsOf(start, split, end).map(make);
    if (split === start) return builder.adjoint(late, path[start]);
    return split === end ? builder.tangent(path[end - 1], early) : builder.product(late, early);
  };
  return builder.build([make([0, path.length])]);
}
