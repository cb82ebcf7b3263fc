import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CheckError } from '../../src/core/errors.js';
import { Random } from '../../src/core/random.js';
import { checkRoutine } from '../../src/derive/check.js';
import { planRoutine } from '../../src/derive/derive.js';
import { derive, linearizeSource } from '../../src/derive/index.js';
import { place } from '../../src/derive/layout.js';
import { unroll } from '../../src/frontend/js/unroll.js';
import { graphData } from '../../src/instance/graph.js';
import { oja, ROOT, scratch } from '../support/cli.js';
import { derived, differences, expectClose, KERNELS, load, module, QUICK } from '../support/derive.js';

const random = new Random(3);
const draw = (shape) => (shape === 'number' ? 0.2 + 0.6 * random.fraction() : shape.map(draw));

test.each(KERNELS)('$file keeps its values to the last bit, and its slopes', async ({ file, source }) => {
  const { default: f } = await import(join(ROOT, 'instances/kernels', file));
  const g = await derived(source, { iterations: 5000 });
  const { parameters } = await unroll(source);
  for (let trial = 0; trial < 5; trial++) {
    const point = parameters.map(({ shape }) => draw(shape));
    const { values, jacobian } = g(...point);
    expectClose(values, f(...point), 0);
    expectClose(jacobian, differences(f, point), 1e-5);
  }
});

test('the graph has unit edges, constants and equal partials', async () => {
  const { edges } = graphData(await linearizeSource(module('a, b', 'return [(a - b) * a, 3 * (b * a)];')));
  const labels = edges.map(([, , label]) => label);
  expect(labels.filter((label) => typeof label === 'number').sort()).toEqual([-1, 1, 3]);
  expect(new Set(labels.filter((label) => typeof label === 'string')).size).toBe(3);
});

test('a repeated value costs nothing', async () => {
  const total = async (values) =>
    (await derive(module('a, b', `const s = Math.sin(a * b); return [${values}];`), QUICK)).cost.total;
  expect(await total('s, s, -s')).toBe(await total('s'));
});

test('a difference of nearly equal numbers keeps its digits', async () => {
  const g = await derived(module('a, b, c', 'const d = a - b; return [c * d * d, Math.sin(c * d) * a];'), {
    iterations: 50_000,
  });
  const [a, b, c] = [1e8 + 2 ** -20, 1e8, 0.3];
  const d = a - b;
  const expected = [
    2 * c * d,
    -2 * c * d,
    d * d,
    c * a * Math.cos(c * d) + Math.sin(c * d),
    -c * a * Math.cos(c * d),
    d * a * Math.cos(c * d),
  ];
  const ratios = g(a, b, c)
    .jacobian.flat()
    .map((entry, i) => entry / expected[i]);
  expectClose(ratios, [1, 1, 1, 1, 1, 1], 1e-14);
});

test('paths that cancel exactly take no digits from other terms', async () => {
  const g = await derived(module('p, q, t, k', 'const d = p + t - (q + t); return [k * d * d + t, Math.exp(d) * k];'));
  expect(g(1, 2, 0.3, 1e17).jacobian.map((row) => row[2])).toEqual([1, 0]);
});

test('constants are not folded past the range of doubles', async () => {
  const g = await derived(module('x, y', 'return [1e200 * x * 1e200 * y];'));
  expect(g(1e-250, 1e-250).jacobian[0].map((entry) => Math.round(Math.log10(entry)))).toEqual([150, 150]);
});

test('the pole of one value does not reach another that has turned away from it', async () => {
  const g = await derived(module('x, y', 'const r = Math.hypot(x, y); return [-r, r > 1e-9 ? x / r : x, 3, y];'));
  expectClose(g(0, 0).jacobian.slice(1), [1, 0, 0, 0, 0, 1], 0);
  expectClose(g(3, 4).jacobian, [-0.6, -0.8, 0.128, -0.096, 0, 0, 0, 1], 1e-15);
});

test('the values are NaN where the source throws', async () => {
  const check = 'const check = (holds) => { if (!holds) throw new RangeError("bad"); };';
  const g = await derived(module('a, b', `${check} check(a > 0); if (b < 5) return [a * b]; throw Error("large");`));
  expect(g(2, 3)).toEqual({ values: [6], jacobian: [[3, 2]] });
  expect([g(-2, 3).values, g(2, 7).values]).toEqual([[Number.NaN], [Number.NaN]]);
});

