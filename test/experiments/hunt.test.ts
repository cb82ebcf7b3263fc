import { expect, test } from 'vitest';
import { enumerate } from '../../src/experiments/hunt/candidates.js';
import { shrink } from '../../src/experiments/hunt/shrink.js';
import { compare } from '../../src/experiments/hunt/sides.js';
import { createGraph, hunt, solve } from '../../src/index.js';

const EXACTLY = { minimize: 'multiplications', iterations: 1_000_000, threads: 1 };

test('random graphs lead to one of the size of the lion on which edges beat vertices', {
  timeout: 60_000,
}, async () => {
  const { found } = await hunt('vertex', 'edge', { graphs: 2000, finds: 8 });
  expect(found.minimal).toBe(true);
  expect(found.graph.edges.length).toBeLessThanOrEqual(8);
  const [vertex, edge] = await Promise.all(
    ['vertex', 'edge'].map((within) => solve(createGraph(found.graph), { ...EXACTLY, within })),
  );
  expect(edge.cost.multiplications).toBeLessThan(vertex.lowerBound);
});

test('a hunt that finds nothing says what it covered', async () => {
  const range = { inputs: 2, intermediates: 1, outputs: 3, enumerate: true };
  const { stopped, tried, found } = await hunt('edge,no-refill', 'edge', range);
  expect([stopped, tried, found]).toEqual(['exhausted', { equal: 6, separating: 0, undecided: 0 }, undefined]);
});

test('the enumeration holds each choice of neighbours once', () => {
  // One intermediate: 2 × 2. Two, apart: 5 × 5 ways to reach and to leave both. Two, joined: 7 × 7.
  const count = [...enumerate({ inputs: 2, intermediates: 2, outputs: 2 })].length;
  expect(count).toBe(2 * 2 + 5 * 5 + 7 * 7);
});

test('counts that differ separate nothing without a bound', () => {
  const between = (lowerBound, count) => ({ lowerBound, count });
  expect(compare([between(10, 12), between(10, 10)])).toBe('undecided');
  expect(compare([between(11, 12), between(0, 10)])).toBe('separating');
  expect(compare([between(10, 10), between(10, 10)])).toBe('equal');
});

test('a graph is minimal only if every smaller one was decided', async () => {
  const path = [0, 1, 2, 3].map((from) => ({ from, to: from + 1, isUnit: false }));
  for (const below of ['equal', 'undecided']) {
    const { sketch, minimal } = await shrink(path, async ({ length }) => (length >= 2 ? 'separating' : below));
    expect([sketch.length, minimal]).toEqual([2, below === 'equal']);
  }
});

test.for(['edges', 'vertex,edge', 'vertex,no-refill', 'face,subtraction'])('%s is no setting', async (side) => {
  await expect(hunt(side, 'edge')).rejects.toMatchObject({ name: 'InputError' });
});
