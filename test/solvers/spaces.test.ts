import { expect, test } from 'vitest';
import { lowerBound } from '../../solvers/bounds.js';
import { Budget } from '../../src/core/budget.js';
import { OBJECTIVES, PROBLEMS } from '../../src/core/options.js';
import { createGraph, solve } from '../../src/index.js';
import { awkwardGraph, example, seeds, taskOf } from '../support/graphs.js';

const COARSE_TO_FINE = ['vertex', 'edge', 'face', 'program'];

async function solveInEach(data, options) {
  const solutions = [];
  for (const within of COARSE_TO_FINE) {
    solutions.push(await solve(createGraph(data), { method: 'branch-and-bound', within, threads: 1, ...options }));
  }
  return solutions;
}

test.each(OBJECTIVES)(
  'the fewest %s do not rise from vertex to edge to face to program',
  async (minimize) => {
    let proven = 0;
    for (const seed of seeds(30)) {
      const [data, options] = [awkwardGraph(seed, 3), { problem: PROBLEMS[seed % 3], minimize }];
      const solutions = await solveInEach(data, { ...options, iterations: 20_000 });
      if (solutions.every(({ optimal }) => optimal)) proven++;
      // What is proven of a space bounds every witness of a coarser one, which covers unfinished searches too.
      solutions.forEach((solution, index) => {
        const quick = lowerBound(solution.within, taskOf(data, options), new Budget({ iterations: 20_000 }));
        const best = Math.min(...solutions.slice(0, index + 1).map(({ cost }) => cost[minimize]));
        expect(Math.max(quick, solution.lowerBound), `seed ${seed}, ${solution.within}`).toBeLessThanOrEqual(best);
      });
    }
    expect(proven).toBeGreaterThan(22);
  },
  60_000,
);

test('edges beat vertices on the lion, and nothing beats edges', async () => {
  const solutions = await solveInEach(example('papers/lion'), { minimize: 'multiplications', iterations: 1e6 });
  expect(solutions.map(({ cost, optimal }) => optimal && cost.multiplications)).toEqual([12, 11, 11, 11]);
});
