import type { Ending, Search, Solver } from '../../src/core/search.js';
import { growingRounds, searchAndProve } from '../support/turns.js';
import { isFeasibleChain, solveChain } from './chain.js';
import { BlockOrder } from './elimination.js';
import type { BlockGraph, BlockTask } from './graph.js';
import { annealBlockOrder, startingOrder } from './orders.js';
import { type BlockPlan, offerPlan } from './plan.js';
import { annealPriorities } from './priorities.js';
import { BlockProof, MOST_EDGES_FOR_PATHS } from './proof.js';
import { Regions } from './regions.js';

/** The iterations of the first round of annealing, for each edge. Each round is longer by the factor. */
const FIRST_ROUND = 30;
const GROWTH = 1.4;
/** The search has stalled after so many iterations for each edge squared. */
const PATIENCE = 5000;
const FIRST_PROOF = 5000;

const inOrder =
  (orderOf: (graph: BlockGraph) => readonly number[]): Solver<BlockTask, BlockPlan> =>
  ({ graph }, search) =>
    offerPlan(search, new BlockOrder(graph, orderOf(graph)).plan());

export const forwardBlocks = inOrder(({ intermediates }) => intermediates);
export const reverseBlocks = inOrder(({ intermediates }) => intermediates.toReversed());

export function annealBlocks(task: BlockTask, search: Search<BlockPlan>): Ending {
  return new BlockSearch(task, search).improve(search);
}

export const autoBlocks = searchingAndProving(2);
export const proveBlocks = searchingAndProving(0.2);

function searchingAndProving(searchPerProof: number): Solver<BlockTask, BlockPlan> {
  return (task, search) => {
    const solver = new BlockSearch(task, search);
    if (isFeasibleChain(task.graph, search.budget) && search.thread === 0) solveChain(task.graph, search);
    return searchAndProve(search, {
      improve: (turn) => solver.improve(turn),
      prove: (turn) => solver.proof?.advance(turn) ?? (solver.proof ? undefined : 'memory'),
      rounds: growingRounds(FIRST_PROOF, searchPerProof),
    });
  };
}

/** Rounds of annealing that grow longer: over orders, and then over priorities, starting from the bound's advice. */
class BlockSearch {
  private order: BlockOrder;
  private rounds = 0;
  private idle = 0;
  private lazyProof: BlockProof | undefined;

  constructor(
    private readonly task: BlockTask,
    private readonly whole: Search<BlockPlan>,
  ) {
    this.order = startingOrder(task.graph, whole);
    offerPlan(whole, this.order.plan());
  }

  get proof(): BlockProof | undefined {
    if (this.task.graph.from.length <= MOST_EDGES_FOR_PATHS) this.lazyProof ??= new BlockProof(this.task, this.whole);
    return this.lazyProof;
  }

  improve(search: Search<BlockPlan>): Ending {
    const { graph, within } = this.task;
    const edges = graph.from.length;
    while (search.spend(0)) {
      if (this.idle > PATIENCE * edges ** 2) return 'stalled';
      const before = search.incumbent.best?.count;
      const length = Math.ceil(FIRST_ROUND * edges * GROWTH ** this.rounds++);
      const isLast = length * (1 + GROWTH) > search.budget.iterationsLeft;
      const hasRegions = within === 'program' && edges <= MOST_EDGES_FOR_PATHS;
      const heat = 2 ** (1 - 6 * search.random.fraction());
      const order = annealBlockOrder(
        graph,
        this.order,
        heat,
        search.phase(hasRegions ? 0.3 : 1, isLast ? Infinity : length),
      );
      if (order.cost < this.order.cost) offerPlan(search, order.plan());
      this.order = order;
      if (hasRegions && search.spend(0)) this.refine(search, length);
      this.idle = search.incumbent.best?.count === before ? this.idle + 3 * length : 0;
    }
  }

  private refine(search: Search<BlockPlan>, length: number): void {
    const proof = this.proof as BlockProof;
    proof.ascend(search.phase(0.3, length));
    const { table, advice } = proof;
    const { graph } = table;
    const { rank } = this.order;
    const fallback = (shape: number) => {
      const { operator, middle, cost } = table.shapes[shape];
      const vertex = operator === '*' ? middle : (operator === 'tangent' ? graph.from : graph.to)[middle];
      return (rank[vertex] + 1 / (2 + Math.log1p(cost))) / rank.length;
    };
    annealPriorities(
      new Regions(table, (shape) => (advice[shape] ?? 0) + fallback(shape) / 20),
      search.phase(0.5, length),
    );
    if (!search.spend(0)) return;
    const used = table.shapesOf(search.incumbent.best?.witness as BlockPlan);
    const places = new Map(used.map((shape, index) => [shape, 1 + index / used.length]));
    annealPriorities(
      new Regions(table, (shape) => places.get(shape) ?? (advice[shape] ?? 0) / 2 + fallback(shape) / 20),
      search.phase(1, length),
    );
  }
}
