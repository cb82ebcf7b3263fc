import { expect, test } from 'vitest';
import { programSpace } from '../../../../solvers/program/space.js';
import { cancelTerms } from '../../../../solvers/program/subtraction/index.js';
import { costIn, submit } from '../../../../solvers/space.js';
import { Budget } from '../../../../src/core/budget.js';
import { OBJECTIVES } from '../../../../src/core/options.js';
import { Random } from '../../../../src/core/random.js';
import { Search } from '../../../../src/core/search.js';
import { createGraph } from '../../../../src/index.js';
import { compile } from '../../../../src/instance/dag.js';
import { verifySolution } from '../../../../src/verify/solution.js';
import { awkwardGraph, example, seeds } from '../../../support/graphs.js';
import { writeProgram } from '../../../support/programs.js';

/** Starts from a random vertex order, and has the verifier check the result. */
function shorten(data, { minimize = 'multiplications', seed = 1, iterations = 200_000 } = {}) {
  const instance = createGraph(data);
  const { dag, naming } = compile(instance, 'oja');
  const task = { dag, minimize, subtraction: true };
  const search = new Search(new Budget({ iterations }), new Random(seed));
  submit(programSpace, task, search, programSpace.fromOrder(task, search.random.shuffle(dag.intermediates.slice())));
  const before = search.incumbent.best.count;
  cancelTerms(task, search);

  const { witness } = search.incumbent.best;
  const cost = costIn(programSpace, task, witness);
  const { statements, roots } = writeProgram(witness.program, naming);
  const names = naming.vertices;
  verifySolution(instance, {
    problem: 'oja',
    minimize,
    within: 'program',
    subtraction: true,
    cost,
    labels: Object.fromEntries(naming.aliases.slice(0, Infinity)),
    program: statements,
    jacobian: roots.map((root, i) => [names[witness.rows[i]], names[witness.columns[i]], root]),
  });
  return { ...cost, saved: before - cost[minimize], spent: search.budget.spent };
}

const range = (count) => [...Array(count).keys()];

/** Dense layers. Edges for which `labelOf` gives `null` are left out. */
function layers(widths, labelOf = () => undefined) {
  const edges = widths
    .slice(1)
    .flatMap((width, layer) =>
      range(widths[layer]).flatMap((i) =>
        range(width).map((j) => [`${layer}.${i}`, `${layer + 1}.${j}`, labelOf(layer, i, j)]),
      ),
    );
  return { edges: edges.filter((edge) => edge[2] !== null) };
}

const bilinear = (size, entry) => layers([1, size, size, 1], (layer, i, j) => (layer === 1 ? entry(i, j) : undefined));

test('a bilinear form takes as many products as its rank', () => {
  expect(shorten(example('papers/bilinear-form-subtraction')).multiplications).toBe(6);
  expect(shorten(bilinear(4, (i, j) => (j === i || j === (i + 1) % 4 ? 1 : null))).multiplications).toBe(3);
  expect(shorten(bilinear(40, (i, j) => (j === i || j === (i + 1) % 40 ? 1 : null))).multiplications).toBe(39);
});

test('a dependence with a coefficient of two is found', () => {
  const matrix = [
    [1, 1, null],
    [1, -1, 1],
    [null, 1, null],
  ];
  const singular = [
    [1, 1, 1],
    [1, -1, 1],
    [null, 1, null],
  ];
  expect(shorten(bilinear(3, (i, j) => matrix[i][j])).multiplications).toBe(3);
  expect(shorten(bilinear(3, (i, j) => singular[i][j])).multiplications).toBe(2);
});

test.each([
  [[2, 2, 3], 11],
  [[2, 3, 3], 15],
])('the matrix product %j takes %i products', (widths, rank) => {
  expect(shorten(layers(widths), { iterations: 400_000 }).multiplications).toBe(rank);
});

test('the 2×2 product takes the 7 products and 15 additions of Winograd', () => {
  expect(shorten(layers([2, 2, 2]))).toMatchObject({ multiplications: 7, additions: 15 });
});

test('a product too large for one block is shortened in pieces', () => {
  expect(shorten(layers([4, 4, 4])).multiplications).toBeLessThanOrEqual(56);
});

test('sums of all but one are the total less one', () => {
  const data = layers([1, 12, 12], (layer, i, j) => (layer === 0 ? undefined : i === j ? null : 1));
  expect(shorten(data, { minimize: 'additions' }).additions).toBe(2 * 12 - 2);
});

test('a sliding window takes two additions a step at most', () => {
  const data = layers([1, 29, 20], (layer, i, j) => (layer === 0 ? undefined : i >= j && i < j + 10 ? 1 : null));
  expect(shorten(data, { minimize: 'total' }).additions).toBeLessThanOrEqual(9 + 2 * 19);
});

test('a graph with nothing to cancel is left quickly', () => {
  const { saved, spent } = shorten(layers([6, 1, 1, 6]), { iterations: 10_000_000 });
  expect(saved).toBe(0);
  expect(spent).toBeLessThan(5000);
});

test('every result is right, whatever the graph and the budget', () => {
  let improved = 0;
  for (const seed of seeds(120)) {
    const random = new Random(seed);
    const label = () => random.pick([null, 1, -1, 'a', '-a', 'b', undefined, undefined, undefined]);
    const data =
      seed % 2
        ? awkwardGraph(seed, 12)
        : layers(
            range(4).map(() => 2 + random.below(3)),
            label,
          );
    const options = { minimize: OBJECTIVES[seed % 3], seed, iterations: 100 << random.below(9) };
    if (shorten(data, options).saved > 0) improved++;
  }
  expect(improved).toBeGreaterThan(30);
});
