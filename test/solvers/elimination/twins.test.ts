import { expect, test } from 'vitest';
import { countOnBits } from '../../../solvers/elimination/twins/count.js';
import { twinOrder } from '../../../solvers/elimination/twins/order.js';
import { vertexSpace } from '../../../solvers/elimination/vertex/space.js';
import { costIn } from '../../../solvers/space.js';
import { Random } from '../../../src/core/random.js';
import { createGraph, generate, generateData, solve } from '../../../src/index.js';
import { compile } from '../../../src/instance/dag.js';

const taskOf = (graph, minimize = 'multiplications') => ({ dag: compile(graph, 'oja').dag, minimize });
const LAYERS = generateData('matrix-chain', { widths: '20,17,23,4,13,26,3,18,21' });

function bestBracketing(widths, price) {
  if (widths.length === 2) return 0;
  const splits = widths.slice(1, -1).map((middle, i) => {
    const sides = bestBracketing(widths.slice(0, i + 2), price) + bestBracketing(widths.slice(i + 1), price);
    return sides + widths[0] * widths.at(-1) * price(middle);
  });
  return Math.min(...splits);
}

test('dense layers cost no more than their best bracketing, on no budget and in every space', async () => {
  const random = new Random(1);
  const prices = { multiplications: (n) => n, total: (n) => 2 * n - 1 };
  for (const [index, within] of ['vertex', 'vertex', 'vertex', 'edge', 'face', 'program'].entries()) {
    const minimize = Object.keys(prices)[index % 2];
    const widths = Array.from({ length: 7 }, () => 1 + random.below(7));
    const graph = generate('matrix-chain', { widths: widths.join() });
    const { cost } = await solve(graph, { within, minimize, iterations: 0, threads: 1 });
    expect(cost[minimize]).toBeLessThanOrEqual(bestBracketing(widths, prices[minimize]));
  }
});

test('the twins of dense layers give just the best bracketing, with layers of one vertex too', () => {
  const random = new Random(3);
  for (let trial = 0; trial < 40; trial++) {
    const widths = Array.from({ length: 7 }, () => random.pick([1, 1, 2, 5, 9, 14]));
    const { count } = twinOrder(taskOf(generate('matrix-chain', { widths: widths.join() })));
    expect(count).toBe(bestBracketing(widths, (n) => n));
  }
});

test('layers with missing edges or with activations get nearly the cost of dense ones', () => {
  const dense = twinOrder(taskOf(createGraph(LAYERS))).count;
  const random = new Random(2);
  const thinned = LAYERS.edges.filter(() => random.fraction() < 0.9);
  expect(twinOrder(taskOf(createGraph({ ...LAYERS, edges: thinned }))).count).toBeLessThanOrEqual(dense);
  const hidden = new Set(LAYERS.edges.map(([from]) => from).filter((name) => name.startsWith('v')));
  const edges = [
    ...LAYERS.edges.map(([from, to]) => [hidden.has(from) ? `${from}'` : from, to]),
    ...[...hidden].map((name) => [name, `${name}'`]),
  ];
  expect(twinOrder(taskOf(createGraph({ ...LAYERS, edges }))).count).toBeLessThan(1.1 * dense);
});

test('layers with a short cut are counted on their blocks', () => {
  const shortCut = LAYERS.inputs.flatMap((input) => [1, 2, 3, 4].map((i) => [input, `v3_${i}`]));
  const task = taskOf(createGraph({ ...LAYERS, edges: [...LAYERS.edges, ...shortCut, shortCut[0]] }), 'total');
  const { witness, count } = twinOrder(task);
  expect(count).toBe(costIn(vertexSpace, task, witness).total);
});

test('counts are exact, with units, parallel edges and outputs that have successors', () => {
  for (let seed = 0; seed < 8; seed++) {
    const data = generateData('layered', { layers: 5, width: 8, density: 0.8, units: 0.4, seed });
    const random = new Random(seed);
    const outputs = [
      ...data.outputs,
      ...new Set([0, 1, 2].map(() => `v${1 + random.below(5)}_${1 + random.below(8)}`)),
    ];
    const task = taskOf(createGraph({ ...data, outputs, edges: [...data.edges, data.edges[9]] }), 'total');
    const order = random.shuffle(task.dag.intermediates.slice());
    expect(countOnBits(task.dag, order)).toEqual(costIn(vertexSpace, task, order));
    const { witness, count } = twinOrder(task);
    expect(witness.toSorted()).toEqual(task.dag.intermediates);
    expect(count).toBe(costIn(vertexSpace, task, witness).total);
  }
});
