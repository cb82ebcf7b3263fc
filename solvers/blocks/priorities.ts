import type { Search } from '../../src/core/search.js';
import { type BlockPlan, offerPlan } from './plan.js';
import type { Regions } from './regions.js';

/** Temperatures, in mean costs of a product. */
const HOT = 0.3;
const COLD = 0.01;
const LOOKS_PER_MICROSECOND = 100;
/** The most regions to hold, in their own units of about 20 bytes. */
const ROOM = 5_000_000;

/** Cools once, over the budget. A move lets another shape go first in a region, or in all that share an end with it. */
export function annealPriorities(regions: Regions, search: Search<BlockPlan>): void {
  const { random, budget, incumbent } = search;
  const { priorities, table } = regions;
  const snapshot = () => regions.live.map((region) => ({ region, chosen: region.shapes[region.chosen] }));
  const keep = (cost: number) => {
    if (cost < (incumbent.best?.count ?? Infinity)) offerPlan(search, regions.plan());
    return snapshot();
  };
  let cost = regions.cost();
  let live = keep(cost);
  while (live.length > 0 && regions.size < ROOM && search.spend(1 + regions.work / LOOKS_PER_MICROSECOND)) {
    regions.work = 0;
    const { region, chosen } = random.pick(live);
    const shape = random.pick(region.shapes);
    const undo: [number, number][] = [];
    const set = (changed: number, priority: number) => {
      undo.push([changed, priorities[changed]]);
      priorities[changed] = priority;
    };
    if (shape === chosen)
      set(shape, Math.min(...region.shapes.map((other) => priorities[other])) - random.fraction() / 100);
    else if (random.below(3) > 0) set(shape, priorities[chosen] + random.fraction() / 100);
    else {
      const { operator, middle } = table.shapes[shape];
      const end = random.pick(['source', 'target'] as const);
      for (const other of live) {
        if (other.region[end] !== region[end]) continue;
        const like = other.region.shapes.find(
          (s) => table.shapes[s].middle === middle && table.shapes[s].operator === operator,
        );
        if (like !== undefined) set(like, priorities[other.chosen] + random.fraction() / 100);
      }
    }
    const temperature = (cost / live.length) * HOT * (COLD / HOT) ** budget.progress;
    const limit = cost - temperature * Math.log(random.fraction());
    const next = regions.cost(limit);
    if (next <= limit) [cost, live] = [next, keep(next)];
    else for (const [changed, priority] of undo.reverse()) priorities[changed] = priority;
  }
}
