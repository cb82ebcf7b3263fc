import { expect, test } from 'vitest';
import { baselines, createGraph, formatJson, generate, scarcity, solve, verify } from '../../src/index.js';
import { example, seeds } from '../support/graphs.js';

const SPACES = ['vertex', 'edge', 'face', 'program'];
const leastOf = (counts, minimize = 'total') =>
  Math.min(...Object.values(counts).map((cost) => cost?.[minimize] ?? Infinity));

test.each(SPACES)('no search within %s is worse than a baseline, however small its budget', async (within) => {
  for (const seed of seeds(4)) {
    const graph = generate('program', { intermediates: 14, inputs: 3, outputs: 3, units: 0.2, seed });
    const minimize = ['total', 'multiplications', 'additions'][seed % 3];
    const method = ['auto', 'anneal', 'auto', 'branch-and-bound'][seed % 4];
    const rule = await solve(graph, { within, minimize, method: 'markowitz' });
    const floor = leastOf({ ...baselines(graph, { minimize }), rule: rule.cost }, minimize);
    for (const iterations of [0, 300]) {
      const { cost } = await solve(graph, { within, minimize, method, iterations, threads: 1 });
      expect(cost[minimize]).toBeLessThanOrEqual(floor);
    }
  }
});

test('a stencil whose program is too long for the time gives an order that can be read again', async () => {
  const stencil = generate('stencil', { rows: 22, columns: 22, steps: 12 });
  const solution = await solve(stencil, { time: 0.1, threads: 1 });
  expect(solution).toMatchObject({ within: 'vertex', built: false, optimal: false, stopped: 'time' });
  expect(solution.cost.total).toBeLessThanOrEqual(leastOf(baselines(stencil)));
  expect(verify(stencil, JSON.parse(formatJson(solution))).summary).toContain('without its program');
});

test('dense layers cost no more than their best bracketing', async () => {
  const layers = generate('matrix-chain', { widths: '465,473,347,159,166,149,360' });
  const { cost } = await solve(layers, { within: 'vertex', time: 0.1, threads: 1 });
  expect(cost.multiplications).toBeLessThanOrEqual(94_323_407);
});

test('a remainder of dense layers has no more edges than their Jacobian', async () => {
  const layers = generate('matrix-chain', { widths: '4,130,130,130,130,130,4' });
  expect((await scarcity(layers, { time: 0.2, threads: 1 })).nonUnitEdges).toBeLessThanOrEqual(16);
});

test('a dense ensemble is shared well, and a search that is cut short says so', async () => {
  const sets = generate('all-but-one', { elements: 300 });
  const solution = await solve(sets, { iterations: 400_000, threads: 1 });
  expect(solution.size).toBeLessThanOrEqual(900);
  expect(solution.stopped).toBe(solution.optimal ? 'proven' : 'iterations');
});

test.each(SPACES)('a run within %s that its budget cuts short has not stalled', async (within) => {
  const graph = generate('program', { intermediates: 50, inputs: 8, outputs: 8 });
  for (const method of ['auto', 'anneal']) {
    expect((await solve(graph, { within, method, iterations: 3000, threads: 1 })).stopped).toBe('iterations');
  }
});

test('a proof without refill does not pass as one for all sequences', async () => {
  const reported = [];
  const onProgress = ({ lowerBound }) => reported.push(lowerBound);
  const options = { within: 'edge', refill: false, minimize: 'multiplications', threads: 1, onProgress };
  expect(await solve(createGraph(example('papers/bat')), options)).toMatchObject({
    lowerBound: 22,
    optimal: false,
    stopped: 'finished',
    withoutRefill: { lowerBound: 23, optimal: true },
  });
  expect(Math.max(...reported)).toBe(22);
});

test('a program whose long names would not fit in a file is left as its sequence', async () => {
  const ends = seeds(130).map((i) => ['v', `y${i}`, `a${i}`]);
  const fan = (label) => createGraph({ edges: [['x', 'v', label], ...ends] });
  expect((await solve(fan('θ'), { method: 'forward' })).program).toHaveLength(130);
  expect(await solve(fan('θ'.repeat(2 ** 20)), { method: 'forward' })).toMatchObject({ built: false, sequence: ['v'] });
});

test('a long solution is written the same, whether or not its tables have been read', async () => {
  const path = createGraph({ edges: seeds(3000).map((i) => [`v${i}`, `v${i + 1}`, ...(i === 9 ? ['t5'] : [])]) });
  const solution = await solve(path, { method: 'forward' });
  const streamed = formatJson(solution);
  expect(JSON.parse(streamed)).toEqual(solution);
  expect(formatJson(solution)).toBe(streamed);
  solution.program[7][1] = '+';
  expect(() => verify(path, solution)).toThrow('is wrong');
});
