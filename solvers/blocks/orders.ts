import type { Search } from '../../src/core/search.js';
import { bottleneckOrder } from './bottleneck.js';
import { BlockOrder } from './elimination.js';
import type { BlockGraph } from './graph.js';
import { MOST_STEPS } from './plan.js';

/** Temperatures, in mean costs of a vertex. Hotter starts leave a basin, and take longer to settle. */
const HOT = 0.5;
const COLD = 0.005;
/** The chance that a move goes on past another neighbour. */
const ONWARD = 0.7;
/** The most of the budget that the minimum cut takes. */
const CUT_SHARE = 0.3;
/** The moves between two looks at the budget, and the iterations that they take besides their visits. */
const BATCH = { moves: 64, work: 16 };
const VISITS_PER_MICROSECOND = 40;

/** The cheapest of the sweep from the bottleneck, forward mode and reverse mode. */
export function startingOrder<Witness>(graph: BlockGraph, search: Search<Witness>): BlockOrder {
  const { inputs, outputs, intermediates } = graph;
  const affordable = Math.max(MOST_STEPS / graph.from.length, Math.min(inputs.length, outputs.length));
  const orders = [
    bottleneckOrder(graph, search.budget.portion(CUT_SHARE)),
    inputs.length <= affordable && intermediates,
    outputs.length <= affordable && intermediates.toReversed(),
  ];
  return orders
    .flatMap((order) => (order ? new BlockOrder(graph, order) : []))
    .reduce((a, b) => (b.cost < a.cost ? b : a));
}

/** Cools once, over the budget, and returns the cheapest order that it saw. A move slides a vertex past a few others. */
export function annealBlockOrder<Witness>(
  graph: BlockGraph,
  start: BlockOrder,
  heat: number,
  search: Search<Witness>,
): BlockOrder {
  const { random, budget } = search;
  const { intermediates } = graph;
  if (intermediates.length < 2) return start;
  const state = new BlockOrder(graph, start.order);
  const best = start.order.slice();
  let [cost, least] = [start.cost, start.cost];
  while (search.spend(0)) {
    const temperature = (least / intermediates.length) * heat * HOT * (COLD / HOT) ** budget.progress;
    for (let move = 0; move < BATCH.moves; move++) {
      const [vertex, later] = [random.pick(intermediates), random.below(2) === 0];
      const allowance = -temperature * Math.log(random.fraction());
      let [change, hops, kept, keptChange] = [0, 0, 0, allowance];
      do {
        const step = state.hop(vertex, later);
        if (Number.isNaN(step)) break;
        change += step;
        hops++;
        if (change <= keptChange) [kept, keptChange] = [hops, change];
      } while (random.fraction() < ONWARD);
      for (; hops > kept; hops--) state.hop(vertex, !later);
      if (kept > 0) cost += keptChange;
      if (cost < least) {
        least = cost;
        best.set(state.order);
      }
    }
    search.spend(state.work / VISITS_PER_MICROSECOND + BATCH.work);
    state.work = 0;
  }
  return new BlockOrder(graph, best);
}
