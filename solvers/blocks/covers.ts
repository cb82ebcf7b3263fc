import type { Search } from '../../src/core/search.js';
import type { BlockPlan } from './plan.js';
import type { ShapeAdvice } from './relaxation.js';
import { makespanOf, offerPlan } from './schedule.js';
import type { Segments } from './segments.js';

// Annealing over covers: sets of shapes in which every path has a bracketing. A move changes prices, and lets each path
// take its cheapest bracketing again, so it can rebuild a large part of the program at once.

/** Temperatures, in mean costs of a product. */
const HOT = 0.3;
const COLD = 0.01;
/** The share of the moves that keep the cover, and only change which of its shapes go first. */
const REORDER = 1 / 3;
/** The part of its cost that a shape keeps however much the bound uses it. */
const LEAST_PRICE = 0.001;
/** Noise breaks ties between the bound's preferences. A larger divisor follows them more closely. */
const NOISE_DIVISOR = 10;
/** The shapes of the old cover cost a random fraction to this power. Higher keeps more of them. */
const DISCOUNT_EXPONENT = 4;
/** The iterations for a move, besides its splits, and the splits that pricing a shape is worth. */
const WORK = { move: 2, splitsPerShape: 4 };
const SPLITS_PER_MICROSECOND = 200;

/** Cools once, over the budget, from the shapes of a program or else from those that the bound uses. */
export function annealCover(
  segments: Segments,
  { usage, preferences }: ShapeAdvice,
  start: readonly number[],
  processors: number,
  search: Search<BlockPlan>,
): void {
  const { random, budget, incumbent } = search;
  const { shapes, graph } = segments.table;
  const prices = new Float64Array(shapes.length);
  let priorities = prices.map((_, shape) => (preferences[shape] ?? 0) + random.fraction() / NOISE_DIVISOR);
  for (const [index, shape] of start.entries()) priorities[shape] = (priorities[shape] + index / start.length) / 2;
  let [cover, cost] = [start, Infinity];

  /** A cover from prices that favour the old one and the bound's, and that forbid a shape or favour a vertex. */
  const recover = (tried: Float64Array) => {
    const [trust, discount] = [cover.length === 0 ? 1 : random.fraction(), random.fraction() ** DISCOUNT_EXPONENT];
    const favoured = cover.length > 0 && random.below(2) === 0 ? random.below(graph.sizes.length) : undefined;
    for (let shape = 0; shape < prices.length; shape++) {
      const { source, target, cost } = shapes[shape];
      prices[shape] = cost * (1 + LEAST_PRICE - trust * (usage[shape] ?? 0));
      if (source === favoured || target === favoured) prices[shape] *= discount;
    }
    for (const shape of cover) prices[shape] *= discount;
    if (cover.length > 0 && favoured === undefined) prices[random.pick(cover)] = Infinity;
    if (segments.split(prices, tried, processors > 1 ? random.fraction() : 0) === Infinity) return cover;
    const old = new Set(cover);
    if (random.below(2) === 0)
      for (const shape of segments.used) if (!old.has(shape)) tried[shape] += random.fraction();
    return segments.used;
  };

  while (search.spend(WORK.move + (segments.work + WORK.splitsPerShape * prices.length) / SPLITS_PER_MICROSECOND)) {
    segments.work = 0;
    const tried = priorities.slice();
    let next = cover;
    if (cover.length === 0 || (cost < Infinity && random.fraction() > REORDER)) next = recover(tried);
    else for (let left = 1 + random.below(3); left > 0; left--) tried[random.pick(cover)] = random.fraction();

    const temperature = (cost / cover.length) * HOT * (COLD / HOT) ** budget.progress;
    const limit = cost - temperature * Math.log(random.fraction());
    prices.fill(Infinity);
    for (const shape of next) prices[shape] = 0;
    if (segments.split(prices, tried, 0) > processors * limit) continue;
    const plan = segments.plan();
    const makespan = makespanOf(plan, processors);
    if (makespan > limit) continue;
    [cost, cover, priorities] = [makespan, segments.used, tried];
    if (cost < (incumbent.best?.count ?? Infinity)) offerPlan(search, plan, processors);
  }
}
