import { expect, test } from 'vitest';
import { OBJECTIVES } from '../../../src/core/options.js';
import { createGraph, solve } from '../../../src/index.js';
import { seeds } from '../../support/graphs.js';
import { shortestProgram, tinyGraph } from '../../support/programs.js';

const prove = (data, options) =>
  solve(createGraph(data), { method: 'branch-and-bound', within: 'program', threads: 1, iterations: 1e6, ...options });

test.each(OBJECTIVES)(
  'synthesis equals brute force in %s',
  async (minimize) => {
    for (const seed of seeds(100)) {
      const [data, options] = [tinyGraph(seed), { problem: ['oja', 'oja', 'soja1', 'soja'][seed % 4], minimize }];
      const { cost, lowerBound } = await prove(data, options);
      const optimum = shortestProgram(data, options, cost[minimize]);
      expect([lowerBound, cost[minimize]], `seed ${seed}`).toEqual([optimum, optimum]);
    }
  },
  60_000,
);
