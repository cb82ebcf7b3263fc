import { expect, test } from 'vitest';
import { unroll } from '../../src/frontend/js/unroll.js';
import { findPoints, givenAt } from '../../src/ir/points.js';

/** What the function returns at each point that is found. */
async function results(parameters, body, typical = {}) {
  const trace = await unroll(`export default function f(${parameters}) { ${body} }`);
  const at = new Map(trace.scalars.flatMap(({ name, literal }) => (name in typical ? [[literal, typical[name]]] : [])));
  const f = new Function(parameters, body);
  return findPoints(trace, at).map((point) => f(...trace.scalars.map((scalar) => givenAt(scalar, point))));
}

test.each([
  ['T, p', 'return p * Math.log(T - 273.15);'],
  ['T, p, d', 'return Math.sqrt(T - 1200) * Math.sqrt(3000 - T) * Math.log(p - 9e4) * Math.acos(d / 1e-9);'],
  ['a, b, c', 'if (a < 200 || a > 210 || b < 1e6 || b > 2e6 || c > -5 || c < -6) throw 0; return a * b * c;'],
  ['v', 'return Math.sqrt(v - 2.9e8) / Math.sqrt(1 - (v / 299792458) ** 2);'],
])('finds the scales of (%s) => %s', async (parameters, body) => {
  const values = await results(parameters, body);
  expect(values.length).toBeGreaterThan(5);
  expect(values.every(Number.isFinite)).toBe(true);
});

test('reaches every side of nested and narrow branches', async () => {
  const body = `if (x > 1000) return y < -50 ? 1 : 2; if (Math.abs(x - 37) < 0.5) return 3; return x === y ? 4 : y === 0 ? 5 : 6;`;
  expect(new Set(await results('x, y', body))).toEqual(new Set([1, 2, 3, 4, 5, 6]));
});

test('looks near a typical value, and finds nothing where there is nothing', async () => {
  const body = 'return Math.sqrt(1e-6 - (Math.log(x) - 17.3) ** 2);';
  expect((await results('x', body, { x: Math.exp(17.3) })).length).toBeGreaterThan(0);
  expect(await results('x', 'return Math.sqrt(-1 - x * x);')).toEqual([]);
});