test('NaN is false', async () => {
  const g = await derived(module('a, b', 'return [a / b || 7, isNaN(a / b) ? b : a];'));
  expect([g(0, 0).values, g(1, 2).values].flat()).toEqual([7, 0, 0.5, 1]);
  expectClose(g(0, 0).jacobian, [0, 0, 0, 1], 0);
});

test('a table is read at an index that depends on the arguments', async () => {
  const table = 'const y = new Float64Array(4); y.set([4, 2, h], 1); const i = Math.floor(x);';
  const g = await derived(module('x, h', `${table} return [y[i] + (y[i + 1] - y[i]) * (x - i)];`));
  expect(g(2.25, 10)).toEqual({ values: [4], jacobian: [[8, 0.25]] });
  expect(g(3.5, 10).values).toEqual([Number.NaN]);
});

test('100,000 nested calls overflow no stack, here or in the generated code', async () => {
  const g = await derived(module('v', 'for (let i = 0; i < 100000; i++) v = Math.sin(v); return [v];'));
  expect(g(0)).toEqual({ values: [0], jacobian: [[1]] });
}, 120_000);

test('a huge dense Jacobian is refused before the search', async () => {
  const source = module('x', 'const s = x.reduce((a, b) => a + b); return x.map((a) => a * s);');
  await expect(derive(source, { ...QUICK, sizes: { x: 1500 } })).rejects.toThrow('too many entries');
});

describe('the numerical check', () => {
  test.each([1.00001, Number.NaN])('fails an entry that is off by the factor %d', async (factor) => {
    const trace = await unroll(module('a', 'return [Math.tanh(a)];'));
    const { routine, points } = await planRoutine(trace, QUICK);
    const placement = place('jacobian', [1, 1], [{ row: 0, column: 0 }], 'row-major', false);
    const [port, seeds] = [routine.ports[1], [trace.scalars[0].literal]];
    const specification = { seeds, values: trace.values, placement: { ...placement, port }, isAdjoint: false };
    expect(checkRoutine(routine, specification, points)).toBeGreaterThan(5);
    const spoil = (store) => ({ ...store, value: trace.ir.multiply(store.value, trace.ir.constant(factor)) });
    const scalar = { ...routine.scalar, once: { stores: routine.scalar.once.stores.map(spoil), watched: [] } };
    expect(() => checkRoutine({ ...routine, scalar }, specification, points)).toThrow(CheckError);
  });

  test('raises no alarm for chaos or cancellation, and says when it saw nothing', async () => {
    const points = async (body) => (await derive(module('a', body), QUICK)).checkedPoints;
    expect(await points('for (let i = 0; i < 80; i++) a = 3.9 * Math.sin(a); return [a];')).toBeGreaterThan(0);
    expect(await points('return [(a + 1e15) * a - 1e15 * a, Math.sin(1e9 * a)];')).toBeGreaterThan(0);
    expect(await points('return [Math.log(-1 - a * a)];')).toBe(0);
  });
});

describe('oja derive', () => {
  const input = module('a, p', 'return p.map((x) => a * x);');

  test('prints counts, code or the graph', () => {
    const run = (...args) => oja(['derive', '-', '--size', 'p=2', '--wrt', 'a', ...args], { input }).stdout;
    expect(JSON.parse(run('--json'))).toMatchObject({ columns: ['a'], cost: { total: 2, function: 2 } });
    expect(load(run())(2, [3, 4])).toEqual({ values: [6, 8], jacobian: [[3], [4]] });
    expect(JSON.parse(run('--to', 'graph')).edges).toHaveLength(2);
  }, 60_000);

  test('names the place of an error, and does not overwrite the source', () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'f.js'), input);
    expect(oja(['derive', 'f.js'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^oja: f\.js:1:42: .*\n$/),
    });
    expect(oja(['derive', 'f.js', '--size', 'p=2', '--out', './f.js'], { cwd }).status).toBe(2);
    expect(readFileSync(join(cwd, 'f.js'), 'utf8')).toBe(input);
  }, 60_000);
});

test.each([
  ['arm.js', 175],
  ['neo-hookean.js', 161],
  ['reprojection.js', 229],
  ['roe-flux.js', 329],
])('%s takes at most %i operations', async (name, most) => {
  const { source } = KERNELS.find(({ file }) => file === name);
  expect((await derive(source, { iterations: 300_000, threads: 1 })).cost.total).toBeLessThanOrEqual(most);
});
