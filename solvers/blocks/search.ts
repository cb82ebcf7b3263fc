import { type Ending, Incumbent, Search } from '../../src/core/search.js';
import { annealCover } from './covers.js';
import { BlockDual } from './dual.js';
import type { BlockOrder } from './elimination.js';
import { followProgram } from './faces.js';
import { type BlockTask, countPaths } from './graph.js';
import { annealBlockOrder, startingOrder } from './orders.js';
import { allPaths, workToList } from './paths.js';
import type { BlockPlan } from './plan.js';
import { BlockProof } from './proof.js';
import { offerPlan } from './schedule.js';
import { Segments } from './segments.js';

/** The iterations of the first round of annealing, for each edge. Each round is longer by the factor. */
const FIRST_ROUND = 30;
const GROWTH = 1.4;
/** The search has stalled after rounds of so many iterations for each edge squared without a gain. */
const PATIENCE = 2000;
/** Covers are searched once listing the paths takes no more than so many rounds. */
const ROUNDS_FOR_LISTING = 5;
/** Each step of a face elimination looks at all paths. */
const MOST_PATHS_FOR_FACES = 3000;
/** Each round draws the heat of the orders between these, as no one heat suits all graphs. */
const HEAT = { most: 2, least: 1 / 32 };
/** The most that each part of a round takes of what is left, so that a last round has time for all of them. */
const SHARES = { orders: 0.3, bound: 0.3, fromAdvice: 0.4, fromBest: 0.7 };

/** Rounds of annealing that grow longer: over orders and, where the paths can be listed, over covers. */
export class BlockSearch {
  readonly proof: BlockProof;
  private readonly listing: number;
  private order: BlockOrder;
  private segments: Segments | undefined;
  /** Among faces: the best of all programs, which an elimination then follows. */
  private readonly programs = new Incumbent<BlockPlan>();
  private dual: BlockDual | undefined;
  private rounds = 0;
  private idle = 0;

  constructor(
    private readonly task: BlockTask,
    search: Search<BlockPlan>,
  ) {
    this.order = startingOrder(task.graph, search);
    offerPlan(search, this.order.plan());
    this.proof = new BlockProof(task, search);
    this.listing =
      task.within === 'face' && countPaths(task.graph) > MOST_PATHS_FOR_FACES ? Infinity : workToList(task.graph);
  }

  improve(search: Search<BlockPlan>): Ending {
    const { graph } = this.task;
    const { incumbent, random, budget } = search;
    const hasCovers = this.listing < Infinity;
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
        search.phase(hasCovers ? SHARES.orders : 1, isLast ? Infinity : length),
      );
      if (order.cost < this.order.cost) offerPlan(search, order.plan());
      this.order = order;
      if (this.listing <= ROUNDS_FOR_LISTING * length && search.spend(0)) this.annealCovers(search, length);
      this.idle = incumbent.best?.count === before ? this.idle + length : 0;
    }
  }

  /** Once from the bound's advice, and once from the best program. */
  private annealCovers(search: Search<BlockPlan>, length: number): void {
    const { table } = this.proof;
    const advice = this.proof.ascend(search.phase(SHARES.bound, length));
    if (!this.segments) {
      if (this.listing > search.budget.iterationsLeft) return;
      this.segments = new Segments(table, allPaths(table.graph));
      search.spend(this.listing);
    }
    const { budget, random, incumbent } = search;
    const programs = this.task.within === 'face' ? new Search(budget, random, this.programs) : search;
    annealCover(this.segments, advice, [], 1, programs.phase(SHARES.fromAdvice, length));
    const start = programs.incumbent.best?.witness;
    if (start) annealCover(this.segments, advice, table.shapesOf(start), 1, programs.phase(SHARES.fromBest, length));
    const { best } = this.programs;
    if (!best || best.count >= incumbent.cutoff) return;
    this.dual ??= new BlockDual(table, allPaths(table.graph));
    followProgram(this.dual, best.witness, search);
  }
}
