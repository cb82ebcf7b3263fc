import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { derive } from '../../src/derive/index.js';
import { scratch } from '../support/cli.js';
import { derived, expectClose, LANGUAGES, module, python, QUICK, runAll } from '../support/derive.js';

// Inputs of the kinds that differentiation tools get wrong without a word, with the right answers.

const decode = (x) => (typeof x === 'string' ? Number(x) : Array.isArray(x) ? x.map(decode) : (x?.string ?? x));
const STORED = JSON.parse(readFileSync(new URL('cases.json', import.meta.url), 'utf8'));
const withFiles = (item) => {
  const folder = scratch();
  for (const [name, text] of Object.entries(item.files ?? {})) writeFileSync(join(folder, name), text);
  const options = { file: join(folder, `f.${item.ext}`), wrt: item.options?.[1].split(',') };
  return { ...item, options, points: [decode(item.args)] };
};
const known = (name, parameters, body, args, values, jacobian) => ({
  name,
  source: module(parameters, body),
  points: [args],
  values,
  jacobian,
});
const MORE = [
  known('a zero keeps its sign in a divisor', 'x', 'return [Math.sign(1 / (0 * x))];', [-2], [-1], []),
  known('the tail of a sigmoid', 'x', 'return [1 / (1 + Math.exp(-x))];', [-400], [Math.exp(-400)], [[Math.exp(-400)]]),
  known('a long angle', 'y, x', 'return [Math.atan2(y, x)];', [1e170, 1e170], [Math.PI / 4], [[5e-171, -5e-171]]),
  known('a short angle', 'y, x', 'return [Math.atan2(y, x)];', [1e-170, 1e-170], [Math.PI / 4], [[5e169, -5e169]]),
  known('a small divisor', 'x', 'return [1 / (x * 1e-200)];', [2], [5e199], [[-2.5e199]]),
  known(
    'min, max and sign pass NaN on',
    'x, y',
    'return [Math.min(x, y), Math.max(y, x), Math.sign(x)];',
    [Number.NaN, 1],
    ['NaN', 'NaN', 'NaN'],
    [],
  ),
  known('0 times infinity', 'x, y', 'return [0 * x + y, y + (x - x)];', [Infinity, 1], ['NaN', 'NaN'], []),
  known('1 to an infinite power', 'x, y', 'return [x ** y];', [1, Infinity], ['NaN'], []),
  known(
    'the larger zero',
    'x, y',
    'return [1 / Math.max(x, y), 1 / Math.min(y, x)];',
    [-0, 0],
    [Infinity, -Infinity],
    [],
  ),
  known('no fused source', 'a, b, c, d', 'return [Math.sqrt(a * b - c * d)];', [0.1, 0.1, 0.1, 0.1], [0], []),
  known('words of C++', 'friend, template', 'return [friend * template];', [2, 5], [10], [[5, 2]]),
  known(
    'a regrouped product',
    'x, a, b',
    'const u = x * 1e-200 * a; return [u * b, u * b * x];',
    [1, 1e200, 1e200],
    [1e200, 1e200],
    [
      [1e200, 1, 1],
      [2e200, 1, 1],
    ],
  ),
  known(
    'a root of a fractional power',
    'x',
    'return [x ** 0.3, Math.cos(Math.sqrt(x))];',
    [0],
    [0, 1],
    [[Infinity], [-0.5]],
  ),
  known(
    'acosh and asin near 1',
    'x',
    'return [Math.acosh(1 + x), Math.asin(1 - x)];',
    [2 ** -40],
    [Math.acosh(1 + 2 ** -40), Math.asin(1 - 2 ** -40)],
    [[2 ** 19.5], [-(2 ** 19.5)]],
  ),
];
const isNumeric = ({ source, points }) =>
  !/flag|optional|boolean/.test(source) && points[0].every((x) => typeof x === 'number');

test.each([...LANGUAGES, 'native c++', 'batch'])('every case is right in %s', async (target) => {
  const takesFlags = !/c/.test(target);
  const cases = [
    ...STORED.map(withFiles).filter(
      (item) => takesFlags || (isNumeric(item) && !/optional-arg|boolean/.test(item.name)),
    ),
    ...MORE,
  ];
  const results = await runAll(target, cases);
  for (const [i, { name, values, jacobian }] of cases.entries()) {
    const [found] = results[i];
    expectClose(found.values, decode(values), 1e-9, name, 0);
    for (const [row, entries] of decode(jacobian).entries()) {
      const isKnown = (_, column) => entries[column] !== null;
      expectClose(found.matrix[row].filter(isKnown), entries.filter(isKnown), 1e-9, name, 0);
    }
  }
});

