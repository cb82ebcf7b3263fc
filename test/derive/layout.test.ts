import { expect, test } from 'vitest';
import { derive, parseArgumentValues } from '../../src/derive/index.js';
import { oja } from '../support/cli.js';
import { derived, expectClose, LANGUAGES, load, module, QUICK, runAll } from '../support/derive.js';

const BAND = module(
  'x',
  'return x.slice(1).map((v, i) => (v > x[i] ? (v - x[i]) ** 3 : 0) + Math.sin(v) * (x[i + 2] ?? 2));',
);
const sizes = { x: 6 };
// At the second point the fallback fills the matrix.
const POINTS = [[[0.3, 0.9, 0.2, 0.7, 0.8, 0.1]], [[Infinity, 0.9, 0.2, 0.7, 0.8, 0.1]]];
const patternOf = (code) =>
  new Function(`${code.slice(0, code.indexOf('export default')).replace('export', '')} return pattern;`)();

test.each([...LANGUAGES, 'batch'])('every layout holds the same matrix in %s', async (target) => {
  for (const mode of ['jacobian', 'hessian']) {
    const layouts = ['row-major', 'column-major', 'csc', 'csr'].map((layout) => ({ mode, layout, sizes }));
    const [rows, columns, ...sparse] = await runAll(
      target,
      layouts.map((options) => ({ source: BAND, points: POINTS, options })),
    );
    for (const [p, { matrix }] of rows.entries()) {
      expect(matrix.flat().every(Number.isFinite)).toBe(true);
      expectClose(
        columns[p].matrix,
        matrix[0].map((_, j) => matrix.map((row) => row[j])),
        1e-14,
      );
      for (const [k, results] of sparse.entries()) {
        const { pointers, indices } = patternOf((await derive(BAND, { ...QUICK, ...layouts[2 + k] })).code);
        const rebuilt = matrix.map((row) => row.map(() => 0));
        for (const [position, minor] of indices.entries()) {
          const major = pointers.findLastIndex((pointer) => pointer <= position);
          const [row, column] = k === 0 ? [minor, major] : [major, minor];
          rebuilt[row][column] = results[p].entries[position];
        }
        expectClose(
          rebuilt,
          matrix.map((row, i) => row.map((x, j) => (mode === 'hessian' && j > i ? 0 : x))),
          1e-14,
        );
      }
    }
  }
});

test('a long band is cut into parts, and its code grows with the nonzeros', async () => {
  const [short, long] = await Promise.all(
    [300, 900].map((x) => derive(BAND, { ...QUICK, layout: 'csr', sizes: { x } })),
  );
  expect(long.nonzeros).toBe(3 * 899 - 1);
  expect(long.code.length / short.code.length).toBeLessThan(3.5);
  const x = Array.from({ length: 900 }, (_, i) => Math.sin(i));
  const { values, jacobian } = load(long.code)(x);
  expectClose(values, load(BAND)(x), 0);
  expectClose([jacobian.at(-1)], [(x[899] > x[898] ? 3 * (x[899] - x[898]) ** 2 : 0) + 2 * Math.cos(x[899])], 1e-14);
});

test('a fixed argument leaves the signature and keeps its column', async () => {
  const source = module('a, p, b', 'return [Math.exp(a * p[0]) * b + p[1] * p[1]];');
  expect((await derived(source, { fix: { a: 0, p: [2, 3] } }))(5)).toEqual({ values: [14], jacobian: [[10, 0, 6, 1]] });
  expect((await derived(source, { fix: { 'p[0]': 0 } }))(1, [99, 3], 5)).toEqual({
    values: [14],
    jacobian: [[0, 5, 6, 1]],
  });
});

test('values for --fix and --at are read as people type them', () => {
  expect(parseArgumentValues(['T=300,p=1e5', 'd=0, 0, 1', 'F=[[1,0],[0,1]]', 'type=call', 'p[0]=-2'], 'fix')).toEqual({
    T: 300,
    p: 1e5,
    d: [0, 0, 1],
    F: [1, 0, 0, 1],
    type: 'call',
    'p[0]': -2,
  });
  expect(() => parseArgumentValues(['300'], 'at')).toThrow('--at must look like');
});

test.each([
  [{ mode: 'tangent', layout: 'csc' }, '--layout needs'],
  [{ mode: 'hessian', vectors: 2 }, '--vectors'],
  [{ batch: true }, '--batch needs --to c'],
  [{ precision: 'single' }, '--precision single needs'],
  [{ to: 'c', precision: 'single' }, 'cannot hold the constant 1e-300'],
  [{ fix: { y: 1 } }, 'not among the arguments'],
  [{ fix: { x: [1, 2] } }, 'but 2 are given'],
  [{ fix: { x: 'big' } }, 'must be a number'],
  [{ fix: { x: 0 } }, 'is NaN at the fixed values'],
])('%j is refused', async (options, message) => {
  await expect(derive(module('x', 'return [Math.sin(x) / x + 1e-300];'), { ...QUICK, ...options })).rejects.toThrow(
    message,
  );
});

test('a graph has no layout', () => {
  const { status, stderr } = oja(['derive', 'instances/kernels/arm.js', '--to', 'graph', '--layout', 'csc']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('--layout is about code')]);
});
