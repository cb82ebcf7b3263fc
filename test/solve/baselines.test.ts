import { expect, test } from 'vitest';
import { createGraph, generate, solve } from '../../src/index.js';
import { baselines } from '../../src/solve/baselines.js';
import { awkwardGraph, example, seeds, taskOf } from '../support/graphs.js';

/** Baur's formula by listing every path. */
function expand({ inputs, isOutput, from, to, labels }) {
  const entries = new Set();
  let [multiplications, paths] = [0, 0];
  const walk = (input, vertex, factors) => {
    if (isOutput[vertex]) {
      entries.add(`${input} ${vertex}`);
      multiplications += Math.max(0, factors - 1);
      paths++;
    }
    for (const [edge, tail] of from.entries()) {
      if (tail === vertex) walk(input, to[edge], factors + (labels.roots[edge] > 1 ? 1 : 0));
    }
  };
  for (const input of inputs) walk(input, input, 0);
  return { multiplications, additions: labels.operator.length + paths - entries.size };
}

test('the bat takes 36 multiplications and 4 additions path by path', () => {
  expect(baselines(createGraph(example('papers/bat'))).paths).toEqual({ multiplications: 36, additions: 4, total: 40 });
});

test.each(['oja', 'soja'])('each count is that of the verified program, under %s', async (problem) => {
  const wide = seeds(2).map((seed) =>
    generate('program', { inputs: 70, outputs: 40, intermediates: 90, units: 0.5, seed }),
  );
  for (const instance of [...seeds(40).map((seed) => createGraph(awkwardGraph(seed, 7))), ...wide]) {
    const counted = baselines(instance, { problem });
    for (const method of ['forward', 'reverse', 'markowitz']) {
      expect(counted[method]).toEqual(
        (await solve(instance, { problem, method, iterations: 50_000, threads: 1 })).cost,
      );
    }
  }
});

test('the path count equals a listing of the paths', () => {
  for (const data of seeds(150).map((seed) => awkwardGraph(seed, 7))) {
    expect(baselines(createGraph(data)).paths).toMatchObject(expand(taskOf(data).dag));
  }
});

test('astronomically many paths are counted, and what is slow to count is left out', () => {
  const { forward, markowitz, paths } = baselines(generate('matrix-chain', { widths: Array(12).fill(70).join() }));
  expect(forward.multiplications).toBe(10 * 70 ** 3);
  expect(paths.multiplications / (10 * 70 ** 12)).toBeCloseTo(1, 9);
  expect(markowitz).toBeUndefined();
});