test('a string flag is a number in C, which the comment explains', async () => {
  const { source, options } = withFiles(STORED.find(({ name }) => name === 'call-put-flag'));
  expect((await derive(source, { ...QUICK, ...options, to: 'c' })).code).toContain('type is 0 for "call"');
  const [results] = await runAll('batch', [
    {
      source,
      options,
      points: [
        [110, 100, 0],
        [110, 100, -1],
      ],
    },
  ]);
  expect(results.map(({ values }) => values[0])).toEqual([10, -10]);
});

test('the self-check accepts a flat function of a value that underflows', async () => {
  const body = 'for (let i = 0; i < 4; i++) z = Math.log2(1 + z * z) * z; return [Math.sign(z)];';
  expect(await derive(module('z', body), QUICK)).toMatchObject({ nonzeros: 0 });
});

test.each([
  ['a curvature that underflows', 'a', 'return [a / Math.cosh(a)];', { mode: 'hessian' }],
  ['an angle at zero', 'a, b', 'return [Math.atan2(a, b) - b];', { fix: { a: 0 } }],
  ['a tangent next to its pole', 'x', 'return [Math.log(Math.tan(Math.atan2(1, x)))];', {}],
  [
    'arguments that must lie far apart, in their order',
    'a, b, c, d',
    'return [Math.sqrt(a - b - 1000) + Math.sqrt(b - c - 1000) + Math.sqrt(c - d - 1000) + Math.log(d - 500)];',
    {},
  ],
  ['a power of -1', 'x, n', 'return [x * Math.pow(-1, n)];', { wrt: ['x'] }],
])('the self-check accepts %s', async (_, parameters, body, options) => {
  expect((await derive(module(parameters, body), { ...QUICK, ...options })).checkedPoints).toBeGreaterThan(0);
});

test.each([
  ['0.5 * k * r * r', 3],
  ['Math.exp(-((r / k) ** 2))', -2 / 9],
  ['r * Math.sin(k * r)', 6],
  ['Math.cos(Math.atan(k * r))', -9],
  ['0.5 * k * Math.abs(x) * Math.abs(x)', 3],
])('%s has its curvature where the root is 0', async (value, curvature) => {
  const source = module('x, y, k', `const r = Math.hypot(x, y); return [${value}];`);
  const free = await derived(source, { mode: 'hessian' });
  const fixed = await derived(source, { mode: 'hessian', fix: { x: 0, y: 0 } });
  expectClose([free(0, 0, 3).hessian[0][0], fixed(3).hessian[0][0]], [curvature, curvature], 1e-14);
});

test('a softplus is straight far from its bend', async () => {
  const f = await derived(module('x', 'return [Math.log(1 + Math.exp(x))];'), { mode: 'hessian' });
  expect(f(500).hessian[0][0]).toBeCloseTo(0, 14);
});

test('JavaScript returns numbers for null and true, and compares them as the source does', async () => {
  const f = await derived(module('x, k, on', 'return [k, x * on, k === 0 ? 1 : 2, on == true ? 1 : 2];'));
  const { values, jacobian } = f(3, null, true);
  expect([values, jacobian[1]]).toEqual([
    [0, 3, 2, 1],
    [1, 0, 3],
  ]);
});

test('a file that does not load in the sandbox gets a warning with the cause', async () => {
  const warnings = [];
  const source = `const home = process.env.HOME; ${module('x', 'return [x * x];')}`;
  await derive(source, { ...QUICK, onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringMatching(/not compared.*process/)]);
});

describe.runIf(LANGUAGES.includes('python'))('Python', () => {
  const run = async (parameters, body, options, call) => {
    const { code } = await derive(module(parameters, body), { ...QUICK, ...options, to: 'python' });
    return `${code}\nprint([port.tolist() for port in ${call}])`;
  };

  test('keeps defaults, computes in floats, and mends only the points that need it', async () => {
    const scripts = [
      await run('x, p = [1, 2]', 'return [x * p[1]];', { wrt: ['x'] }, 'f_jacobian(3)'),
      await run('{ x, k = 2 }', 'return [x * k];', { wrt: ['x'] }, 'f_jacobian({"x": 3})'),
      await run('x, k = 2', 'return [x * k];', { wrt: ['x'], mode: 'tangent' }, 'f_tangent(3, vectors=[[5]])'),
      await run(
        'x, y',
        'return [x + y];',
        { mode: 'tangent' },
        'f_tangent(0, 0, np.full((1, 2), 2e9, dtype=np.int32))',
      ),
      await run('x, y', 'return [x > y ? (x - y) ** 2 : 0];', { wrt: ['x'] }, 'f_jacobian(3, np.array([1, np.inf]))'),
    ];
    expect(
      python(scripts.join('\n'))
        .trim()
        .split('\n')
        .map((line) =>
          JSON.parse(line)
            .flat(3)
            .map((x) => x + 0),
        ),
    ).toEqual([
      [6, 2],
      [6, 2],
      [6, 10],
      [0, 4e9],
      [4, 0, 4, 0],
    ]);
  });
});
