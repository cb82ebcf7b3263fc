import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { FAMILIES, generate, generateData, instanceInfo, solve } from '../../src/index.js';
import { seeds } from '../support/graphs.js';

const SEARCH = { iterations: 100_000, threads: 1 };

it.each(Object.keys(FAMILIES))('%s repeats with its seed, and the manual lists its defaults', (family) => {
  expect(generate(family).graph.size).toBeGreaterThan(0);
  expect(generateData(family, { seed: 5 })).toEqual(generateData(family, { seed: 5 }));
  const defaults = Object.entries(FAMILIES[family].parameters).map(([key, spec]) => `--${key} ${spec.default}`);
  const manual = readFileSync(new URL('../../docs/experiments.md', import.meta.url), 'utf8');
  expect(manual).toContain(`| \`${family}\` | \`${defaults.join(' ')}\` |`);
});

it('a program has one or two operands a statement and no dead intermediate', () => {
  for (const seed of seeds(300)) {
    const random = new Random(seed);
    const shape = { inputs: 1 + random.below(30), intermediates: random.below(40), outputs: 1 + random.below(6) };
    const instance = generate('program', { ...shape, seed });
    const spare = Math.max(0, shape.inputs - shape.intermediates - 2 * shape.outputs);
    expect(instanceInfo(instance)).toMatchObject({ ...shape, deadVertices: spare });
    expect(instance.graph.everyNode((key) => instance.graph.inDegree(key) <= 2)).toBe(true);
  }
});

it('a program reads mostly recent values, and has the shares of labels that were asked', () => {
  const { edges } = generateData('program', { intermediates: 5000, units: 0.3, repeats: 0.2 });
  const near = edges.filter(([from, to]) => to.slice(1) - from.slice(1) <= 8);
  const names = edges.map((edge) => edge[2]).filter((label) => typeof label === 'string');
  expect(near.length / edges.length).toBeGreaterThan(0.8);
  expect(1 - names.length / edges.length).toBeCloseTo(0.3, 1);
  expect(1 - new Set(names).size / names.length).toBeCloseTo(0.2, 1);
});

it('a layered graph has no dead vertex, however sparse', () => {
  for (const seed of seeds(20)) expect(instanceInfo(generate('layered', { density: 0.05, seed })).deadVertices).toBe(0);
});

it.each([
  ['stencil', { rows: 2, columns: 2, steps: 5 }, 180],
  ['matrix-product', {}, 8],
  ['fan', { inputs: 3, outputs: 5 }, 15],
])('%s has its known vertex optimum', async (family, parameters, optimum) => {
  const { cost } = await solve(generate(family, parameters), {
    within: 'vertex',
    minimize: 'multiplications',
    ...SEARCH,
  });
  expect(cost.multiplications).toBe(optimum);
});

it.each([
  ['all-but-one', { elements: 4 }, 6],
  ['graph-ensemble', { vertices: 4, density: 1 }, 9],
  ['crown', { size: 4 }, 4],
])('%s has its known optimum', async (family, parameters, optimum) => {
  expect((await solve(generate(family, parameters), SEARCH)).size).toBe(optimum);
});

it('a planted partition needs no more than its parts', async () => {
  for (const seed of seeds(5)) {
    expect((await solve(generate('planted', { rows: 7, parts: 4, seed }), SEARCH)).size).toBeLessThanOrEqual(4);
  }
});

it.each([
  ['constructor', {}, /unknown family/],
  ['program', { steps: 3 }, /no parameter "steps"/],
  ['program', { units: 2 }, /--units must be/],
  ['matrix-chain', { widths: '3' }, /--widths must be/],
  ['stencil', { rows: 100_000, columns: 100_000 }, /too many vertices/],
  ['ensemble', { size: 9 }, /--size must be/],
])('refuses %s with %j', (family, parameters, message) => {
  expect(() => generate(family, parameters)).toThrow(message);
});
