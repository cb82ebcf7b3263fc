import { describe, expect, test } from 'vitest';
import { synthesize } from '../../../../solvers/program/synthesis/index.js';
import { Budget } from '../../../../src/core/budget.js';
import { OBJECTIVES, PROBLEMS } from '../../../../src/core/options.js';
import { Search } from '../../../../src/core/search.js';
import { createGraph, generateData, solve } from '../../../../src/index.js';
import { bilinear, products, sums } from '../../../support/forms.js';
import { awkwardGraph, example, seeds, taskOf } from '../../../support/graphs.js';
import { shortestProgram, tinyGraph } from '../../../support/programs.js';

const prove = (data, options) =>
  solve(createGraph(data), { method: 'branch-and-bound', within: 'program', threads: 1, iterations: 2e6, ...options });

/** Without the quick bound, so that the search has to refute every lower count itself. */
function searchAlone(data, options, iterations = Infinity) {
  const search = new Search(new Budget({ iterations }));
  const ending = synthesize(taskOf(data, options), search);
  return { ending, count: search.incumbent.best.count, bound: search.incumbent.lowerBound };
}

describe('synthesis equals brute force', () => {
  test.each(PROBLEMS.flatMap((problem) => OBJECTIVES.map((minimize) => ({ problem, minimize }))))(
    '$minimize under $problem',
    (options) => {
      for (const seed of seeds(options.problem === 'oja' ? 70 : 20)) {
        const data = tinyGraph(seed, options.minimize === 'multiplications' ? 4 : 5);
        const { count, bound } = searchAlone(data, options);
        expect([bound, shortestProgram(data, options, count)], `seed ${seed}`).toEqual([count, count]);
      }
    },
  );

  test('with subtraction', () => {
    for (const seed of seeds(24)) {
      const [data, options] = [tinyGraph(seed, 6, 5), { subtraction: true }];
      const { count, bound } = searchAlone(data, options, 20_000);
      if (count <= 3) expect([bound, shortestProgram(data, options, 3)], `seed ${seed}`).toEqual([count, count]);
      else expect(shortestProgram(data, options, Math.min(bound - 1, 3)), `seed ${seed}`).toBeUndefined();
    }
  });
});

test.each(OBJECTIVES)('the programs with the fewest %s pass the verifier', async (minimize) => {
  for (const seed of seeds(24)) {
    const options = { minimize, problem: PROBLEMS[seed % 3], subtraction: seed % 4 === 0, iterations: 10_000 };
    const { cost, lowerBound } = await prove(awkwardGraph(seed, 3), options);
    expect(lowerBound).toBeLessThanOrEqual(cost[minimize]);
  }
});

const petersen = ['01', '12', '23', '34', '40', '05', '16', '27', '38', '49', '57', '79', '96', '68', '85'];
const covers = petersen.map((edge) => `z${edge}`);
const allButOne = [...'abcdef'].map((element) => 'abcdef'.replace(element, ''));

test.each([
  ['the lion', example('papers/lion'), { multiplications: 11, total: 12 }],
  ['the lion with a unit edge', example('papers/lion-unit-edge'), { multiplications: 8, additions: 1, total: 9 }],
  ['the bat', example('papers/bat'), { multiplications: 22, additions: 2, total: 24 }],
  ['shared products', example('papers/shared-products'), { total: 4 }],
  ['nonlinear shared products', example('papers/shared-products-nonlinear'), { total: 9 }],
  ['permutations', example('papers/permutations'), { total: 14 }],
  ['the 2×2 product', example('papers/matrix-product-2x2'), { multiplications: 8, additions: 4 }],
  ['15 equal labels', products(['a'.repeat(15)]), { multiplications: 5, total: 5 }],
  ['23 equal labels', products(['a'.repeat(23)]), { total: 6 }],
  ['31 equal labels', products(['a'.repeat(31)]), { total: 7 }],
  ['products over the Petersen graph', products(covers), { multiplications: 21, total: 21 }],
  ['sums over the Petersen graph', sums(covers), { additions: 21, total: 21 }],
  ['all sums of five of six', sums(allButOne), { additions: 12, total: 12 }],
  ['a form of rank 6', bilinear('45 45 678 124 35 16 27 38'), { multiplications: 7 }],
  ['the 8-cycle', bilinear('12 23 34 41'), { multiplications: 4 }],
  ['a band of rank 5', bilinear('1234 2345 3456 4567 5678 6781 7812 8123'), { multiplications: 8 }],
])('proves %s', async (_name, data, optima) => {
  for (const [minimize, optimum] of Object.entries(optima)) {
    expect(await prove(data, { minimize })).toMatchObject({ cost: { [minimize]: optimum }, optimal: true });
  }
});

test('a difference of squares needs subtraction to be a product', async () => {
  const path = (name, label) => [
    ['x', name, label],
    [name, 'y', label.replace('-', '')],
  ];
  const edges = [
    ...path('u', 'a'),
    ...path('v', '-b'),
    ['x', 'sum', 'a'],
    ['x', 'sum', 'b'],
    ['x', 'gap', 'a'],
    ['x', 'gap', '-b'],
  ];
  expect(await prove({ edges })).toMatchObject({ cost: { total: 5 }, optimal: true });
  expect(await prove({ edges }, { subtraction: true })).toMatchObject({ cost: { total: 3 }, optimal: true });
});

test('a search of only the monotone programs proves nothing about subtraction', async () => {
  const solution = await prove(example('papers/matrix-product-2x2'), {
    minimize: 'multiplications',
    subtraction: true,
  });
  expect(solution).toMatchObject({ cost: { multiplications: 8 }, optimal: false });
  expect(solution.lowerBound).toBeLessThanOrEqual(7);
});

test('a search that is cut short keeps a true bound', () => {
  const bounds = [0, 300, 3000, 300_000].map((iterations) => searchAlone(sums(allButOne), {}, iterations).bound);
  expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
  expect(bounds[2]).toBeLessThan(12);
  expect(bounds[3]).toBe(12);
});

test('too many terms, or a full table, end the search for want of memory', () => {
  const stencil = searchAlone(generateData('stencil', { rows: 3, columns: 3, steps: 5 }), {});
  expect(stencil.ending).toBe('memory');
  const crowded = searchAlone(sums(generateData('all-but-one', { elements: 8 }).sets), { memory: 1 });
  expect(crowded.ending).toBe('memory');
  expect(crowded.bound).toBeLessThanOrEqual(18);
});
