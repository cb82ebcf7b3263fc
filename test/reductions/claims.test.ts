import { expect, test } from 'vitest';
import { createInstance, graphData, InputError, reduce, verify } from '../../src/index.js';
import { example, seeds } from '../support/graphs.js';
import { bicliqueOf, bitsOf, ensembleOf, randomMasks, solveNow } from '../support/patterns.js';

// What the papers say of the reduced graphs, and the counterexamples of docs/reductions.md.

function shapeOf(name, source, variant, options) {
  const { graph, inputs, outputs } = reduce(name, source, { variant, ...options }).instance;
  const depth = [];
  graph.forEachNode((key) => depth.push(Math.max(0, ...graph.inNeighbors(key).map((from) => depth[from] + 1))));
  const names = graph.mapEdges((_edge, { label }) => label).filter((label) => label !== 1);
  return {
    ends: [inputs.length, outputs.length],
    vertices: graph.order,
    edges: graph.size,
    length: Math.max(...depth),
    inDegree: Math.max(...graph.mapNodes((key) => graph.inDegree(key))),
    labelsAreUnique: new Set(names).size === names.length,
  };
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** Six rows of two ones or more over at most `width` columns. */
const CASES = seeds(24).map((seed) => {
  const masks = randomMasks(seed, 6, 3 + (seed % 6)).map((mask) => mask | 3);
  const sizes = masks.map((mask) => bitsOf(mask).length);
  return {
    masks,
    ones: sum(sizes),
    largest: Math.max(...sizes),
    columns: bitsOf(masks.reduce((a, b) => a | b)).length,
  };
});
const optimumOf = async (graph, options) => {
  const { cost, optimal } = await solveNow(graph, { method: 'branch-and-bound', ...options });
  expect(optimal).toBe(true);
  return cost.total;
};

test('ensemble-oja makes a path for each set, of linear size', () => {
  for (const { masks, ones, largest } of CASES) {
    const shape = (variant, options) => shapeOf('ensemble-oja', ensembleOf(masks), variant, options);
    expect(shape('diagonal')).toMatchObject({
      ends: [6, 6],
      edges: ones,
      vertices: ones + 6,
      length: largest,
      inDegree: 1,
    });
    expect(shape('nonlinear')).toMatchObject({
      ends: [6, 6],
      edges: 2 * ones - 6,
      length: 2 * largest - 1,
      inDegree: 1,
    });
    expect(shape('derivative', { order: 3 })).toMatchObject({ ends: [6, 6], edges: ones + 18 });
    for (const variant of ['gradient', 'adjoint']) expect(shape(variant)).toMatchObject({ ends: [6, 1], edges: ones });
    for (const variant of ['column', 'tangent']) expect(shape(variant)).toMatchObject({ ends: [1, 6], edges: ones });
  }
});

test('ensemble-soja1 has paths of length 2, or in-degree 2', () => {
  for (const { masks, ones, largest, columns } of CASES) {
    const shape = (variant) => shapeOf('ensemble-soja1', ensembleOf(masks), variant);
    const plain = { vertices: 7 + columns, edges: columns + ones, length: 2, labelsAreUnique: true };
    expect(shape('tangent')).toMatchObject({ ...plain, ends: [1, 6] });
    expect(shape('gradient')).toMatchObject({ ...plain, ends: [6, 1] });
    const length = 1 + Math.ceil(Math.log2(largest));
    expect(shape('tangent-binary')).toMatchObject({ inDegree: 2, length, vertices: plain.vertices + ones - 12 });
    expect(shape('gradient-binary')).toMatchObject({ inDegree: 2, labelsAreUnique: true });
    expect(shape('gradient-binary').length).toBeGreaterThan(3);
  }
});

test('biclique-soja1 is scalar, with paths of length 3, or in-degree 2', () => {
  for (const { masks, ones, columns } of CASES) {
    const shape = (variant) => shapeOf('biclique-soja1', bicliqueOf(masks), variant);
    const scalar = { ends: [1, 1], labelsAreUnique: true };
    expect(shape('scalar')).toMatchObject({ ...scalar, length: 3, vertices: 8 + columns, edges: 6 + ones + columns });
    expect(shape('binary')).toMatchObject({ ...scalar, inDegree: 2 });
    expect(shape('binary').vertices).toBeLessThanOrEqual(8 + columns + ones);
  }
});

test('the permutations of n elements take (n − 1)(n! + 1), which is 2 + (n − 1)n! only for n = 3', async () => {
  const graphOf = (n) => reduce('ensemble-oja', ensembleOf([2 ** n - 1]), { variant: 'permutations' }).instance;
  for (const [n, optimum] of [
    [2, 3],
    [3, 14],
    [4, 75],
  ])
    expect(await optimumOf(graphOf(n))).toBe(optimum);
});

test('the budget of the nonlinear variant takes nothing off for an empty set', async () => {
  const { instance, budget } = reduce('ensemble-oja', ensembleOf([3, 0]), { variant: 'nonlinear' });
  expect([budget(1), await optimumOf(instance)]).toEqual([2, 2]);
});

test('without the division by q!, the factor q! changes the optimum', async () => {
  const data = graphData(reduce('ensemble-oja', ensembleOf([3, 12]), { variant: 'derivative', order: 2 }).instance);
  const edges = data.edges.map(([from, to, label]) => [from, to, data.inputs.includes(from) ? 2 : label]);
  expect([await optimumOf(createInstance(data)), await optimumOf(createInstance({ ...data, edges }))]).toEqual([2, 4]);
});

test('with subtraction the sums of all but one of five elements take 8, not 9, and do not map back', () => {
  const { instance, back } = reduce('ensemble-soja1', ensembleOf([30, 29, 27, 23, 15]));
  const sums = [
    's1 + e1 e2',
    's2 + s1 e3',
    'r1 + s2 e4',
    'all + r1 e0',
    ...seeds(4).map((i) => `r${i + 1} - all e${i}`),
  ];
  const claim = {
    subtraction: true,
    cost: { multiplications: 0, additions: 8, total: 8 },
    program: sums.map((statement) => statement.split(' ')),
    jacobian: seeds(5).map((i) => [`y${i}`, 'x', `r${i}`]),
  };
  expect(verify(instance, claim).summary).toMatch('8 operations');
  expect(() => back(claim)).toThrow(InputError);
});

test('the fixed multiplications of the example leave its two ensembles', async () => {
  const block = (rows, columns) => ({ rows: [...rows].map((i) => `a${i}`), columns: [...columns].map((j) => `b${j}`) });
  const partition = { bicliques: [block('12', '13'), block('134', '2'), block('234', '4')] };
  const source = createInstance(example('papers/biclique'));
  const fixed = reduce('biclique-ensemble', source, { partition });
  expect([(await solveNow(fixed.sides.rows)).size, (await solveNow(fixed.sides.columns)).size]).toEqual([4, 1]);
  expect(fixed.back(await solveNow(fixed.instance)).cost).toEqual({ multiplications: 3, additions: 7, total: 10 });
  const other = await solveNow(fixed.source, { method: 'forward' });
  expect(() => fixed.forward(other)).toThrow(/other multiplications/);
});

test.each([
  ['constructor', {}, 'unknown reduction'],
  ['biclique-soja1', {}, 'kind biclique, not ensemble'],
  ['ensemble-soja1', { variant: 'adjoint' }, '--variant must be one of'],
  ['ensemble-oja', { order: 3 }, 'for the variant derivative'],
  ['ensemble-oja', { variant: 'permutations' }, 'too many edges'],
])('%s with %j is refused', (name, options, message) => {
  expect(() => reduce(name, ensembleOf([2 ** 20 - 1]), options)).toThrow(message);
});
