import type { Ending, Search } from '../../src/core/search.js';
import { annealCover } from './covers.js';
import type { BlockOrder } from './elimination.js';
import type { BlockTask } from './graph.js';
import { annealBlockOrder, startingOrder } from './orders.js';
import { allPaths, countSplits } from './paths.js';
import { type BlockPlan, offerPlan } from './plan.js';
import { BlockProof } from './proof.js';
import { Segments } from './segments.js';

/** The iterations of the first round of annealing, for each edge. Each round is longer by the factor. */
const FIRST_ROUND = 30;
const GROWTH = 1.4;
/** The search has stalled after rounds of so many iterations for each edge squared without a gain. */
const PATIENCE = 2000;
/** Covers are searched once a round has an iteration for so many splits of the paths. The most take about 300 MB. */
const SPLITS = { perIteration: 200, most: 40_000_000, perMicrosecond: 40 };
/** Each round draws the heat of the orders between these, as no one heat suits all graphs. */
const HEAT = { most: 2, least: 1 / 32 };

/** Rounds of annealing that grow longer: over orders and, where the paths can be listed, over covers. */
export class BlockSearch {
  readonly proof: BlockProof;
  private readonly splits: number;
  private order: BlockOrder;
  private segments: Segments | undefined;
  private rounds = 0;
  private idle = 0;

  constructor(
    private readonly task: BlockTask,
    search: Search<BlockPlan>,
  ) {
    this.order = startingOrder(task.graph, search);
    offerPlan(search, this.order.plan());
    this.proof = new BlockProof(task, search);
    this.splits = task.within === 'program' ? countSplits(task.graph) : Infinity;
  }

  improve(search: Search<BlockPlan>): Ending {
    const { graph } = this.task;
    const { incumbent, random, budget } = search;
    const hasCovers = this.splits <= SPLITS.most;
    while (search.spend(0)) {
      if (this.idle >= PATIENCE * graph.from.length ** 2) return 'stalled';
      const before = incumbent.best?.count;
      const length = FIRST_ROUND * graph.from.length * GROWTH ** this.rounds++;
      const isLast = length * (1 + GROWTH) > budget.iterationsLeft;
      const heat = HEAT.most * (HEAT.least / HEAT.most) ** random.fraction();
      const order = annealBlockOrder(
        graph,
        this.order,
        heat,
        search.phase(hasCovers ? 0.3 : 1, isLast ? Infinity : length),
      );
      if (order.cost < this.order.cost) offerPlan(search, order.plan());
      this.order = order;
      if (hasCovers && this.splits <= SPLITS.perIteration * length && search.spend(0))
        this.annealCovers(search, length);
      this.idle = incumbent.best?.count === before ? this.idle + length : 0;
    }
  }

  /** Once from the bound's advice, and once from the best program. */
  private annealCovers(search: Search<BlockPlan>, length: number): void {
    const { table } = this.proof;
    const advice = this.proof.ascend(search.phase(0.3, length));
    if (!this.segments) {
      const work = this.splits / SPLITS.perMicrosecond;
      if (work > search.budget.iterationsLeft) return;
      this.segments = new Segments(table, allPaths(table.graph));
      search.spend(work);
    }
    annealCover(this.segments, advice, [], search.phase(0.5, length));
    annealCover(
      this.segments,
      advice,
      table.shapesOf(search.incumbent.best?.witness as BlockPlan),
      search.phase(1, length),
    );
  }
}
