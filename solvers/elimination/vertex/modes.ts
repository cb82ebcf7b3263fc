import { Budget } from '../../../src/core/budget.js';
import { type Cost, costOf, scoreOf } from '../../../src/core/cost.js';
import { isUnit, programCost } from '../../../src/core/program.js';
import type { Search } from '../../../src/core/search.js';
import type { Dag } from '../../../src/instance/dag.js';
import type { Order, Task } from '../../space.js';
import { countReach, type Mode } from './reach.js';

export function forward(task: Task, search: Search<Order>): void {
  offerMode(task, search, 'forward', new Budget());
}

export function reverse(task: Task, search: Search<Order>): void {
  offerMode(task, search, 'reverse', new Budget());
}

/** Offers a mode if the budget suffices to count it. */
export function offerMode({ dag, minimize }: Task, search: Search<Order>, mode: Mode, budget = search.budget): void {
  const cost = countMode(dag, mode, budget);
  if (cost) search.incumbent.offer(orderOf(dag, mode), scoreOf(cost, minimize));
}

/**
 * The cost of a mode, without eliminating anything. In forward mode an edge carries one product for each input that
 * reaches its source, and all products that arrive at a vertex are added but the first from each input.
 */
function countMode(dag: Dag, mode: Mode, budget: Budget): Cost | undefined {
  const reach = countReach(dag, mode, budget);
  if (!reach) return undefined;
  const [tails, seeds] = mode === 'forward' ? [dag.from, dag.inputs] : [dag.to, dag.outputs];
  let { multiplications, additions } = programCost(dag.labels);
  for (let edge = 0; edge < tails.length; edge++) {
    const tail = tails[edge];
    if (!isUnit(dag.labels.roots[edge])) multiplications += reach.all[tail] - reach.byUnit[tail];
    additions += reach.all[tail];
  }
  for (let vertex = 0; vertex < dag.size; vertex++) additions -= reach.all[vertex];
  return costOf(multiplications, additions + seeds.length);
}

function orderOf({ intermediates }: Dag, mode: Mode): Order {
  return mode === 'forward' ? intermediates : intermediates.toReversed();
}
