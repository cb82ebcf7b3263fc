import type { Cost } from '../../../src/core/cost.js';
import { LIMITS } from '../../../src/core/limits.js';
import type { Search, Solver } from '../../../src/core/search.js';
import type { Order, Task } from '../../space.js';
import { twinOrder } from '../twins/order.js';
import { offerMode } from './modes.js';
import { PricedGraph } from './priced-graph.js';
import { Queue } from './queue.js';
import { type GreedyRule, LOOK_AHEAD, LOWEST_FILL, MARKOWITZ, NARROWER_MODE, RELATIVE_MARKOWITZ } from './rules.js';

const STEPS_PER_ITERATION = 8;
/** The most of the budget that counting one mode may take from the rules. */
const MODE_SHARE = 0.2;
/** After so many products, a rule whose vertices have grown wider than those of a mode gives way to the mode. */
const LONG_RUN = 500_000;
/** An order that costs no more than this for each edge is quick enough to build that no better one must be found. */
const AFFORDABLE = 32;

/** The method that applies one rule. */
export function greedy(rule: GreedyRule): Solver<Task, Order> {
  return (task, search) => {
    applyRule(task, search, rule, true);
  };
}

/** Offers the best order that twins give or any greedy rule finds, as far as the budget goes. */
export function bestGreedy(task: Task, search: Search<Order>): void {
  const { incumbent } = search;
  const twins = twinOrder(task);
  if (twins) incumbent.offer(twins.witness, twins);
  offerMode(task, search.phase(MODE_SHARE), 'reverse');
  offerMode(task, search.phase(MODE_SHARE), 'forward');
  const { best } = incumbent;
  const needed = !best || (!twins && best.count + best.tie > AFFORDABLE * task.dag.from.length);
  for (const rule of [MARKOWITZ, LOWEST_FILL, LOOK_AHEAD, RELATIVE_MARKOWITZ]) {
    const insist = needed && rule === MARKOWITZ;
    if (insist || search.spend(0)) applyRule(task, search, rule, insist);
  }
}

/**
 * Eliminates the vertex with the lowest rating, and of equals the latest, until none is left. It gives up when it
 * cannot beat the incumbent, and when the budget ends, unless it must insist: then it goes on by Markowitz's rule.
 */
export function applyRule(task: Task, search: Search<Order>, rule: GreedyRule, insist: boolean): Cost | undefined {
  const graph = new PricedGraph(task);
  const queue = new Queue(graph, rule);
  const { best } = search.incumbent;
  const width = Math.min(task.dag.inputs.length, task.dag.outputs.length);
  const order = new Int32Array(task.dag.intermediates.length);
  for (let step = 0, products = 0; step < order.length; step++) {
    const late = !search.spend(queue.takeWork() / STEPS_PER_ITERATION);
    if (late && !insist) return undefined;
    if (late && queue.rule.radius === 2) queue.follow(MARKOWITZ);
    const vertex = queue.pop();
    const ins = graph.inDegree[vertex];
    const outs = graph.outDegree[vertex];
    if (best && (graph.score.count > best.count || graph.edgeCount + ins * outs > LIMITS.fill)) return undefined;
    queue.eliminate(vertex);
    order[step] = vertex;
    products += ins * outs;
    // A mode forms at most `width` products for each edge, whereas a local rule can fill in without such a bound.
    if (products > LONG_RUN && Math.max(ins, outs) > width) queue.follow(NARROWER_MODE);
  }
  search.incumbent.offer(order, graph.score);
  return graph.tally.cost;
}
