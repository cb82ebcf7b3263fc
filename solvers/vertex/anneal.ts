import type { Ending, Search } from '../../src/core/search.js';
import { type Order, submit, type Task } from '../space.js';
import { FilledGraph } from './filled-graph.js';
import { bestGreedy } from './greedy.js';
import { vertexSpace } from './space.js';

const HOT = 1.5;
const COLD = 0.12;
const WORK_PER_ITERATION = 80;

/** Improves the incumbent order, or the best greedy one, by simulated annealing. */
export function annealOrder(task: Task, search: Search<Order>): Ending {
  if (!search.incumbent.best) bestGreedy(task, search);
  const vertices = task.dag.intermediates;
  if (vertices.length < 2) return 'stalled';
  const graph = new FilledGraph(task, search.random);
  const spend = () => {
    const work = graph.work;
    graph.work = 0;
    return search.spend(work / WORK_PER_ITERATION);
  };
  const byTime = (time: Float64Array) => vertices.toSorted((a, b) => time[a] - time[b]);
  let failures = 0;
  for (let passes = 8; failures < 4 + vertices.length / 2; passes = Math.min(2 * passes, 20 * vertices.length)) {
    const start = search.incumbent.best?.witness as Order;
    graph.schedule(start);
    for (const vertex of start) {
      graph.record(vertex);
      if (!spend()) return;
    }
    let cost = 0;
    let lowest = 0;
    let best = start;
    for (let pass = 0; pass < passes && spend(); pass++) {
      const temperature = HOT * (COLD / HOT) ** (pass / (passes - 1));
      for (let i = 0; i < vertices.length && spend(); i++) {
        const vertex = vertices[i];
        graph.sweep(vertex, 30, 16);
        let stop = 0;
        let least = Infinity;
        for (let k = 0; k < graph.stops; k++) {
          const noisy = graph.costs[k] + temperature * Math.log(-Math.log(search.random.fraction()));
          if (noisy < least) [least, stop] = [noisy, k];
        }
        cost += graph.costs[stop] - graph.costs[graph.current];
        graph.move(vertex, stop, 0.1 + 0.8 * search.random.fraction());
      }
      const order = byTime(graph.time);
      graph.schedule(order);
      if (cost <= lowest) [lowest, best] = [cost, order];
    }
    failures = submit(vertexSpace, task, search, best) ? 0 : failures + 1;
  }
  return 'stalled';
}
