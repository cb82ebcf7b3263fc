import { expect, test } from 'vitest';
import { OBJECTIVES, PROBLEMS } from '../../../../src/core/options.js';
import { createGraph, solve } from '../../../../src/index.js';
import { awkwardGraph, example, seeds } from '../../../support/graphs.js';

const run = (data, options) =>
  solve(createGraph(data), {
    within: 'face',
    minimize: 'multiplications',
    iterations: 50_000,
    threads: 1,
    ...options,
  });

test.each(['markowitz', 'anneal', 'auto', 'branch-and-bound'])('%s finds 22 on the bat', async (method) => {
  expect((await run(example('papers/bat'), { method })).cost.multiplications).toBe(22);
});

test.each([
  ['lion', 11],
  ['bat', 22],
  ['lion-unit-edge', 8],
])('the optimum of the %s is proven', async (name, lowerBound) => {
  const solution = await run(example(`papers/${name}`), { method: 'branch-and-bound' });
  expect(solution).toMatchObject({ lowerBound, optimal: true });
});

test.each(['markowitz', 'lowest-fill', 'anneal', 'auto'])(
  '%s gives a verified sequence on any graph',
  async (method) => {
    for (const seed of seeds(16)) {
      const options = {
        method,
        problem: PROBLEMS[seed % 3],
        minimize: OBJECTIVES[(seed >> 1) % 3],
        refill: seed % 2 > 0,
      };
      const solution = await run(awkwardGraph(seed, 9), { ...options, iterations: seed % 8 ? 5000 : 0 });
      expect(solution.sequence.length).toBeGreaterThanOrEqual(solution.cost.multiplications);
    }
  },
);

test.each(['markowitz', 'lowest-fill'])('%s is no worse for faces than for edges', async (method) => {
  for (const seed of seeds(15)) {
    const options = { method, problem: 'soja', minimize: OBJECTIVES[seed % 3] };
    const data = awkwardGraph(seed, 12);
    const [faces, edges] = [await run(data, options), await run(data, { ...options, within: 'edge' })];
    expect(faces.cost[options.minimize]).toBeLessThanOrEqual(edges.cost[options.minimize]);
  }
});

test('a search repeats under an iteration budget', async () => {
  const again = () => run(awkwardGraph(5, 30), { method: 'anneal', problem: 'soja', iterations: 30_000 });
  expect(await again()).toEqual(await again());
});
