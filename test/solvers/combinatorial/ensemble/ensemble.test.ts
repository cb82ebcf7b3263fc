import { expect, test } from 'vitest';
import { sizeBound } from '../../../../solvers/combinatorial/ensemble/bound.js';
import { branchOnSubsets } from '../../../../solvers/combinatorial/ensemble/branch.js';
import { dropFreeSets, ensembleKernel } from '../../../../solvers/combinatorial/ensemble/kernel.js';
import { Budget } from '../../../../src/core/budget.js';
import { Search } from '../../../../src/core/search.js';
import { createInstance, generate, reduce } from '../../../../src/index.js';
import { example, seeds } from '../../../support/graphs.js';
import {
  ensembleOf,
  expectOptimum,
  fewestUnions,
  patternOf,
  randomMasks,
  solveNow,
} from '../../../support/patterns.js';

const small = (seed) => randomMasks(seed, 3 + (seed % 4), 5, 0.4 + (seed % 3) / 8);

test('every method agrees with brute force', async () => {
  for (const seed of seeds(80)) {
    const exact = ['auto', 'branch-and-bound', ...(seed % 8 === 0 ? ['ilp'] : [])];
    await expectOptimum(ensembleOf(small(seed)), fewestUnions(small(seed)), ['greedy', 'anneal'], exact);
  }
});

test('branch and bound finds the optimum without a kernel or a start', () => {
  for (const seed of seeds(150)) {
    const search = new Search();
    branchOnSubsets(dropFreeSets(patternOf(small(seed), 5)).pattern, search);
    const optimum = fewestUnions(small(seed));
    expect([search.incumbent.best.count, search.incumbent.lowerBound]).toEqual([optimum, optimum]);
  }
});

test('the bound from sizes exceeds no optimum, and often the number of sets', () => {
  let gains = 0;
  for (const seed of seeds(150)) {
    const masks = randomMasks(seed, 4, 6, 0.45);
    const { pattern } = dropFreeSets(patternOf(masks, 7));
    const bound = sizeBound(pattern, new Budget());
    expect(bound).toBeLessThanOrEqual(fewestUnions(masks));
    if (bound > pattern.rows.length) gains++;
  }
  expect(gains).toBeGreaterThan(50);
});

test('the kernel keeps the optimum', () => {
  const masksOf = ({ rows }) => rows.map((row) => row.reduce((mask, bit) => mask | (1 << bit), 0));
  for (const seed of seeds(150)) {
    const masks = randomMasks(seed, 4, 7, 0.35);
    const { parts, offset } = ensembleKernel(patternOf(masks, 7));
    expect(parts.reduce((sum, part) => sum + fewestUnions(masksOf(part)), offset)).toBe(fewestUnions(masks));
  }
});

test('the two exact methods agree beyond the reach of brute force', async () => {
  for (const seed of seeds(2)) {
    const instance = generate('ensemble', { seed, elements: 8, sets: 10, size: 4 });
    await expectOptimum(instance, (await solveNow(instance)).size, [], ['branch-and-bound', 'ilp']);
  }
});

test('known optima are proven', async () => {
  const cycle = seeds(5).map((i) => ['z', `v${i}`, `v${(i % 5) + 1}`]);
  const known = [
    [createInstance(example('papers/ensemble')), 4],
    [createInstance(example('ensembles/petersen')), 21],
    [createInstance(example('ensembles/empty-singleton-repeated')), 2],
    [createInstance({ problem: 'ensemble', sets: [] }), 0],
    [createInstance({ problem: 'ensemble', sets: cycle }), 8],
    [generate('graph-ensemble', { vertices: 4, density: 1 }), 9],
    [generate('graph-ensemble', { vertices: 5, density: 1 }), 14],
    ...[3, 4, 5, 6].map((elements) => [generate('all-but-one', { elements }), 3 * elements - 6]),
  ];
  for (const [instance, optimum] of known) await expectOptimum(instance, optimum, [], ['auto', 'branch-and-bound']);
});

test('the ensemble of a graph of 25 vertices takes its edges plus its smallest cover', async () => {
  for (const density of [0.2, 0.5, 0.8]) {
    const graph = generate('vertex-cover', { vertices: 25, density });
    const { instance, budget } = reduce('vertex-cover-ensemble', graph);
    await expectOptimum(instance, budget((await solveNow(graph)).size), [], ['auto']);
  }
});

test('on 1,000 sets the search improves on the greedy rule, and repeats', async () => {
  const instance = generate('ensemble', { elements: 100, sets: 1000, size: 8 });
  const search = () => solveNow(instance, { method: 'anneal', iterations: 150_000 });
  const found = await search();
  expect(found.size).toBeLessThan((await solveNow(instance, { method: 'greedy' })).size);
  expect(await search()).toEqual(found);
});

test('sets too large for the exact methods get a witness and a reason', async () => {
  const instance = generate('ensemble', { elements: 80, sets: 80, size: 40 });
  for (const method of ['branch-and-bound', 'ilp']) {
    expect(await solveNow(instance, { method })).toMatchObject({ optimal: false, stopped: 'memory' });
  }
});
