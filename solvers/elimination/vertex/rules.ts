import { Budget } from '../../../src/core/budget.js';
import { Preview } from './preview.js';
import { priceOf } from './price.js';
import type { PricedGraph } from './priced-graph.js';
import { countReach } from './reach.js';

/** A greedy rule eliminates the vertex with the lowest rating. */
export interface GreedyRule {
  /** How far from an eliminated vertex the ratings change. */
  readonly radius: 1 | 2;
  rating(graph: PricedGraph): (vertex: number) => number;
}

/** Inputs and outputs are counted for at most this long. If that is not enough, the relative rule is the plain one. */
const REACH_ITERATIONS = 500_000;

/** The price of the vertex: Markowitz's pivot rule (1957), as Griewank and Reese (1991) apply it to graphs. */
export const MARKOWITZ: GreedyRule = { radius: 1, rating: (graph) => (vertex) => graph.price(vertex) };

/** The price now, less the price if the vertex went last and were joined to all its inputs and outputs. */
export const RELATIVE_MARKOWITZ: GreedyRule = {
  radius: 1,
  rating(graph) {
    const budget = new Budget({ iterations: REACH_ITERATIONS });
    const inputs = countReach(graph.dag, 'forward', budget);
    const outputs = countReach(graph.dag, 'reverse', budget);
    if (!inputs || !outputs) return MARKOWITZ.rating(graph);
    return (v) =>
      graph.price(v) - priceOf(graph.weights, inputs.all[v], inputs.byUnit[v], outputs.all[v], outputs.byUnit[v]);
  },
};

/** The edges filled in. A unit edge is left out, unless only additions count: those it causes like any other. */
export const LOWEST_FILL: GreedyRule = {
  radius: 2,
  rating(graph) {
    const preview = new Preview(graph);
    return (vertex) => {
      preview.examine(vertex);
      return graph.weights.multiplication > 0 ? preview.fill - preview.unitGain : preview.fill;
    };
  },
};

/** The price of the vertex, plus what its elimination adds to the prices of its neighbours. */
export const LOOK_AHEAD: GreedyRule = {
  radius: 2,
  rating(graph) {
    const preview = new Preview(graph);
    return (vertex) => {
      preview.examine(vertex);
      return graph.price(vertex) + preview.rise;
    };
  },
};

/** Forward mode if there are fewer inputs than outputs, and otherwise reverse mode. */
export const NARROWER_MODE: GreedyRule = {
  radius: 1,
  rating: ({ dag }) => (dag.inputs.length < dag.outputs.length ? (vertex) => vertex : (vertex) => -vertex),
};
