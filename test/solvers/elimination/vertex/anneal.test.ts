import { describe, expect, test } from 'vitest';
import { annealOrder } from '../../../../solvers/elimination/vertex/anneal.js';
import { bestGreedy, greedy } from '../../../../solvers/elimination/vertex/greedy.js';
import { MARKOWITZ } from '../../../../solvers/elimination/vertex/rules.js';
import { Walk } from '../../../../solvers/elimination/vertex/search/walk.js';
import { vertexSpace } from '../../../../solvers/elimination/vertex/space.js';
import { costIn } from '../../../../solvers/space.js';
import { Budget } from '../../../../src/core/budget.js';
import { isBetter, scoreOf } from '../../../../src/core/cost.js';
import { OBJECTIVES } from '../../../../src/core/options.js';
import { Random } from '../../../../src/core/random.js';
import { Search } from '../../../../src/core/search.js';
import { generateData } from '../../../../src/index.js';
import { awkwardGraph, example, seeds, taskOf } from '../../../support/graphs.js';

const STRUCTURAL = { problem: 'soja', minimize: 'multiplications' };
const score = (task, order) => scoreOf(costIn(vertexSpace, task, order), task.minimize);

function run(solver, task, iterations, seed = 1) {
  const search = new Search(new Budget({ iterations }), new Random(seed));
  const ending = solver(task, search);
  return { ...search.incumbent.best, ending, spent: search.budget.spent };
}

function permutations(items) {
  if (items.length < 2) return [items];
  return items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));
}

describe.each(OBJECTIVES)('minimizing %s', (minimize) => {
  test('the walk knows the cost of its order after every kind of move', () => {
    for (const seed of seeds(20)) {
      const task = taskOf(awkwardGraph(seed, 16), { minimize, problem: seed % 4 ? 'oja' : 'soja' });
      const { intermediates } = task.dag;
      const random = new Random(seed);
      const walk = new Walk(task, new Search(new Budget(), random));
      const first = random.shuffle(intermediates.slice());
      const start = score(task, first);
      walk.load(first);
      for (let step = 0; step < 10 * intermediates.length; step++) {
        if (step % 7 === 6) walk.keepOrUndo();
        else if (step % 2) walk.force(random.pick(intermediates), random.fraction());
        else walk.relocate(random.pick(intermediates), 2);
        const { count, tie } = score(task, walk.graph.order);
        expect(walk.cost).toBe(count - start.count + (tie - start.tie) / 2 ** 20);
      }
    }
  });

  test('small graphs get the best of all orders, ties included', () => {
    for (const seed of seeds(20)) {
      const task = taskOf(awkwardGraph(seed, 6), { minimize });
      const scores = permutations([...task.dag.intermediates]).map((order) => score(task, order));
      expect(run(annealOrder, task, 5000)).toMatchObject(scores.reduce((a, b) => (isBetter(b, a) ? b : a)));
    }
  });
});

test('whole layers move: a matrix chain gets its best bracketing, which Markowitz misses', () => {
  const task = taskOf(generateData('matrix-chain', { widths: '10,30,5,60,8,20,12' }), STRUCTURAL);
  const search = new Search(new Budget({ iterations: 400_000 }));
  greedy(MARKOWITZ)(task, search);
  expect(search.incumbent.best.count).toBeGreaterThan(6500);
  annealOrder(task, search);
  expect(search.incumbent.best.count).toBe(6500);
});

test('the lion stalls early', () => {
  const { count, ending, spent } = run(annealOrder, taskOf(example('papers/lion'), STRUCTURAL), Infinity);
  expect([count, ending]).toEqual([12, 'stalled']);
  expect(spent).toBeLessThan(5000);
});

test('any budget is kept to, gives a true score that is no worse than greedy, and repeats exactly', () => {
  const task = taskOf(generateData('program', { inputs: 8, intermediates: 300, outputs: 8, units: 0.3 }));
  for (const iterations of [0, 300, 4000, 7000, 12_000, 30_000]) {
    const result = run(annealOrder, task, iterations);
    expect(result).toMatchObject(score(task, result.witness));
    expect(result.count).toBeLessThanOrEqual(run(bestGreedy, task, iterations).count);
    expect(result.spent).toBeLessThan(iterations + 1000);
    expect(run(annealOrder, task, iterations)).toEqual(result);
  }
  expect(run(annealOrder, task, 30_000, 2).witness).not.toEqual(run(annealOrder, task, 30_000, 3).witness);
});

test('a large graph improves on the greedy rules within a small budget', () => {
  const task = taskOf(generateData('program', { inputs: 6, intermediates: 2000, outputs: 6 }));
  expect(run(annealOrder, task, 150_000).count).toBeLessThan(0.9 * run(bestGreedy, task, 150_000).count);
});
