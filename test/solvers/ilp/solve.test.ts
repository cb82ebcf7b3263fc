import loadHighs from 'highs';
import { describe, expect, test } from 'vitest';
import { writeLp } from '../../../solvers/ilp/lp-file.js';
import { formulateWithin } from '../../../solvers/ilp/model.js';
import { solveIlp } from '../../../solvers/ilp/solve.js';
import { Budget } from '../../../src/core/budget.js';
import { ENGINES } from '../../../src/core/options.js';
import { Random } from '../../../src/core/random.js';
import { Search } from '../../../src/core/search.js';

/** The smallest vertex cover, plus 2. */
const cover = (size, edges) => (model) => {
  const chosen = Array.from({ length: size }, (_, i) => model.binary(`x${i}`, 1));
  model.offset = 2;
  for (const edge of edges)
    model.constrain(
      edge.map((end) => [1, end]),
      '>=',
      1,
    );
  return { decode: (values) => chosen.filter((i) => values[i]) };
};
const cycle = (size) =>
  cover(
    size,
    Array.from({ length: size }, (_, i) => [i, (i + 1) % size]),
  );

async function run(engine, formulate, iterations = 1e6) {
  const search = new Search(new Budget({ iterations }));
  const submit = (set) => search.incumbent.offer(set, { count: set.length + 2, tie: 0 });
  const ending = await solveIlp(engine, search, formulate, submit);
  const { best, lowerBound } = search.incumbent;
  return { ending, best, lowerBound, spent: search.budget.spent, exhausted: search.budget.exhausted };
}

test('HiGHS proves its optimum', async () => {
  expect(await run('highs', cycle(7))).toMatchObject({ best: { count: 6 }, lowerBound: 6 });
});

test('the bounds met while a partial start is completed are not taken for bounds of the model', async () => {
  const random = new Random(1);
  const edges = Array.from({ length: 120 }, () => [random.below(30), random.below(30)]);
  const optimum = (await run('highs', cover(30, edges))).lowerBound;
  // The start takes ten vertices that have no edges, and says nothing of the others.
  const wasteful = (model) => ({ ...cover(40, edges)(model), encode: () => new Array(40).fill(1, 30) });
  const search = new Search(new Budget({ iterations: 1e6 }));
  search.incumbent.offer([], { count: 42, tie: 0 });
  await solveIlp('highs', search, wasteful, (set) => search.incumbent.offer(set, { count: set.length + 2, tie: 0 }));
  expect(search.incumbent).toMatchObject({ best: { count: optimum }, lowerBound: optimum });
});

test('javascript-lp-solver finds solutions and proves nothing', async () => {
  expect(await run('javascript-lp-solver', cycle(7))).toMatchObject({ best: { count: 6 }, lowerBound: 0 });
});

describe.each(ENGINES)('%s', (engine) => {
  test('ends and repeats under an iteration budget', async () => {
    const random = new Random(1);
    const edges = Array.from({ length: 600 }, () => [random.below(60), 60 + random.below(60), random.below(120)]);
    const first = await run(engine, cover(120, edges), 12_000);
    expect(first.exhausted).toBe('iterations');
    expect(await run(engine, cover(120, edges), 12_000)).toEqual(first);
  });

  test('refuses an oversized model', async () => {
    const endless = (model) => {
      for (;;) model.binary('x');
    };
    expect((await run(engine, endless)).ending).toBe('memory');
  });
});

test('an LP file holds the constant, and its notes stay comments', async () => {
  const { model } = formulateWithin(1000, cycle(21));
  model.notes.push('a name\nEnd');
  expect((await loadHighs()).solve(writeLp(model), { output_flag: false }).ObjectiveValue).toBeCloseTo(13);
});
