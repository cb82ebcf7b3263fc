// Iterated local search over vertex orders, with simulated annealing as its start and as one of its kicks. A kick touches
// only part of the graph and is undone if it loses, so the search may stop at any moment, and the parts of a large graph
// do not have to be lucky all at once.

import type { Ending, Search } from '../../../src/core/search.js';
import { type Order, submit, type Task } from '../../space.js';
import { bestGreedy } from './greedy.js';
import { anneal, HOT, KICKS, MILD } from './search/kicks.js';
import { Walk } from './search/walk.js';
import { vertexSpace } from './space.js';

/** The passes of an annealing of the whole graph. */
const PASSES = 12;
/** After so many iterations for each vertex without a gain, and as many as the gains took, the search starts afresh. */
const PATIENCE_PER_VERTEX = 500;
/** After so many iterations for each pair of vertices without a better order, and as many as that took, it ends. */
const PATIENCE_PER_PAIR = 100;
/** A smaller change in cost is one of the tie-break alone. */
const GAIN = 0.5;
/** An offer counts the order afresh, so the search works at least so many times as long between two. */
const SEARCH_PER_OFFER = 8;

/** Improves the incumbent order, or else the best greedy one. */
export function annealOrder(task: Task, search: Search<Order>): Ending {
  if (!search.incumbent.best) bestGreedy(task, search);
  if (task.dag.intermediates.length < 2) return 'stalled';
  if (search.spend(0)) return new OrderSearch(task, search).run();
}

class OrderSearch {
  private readonly walk: Walk;
  /** The iterations that each kick has had. They get equal shares, and a kick that gains goes free. */
  private readonly effort = KICKS.map(() => 0);
  private readonly origin: number;
  /** The iterations that it takes to count an order. */
  private readonly counting: number;
  private offeredCost = 0;
  private offeredAt = 0;
  private recordAt = 0;

  constructor(
    private readonly task: Task,
    private readonly search: Search<Order>,
  ) {
    this.origin = search.budget.spent;
    this.walk = new Walk(task, search);
    this.walk.load(search.incumbent.best?.witness as Order);
    this.counting = this.spent;
  }

  run(): Ending {
    const { walk, search } = this;
    const vertices = this.task.dag.intermediates;
    this.start();
    while (this.iterate()) {
      anneal(walk, vertices, MILD + (HOT - MILD) * search.random.fraction(), PASSES);
      walk.keep();
    }
    if (walk.full) return 'memory';
    if (search.spend(0)) return 'stalled';
  }

  private get spent(): number {
    return this.search.budget.spent - this.origin;
  }

  /** A descent takes what is easy to get, and tells how many passes of annealing the budget allows. */
  private start(): void {
    const { walk, search } = this;
    const vertices = this.task.dag.intermediates;
    for (const vertex of vertices) walk.wake(vertex);
    walk.descend();
    walk.keep();
    this.offer();
    const passes = Math.min(PASSES, Math.floor(search.budget.iterationsLeft / this.spent));
    anneal(walk, vertices, MILD, passes);
    // Odd threads go on from here even if it is worse, so that they search elsewhere.
    if (search.thread % 2 === 1) walk.keep();
    else walk.keepOrUndo();
  }

  /** Kicks until that stops paying. Tells whether another start is worth trying. */
  private iterate(): boolean {
    const { walk } = this;
    const size = this.task.dag.intermediates.length;
    const began = this.spent;
    let gainAt = began;
    while (walk.mayGoOn() && this.spent - gainAt < Math.max(gainAt - began, PATIENCE_PER_VERTEX * size)) {
      if (this.spent >= this.offeredAt + SEARCH_PER_OFFER * this.counting) this.offer();
      if (this.kick()) gainAt = this.spent;
    }
    this.offer();
    return walk.mayGoOn() && this.spent - this.recordAt < Math.max(this.recordAt, PATIENCE_PER_PAIR * size ** 2);
  }

  private kick(): boolean {
    const { walk, effort, spent } = this;
    const { cost } = walk;
    const kick = effort.indexOf(Math.min(...effort));
    KICKS[kick](walk);
    walk.keepOrUndo();
    const gained = walk.cost < cost - GAIN;
    if (!gained) effort[kick] += 1 + this.spent - spent;
    return gained;
  }

  private offer(): void {
    const { walk, search } = this;
    if (walk.cost >= this.offeredCost) return;
    submit(vertexSpace, this.task, search, walk.graph.order);
    search.spend(this.counting);
    if (walk.cost < this.offeredCost - GAIN) this.recordAt = this.spent;
    this.offeredCost = walk.cost;
    this.offeredAt = this.spent;
  }
}
