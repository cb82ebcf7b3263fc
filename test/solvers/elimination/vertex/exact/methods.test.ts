import { describe, expect, test } from 'vitest';
import { createGraph, generate, generateData, solve } from '../../../../../src/index.js';
import { example, reversed, seeds } from '../../../../support/graphs.js';
import { STRUCTURAL } from './support.js';

const run = (graph, method, options) => solve(graph, { ...STRUCTURAL, iterations: 3e6, method, ...options });
const proven = (multiplications) => ({ cost: { multiplications }, optimal: true, stopped: 'proven' });
const hard = generate('program', { intermediates: 70 });

describe.each(['branch-and-bound', 'ilp', 'auto'])('%s', (method) => {
  test.each([
    ['the lion', createGraph(example('papers/lion')), 12],
    ['the bat', createGraph(example('papers/bat')), 24],
    ['the 3×3×3 stencil', generate('stencil', { rows: 3, columns: 3, steps: 3 }), 630],
    ['the empty graph', createGraph({ edges: [] }), 0],
  ])('proves %s', async (_name, graph, optimum) => {
    expect(await run(graph, method)).toMatchObject(proven(optimum));
  });

  test('decides --at-most', async () => {
    const graph = generate('program', { intermediates: 25 });
    const { lowerBound: optimum } = await run(graph, 'branch-and-bound');
    expect((await run(graph, method, { atMost: optimum })).decision.answer).toBe('yes');
    expect((await run(graph, method, { atMost: optimum - 1 })).decision.answer).toBe('no');
  });

  test('returns an order without any budget', async () => {
    expect(await run(hard, method, { iterations: 0 })).toMatchObject({ optimal: false, stopped: 'iterations' });
  });
});

test.each(['branch-and-bound', 'auto'])('%s repeats, and its bound rises with the budget', async (method) => {
  const [early, late, again] = await Promise.all(
    [1e3, 4e4, 4e4].map((iterations) => run(hard, method, { iterations })),
  );
  expect(late).toEqual(again);
  expect(late.stopped).toBe('iterations');
  expect(late.lowerBound).toBeGreaterThan(early.lowerBound);
});

test.each([
  ['stencil', { rows: 2, columns: 2, steps: 5 }, 180],
  ['stencil', { rows: 3, columns: 2, steps: 4 }, 384],
  ['program', { intermediates: 50 }, 196],
])('branch and bound proves the %s %j', async (family, shape, optimum) => {
  expect(await run(generate(family, shape), 'branch-and-bound')).toMatchObject(proven(optimum));
});

test('the exact methods say when they lack the memory', async () => {
  const large = generate('program', { intermediates: 100 });
  expect(await run(large, 'branch-and-bound', { iterations: 3e5, memory: 1 })).toMatchObject({
    optimal: false,
    stopped: 'memory',
  });
  expect(await run(hard, 'ilp', { iterations: 1e5, engine: 'javascript-lp-solver' })).toMatchObject({
    stopped: 'memory',
  });
});

test('javascript-lp-solver is believed only as far as our own bounds go', async () => {
  const graph = generate('program', { intermediates: 9, seed: 3 });
  const quick = await run(graph, 'reverse');
  const found = await run(graph, 'ilp', { engine: 'javascript-lp-solver' });
  expect(found.cost.multiplications).toBe((await run(graph, 'branch-and-bound')).lowerBound);
  expect(found.lowerBound).toBe(quick.lowerBound);
});

test('renaming and reversing keep the optimum, and a disjoint union doubles it', async () => {
  const optimum = async (data) => {
    const { cost, optimal } = await run(createGraph(data), 'branch-and-bound');
    expect(optimal).toBe(true);
    return cost.multiplications;
  };
  for (const seed of seeds(4)) {
    const data = generateData('program', { intermediates: 18, seed });
    const renamed = data.edges.map(([from, to]) => [`${from}'`, `${to}'`]).reverse();
    const count = await optimum(data);
    expect(await optimum({ edges: renamed })).toBe(count);
    expect(await optimum(reversed(data))).toBe(count);
    expect(await optimum({ edges: [...data.edges, ...renamed] })).toBe(2 * count);
  }
});

test('a vertex with one predecessor and one successor may have to go last', async () => {
  const join = (tails, heads) => tails.split(' ').flatMap((tail) => heads.split(' ').map((head) => [tail, head]));
  const rest = [
    ...[join('x1 x2', 'a1 a2'), join('a1 a2', 'u r z1 z2'), join('u', 'r'), join('r', 'z1 z2')].flat(),
    ...[join('b1 b2', 'y1 y2'), join('w p t1 t2', 'b1 b2'), join('p', 'w'), join('t1 t2', 'p')].flat(),
  ];
  const prove = (...edges) => run(createGraph({ edges: [...rest, ...edges] }), 'branch-and-bound');
  expect(await prove(['u', 'v'], ['v', 'w'])).toMatchObject(proven(44));
  // What is left once v has gone first, at the cost of 1.
  expect(await prove(['u', 'w'])).toMatchObject(proven(46));
});
