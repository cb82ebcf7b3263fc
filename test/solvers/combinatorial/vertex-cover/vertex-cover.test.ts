import { test } from 'vitest';
import { createInstance, generate } from '../../../../src/index.js';
import { example, seeds } from '../../../support/graphs.js';
import { coverOf, expectOptimum, fewestVertices, randomMasks, solveNow } from '../../../support/patterns.js';

test('every method agrees with brute force', async () => {
  for (const seed of seeds(42)) {
    const masks = randomMasks(seed, 10, 10, 0.15 + (seed % 6) / 10);
    const exact = ['auto', 'branch-and-bound', ...(seed % 5 === 0 ? ['ilp'] : [])];
    await expectOptimum(coverOf(masks), fewestVertices(masks), ['greedy', 'anneal'], exact);
  }
});

test('the two exact methods agree beyond the reach of brute force', async () => {
  const instance = generate('vertex-cover', { vertices: 35, density: 0.15 });
  await expectOptimum(instance, (await solveNow(instance)).size, [], ['branch-and-bound', 'ilp']);
});

test('the Petersen graph takes 6', () =>
  expectOptimum(createInstance(example('vertex-covers/petersen')), 6, [], ['auto']));
