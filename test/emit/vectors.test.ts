import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { derive } from '../../src/derive/index.js';
import { derived, expectClose, load, model, module, QUICK, runAll } from '../support/derive.js';

const random = new Random(11);
const draw = (length) => Array.from({ length }, () => 0.2 + 0.6 * random.fraction());
const POWERS = module(
  'a, b, c',
  'return [a, b, c].flatMap((x) => [Math.hypot(x, a + 1), Math.hypot(x, b, 2), x ** 1.3, (x + 1) ** c]);',
);
const modelAt = (name, columns, options) => ({ source: model(name), points: [draw(columns), draw(columns)], options });
const [imu, arm, vehicle, network] = [
  modelAt('imu', 22),
  modelAt('kinematics', 7),
  modelAt('vehicle', 8),
  modelAt('network', 6),
];
const byColumns = modelAt('kinematics', 7, { layout: 'column-major' });
const powers = { source: POWERS, points: [draw(3)] };

test.each([
  ['c', 1e-12, [imu, vehicle, byColumns]],
  ['native c', 1e-12, [arm, network, byColumns, powers]],
  ['batch', 1e-12, [vehicle, powers]],
  ['tiled batch', 1e-12, [imu]],
  ['native single', 1e-4, [arm, powers]],
  ['single batch', 1e-4, [vehicle]],
])('the lanes of %s give what the scalar code gives', async (target, tolerance, cases) => {
  const results = await runAll(target, cases);
  for (const [i, { source, points, options }] of cases.entries()) {
    const scalar = await derived(source, { ...options, iterations: 0 });
    for (const [j, point] of points.entries())
      expectClose([results[i][j].values, results[i][j].entries], Object.values(scalar(...point)).flat(), tolerance);
  }
});

test('C uses lanes unless the fewest operations are asked for', async () => {
  const wide = async (minimize) => (await derive(network.source, { ...QUICK, to: 'c', minimize })).cost.wide;
  expect((await wide()).at(-1).onVectors).toBeGreaterThan(50);
  expect(await wide('operations')).toBeUndefined();
});

const FUNCTIONS = 'exp expm1 log log1p sin cos tan sinh cosh tanh atan asin acos sqrt abs sign round'.split(' ');
const ELEMENTARY = module(
  'x, y',
  `return [${FUNCTIONS.map((name) => `Math.${name}(x)`)}, Math.atan2(x, y), Math.min(x, y), Math.max(x, y), Math.pow(x, y), Math.pow(Math.abs(x), y), Math.hypot(x, y)];`,
);

test.each([
  ['batch', 2 ** -52, Number],
  ['single batch', 2 ** -23, Math.fround],
])('the elementary functions of %s are within three units in the last place', async (target, unit, round) => {
  const sized = (largest) => round((random.below(2) ? 1 : -1) * largest * 2 ** (-12 * random.fraction() ** 2));
  const special = [0, 1, -1, Math.PI, Math.PI / 2, 1e-30, 1e9, -800, 800, Infinity, -Infinity, Number.NaN].map((x) => [
    round(x),
    -2,
  ]);
  const ranges = [1, 1, 1, 4, 30, 80, 5000].map((largest) =>
    Array.from({ length: 37 }, () => [sized(largest), sized(2)]),
  );
  // Without vectors no product is watched, so every lane comes from the vector code.
  const cases = [special, ...ranges].map((points) => ({
    source: ELEMENTARY,
    options: { wrt: ['y'], mode: 'tangent' },
    vectors: [],
    points,
  }));
  const results = await runAll(target, cases);
  for (const [i, { points }] of cases.entries()) {
    for (const [j, point] of points.entries())
      expectClose(results[i][j].values, load(ELEMENTARY)(...point).map(round), 3 * unit, `${point}`, 1e-37);
  }
});

test('by default the code does not depend on the threads', async () => {
  const source = module('a, b, c', 'const r = Math.hypot(a, b) * c; return [Math.sin(r) * a, Math.cos(r) * b, r / c];');
  const [one, two] = await Promise.all([1, 2].map((threads) => derive(source, { to: 'c', threads })));
  expect(one.code).toBe(two.code);
});

test('the identities of sine and cosine shorten a chain of rotations', async () => {
  expect((await derive(arm.source, { iterations: 1_500_000, threads: 1 })).cost.total).toBeLessThan(350);
});

test('a tile with a point that needs the fallback is mended', async () => {
  const source = module('x, y', 'return [x > y ? (x - y) ** 2 : 0, x * x];');
  const [results] = await runAll('tiled batch', [
    {
      source,
      points: [
        [3, 1],
        [3, Infinity],
      ],
    },
  ]);
  expect(results.map(({ entries }) => entries.map((x) => x + 0))).toEqual([
    [4, -4, 6, 0],
    [0, 0, 6, 0],
  ]);
});
