import { expect, test } from 'vitest';
import { lowerBound } from '../../../solvers/bounds/index.js';
import { Budget } from '../../../src/core/budget.js';
import { OBJECTIVES, PROBLEMS } from '../../../src/core/options.js';
import { seeds, taskOf } from '../../support/graphs.js';
import { shortestProgram, tinyGraph } from '../../support/programs.js';

const boundOf = (data, options, iterations = 200_000) =>
  lowerBound('program', taskOf(data, options), new Budget({ iterations }));

test.each(OBJECTIVES)('no monotone program has fewer %s than the bound', (minimize) => {
  for (const seed of seeds(200)) {
    const [data, options] = [tinyGraph(seed), { problem: PROBLEMS[seed % 3], minimize }];
    expect(shortestProgram(data, options, boundOf(data, options) - 1), `seed ${seed}`).toBeUndefined();
  }
});
