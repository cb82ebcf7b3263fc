import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { enumerate } from '../../src/experiments/hunt/candidates.js';
import { shrink } from '../../src/experiments/hunt/shrink.js';
import { compare } from '../../src/experiments/hunt/sides.js';
import { createGraph, hunt, solve } from '../../src/index.js';
import { scratch } from '../support/cli.js';

const EXACTLY = { minimize: 'multiplications', iterations: 1_000_000, threads: 1 };

test('random graphs lead to one of the size of the lion on which edges beat vertices', {
  timeout: 60_000,
}, async () => {
  const { found } = await hunt('vertex', 'edge', { graphs: 2000, finds: 3 });
  expect(found.minimal).toBe(true);
  expect(found.graph.edges.length).toBeLessThanOrEqual(8);
  const [vertex, edge] = await Promise.all(
    ['vertex', 'edge'].map((within) => solve(createGraph(found.graph), { ...EXACTLY, within })),
  );
  expect(edge.cost.multiplications).toBeLessThan(vertex.lowerBound);
});

test("Markowitz's rule loses to the optimum, and each worst ratio is that of its graph", async () => {
  const { found, worst } = await hunt('markowitz', 'optimum', { graphs: 150, finds: 1, worst: true });
  expect(found.minimal).toBe(true);
  expect(worst[0].edges).toBe(found.graph.edges.length);
  for (const { edges, ratio, graph } of worst) {
    const count = async (options) => (await solve(createGraph(graph), { ...EXACTLY, ...options })).cost.multiplications;
    const expected = (await count({ method: 'markowitz' })) / (await count({ within: 'vertex' }));
    expect([graph.edges.length, ratio, ratio > 1]).toEqual([edges, expected, true]);
  }
});

test('of two methods, it is the first that loses', async () => {
  const rule = join(scratch(), 'earliest.mjs');
  writeFileSync(rule, 'export default (vertex, graph) => graph.getNodeAttribute(vertex, "index")');
  const { graph, optima } = (await hunt(rule, 'reverse', { graphs: 100, finds: 1 })).found;
  const { cost } = await solve(createGraph(graph), { method: 'forward' });
  expect(optima[0].count).toBe(cost.multiplications);
  expect(optima[0].count).toBeGreaterThan(optima[1].count);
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

test.for(['edges', 'optimum', 'vertex,edge', 'vertex,no-refill', 'face,subtraction'])(
  '%s is no setting',
  async (side) => {
    await expect(hunt(side, 'edge')).rejects.toMatchObject({ name: 'InputError' });
  },
);
