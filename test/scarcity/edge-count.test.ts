import { expect, test } from 'vitest';
import { DollSearch } from '../../solvers/scarcity/vertex/dolls.js';
import { Search } from '../../src/core/search.js';
import { createGraph, generateData, scarcity, verify } from '../../src/index.js';
import { awkwardGraph, seeds, taskOf } from '../support/graphs.js';

const run = (data, options) =>
  scarcity(createGraph(data), { within: 'vertex', threads: 1, iterations: 500_000, ...options });

/** The fewest non-unit edges over all subsets of the intermediates, each by listing its paths. */
function bruteForce({ size, intermediates, isOutput, from, to, labels }) {
  const leaving = Array.from({ length: size }, (_, vertex) => [...from.keys()].filter((edge) => from[edge] === vertex));
  let fewest = Infinity;
  for (let subset = 0; subset < 2 ** intermediates.length; subset++) {
    const gone = new Set(intermediates.filter((_, bit) => (subset >> bit) & 1));
    const isUnit = new Map();
    const walk = (tail, vertex, unitSoFar) => {
      for (const edge of leaving[vertex]) {
        const [key, unit] = [tail * size + to[edge], unitSoFar && labels.roots[edge] < 2];
        if (!gone.has(to[edge]) || isOutput[to[edge]]) isUnit.set(key, unit && !isUnit.has(key));
        if (gone.has(to[edge])) walk(tail, to[edge], unit);
      }
    };
    for (let tail = 0; tail < size; tail++) if (!gone.has(tail)) walk(tail, tail, true);
    fewest = Math.min(fewest, [...isUnit.values()].filter((unit) => !unit).length);
  }
  return fewest;
}

const graphs = (count) =>
  seeds(count).map((seed) =>
    seed % 2
      ? awkwardGraph(seed, 8)
      : generateData('program', { inputs: 5, outputs: 5, intermediates: 8, units: 0.2, seed }),
  );

test.each(['soja', 'oja'])('the proof alone finds the best of all subsets, under %s', (problem) => {
  for (const data of graphs(60)) {
    const { dag } = taskOf(data, { problem });
    const search = new Search();
    new DollSearch(dag).advance(search);
    const fewest = bruteForce(dag);
    expect([search.incumbent.best.count, search.incumbent.lowerBound]).toEqual([fewest, fewest]);
  }
});

test.each(['auto', 'anneal', 'branch-and-bound'])('%s finds the best of all subsets', async (method) => {
  for (const data of graphs(10)) {
    const solution = await run(data, { method, iterations: 30_000 });
    expect(solution.nonUnitEdges).toBe(bruteForce(taskOf(data).dag));
    expect(solution.optimal || method === 'anneal').toBe(true);
  }
});

test('the search finds the bottleneck between dense layers', async () => {
  const solution = await run(generateData('matrix-chain', { widths: '20,12,3,12,20' }), { iterations: 30_000 });
  expect(solution.remainder.edges).toHaveLength(120);
});

test('a sequence that leaves another count is refused', async () => {
  const data = generateData('matrix-chain', { widths: '4,2,1,4' });
  const solution = await run(data);
  expect(solution).toMatchObject({ within: 'vertex', nonUnitEdges: 8, optimal: true });
  expect(() => verify(createGraph(data), { ...solution, sequence: [] })).toThrow('but the sequence leaves 14');
});

test.each([{ vectors: 2 }, { division: true }, { within: 'edge' }])('%j is refused', async (options) => {
  await expect(run(awkwardGraph(1), options)).rejects.toThrow('--within');
});
