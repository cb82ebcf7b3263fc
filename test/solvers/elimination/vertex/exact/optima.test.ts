import { describe, expect, test } from 'vitest';
import { vertexBound } from '../../../../../solvers/elimination/vertex/bound.js';
import { kernelOf } from '../../../../../solvers/elimination/vertex/exact/kernel.js';
import { LastVertexSearch } from '../../../../../solvers/elimination/vertex/exact/last-vertex.js';
import { orderModel } from '../../../../../solvers/elimination/vertex/exact/order-model.js';
import { PairSearch } from '../../../../../solvers/elimination/vertex/exact/pair-search.js';
import { LocalCost } from '../../../../../solvers/elimination/vertex/exact/part.js';
import { Proof } from '../../../../../solvers/elimination/vertex/exact/proof.js';
import { forward } from '../../../../../solvers/elimination/vertex/modes.js';
import { vertexSpace } from '../../../../../solvers/elimination/vertex/space.js';
import { solveIlp } from '../../../../../solvers/ilp/solve.js';
import { submit } from '../../../../../solvers/space.js';
import { Budget } from '../../../../../src/core/budget.js';
import { Search } from '../../../../../src/core/search.js';
import { generateData } from '../../../../../src/index.js';
import { taskOf } from '../../../../support/graphs.js';
import { ample, bruteForce, SETTINGS, STRUCTURAL, smallTasks } from './support.js';

/** The exact methods start from forward mode here, so that no heuristic finds the optimum for them. */
function fromForward(task) {
  const search = new Search(ample());
  forward(task, search);
  return search;
}

const outcome = ({ incumbent }) => [incumbent.lowerBound, incumbent.best.count];

/** The bound and the count that one kind of search reaches on its own. */
function searchParts(task, create) {
  const { parts, constant } = kernelOf(task, ample());
  let [bound, count] = [constant, constant];
  for (const part of parts) {
    const search = new Search(ample());
    const cost = new LocalCost(part);
    const order = [...part.vertices.keys()];
    search.incumbent.offer(order, { count: cost.ofOrder(order), tie: 0 });
    create(part, search.incumbent).advance(search);
    bound += search.incumbent.lowerBound;
    count += cost.ofOrder(search.incumbent.best.witness);
  }
  return [bound, count];
}

const byLastVertex = (task) => searchParts(task, (part) => new LastVertexSearch(part, 1e7));
const byPairs = (task) => searchParts(task, (part, incumbent) => new PairSearch(part, incumbent, 1e6));

describe.each(SETTINGS)('--problem $problem --minimize $minimize', (settings) => {
  const cases = smallTasks(40, 6, settings).map((task) => ({ task, optimum: bruteForce(task) }));

  test('branch and bound, and each of its searches alone, equal brute force', () => {
    for (const { task, optimum } of cases) {
      const search = fromForward(task);
      new Proof(task, search).advance(search);
      expect([outcome(search), byLastVertex(task), byPairs(task)].flat()).toEqual(new Array(6).fill(optimum));
    }
  });

  test('the integer program equals brute force', async () => {
    for (const { task, optimum } of cases.slice(0, 23)) {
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

  test('the two searches agree where branching is needed', () => {
    for (const task of smallTasks(4, 13, settings)) expect(byPairs(task)).toEqual(byLastVertex(task));
  });
});

test.each([
  ['last vertex', (part) => new LastVertexSearch(part, 1000)],
  ['pair', (part, incumbent) => new PairSearch(part, incumbent, 1000)],
])('the %s search keeps a valid bound when its memory is full', (_name, create) => {
  const task = taskOf(generateData('program', { intermediates: 35 }), STRUCTURAL);
  const [optimum] = byPairs(task);
  const [bound, count] = searchParts(task, create);
  expect(bound).toBeLessThan(optimum);
  expect(count).toBeGreaterThanOrEqual(optimum);
});
