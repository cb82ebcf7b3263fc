import { expect, test } from 'vitest';
import { createGraph, solve } from '../../src/index.js';
import { awkwardGraph, seeds } from '../support/graphs.js';

test.each(['oja', 'soja1', 'soja'])('both modes accumulate awkward graphs under %s', async (problem) => {
  for (const seed of seeds(150)) {
    for (const method of ['forward', 'reverse']) {
      const solution = await solve(createGraph(awkwardGraph(seed)), { problem, method });
      expect(solution.program).toHaveLength(solution.cost.total);
    }
  }
});
