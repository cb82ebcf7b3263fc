import { EliminationGraph } from '../../../../../solvers/elimination/graph/graph.js';
import { Budget } from '../../../../../src/core/budget.js';
import { OBJECTIVES, PROBLEMS } from '../../../../../src/core/options.js';
import { Tally } from '../../../../../src/core/program.js';
import { generateData } from '../../../../../src/index.js';
import { awkwardGraph, seeds, taskOf } from '../../../../support/graphs.js';

export const SETTINGS = PROBLEMS.flatMap((problem) => OBJECTIVES.map((minimize) => ({ problem, minimize })));
export const STRUCTURAL = { problem: 'soja', minimize: 'multiplications', within: 'vertex', threads: 1 };

/** Awkward, program-like and layered graphs in turn, with a varying share of units. */
export function smallGraph(seed, intermediates) {
  const units = (seed % 5) / 5;
  if (seed % 3 === 0) return awkwardGraph(seed, intermediates);
  if (seed % 3 === 1) return generateData('program', { seed, intermediates, units, inputs: 3, outputs: 2 });
  return generateData('layered', { seed, units, layers: intermediates >> 1, width: 2, density: 0.6 });
}

export function smallTasks(count, intermediates, settings) {
  const offset = 1000 * SETTINGS.indexOf(settings);
  return seeds(count).map((seed) => taskOf(smallGraph(offset + seed, intermediates), settings));
}

/** The optimum by real eliminations: the best order of each set of vertices, with every choice of the last. */
export function bruteForce({ dag, minimize }) {
  const price = (order) => {
    const graph = new EliminationGraph(dag, new Tally());
    for (const vertex of order) graph.eliminateVertex(vertex);
    return { order, count: graph.tally.cost[minimize] };
  };
  const vertices = [...dag.intermediates];
  const best = [price([])];
  for (let set = 1; set < 2 ** vertices.length; set++) {
    const options = vertices.flatMap((last, i) => ((set >> i) & 1 ? price([...best[set ^ (1 << i)].order, last]) : []));
    best.push(options.reduce((a, b) => (b.count < a.count ? b : a)));
  }
  return best.at(-1).count;
}

export const ample = () => new Budget({ iterations: 1e7 });
