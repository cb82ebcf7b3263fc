import { expect, test } from 'vitest';
import { bestGreedy } from '../../../../solvers/elimination/vertex/greedy.js';
import { PricedGraph } from '../../../../solvers/elimination/vertex/priced-graph.js';
import { vertexSpace } from '../../../../solvers/elimination/vertex/space.js';
import { METHODS } from '../../../../solvers/methods.js';
import { costIn } from '../../../../solvers/space.js';
import { Budget } from '../../../../src/core/budget.js';
import { OBJECTIVES } from '../../../../src/core/options.js';
import { Search } from '../../../../src/core/search.js';
import { generateData } from '../../../../src/index.js';
import { awkwardGraph, seeds, taskOf } from '../../../support/graphs.js';

const RULES = Object.fromEntries(
  METHODS.filter((m) => m.within === 'vertex' && m.kind === 'greedy').map((m) => [m.name, m.run]),
);

function best(solver, task, iterations = Infinity) {
  const search = new Search(new Budget({ iterations }));
  solver(task, search);
  return search.incumbent.best;
}

function after(task, vertices) {
  const graph = new PricedGraph(task);
  for (const vertex of vertices) graph.eliminateVertex(vertex);
  return graph;
}

const total = (values) => values.reduce((sum, value) => sum + value, 0);

/** The ratings by their definitions, from trial eliminations. `rest` holds the other vertices that are left. */
const RATINGS = {
  markowitz: (task, done, vertex) => after(task, done).price(vertex),
  'relative-markowitz': (task, done, vertex, rest) =>
    after(task, done).price(vertex) - after(task, [...done, ...rest]).price(vertex),
  'look-ahead'(task, done, vertex, rest) {
    const [now, next] = [after(task, done), after(task, [...done, vertex])];
    return now.price(vertex) + total(rest.map((other) => next.price(other) - now.price(other)));
  },
  'lowest-fill'(task, done, vertex) {
    const edgesElsewhere = (graph) => {
      const edges = (degree, units) => (task.minimize === 'additions' ? degree : degree.map((d, v) => d - units[v]));
      const [ins, outs] = [edges(graph.inDegree, graph.unitsIn), edges(graph.outDegree, graph.unitsOut)];
      return total(ins) - ins[vertex] - outs[vertex];
    };
    return edgesElsewhere(after(task, [...done, vertex])) - edgesElsewhere(after(task, done));
  },
};

test.each(Object.keys(RATINGS))('%s takes the lowest rating, and of equals the latest vertex', (name) => {
  for (const seed of seeds(90)) {
    const task = taskOf(awkwardGraph(seed, 7), { minimize: OBJECTIVES[seed % 3] });
    const done = [];
    for (let left = [...task.dag.intermediates]; left.length > 0; left = left.filter((v) => !done.includes(v))) {
      const ratings = left.map((vertex, i) => RATINGS[name](task, done, vertex, left.toSpliced(i, 1)));
      done.push(left[ratings.lastIndexOf(Math.min(...ratings))]);
    }
    expect([...best(RULES[name], task).witness]).toEqual(done);
  }
});

test('bestGreedy equals the best of the rules', () => {
  for (const seed of seeds(60)) {
    const task = taskOf(awkwardGraph(seed, 25), { minimize: OBJECTIVES[seed % 3] });
    const { count, witness } = best(bestGreedy, task);
    expect(count).toBe(Math.min(...Object.values(RULES).map((rule) => best(rule, task).count)));
    expect(costIn(vertexSpace, task, witness)[task.minimize]).toBe(count);
  }
});

test('every rule gives a whole order without any budget', () => {
  const task = taskOf(generateData('program', { inputs: 50, intermediates: 200, outputs: 50 }));
  for (const solver of [bestGreedy, ...Object.values(RULES)]) {
    expect(best(solver, task, 0).witness.toSorted()).toEqual(task.dag.intermediates);
  }
});

test('where both modes are dear, bestGreedy contracts the path between the fans first', () => {
  const edges = [
    ...seeds(100).flatMap((i) => [
      [`x${i}`, 'v0'],
      ['v3000', `y${i}`],
    ]),
    ...seeds(3000).map((i) => [`v${i - 1}`, `v${i}`]),
  ];
  expect(best(bestGreedy, taskOf({ edges }), 0).count).toBe(2999 + 100 + 100 * 100);
});

test('a rule that fills in heavily gives way to a mode', () => {
  const task = taskOf(generateData('program', { inputs: 2, intermediates: 20_000, outputs: 2 }));
  expect(best(RULES.markowitz, task).count).toBeLessThan(1_200_000);
});
