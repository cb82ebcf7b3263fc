import { expect, test } from 'vitest';
import { programBound } from '../../../solvers/entries/program.js';
import { synthesize } from '../../../solvers/program/synthesis/index.js';
import { Budget } from '../../../src/core/budget.js';
import { OBJECTIVES, PROBLEMS } from '../../../src/core/options.js';
import { Search } from '../../../src/core/search.js';
import { generateData } from '../../../src/index.js';
import { bilinear, products } from '../../support/forms.js';
import { awkwardGraph, example, seeds, taskOf } from '../../support/graphs.js';
import { shortestProgram, tinyGraph } from '../../support/programs.js';

const boundOf = (data, options, iterations = 200_000) =>
  programBound(taskOf(data, options), new Budget({ iterations }));

test.each(OBJECTIVES)('brute force finds no program with fewer %s than the bound', (minimize) => {
  for (const seed of seeds(45)) {
    const [data, options] = [tinyGraph(seed, 4), { problem: PROBLEMS[seed % 3], minimize }];
    expect(shortestProgram(data, options, boundOf(data, options) - 1), `seed ${seed}`).toBeUndefined();
  }
});

test.each(OBJECTIVES)('nor does synthesis on larger graphs, whatever the budget of the bound on %s', (minimize) => {
  for (const seed of seeds(36)) {
    const task = taskOf(awkwardGraph(seed, 4), {
      problem: PROBLEMS[seed % 3],
      minimize,
      subtraction: seed % 4 === 0,
    });
    const search = new Search(new Budget({ iterations: 4000 }));
    synthesize(task, search);
    for (const iterations of [0, 40, 200_000]) {
      expect(programBound(task, new Budget({ iterations })), `seed ${seed}`).toBeLessThanOrEqual(
        search.incumbent.best.count,
      );
    }
  }
});

test.each([
  ['12 23 34 41', 3],
  ['45 45 678 124 35 16 27 38', 6],
  ['2345 1345 1245 1235 1234', 5],
])('the form %s needs as many products as its rank, %i', (matrix, rank) => {
  expect(boundOf(bilinear(matrix), { minimize: 'multiplications', subtraction: true })).toBe(rank);
});

test('the lion with a unit edge is settled by the bound, even with subtraction', () => {
  const bounds = OBJECTIVES.map((minimize) =>
    boundOf(example('papers/lion-unit-edge'), { minimize, subtraction: true }),
  );
  expect(bounds).toEqual([9, 8, 1]);
});

test('entries that cancel cost nothing with subtraction', () => {
  const edges = [
    ['x', 'u', 'a'],
    ['x', 'v', 'b'],
    ['u', 'y', 'b'],
    ['v', 'y', '-a'],
  ];
  expect([false, true].map((subtraction) => boundOf({ edges }, { subtraction }))).toEqual([1, 0]);
});

test('long paths, wide fans and large gradients get their exact bounds from the sweeps', () => {
  expect(boundOf(products([seeds(5000)]), { minimize: 'multiplications' })).toBe(4999);
  expect(boundOf(products(['a'.repeat(1024)]), { subtraction: true })).toBe(10);
  expect(boundOf(generateData('fan', { inputs: 300, outputs: 300 }), {})).toBe(90_000);
  // Reverse mode adds once for each independent cycle.
  const { dag } = taskOf(generateData('program', { inputs: 1, intermediates: 5000, outputs: 1 }), { problem: 'soja' });
  const cycles = dag.from.length + dag.labels.operator.length - dag.size + 1;
  expect(programBound({ dag, minimize: 'additions' }, new Budget({ iterations: 200_000 }))).toBe(cycles);
});
