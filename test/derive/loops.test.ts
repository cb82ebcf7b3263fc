import { expect, test } from 'vitest';
import { derive } from '../../src/derive/index.js';
import { differences, expectClose, LANGUAGES, load, module, QUICK, runAll } from '../support/derive.js';

const KEPLER =
  'let E = m; while (Math.abs(E - e * Math.sin(E) - m) > 1e-14) E -= (E - e * Math.sin(E) - m) / (1 - e * Math.cos(E));';
const LOOPS = [
  `${KEPLER} return [E, Math.cos(E) - e];`,
  // The loop on the side not taken would never end.
  'if (m > 1) { let x = m - 1; while (x < 50) x *= 1 + e * (m - 1); return [x]; } return [m * e];',
  'let [x, v] = [m, 0]; for (let i = 0; i < 5000; i++) [x, v] = [x + 1e-3 * v, v - 1e-3 * e * Math.sin(x)]; return [x, v];',
  'let [a, b] = [m, e]; while (a + b < 100) [a, b] = [b, a + b * 1.1]; return [a, b];',
  'let s = m; while (s < 20) { let r = s; while (Math.abs(r * r - s) > 1e-13 * s) r = (r + s / r) / 2; s += r * e; } return [s];',
].map((body) => ({
  source: module('m, e', body),
  points: [
    [0.41, 0.3],
    [2.3, 0.7],
    [1.7, 0.55],
  ],
}));

test.each([...LANGUAGES, 'batch'])('loops stay loops in %s, and carry their slopes along', async (target) => {
  const vectors = (length) => [Array.from({ length }, (_, i) => i + 1)];
  const rows = LOOPS.map(({ source, points }) => load(source)(...points[0]).length);
  const adjoints = LOOPS.map((item, i) => ({ ...item, options: { mode: 'adjoint' }, vectors: vectors(rows[i]) }));
  const results = await runAll(target, [...LOOPS, ...adjoints]);
  for (const [i, { source, points }] of LOOPS.entries()) {
    for (const [j, { values, matrix }] of results[i].entries()) {
      expectClose(values, load(source)(...points[j]), 1e-12, source);
      expectClose(matrix, differences(load(source), points[j]), 1e-6, source);
      const product = matrix[0].map((_, column) => matrix.reduce((sum, row, k) => sum + (k + 1) * row[column], 0));
      expectClose(results[LOOPS.length + i][j].entries, product, 1e-12, source);
    }
  }
});

test('the code of a loop does not grow with its turns, and is checked however many they are', async () => {
  const { cost, checkedPoints } = await derive(LOOPS[2].source.replace('5000', '1e9'), QUICK);
  expect(cost.total).toBeLessThan(40);
  expect(checkedPoints).toBeGreaterThan(0);
});

test.each(LANGUAGES)('the fallback runs loops too, in %s', async (target) => {
  const source = module('m, e, far', `${KEPLER} return [E + (E > far ? (E - far) ** 2 : 0)];`);
  const [[fast, careful]] = await runAll(target, [
    {
      source,
      points: [
        [2.3, 0.7, 9],
        [2.3, 0.7, Infinity],
      ],
    },
  ]);
  expectClose([careful.values, careful.entries], [fast.values, fast.entries], 1e-14);
});

test('single precision takes a counted loop, and refuses one that waits for a tolerance', async () => {
  const options = { ...QUICK, to: 'c', precision: 'single' };
  expect((await derive(LOOPS[2].source, options)).code).toContain('float');
  await expect(derive(LOOPS[0].source, options)).rejects.toThrow('might never end');
});
