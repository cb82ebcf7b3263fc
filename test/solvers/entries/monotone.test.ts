import { expect, test } from 'vitest';
import { expandEntries, TermList } from '../../../solvers/entries/expansion.js';
import { FoolingSets } from '../../../solvers/entries/fooling.js';
import { certifyByTerms } from '../../../solvers/entries/monotone.js';
import { networkOf, survey } from '../../../solvers/entries/network.js';
import { programBound } from '../../../solvers/entries/program.js';
import { thinned } from '../../../solvers/entries/thinning.js';
import { Budget } from '../../../src/core/budget.js';
import { PROBLEMS } from '../../../src/core/options.js';
import { Random } from '../../../src/core/random.js';
import { createGraph, generateData } from '../../../src/index.js';
import { compile } from '../../../src/instance/dag.js';
import { ProofReader } from '../../../src/verify/certificate/reader.js';
import { rulesFor } from '../../../src/verify/certificate/rules.js';
import { awkwardGraph, example, seeds, taskOf } from '../../support/graphs.js';
import { plantedProgram, shortestProgram, tinyGraph } from '../../support/programs.js';

const sectionsOf = (data, problem = 'oja') =>
  certifyByTerms(taskOf(data, { problem }), new Budget({ iterations: 2500 }), Infinity);

function check(data, { rule, count, lines }, problem = 'oja') {
  const graph = createGraph(data);
  const text = [['vertices', ...compile(graph, problem).naming.vertices], ...lines].map((line) => JSON.stringify(line));
  return rulesFor(graph, { problem, within: 'program', subtraction: false }, new ProofReader(text))[rule](count);
}

test('brute force finds no program below either bound', () => {
  for (const seed of seeds(45)) {
    const [data, problem] = [tinyGraph(seed, 4), PROBLEMS[seed % 3]];
    for (const { count, bound } of sectionsOf(data, problem))
      expect(shortestProgram(data, { problem, minimize: count }, bound - 1), `seed ${seed}`).toBeUndefined();
  }
});

test('nor is a planted program shorter, though many are as short', () => {
  const slack = seeds(150).flatMap((seed) => {
    const { data, cost } = plantedProgram(seed, 4 + (seed % 9), false);
    return sectionsOf(data).map(({ count, bound }) => cost[count] - bound);
  });
  expect(Math.min(...slack)).toBe(0);
  expect(slack.filter((spare) => spare === 0).length).toBeGreaterThan(slack.length / 5);
});

test('a product of matrices needs all its products and sums', () => {
  expect(sectionsOf(example('papers/matrix-product-2x2')).map(({ bound }) => bound)).toEqual([8, 4]);
});

test('the checker finds the bound that the search claims', () => {
  for (const seed of seeds(20)) {
    const [data, problem] = [awkwardGraph(seed, 7), PROBLEMS[seed % 3]];
    for (const section of sectionsOf(data, problem)) expect(check(data, section, problem)).toBe(section.bound);
  }
});

test('the checker refuses a further term where the bound is tight, and a term that no entry has', () => {
  const edges = ['x u a', 'x u b', 'w u c', 'u y d', 'u z e'].map((edge) => edge.split(' '));
  const data = { edges };
  const [products, sums] = sectionsOf(data);
  expect([products.bound, sums.bound]).toEqual([4, 1]);
  const terms = seeds(4).flatMap((entry) => seeds(5).flatMap((a) => seeds(5).map((b) => [entry - 1, 1, a, b])));
  for (const term of terms) {
    expect(() => check(data, { ...sums, lines: [...sums.lines, ['term', ...term]] })).toThrow(/certificate fails/);
    for (const x of term.slice(2)) {
      const lines = products.lines.map((line) => (line[0] === 'variable' && line[1] === x ? [...line, term] : line));
      expect(() => check(data, { ...products, lines })).toThrow(/certificate fails/);
    }
  }
  expect(() => check(data, { ...products, lines: [...products.lines, products.lines.at(-2)] })).toThrow(/two ranks/);
  expect(() => check(data, { ...products, count: 'additions' })).toThrow(/multiplications/);
});

test('nor does brute force beat the bounds of a graph without one of its variables', () => {
  for (const seed of seeds(20)) {
    const data = tinyGraph(seed, 4);
    const network = survey(thinned(networkOf(taskOf(data).dag), [1]), new Budget());
    const list = new TermList(expandEntries(network, new Budget()), network.leaves, [1]);
    const { bound } = new FoolingSets(list, new Random(seed));
    expect(shortestProgram(data, { minimize: 'multiplications' }, bound - 1), `seed ${seed}`).toBeUndefined();
  }
});

test('a graph of too many paths is thinned, which the checker follows', () => {
  const data = generateData('program', { intermediates: 100, inputs: 6, outputs: 6, units: 0.3, seed: 7 });
  const task = taskOf(data, { minimize: 'multiplications' });
  const quick = programBound(task, new Budget({ iterations: 200_000 }));
  const [section] = certifyByTerms(task, new Budget(), quick + 1);
  expect(section.lines[0][0]).toBe('zeros');
  expect(check(data, section)).toBeGreaterThan(quick);
  expect(() => check(data, { ...section, lines: section.lines.slice(1) })).toThrow(/certificate fails/);
});

test('with subtraction they claim nothing', () => {
  const task = taskOf(generateData('fan', { inputs: 2, outputs: 2 }), { subtraction: true });
  expect(certifyByTerms(task, new Budget(), Infinity)).toEqual([]);
});
