import { expect, test } from 'vitest';
import { createGraph, generate, listMethods, solve, verify } from '../../src/index.js';
import { awkwardGraph, example, seeds } from '../support/graphs.js';

const lion = createGraph(example('papers/lion'));
const SPACES = ['program', 'face', 'edge', 'vertex'];
const methods = listMethods().filter(({ within }) => SPACES.includes(within));

test.each(methods)('$name within $within solves awkward and empty graphs', async ({ name, within }) => {
  const graphs = [{ edges: [] }, { inputs: ['x'], outputs: ['x', 'y'], vertices: ['y'], edges: [] }];
  for (const [index, data] of [...graphs, ...seeds(9).map((seed) => awkwardGraph(seed, 4))].entries()) {
    const graph = createGraph(data);
    const problem = ['oja', 'soja1', 'soja'][index % 3];
    const minimize = ['total', 'multiplications', 'additions'][Math.floor(index / 3) % 3];
    const solution = await solve(graph, {
      method: name,
      within,
      problem,
      minimize,
      iterations: index % 2 ? 0 : 5000,
      threads: 1,
    });
    expect(solution).toMatchObject({ within, problem, minimize });
    expect(verify(graph, JSON.parse(JSON.stringify(solution))).summary).toContain(
      `${solution.program.length} operations`,
    );
  }
});

test('the three problems read the labels differently', async () => {
  const graph = createGraph({
    edges: [
      ['x', 'u', 'a'],
      ['u', 'y', 'b'],
      ['z', 'v', 'b'],
      ['v', 'w', '-a'],
      ['w', 's', 1],
    ],
  });
  const solutions = await Promise.all(['oja', 'soja1', 'soja'].map((problem) => solve(graph, { problem })));
  expect(solutions.map(({ cost }) => cost.total)).toEqual([1, 2, 3]);
  expect(solutions.map(({ labels }) => Object.values(labels ?? {}))).toEqual([[], [0, 1, 2, 3], [0, 1, 2, 3, 4]]);
});

test('made-up names avoid the labels', async () => {
  const graph = createGraph({
    edges: [
      ['x', 'u', 't1'],
      ['u', 'v', 'e1'],
      ['v', 'y'],
    ],
  });
  const { labels, program } = await solve(graph);
  expect([labels, program.map(([target]) => target)]).toEqual([{ e2: 2 }, ['t2', 't3']]);
});

test('a number is one label however it is spelled, zero included', async () => {
  const edges = [
    ['x', 'u', 2],
    ['u', 'y', 0],
    ['z', 'v', '-2.0'],
    ['v', 'w', '0'],
  ];
  expect((await solve(createGraph({ edges }))).cost.total).toBe(1);
});

test('a given order is replayed', async () => {
  expect((await solve(lion, { order: ['v1', 'y1', 'v2'] })).cost).toEqual({
    multiplications: 12,
    additions: 2,
    total: 14,
  });
  await expect(solve(lion, { order: ['v1'] })).rejects.toThrow('leaves out the vertex "v2"');
  await expect(solve(lion, { order: ['v1', 'v9'] })).rejects.toThrow('unknown vertex "v9"');
});

test('a greedy order can be asked for in a finer space, where it proves nothing', async () => {
  const options = { method: 'reverse', minimize: 'multiplications' };
  for (const within of ['edge', 'face', 'program']) {
    expect(await solve(lion, { ...options, within })).toMatchObject({
      within,
      cost: { multiplications: 12 },
      optimal: false,
    });
  }
  await expect(solve(lion, { method: 'ilp', within: 'edge' })).rejects.toThrow('no method ilp for edge');
});

test('the decision question gets yes or no', async () => {
  const answer = async (atMost) => (await solve(lion, { atMost, minimize: 'multiplications' })).decision.answer;
  expect([await answer(11), await answer(10)]).toEqual(['yes', 'no']);
});

test('a program too long for the time is counted but not built', async () => {
  const layers = generate('matrix-chain', { widths: '50,50,50,50' });
  const solution = await solve(layers, { method: 'forward', time: 0.5 });
  expect(solution).toMatchObject({ built: false, program: [], cost: { multiplications: 250_000 } });
  expect(verify(layers, solution).summary).toContain('without its program');
});
