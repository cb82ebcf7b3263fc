import { describe, expect, test } from 'vitest';
import { EdgePosition } from '../../../../solvers/elimination/edge/position.js';
import { branchAndBound } from '../../../../solvers/elimination/graph/branch.js';
import { Search } from '../../../../src/core/search.js';
import { createGraph, generateData, solve } from '../../../../src/index.js';
import { verifySolution } from '../../../../src/verify/solution.js';
import { edgesOf, smallTasks, successorsOf } from '../../../support/edge-sequences.js';
import { awkwardGraph, example, reversed, seeds, taskOf } from '../../../support/graphs.js';

const STRUCTURAL = { problem: 'soja', minimize: 'multiplications' };
const byEdges = (data, options) =>
  solve(createGraph(data), { within: 'edge', threads: 1, iterations: 400_000, ...options });

/** The optimum over all sequences, with no pruning but a table of the states that are solved. */
function bruteForce(task) {
  const solved = new Map();
  const best = (state) => {
    const key = JSON.stringify([[...state.edges].sort(), [...state.banned].sort()]);
    if (!solved.has(key)) {
      const { complete, next } = successorsOf(task, state);
      solved.set(key, complete ? 0 : Math.min(...next.map((after) => after.cost[task.minimize] + best(after))));
    }
    return solved.get(key);
  };
  const start = edgesOf(task);
  return start.cost[task.minimize] + best(start);
}

describe('known optima', () => {
  test.each([
    ['lion', 11],
    ['bat', 23],
  ])('%s takes %i multiplications, with a proof', async (name, optimum) => {
    for (const method of ['auto', 'branch-and-bound']) {
      const solution = await byEdges(example(`papers/${name}`), { ...STRUCTURAL, method, iterations: 3_000_000 });
      expect(solution).toMatchObject({ cost: { multiplications: optimum }, optimal: true, stopped: 'proven' });
    }
  });

  test('the search alone finds 11 on the lion, from either end and without refill', async () => {
    for (const data of [example('papers/lion'), reversed(example('papers/lion'))]) {
      for (const refill of [true, false]) {
        const { cost } = await byEdges(data, { ...STRUCTURAL, method: 'anneal', refill });
        expect(cost.multiplications).toBe(11);
      }
    }
  });
});

describe('branch and bound', () => {
  const cases = ['soja', 'soja1'].flatMap((problem) =>
    ['multiplications', 'additions', 'total'].flatMap((minimize) =>
      [true, false].map((refill) => ({ problem, minimize, refill })),
    ),
  );
  test.each(cases)('equals brute force: $problem, $minimize, refill $refill', (options) => {
    for (const task of smallTasks(12, options.refill ? 9 : 7, options, 100 * cases.indexOf(options))) {
      const optimum = bruteForce(task);
      const search = new Search();
      const position = new EdgePosition(task, search);
      expect(position.counted + position.bound()).toBeLessThanOrEqual(optimum);
      branchAndBound(position, search, 64, position.counted);
      expect([search.incumbent.best.count, search.incumbent.lowerBound]).toEqual([optimum, optimum]);
    }
  });

  test('says so when its table is full, and claims no more than it has shown', () => {
    const task = taskOf(example('papers/bat'), STRUCTURAL);
    const search = new Search();
    expect(branchAndBound(new EdgePosition(task, search), search, 0.01)).toBe('memory');
    expect(search.incumbent.lowerBound).toBeLessThan(23);
  });
});

describe('every method', () => {
  test.each(['markowitz', 'lowest-fill', 'anneal', 'auto'])(
    '%s passes the verifier on awkward graphs',
    async (method) => {
      for (const seed of seeds(16)) {
        const options = { method, refill: seed % 2 === 0, iterations: seed % 4 ? 4000 : 0 };
        const solution = await byEdges(awkwardGraph(seed, 9), options);
        expect('withoutRefill' in solution).toBe(!options.refill);
        expect(solution.cost.total).toBe(solution.program.length);
      }
    },
  );

  test('the search is never worse than the best vertex order, and repeats', async () => {
    for (const seed of seeds(2)) {
      const data = generateData('program', { seed, intermediates: 12, units: 0.2 });
      const vertex = await byEdges(data, { within: 'vertex', method: 'branch-and-bound' });
      const edge = await byEdges(data, { method: 'anneal', iterations: 40_000 });
      expect(edge.cost.total).toBeLessThanOrEqual(vertex.cost.total);
      expect(await byEdges(data, { method: 'anneal', iterations: 40_000 })).toEqual(edge);
    }
  });
});

describe('the verifier', () => {
  // biome-ignore format: a path and a shortcut
  const data = { edges: [['x', 'u'], ['u', 'v'], ['v', 'y'], ['u', 'y'], ['x', 'z'], ['u', 'z']] };
  const check = (sequence, changes) => () =>
    verifySolution(createGraph(data), {
      ...STRUCTURAL,
      within: 'edge',
      built: false,
      cost: { multiplications: 4, additions: 2, total: 6 },
      sequence: sequence.map((step) => step.split(' ')),
      ...changes,
    });
  const refilling = ['back u y', 'back v y', 'front x u'];

  test('accepts refill unless it was forbidden', () => {
    expect(check(refilling)).not.toThrow();
    expect(check(refilling, { withoutRefill: {} })).toThrow('refills the edge "u" → "y"');
  });

  test.each([
    [['back u y'], 'does not eliminate'],
    [['front u y'], 'an edge into an output'],
    [['back x u'], 'an edge out of an input'],
    [['back x y'], 'there is no edge'],
    [['up u y'], 'must be'],
    [['back v y', 'front x u'], 'miscount'],
  ])('refuses %j', (sequence, message) => {
    expect(check(sequence)).toThrow(message);
  });
});
