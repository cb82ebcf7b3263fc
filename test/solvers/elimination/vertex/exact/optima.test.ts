import { describe, expect, test } from 'vitest';
import { vertexBound } from '../../../../../solvers/elimination/vertex/bound.js';
import { kernelOf } from '../../../../../solvers/elimination/vertex/exact/kernel.js';
import { orderModel } from '../../../../../solvers/elimination/vertex/exact/order-model.js';
import { OrderProof } from '../../../../../solvers/elimination/vertex/exact/proof.js';
import { forward } from '../../../../../solvers/elimination/vertex/modes.js';
import { vertexSpace } from '../../../../../solvers/elimination/vertex/space.js';
import { solveIlp } from '../../../../../solvers/ilp/solve.js';
import { submit } from '../../../../../solvers/space.js';
import { Budget } from '../../../../../src/core/budget.js';
import { Search } from '../../../../../src/core/search.js';
import { generateData } from '../../../../../src/index.js';
import { taskOf } from '../../../../support/graphs.js';
import { ample, bruteForce, RELAXATIONS, SETTINGS, STRUCTURAL, searchParts, smallTasks } from './support.js';

/** The exact methods start from forward mode here, so that no heuristic finds the optimum for them. */
function fromForward(task) {
  const search = new Search(ample());
  forward(task, search);
  return search;
}

const outcome = ({ incumbent }) => [incumbent.lowerBound, incumbent.best.count];

const searched = (...settings) => {
  const { bound, count } = searchParts(...settings);
  return [bound, count];
};

describe.each(SETTINGS)('--problem $problem --minimize $minimize', (settings) => {
  const cases = smallTasks(28, 6, settings).map((task) => ({ task, optimum: bruteForce(task) }));

  test('branch and bound, and each relaxation alone, equal brute force', () => {
    for (const { task, optimum } of cases) {
      const search = fromForward(task);
      new OrderProof(task, search).advance(search);
      expect([outcome(search), ...RELAXATIONS.map((kind) => searched(task, kind))].flat()).toEqual(
        new Array(6).fill(optimum),
      );
    }
  });

  test('the integer program equals brute force', async () => {
    for (const { task, optimum } of cases.slice(0, 6)) {
      const search = fromForward(task);
      const offer = (order) => submit(vertexSpace, task, search, order);
      await solveIlp('highs', search, orderModel(kernelOf(task, ample())), offer);
      expect(outcome(search)).toEqual([optimum, optimum]);
    }
  });

  test('the quick bound never exceeds the optimum, wherever its budget ends', () => {
    for (const { task, optimum } of cases) {
      for (const extra of [0, 0.1, 0.5, 1, 1000]) {
        const budget = new Budget({ iterations: task.dag.from.length + extra });
        expect(vertexBound(task, budget)).toBeLessThanOrEqual(optimum);
      }
    }
  });

  test('the two relaxations agree on larger graphs', () => {
    for (const task of smallTasks(3, 13, settings))
      expect(searched(task, RELAXATIONS[0])).toEqual(searched(task, RELAXATIONS[1]));
  });
});

test('a search keeps a valid bound when its memory is full', () => {
  const task = taskOf(generateData('program', { intermediates: 35 }), STRUCTURAL);
  const [views, paths] = RELAXATIONS;
  const [optimum] = searched(task, paths);
  const [bound, count] = searched(task, views, 1000);
  expect(bound).toBeLessThan(optimum);
  expect(count).toBeGreaterThanOrEqual(optimum);
});
