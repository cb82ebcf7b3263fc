import { expect, test } from 'vitest';
import { eliminationBound } from '../../../../solvers/elimination/bounds/elimination.js';
import { branchOnFaces } from '../../../../solvers/elimination/face/exact.js';
import { annealOrder } from '../../../../solvers/elimination/vertex/anneal.js';
import { Budget } from '../../../../src/core/budget.js';
import { OBJECTIVES, PROBLEMS } from '../../../../src/core/options.js';
import { Search } from '../../../../src/core/search.js';
import { faceOptima } from '../../../support/faces.js';
import { awkwardGraph, example, seeds, taskOf } from '../../../support/graphs.js';

test.each([true, false])('branch and bound equals brute force, and the bound stays below (refill: %s)', (refill) => {
  let compared = 0;
  for (const seed of seeds(130)) {
    const base = taskOf(awkwardGraph(seed, 2 + (seed % 2)), { problem: PROBLEMS[seed % 3], refill });
    const optima = faceOptima(base.dag, refill, 120);
    if (!optima) continue;
    compared++;
    for (const minimize of OBJECTIVES) {
      const search = new Search();
      branchOnFaces({ ...base, minimize }, search);
      expect([search.incumbent.best.count, search.incumbent.lowerBound]).toEqual([optima[minimize], optima[minimize]]);
      expect(eliminationBound({ ...base, minimize }, new Budget())).toBeLessThanOrEqual(optima[minimize]);
    }
  }
  expect(compared).toBeGreaterThan(70);
});

test('the bound stays below a good order on larger graphs, whether it has all paths or a sample', () => {
  let tight = 0;
  for (const seed of seeds(24)) {
    const task = taskOf(awkwardGraph(seed, 20), { problem: PROBLEMS[seed % 3], minimize: OBJECTIVES[(seed >> 2) % 3] });
    const search = new Search(new Budget({ iterations: 5000 }));
    annealOrder(task, search);
    const bound = eliminationBound(task, new Budget({ iterations: seed % 2 ? 1000 : 10_000 }));
    expect(bound).toBeLessThanOrEqual(search.incumbent.best.count);
    if (bound === search.incumbent.best.count) tight++;
  }
  expect(tight).toBeGreaterThan(2);
});

test.each([
  ['lion', 'multiplications', 11],
  ['bat', 'multiplications', 22],
  ['bat', 'additions', 2],
  ['bat', 'total', 24],
])('the bound for the %s is tight in %s', (name, minimize, optimum) => {
  expect(eliminationBound(taskOf(example(`papers/${name}`), { minimize }), new Budget())).toBe(optimum);
});
