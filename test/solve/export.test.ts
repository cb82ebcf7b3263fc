import loadHighs from 'highs';
import { expect, test } from 'vitest';
import { createGraph, createInstance, exportModel, generate, InputError, solve } from '../../src/index.js';
import { oja } from '../support/cli.js';
import { awkwardGraph, example, seeds } from '../support/graphs.js';

const highs = await loadHighs();
const optimumOf = (text) => highs.solve(text, { output_flag: false, mip_rel_gap: 0 }).ObjectiveValue;

test('the optimum of the file is that of vertex elimination', async () => {
  for (const graph of [...seeds(8).map((seed) => awkwardGraph(seed)), { edges: [] }].map((data) => createGraph(data))) {
    const { cost } = await solve(graph, { within: 'vertex', method: 'branch-and-bound', iterations: 1e6 });
    expect(optimumOf(exportModel(graph))).toBeCloseTo(cost.total);
  }
});

test('an ensemble is exported too', () => {
  expect(optimumOf(exportModel(createInstance(example('papers/ensemble'))))).toBeCloseTo(4);
});

test('a name stays in its comment', () => {
  const lion = JSON.stringify(example('papers/lion')).replaceAll('"v1"', '"v1\\nEnd"');
  expect(optimumOf(exportModel(createGraph(JSON.parse(lion)), { minimize: 'multiplications' }))).toBeCloseTo(12);
});

test('an oversized model is refused', () => {
  expect(() => exportModel(generate('program', { intermediates: 2000 }))).toThrow(InputError);
});

test('the command prints the file', () => {
  const { stdout, status } = oja(['export', 'instances/papers/bat.json', '--minimize', 'multiplications']);
  expect(status).toBe(0);
  expect(optimumOf(stdout)).toBeCloseTo(24);
});
