import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.js';
import { derive, linearizeSource } from '../../src/derive/index.js';
import { CALLS } from '../../src/ir/operators.js';
import { solve } from '../../src/solve/solve.js';
import { derived, differences, expectClose, LANGUAGES, load, model, module, QUICK, runAll } from '../support/derive.js';

const random = new Random(5);
const draw = (length) => Array.from({ length }, () => 0.2 + 0.6 * random.fraction());
const times = (matrix, vector) => matrix.map((row) => row.reduce((sum, x, i) => sum + x * vector[i], 0));
const transposed = (matrix) => matrix[0].map((_, j) => matrix.map((row) => row[j]));

const OPERANDS = { pow: 'a, b', atan2: 'a, b', min: 'a * a, b', max: 'a * b, b', hypot: 'a, b', acosh: '1.5 + a * b' };
const RULES = [
  ...CALLS.filter((name) => name !== 'fround').map((name) => `Math.${name}(${OPERANDS[name] ?? 'a * b'})`),
  'a / b',
  '(a * b) % 0.07',
  'a ** -3',
  'a ** 2.5',
  'b ** 0.3',
  'Math.sqrt(a + b) ** 3',
];
const FUNCTIONS = [
  { source: module('a, b', `return [${RULES}];`), columns: 2, rows: RULES.length },
  {
    source: module('a, b, c', 'return [a > b ? Math.log(a - b) * c : Math.sqrt(b - a) / c, a + c, 3];'),
    columns: 3,
    rows: 3,
  },
  {
    source: module(
      'a, b',
      'let x = 1; while (Math.abs(x * x * x + b * x - a) > 1e-14) x -= (x * x * x + b * x - a) / (3 * x * x + b); return [x, x * a];',
    ),
    columns: 2,
    rows: 2,
  },
  { source: model('power-flow'), columns: 12, rows: 12 },
].map((item) => ({
  ...item,
  points: [draw(item.columns), draw(item.columns)],
  weights: draw(item.rows),
  vectors: [draw(item.columns), draw(item.columns)],
}));

const EXPECTED = [];
for (const { source, points, weights } of FUNCTIONS) {
  const first = await derived(source);
  const gradient = (...point) => times(transposed(first(...point).jacobian), weights);
  EXPECTED.push(points.map((point) => ({ gradient: gradient(...point), hessian: differences(gradient, point) })));
}

test.each([...LANGUAGES, 'plain c++'])(
  'Hessians and their products are the slopes of the gradient in %s',
  async (target) => {
    const cases = FUNCTIONS.flatMap(({ vectors, ...item }) => [
      { ...item, options: { mode: 'hessian' } },
      { ...item, vectors, options: { mode: 'hessian-vector' } },
    ]);
    const results = await runAll(target, cases);
    for (const [i, { vectors }] of FUNCTIONS.entries()) {
      for (const [j, { gradient, hessian }] of EXPECTED[i].entries()) {
        const [whole, products] = [results[2 * i][j], results[2 * i + 1][j]];
        expectClose([whole.gradient, products.gradient], [gradient, gradient], 1e-12);
        expectClose(whole.matrix, hessian, 1e-6);
        expectClose(whole.matrix, transposed(whole.matrix), 0);
        expectClose(
          products.matrix,
          vectors.map((v) => times(whole.matrix, v)),
          1e-11,
        );
      }
    }
  },
);

test.each(LANGUAGES)(
  'in %s, what is not taken adds nothing to a Hessian, and the weights default to ones',
  async (target) => {
    const hessian = (parameters, body, point) => ({
      source: module(parameters, body),
      points: [point],
      options: { mode: 'hessian' },
    });
    const results = await runAll(target, [
      hessian('x, hi', 'return [x > hi ? (x - hi) ** 3 : 0, x * x];', [1, Infinity]),
      hessian('x, y', 'return [y * y + Math.sqrt(y * Math.max(x, 0))];', [-1, 2]),
      hessian('x, y', 'return [Math.cos(Math.sqrt(x * x + y * y))];', [0, 0]),
      hessian('x, y', 'return [Math.tanh(x) + y];', [20, 0]),
    ]);
    const expected = [
      [2, 0, 2, 0, 0, 0],
      [0, 4, 0, 0, 0, 2],
      [0, 0, -1, 0, 0, -1],
      [Math.cosh(20) ** -2, 1, -2 * Math.cosh(20) ** -2, 0, 0, 0],
    ];
    expectClose(
      results.map(([{ gradient, entries }]) => [...gradient, ...entries]),
      expected,
      1e-14,
      '',
      0,
    );
  },
);

