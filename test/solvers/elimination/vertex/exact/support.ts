import { EliminationGraph } from '../../../../../solvers/elimination/graph/graph.js';
import { kernelOf } from '../../../../../solvers/elimination/vertex/exact/kernel.js';
import { PairSearch } from '../../../../../solvers/elimination/vertex/exact/pair-search.js';
import { LocalCost } from '../../../../../solvers/elimination/vertex/exact/part.js';
import { PathRelaxation } from '../../../../../solvers/elimination/vertex/exact/path-relaxation.js';
import { ViewRelaxation } from '../../../../../solvers/elimination/vertex/exact/view-relaxation.js';
import { Budget } from '../../../../../src/core/budget.js';
import { OBJECTIVES, PROBLEMS } from '../../../../../src/core/options.js';
import { Tally } from '../../../../../src/core/program.js';
import { Incumbent } from '../../../../../src/core/search.js';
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

export const RELAXATIONS = [(part) => new ViewRelaxation(part), (part) => new PathRelaxation(part)];

/** The bound and the count that one relaxation reaches on its own, from forward mode, and the proof of the bound. */
export function searchParts(task, relax, bytes = 1e8) {
  const { first, parts, constant } = kernelOf(task, ample());
  const result = { bound: constant, count: constant, lines: [['first', ...first]] };
  for (const part of parts) {
    const incumbent = new Incumbent();
    const order = [...part.vertices.keys()];
    const cost = new LocalCost(part);
    incumbent.offer(order, { count: cost.ofOrder(order), tie: 0 });
    const search = new PairSearch(part, relax(part), incumbent, bytes, true);
    Array.from(search.steps);
    result.bound += incumbent.lowerBound;
    result.count += cost.ofOrder(incumbent.best.witness);
    result.lines.push(['part', part.vertices[0]], ...search.write());
  }
  return result;
}
