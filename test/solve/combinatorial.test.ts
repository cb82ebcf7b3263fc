import { expect, test } from 'vitest';
import { createInstance, generate } from '../../src/index.js';
import { example } from '../support/graphs.js';
import { solveNow } from '../support/patterns.js';

const KNOWN = [
  ['ensembles/all-but-one-of-six', 12],
  ['bicliques/gonzalez-jaja', 7],
  ['vertex-covers/petersen', 6],
];

/** Two copies with no name in common. */
function doubled({ problem, sets, edges }) {
  const twice = (lists) => lists && [...lists, ...lists.map((names) => names.map((name) => `${name}'`))];
  return { problem, sets: twice(sets), edges: twice(edges) };
}

test.each(KNOWN)('%s is decided on both sides of its optimum, alone and doubled', async (name, optimum) => {
  for (const [data, size] of [
    [example(name), optimum],
    [doubled(example(name)), 2 * optimum],
  ]) {
    for (const method of ['auto', 'branch-and-bound']) {
      const answer = async (atMost) => (await solveNow(createInstance(data), { atMost, method })).decision.answer;
      expect([await answer(0), await answer(size - 1), await answer(size)]).toEqual(['no', 'no', 'yes']);
    }
  }
});

test.each(KNOWN)('%s gets a witness without any budget, and its question stays open', async (name, optimum) => {
  const solution = await solveNow(createInstance(example(name)), { iterations: 0, atMost: optimum - 1 });
  expect(solution).toMatchObject({ format: 1, stopped: 'iterations', decision: { answer: 'unknown' } });
  expect(solution.size).toBeGreaterThanOrEqual(optimum);
});

test('a decision can come before the optimum is proven', async () => {
  const solution = await solveNow(generate('all-but-one', { elements: 9 }), { atMost: 12, method: 'branch-and-bound' });
  expect(solution).toMatchObject({ optimal: false, stopped: 'decided', decision: { answer: 'no' } });
});

test('the targets of unions avoid the names of elements', async () => {
  const sets = [
    ['u1', '__proto__', 'constructor'],
    ['u2', 'u1'],
  ];
  const { unions } = await solveNow(createInstance({ problem: 'ensemble', sets }));
  expect(unions.map(([target]) => target)).toEqual(['u3', 'u4', 'u5']);
});

test('javascript-lp-solver finds solutions, but proves nothing', async () => {
  const instance = createInstance(example('bicliques/gonzalez-jaja'));
  const solution = await solveNow(instance, { method: 'ilp', engine: 'javascript-lp-solver' });
  expect(solution).toMatchObject({ size: 7, lowerBound: (await solveNow(instance, { method: 'greedy' })).lowerBound });
});