test('the tetrahedron takes at most 450 operations', async () => {
  const { cost } = await derive(model('tetrahedron'), { mode: 'hessian', iterations: 200_000, threads: 1 });
  expect(cost.total).toBeLessThanOrEqual(450);
});

test('the symmetric graph is an instance, and its own mirror image', async () => {
  const instance = await linearizeSource(module('a, b', 'return [Math.sin(a * b) * a];'), { mode: 'hessian' });
  const { graph } = instance;
  const name = (key) => graph.getNodeAttribute(key, 'name');
  const image = (key) => (name(key).endsWith('*') ? name(key).slice(0, -1) : `${name(key)}*`);
  const edges = graph.mapEdges((_, { label }, from, to) => `${name(from)} ${name(to)} ${label}`);
  expect(graph.mapEdges((_, { label }, from, to) => `${image(to)} ${image(from)} ${label}`).sort()).toEqual(
    edges.sort(),
  );
  expect((await solve(instance, QUICK)).jacobian).toHaveLength(4);
});

test('a guarded rotation at zero folds to what one writes by hand', async () => {
  const source = module(
    'd, p',
    `const n = Math.sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
     const [s, c] = n > 1e-8 ? [Math.sin(n) / n, (1 - Math.cos(n)) / (n * n)] : [1, 0.5];
     const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
     const turn = cross(d, p);
     return cross(d, turn).map((x, i) => p[i] + s * turn[i] + c * x);`,
  );
  const options = { ...QUICK, wrt: ['d'], fix: { d: 0 } };
  const { code, cost, checkedPoints } = await derive(source, options);
  expect([cost.total, checkedPoints > 0]).toEqual([0, true]);
  expectClose(load(code)([1, 2, 3]).jacobian, [0, 3, -2, -3, 0, 1, 2, -1, 0], 0);
  const second = load((await derive(source, { ...options, mode: 'hessian' })).code);
  expectClose(second([1, 2, 3], [1, 0, 0]).hessian, [0, 1, 1.5, 1, -1, 0, 1.5, 0, -1], 0);
});

test('a constant change of frame that cancels is left out of the Hessian, and one that does not is kept', async () => {
  const turned = (scale) =>
    module(
      'x, y',
      `const [c, s] = [Math.cos(0.3), Math.sin(0.3)], [u, v] = [c * x - s * y, ${scale} * (s * x + c * y)]; return [u * u + v * v];`,
    );
  const [round, oval] = await Promise.all([1, 1 + 1e-9].map((scale) => derived(turned(scale), { mode: 'hessian' })));
  expect(round(3, 4).hessian[0][1]).toBe(0);
  expectClose(round(3, 4).gradient, [6, 8], 1e-15);
  expectClose([oval(3, 4).hessian[0][1]], [2e-9 * Math.sin(0.6)], 1e-6, '', 0);
});

test.each(['js', 'c'])('in %s, a smooth function of a norm keeps its curvature at the origin', async (target) => {
  const known = [
    ['(1 + r) * Math.exp(-r)', -1],
    ['Math.hypot(r, 2)', 0.5],
    ['Math.cos(3 * r) + (1 + r) * Math.exp(-r)', -10],
    ['Math.exp(r) + Math.exp(-r) + x * r', 2],
    ['r * Math.log1p(r) + r ** 3', 2],
  ];
  const cases = ['Math.hypot(x, -y)', 'Math.sqrt(x * x + y * y)'].flatMap((norm) =>
    known.map(([f]) => ({
      source: module('x, y', `const r = ${norm}; return [${f}];`),
      points: [[0, 0]],
      options: { mode: 'hessian' },
    })),
  );
  for (const [i, [{ gradient, entries }]] of (await runAll(target, cases)).entries()) {
    const [, curvature] = known[i % known.length];
    expectClose([gradient, entries], [0, 0, curvature, 0, 0, curvature], 1e-15, cases[i].source);
    if (target !== 'js') continue;
    const fixed = await derived(cases[i].source, { mode: 'hessian', fix: { x: 0, y: 0 } });
    expectClose(fixed().hessian, [curvature, 0, 0, curvature], 1e-15, cases[i].source);
  }
});
