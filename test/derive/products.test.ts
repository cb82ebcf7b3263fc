import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { derive } from '../../src/derive/index.js';
import { derived, expectClose, KERNELS, LANGUAGES, module, QUICK, runAll } from '../support/derive.js';

const random = new Random(7);
const draw = (length) => Array.from({ length }, () => 0.2 + random.fraction());
const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const kernel = (name) => KERNELS.find(({ file }) => file === name).source;

/** Its Jacobian has rank one, so a division saves an edge. At the origin every label is 0. */
const RANK_ONE = module(
  'a, b, c',
  'const s = Math.cos(a) + Math.cos(b) + Math.cos(c); return [Math.sin(s - 3) ** 2, (s - 3) ** 3, Math.cos(s - 3)];',
);

const FUNCTIONS = [
  { source: RANK_ONE, points: [draw(3), [0, 0, 0], [1e-200, 1, 2]], rows: 3, columns: 3 },
  {
    source: module('a, b, vector', 'const s = a * b; return [a, 7, s, -s, s * Math.exp(s)];'),
    points: [draw(3)],
    rows: 5,
    columns: 3,
  },
  {
    source: kernel('hll-flux.js'),
    points: [
      [draw(3), draw(3)],
      [
        [1, 9, 1],
        [2, 30, 1],
      ],
    ],
    rows: 3,
    columns: 6,
  },
  { source: kernel('reprojection.js'), points: [draw(12)], rows: 2, columns: 12 },
];

describe.each(LANGUAGES)('%s', (language) => {
  test('tangents are J·v, and w·(J·v) = v·(Jᵀ·w), with and without division', async () => {
    const cases = FUNCTIONS.flatMap(({ source, points, rows, columns }) =>
      [{ vectors: 1 }, { division: true }].flatMap((options) => [
        { source, points, options: { ...options, mode: 'tangent' }, vectors: [draw(columns), draw(columns)] },
        { source, points, options: { ...options, mode: 'adjoint' }, vectors: [draw(rows), draw(rows)] },
      ]),
    );
    const results = await runAll(language, cases);
    for (let i = 0; i < cases.length; i += 2) {
      const { source, points, vectors } = cases[i];
      const full = await derived(source);
      for (const [j, point] of points.entries()) {
        const [tangent, adjoint, { values, jacobian }] = [results[i][j], results[i + 1][j], full(...point)];
        expectClose([tangent.values, adjoint.values], [values, values], 1e-14);
        expectClose(
          tangent.matrix,
          vectors.map((v) => jacobian.map((row) => dot(row, v))),
          1e-10,
        );
        const forwards = cases[i + 1].vectors.map((w, k) => dot(w, tangent.matrix[k]));
        expectClose(
          vectors.map((v, k) => dot(v, adjoint.matrix[k])),
          forwards,
          1e-10,
        );
      }
    }
  }, 120_000);
});

test('a division saves an operation for each vector, behind a test of the divisor', async () => {
  const plain = await derive(RANK_ONE, { ...QUICK, mode: 'tangent' });
  const divided = await derive(RANK_ONE, { ...QUICK, mode: 'tangent', division: true });
  expect([plain.cost.perVector, divided.cost.perVector]).toEqual([8, 7]);
  expect([plain.cost.branches, divided.cost.branches > 0]).toEqual([0, true]);
});

test('more vectors make more preaccumulation worth while', async () => {
  const cost = async (vectors) => (await derive(kernel('weno.js'), { ...QUICK, mode: 'tangent', vectors })).cost;
  const [one, many] = [await cost(1), await cost(1000)];
  expect(many.perVector).toBeLessThan(one.perVector);
});

test.each([
  ['c', 1e-12],
  ['native c', 1e-12],
  ['native single', 1e-4],
])('in %s, vectors that share the lanes of a sweep give what each gives alone', async (target, tolerance) => {
  const cases = FUNCTIONS.slice(0, 3).flatMap(({ source, points, rows, columns }) =>
    [
      ['tangent', columns, 4],
      ['adjoint', rows, 9],
      ['hessian-vector', columns, 11],
    ].map(([mode, length, count]) => ({
      source,
      points: points.slice(0, 2),
      options: { mode },
      vectors: Array.from({ length: count }, () => draw(length)),
    })),
  );
  const [together, alone] = [await runAll(target, cases), await runAll('js', cases)];
  const entriesOf = (results) => results.flat().map(({ entries }) => entries);
  expectClose(entriesOf(together), entriesOf(alone), tolerance);
  expect((await derive(RANK_ONE, { ...QUICK, to: 'c', mode: 'tangent' })).code).toContain('oja_group');
});

test('C has its fallback where only the shared sweep has something to watch', async () => {
  const source = module(
    'a, b, p, q',
    'return [a + Math.sin(p) * Math.cos(p) + Math.exp(q) * Math.exp(p) * Math.exp(p * q), b];',
  );
  const vectors = Array.from({ length: 8 }, () => draw(2));
  const options = { mode: 'tangent', wrt: ['a', 'b'] };
  const [[{ matrix }]] = await runAll('native c', [{ source, points: [draw(4)], options, vectors }]);
  expect(matrix).toEqual(vectors);
});
