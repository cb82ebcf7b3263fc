import { describe, expect, test } from 'vitest';
import { derive } from '../../src/derive/index.js';
import { CALLS } from '../../src/ir/operators.js';
import { differences, expectClose, LANGUAGES, load, module, python, QUICK, runAll } from '../support/derive.js';

/** Functions of the kinds that break differentiation tools: parameters, body, and each point with its Jacobian. */
const HARD = [
  ['a, b', 'return [a ** 1 + b ** 0];', [[0, 0], [[1, 0]]]],
  ['a', 'return [a ** 2 - 7 * a, a ** 3, a ** 1.5 + a ** 1.4, 0 ** (a + 1)];', [[0], [[-7], [0], [0], [0]]]],
  [
    'a, b',
    'return [Math.sqrt(Math.max(0, a * a - b * b))];',
    [[1, 2], [[0, 0]]],
    [[5, 3], [[1.25, -0.75]]],
    [[2, 2], [[0, 0]]],
  ],
  [
    'a, b',
    'return [Math.sqrt(a * a + b * b) ** 2, Math.hypot(a, b) ** 3];',
    [
      [0, 0],
      [
        [0, 0],
        [0, 0],
      ],
    ],
  ],
  ['a', 'return [Math.abs(a)];', [[0], [[0]]]],
  [
    'a, b',
    'const s = Math.sin(a * b); return [s, s];',
    [
      [0, 3],
      [
        [3, 0],
        [3, 0],
      ],
    ],
  ],
  [
    'a, b, c',
    'return [a, 7, b - a];',
    [
      [4, 5, 6],
      [
        [1, 0, 0],
        [0, 0, 0],
        [-1, 1, 0],
      ],
    ],
  ],
  ['a', 'const s = a * a; return [s * a + s];', [[2], [[16]]]],
  ['lambda, double', 'return [lambda * double];', [[2, 5], [[5, 2]]]],
  ['t0, t1', 'return [t0 * t1];', [[2, 5], [[5, 2]]]],
  ['values, jacobian, np, sin', 'return [values * jacobian + np * Math.sin(sin)];', [[2, 5, 3, 0], [[5, 2, 0, 3]]]],
  [
    'θ, $, __LINE__, M_PI, t0_, t0',
    'return [θ * $ + __LINE__ * M_PI - t0 * t0_];',
    [[1, 2, 3, 4, 5, 6], [[2, 1, 4, 3, -6, -5]]],
  ],
  ['p, p_0', 'return [p["*/ \\\\\\n"] * p.__proto__x * p_0];', [[{ '*/ \\\n': 2, __proto__x: 3 }, 5], [[15, 10, 6]]]],
  ['a', 'return [(1 / 2) * a, a / 3];', [[9], [[0.5], [1 / 3]]]],
  ['a', 'return [a > 0 ? a * Math.log(a) : 0, a === 0 ? 1 : Math.sin(a) / a];', [[0], [[0], [0]]]],
  ['a', 'return [a > 30 ? a : Math.log1p(Math.exp(a)), Math.min(1 / (a - 800) ** 2, 5)];', [[800], [[1], [0]]]],
  [
    'a, b',
    'const r = Math.sqrt(a); return [a > 0 ? r * b : b, b > 9 ? r : a];',
    [
      [-1, 2],
      [
        [0, 1],
        [1, 0],
      ],
    ],
  ],
  ['a, b', 'return [a ** b];', [[0, 2], [[0, 0]]]],
  ['', 'return [2];', [[], [[]]]],
];

const ARGUMENTS = { pow: 'a, b', atan2: 'a, b', min: 'a, b', max: 'a, b', hypot: 'a, b, a * b', acosh: 'a * a + 1.5' };
const RULES = [
  ...CALLS.filter((name) => name !== 'fround').map(
    (name) => `Math.${name}(${ARGUMENTS[name] ?? (/sqrt|log/.test(name) ? 'a + b' : 'a * b')})`,
  ),
  ...[
    'a / b',
    'a / a',
    'b % a',
    '-a - b',
    'a ** -1',
    'a ** -2.5',
    'a ** 0.5',
    'a ** 0.3',
    'b ** 4',
    '(-b) ** 7',
    'b ** -6',
    'a ** 1.4',
    'a ** 20',
    '2 ** b',
  ],
  ...['Math.log(Math.abs(b))', 'Math.abs(b) ** 2', 'Math.sqrt(a) ** 5', 'Math.max(a, b, 0.5)', '(a < b) * a'],
  ...['a > 0.5 && b < 0 ? a * b : a / b', 'a > 0.5 || !(b > 0) ? a : b', 'Math.round(a - a + 2.5 + 0 * b) * a'],
];
const SMOOTH = [
  ...RULES.map((rule) => ({
    source: module('a, b', `return [${rule}];`),
    points: [
      [0.3, 0.8],
      [0.7, -0.4],
    ],
  })),
  {
    source: module('F, { mass, at: [x, y] }', 'return [F[0][0] * F[1][1] - F[0][1] * F[1][0], mass * x / y];'),
    points: [
      [
        [
          [1, 2],
          [3, 5],
        ],
        { mass: 2, at: [3, 4] },
      ],
    ],
  },
  {
    // Sparse, and too large to be spelled out entry by entry.
    source: module('x', 'return Array.from({ length: 110 }, (_, i) => x[i] * x[i + 1]);'),
    points: [[Array.from({ length: 111 }, (_, i) => Math.sin(i))]],
  },
];

describe.each(LANGUAGES)('%s', (language) => {
  test('hard cases and every rule compile, run and agree with the source', async () => {
    const hard = HARD.map(([parameters, body, ...known]) => ({
      source: module(parameters, body),
      points: known.map(([point]) => point),
      known,
    }));
    const cases = [...hard, ...SMOOTH];
    const results = await runAll(language, cases);
    for (const [i, { source, points, known }] of cases.entries()) {
      const f = load(source);
      for (const [j, { values, matrix }] of results[i].entries()) {
        expectClose(values, f(...points[j]), language === 'js' || language === 'ts' ? 0 : 1e-15, source);
        expectClose(matrix, known ? known[j][1] : differences(f, points[j]), known ? 1e-15 : 1e-7, source);
      }
    }
  }, 120_000);
});

test.runIf(LANGUAGES.includes('python'))('Python broadcasts over arrays, through branches', async () => {
  const { code } = await derive(module('a, b = 3', 'return [a > 0 ? Math.sqrt(a) * b : b, 7];'), {
    ...QUICK,
    to: 'python',
  });
  const printed = python(`${code}\nprint([x.tolist() for x in f_jacobian(np.array([4, -1]))])`);
  expect(JSON.parse(printed)).toEqual([
    [
      [6, 3],
      [7, 7],
    ],
    [
      [
        [0.75, 0],
        [2, 1],
      ],
      [
        [0, 0],
        [0, 0],
      ],
    ],
  ]);
});

test('the header gives the counts and the pattern', async () => {
  const { code } = await derive(module('a, b', 'return [a * b, Math.exp(b)];'), QUICK);
  expect(code).toContain('// Operations: 2, of which the function alone takes 2.');
  expect(code).toContain('marked x:\n// xx\n// .x\n');
});
