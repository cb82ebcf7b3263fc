import { expect, test } from 'vitest';
import { programBound } from '../../../../solvers/entries/program.js';
import { synthesize } from '../../../../solvers/program/synthesis/index.js';
import { Budget } from '../../../../src/core/budget.js';
import { OBJECTIVES } from '../../../../src/core/options.js';
import { Search } from '../../../../src/core/search.js';
import { seeds, taskOf } from '../../../support/graphs.js';
import { plantedProgram } from '../../../support/programs.js';

test.each(OBJECTIVES)('nothing is proven of the %s that a planted program refutes', (minimize) => {
  for (const seed of seeds(56)) {
    const subtraction = seed % 4 === 0;
    const { data, cost } = plantedProgram(seed, 3 + (seed % 7), subtraction);
    const task = taskOf(data, { minimize, subtraction });
    const search = new Search(new Budget({ iterations: 5000 }));
    synthesize(task, search);
    const bound = Math.max(search.incumbent.lowerBound, programBound(task, new Budget()));
    expect(bound, `seed ${seed}`).toBeLessThanOrEqual(cost[minimize]);
  }
});
