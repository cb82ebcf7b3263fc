import type { Ending, Search } from '../../../src/core/search.js';
import { DEFAULT_MEGABYTES, type PatternTask } from '../../support/kernel.js';
import { Prices } from './prices.js';
import { type SplitGraph, splitGraph, unionsOf } from './splits.js';
import { offerUnions, type Unions } from './unions.js';

// Branch and bound on whether a shared subset is built. `Prices` gives the bound, and its trees are solutions.

const SPLITS_PER_MEGABYTE = 8000;
const SPLITS_PER_MICROSECOND = 300;
/** A slot takes as long as so many splits. */
const SPLITS_PER_SLOT = 8;
/** Subgradient steps. A node inherits good prices, so more steps there cost more than they prune. */
const ROOT_STEPS = 2000;
const NODE_STEPS = 16;
/** The length of a step, as a multiple of the gap. It halves whenever the bound stalls. */
const PACE = { first: 1.5, least: 0.01 };
const TOLERANCE = 1e-6;

export function branchOnSubsets(task: PatternTask, search: Search<Unions>): Ending {
  const graph = splitGraph(task, SPLITS_PER_MEGABYTE * (task.memory ?? DEFAULT_MEGABYTES), search.budget);
  if (graph) new SubsetSearch(graph, search).run();
  else if (search.spend(0)) return 'memory';
}

class SubsetSearch {
  private readonly prices: Prices;
  /** The subsets branched on. Each is first required and then forbidden. */
  private readonly trail: { readonly subset: number; required: boolean }[] = [];
  /** The sets and the required subsets. */
  private paid: number;
  /** How often each subset was bought at the present node. */
  private readonly demand: Float64Array;

  constructor(
    private readonly graph: SplitGraph,
    private readonly search: Search<Unions>,
  ) {
    this.prices = new Prices(graph);
    this.paid = graph.roots.length;
    this.demand = new Float64Array(graph.slots.length);
  }

  run(): void {
    const { search, trail, prices } = this;
    while (search.spend(0)) {
      if (this.isPromising(trail.length === 0 ? ROOT_STEPS : NODE_STEPS)) {
        const subset = this.mostWanted();
        trail.push({ subset, required: true });
        prices.fix(subset, 0);
        this.paid++;
      } else if (!this.backtrack()) search.incumbent.raise(search.incumbent.cutoff);
    }
  }

  /** Raises the bound of the present node, and tells whether it stays below the cutoff. */
  private isPromising(steps: number): boolean {
    const { prices, graph, search, demand } = this;
    const { incumbent } = search;
    demand.fill(0);
    let best = 0;
    let pace = PACE.first;
    let idle = 0;
    for (let step = 0; step < steps && pace > PACE.least; step++) {
      const bound = this.paid + prices.shop();
      if (bound === Infinity) return false;
      if (graph.roots.length + prices.bought.length < incumbent.cutoff) {
        offerUnions(search, unionsOf(graph, prices.choice));
      }
      const whole = Math.ceil(bound - TOLERANCE);
      if (this.trail.length === 0) incumbent.raise(Math.min(whole, incumbent.cutoff));
      if (whole >= incumbent.cutoff) return false;
      for (const subset of prices.bought) if (prices.isContested(subset)) demand[subset] += prices.buyers[subset];
      if (!search.spend(1 + (graph.left.length + SPLITS_PER_SLOT * graph.subset.length) / SPLITS_PER_MICROSECOND))
        break;
      if (bound > best) [best, idle] = [bound, 0];
      else if (++idle > Math.sqrt(steps) / 2) [pace, idle] = [pace / 2, 0];
      prices.adjust(pace * (incumbent.cutoff - bound));
    }
    return true;
  }

  /** Trees without a contested subset cost no more than the bound, so a node that is still promising has one. */
  private mostWanted(): number {
    return this.demand.reduce((best, demand, subset) => (demand > this.demand[best] ? subset : best), 0);
  }

  private backtrack(): boolean {
    for (let last = this.trail.pop(); last; last = this.trail.pop()) {
      if (last.required) {
        this.trail.push({ subset: last.subset, required: false });
        this.prices.fix(last.subset, Infinity);
        this.paid--;
        return true;
      }
      this.prices.divide(last.subset);
    }
    return false;
  }
}
