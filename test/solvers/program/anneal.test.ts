import { expect, test } from 'vitest';
import { createGraph, generate, reduce, solve } from '../../../src/index.js';
import { awkwardGraph, example, seeds } from '../../support/graphs.js';

const anneal = (graph, options) => solve(graph, { method: 'anneal', iterations: 60_000, threads: 1, ...options });

test.each([
  ['lion', 11],
  ['lion-unit-edge', 8],
  ['bat', 22],
  ['shared-products', 4],
  ['shared-products-nonlinear', 9],
  ['permutations', 14],
  ['bilinear-form', 3],
  ['bilinear-form-subtraction', 7],
  ['matrix-product-2x2', 8],
])('%s takes %i multiplications', async (name, count) => {
  const { cost } = await anneal(createGraph(example(`papers/${name}`)), { minimize: 'multiplications' });
  expect(cost.multiplications).toBe(count);
});

test.each([
  [15, 5],
  [23, 6],
  [31, 7],
])('a path of %i equal labels takes an addition chain of %i', async (length, count) => {
  expect((await anneal(generate('path', { length, labels: 1 }))).cost.total).toBe(count);
});

test('sums are shared between entries', async () => {
  expect((await anneal(createGraph(example('papers/shared-sums')))).cost).toMatchObject({ additions: 4, total: 4 });
});

test.each([false, true])('it is never worse than a greedy rule (subtraction %s)', async (subtraction) => {
  for (const seed of seeds(30)) {
    const graph = createGraph(awkwardGraph(seed, 8));
    const options = { minimize: ['total', 'multiplications', 'additions'][seed % 3], iterations: 5000, subtraction };
    const greedy = await solve(graph, { ...options, method: 'markowitz' });
    expect((await anneal(graph, options)).cost[options.minimize]).toBeLessThanOrEqual(greedy.cost[options.minimize]);
  }
});

test('an entry whose terms cancel is left out only with subtraction', async () => {
  const graph = createGraph({
    edges: [
      ['x', 'v', 'a'],
      ['v', 'y', 'b'],
      ['x', 'w', 'b'],
      ['w', 'y', '-a'],
    ],
  });
  expect((await anneal(graph)).cost.total).toBe(2);
  expect(await anneal(graph, { subtraction: true })).toMatchObject({ program: [], jacobian: [] });
});

test('once the multiplications are proven, auto still shares additions', async () => {
  const { instance } = reduce('biclique-soja1', generate('crown', { size: 8 }));
  const { cost, optimal } = await solve(instance, { minimize: 'multiplications', iterations: 200_000, threads: 1 });
  expect([cost.multiplications, optimal]).toEqual([8, true]);
  expect(cost.additions).toBeLessThan(30);
});
