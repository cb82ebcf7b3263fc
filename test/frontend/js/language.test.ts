import { describe, expect, test } from 'vitest';
import { unroll } from '../../../src/frontend/js/unroll.js';
import { caller, countLoops } from '../../support/trace.js';

const NUMBERS = [
  [0.7, 1.9],
  [2.3, -0.6],
  [-1.1, 0.4],
  [5.5, 3],
  [0, -0],
];

const numbersIn = (value) =>
  typeof value === 'number'
    ? [value]
    : typeof value === 'object' && value
      ? Object.values(value).flatMap(numbersIn)
      : [];

/** Unrolls a function, and expects the trace to give exactly what Node gives for each list of arguments. */
async function agreeing(parameters, body, calls = NUMBERS, options = {}) {
  const trace = await unroll(`module.exports = function f(${parameters}) { ${body} }`, options);
  const [f, g] = [new Function(parameters, body), caller(trace)];
  for (const args of calls) {
    const result = f(...structuredClone(args));
    expect(g(...args), String(args)).toEqual(result === null ? 'throws' : numbersIn(result));
  }
  return trace;
}

test.each(
  Object.entries({
    'a table out of range': 'return [a * ([1, 2, 4][Math.floor(a)] ?? 7), [[1, a], [2, b]][+(a > b)][1]];',
    'the order of integer keys': 'return Object.values({ z: 1, 10: a * b, 2: a + b, 1: a });',
    'a field on one side':
      'const o = { a }; if (a > 0) o.b = b; let s = 0; for (const v of Object.values(o)) s += v; return [s, Object.keys(o).length];',
    'fields in another order on each side':
      'const o = {}; if (a > 1) { o.p = 1; o.q = b; } else { o.q = 2; o.p = a; } return o;',
    'typed arrays': `const t = new Float32Array(2), u = new Uint8Array([a * 100, -1]); for (let i = 0; i <= 2; i++) t[i] = a / 3;
      t.subarray(1)[0] += b; return [t, u, Uint8ClampedArray.of(a * 99, b, b - 0.5, a + 1), t.length, t.map((x) => x / 7)];`,
    'a var before its declaration':
      'const g = () => { const k = a === undefined ? 1 : a; var a = 3; return k * a * b; }; return [g()];',
    holes:
      'const v = new Array(4); v[0] = a; v[2] = b; let n = 0; v.forEach(() => n++); return [n, v.map((x) => x + 1).reduce((s, x) => s + x)];',
    'a write at a chosen index':
      'const v = [0, 0, 0]; v[a > b ? 0 : 1] = a; v[Math.min(2, Math.abs(a | 0))] += b; return v;',
    'a write beyond the end that nothing reads': 'const v = [1, 2]; v[Math.floor(a)] = b; return [v[0], v[1]];',
    'a length that a branch decides':
      'const v = [a, b, 1].filter((x) => x > 0.5); let s = 0; for (const x of v) s = 2 * s + x; return [s, v.length, v[v.length - 1]];',
    'nested results': 'return { unit: "m", state: { p: [a, b], ok: a > b }, energy: a * b };',
    'return null': 'const g = () => (a < 0 ? null : { x: a }); return g() && [g().x * b];',
    prototypes: `function V(x) { this.x = x; } V.prototype.plus = function (o) { return new V(this.x + o.x); };
      V.prototype.valueOf = function () { return this.x; }; const v = new V(a).plus(new V(b)); return [v * 2, +(v instanceof V)];`,
    classes: `class A { static unit = 1; static { this.unit++; } #k = 3; scale(x) { return this.#k * x * A.unit; } }
      class B extends A { y = b; scale(x) { return super.scale(x) + this.y; } } return [new B().scale(a)];`,
    'a sort of a few numbers':
      'return [[a, b, 1].sort((p, q) => q - p), Float64Array.of(a, b + 1, 1).sort(), [10, 9].sort()];',
    'a recursion that reflects its argument': `const odd = (x) => (x >= 0 ? Math.sqrt(x) : -odd(-x)), g = (x) => (x < 0.5 ? 1 / g(1 - x) : x * x);
      const ordered = (p, q) => (p < q ? ordered(q, p) : p - q / 2); return [odd(a), g(b), ordered(a, b)];`,
    'a catch':
      'const g = (x) => { if (x < 0) throw 0; return x; }; let y; try { y = g(a) * g(b); } catch { y = 7; } return [y];',
    'sloppy functions':
      'if (a > 0) { function g() { return b; } } return [typeof g === "function" ? g() : 1, (function (x) { arguments[0] = 2; return x; })(a)];',
    'sloppy variables': 'for (k = 0, total = 0; k < 3; k++) total += k * a; return [total];',
    'strings that are constants':
      'const C = { c0: 1, c1: 2 }; return ["C0 C1".toLowerCase().split(" ").map((key) => C[key] * a), parseFloat("2_5e1".replace(/_/g, ".")), +/^c/.test("c0")];',
  }),
)('agrees with Node on %s', async (_, body) => void (await agreeing('a, b', body)));

describe('an argument may be', () => {
  const names = ({ scalars }) => scalars.filter(({ isFlag }) => !isFlag).map(({ name }) => name);

  test('a flag, which has no column', async () => {
    const calls = ['call', 'put', 'swap', undefined].flatMap((kind) => [true, false, 1].map((flip) => [3, kind, flip]));
    const body =
      'const k = { call: 1, put: -1 }[kind] ?? 0; switch (kind) { case "swap": x += 1; } return [flip === true ? k * x : x];';
    expect(names(await agreeing('x, kind, flip', body, calls))).toEqual(['x']);
  });

  test('anything, if it is only tested for truth', async () => {
    const calls = ['yes', '', '0', 0, 2, Number.NaN, null, undefined, true, false].map((mode) => [3, mode]);
    await agreeing('x, mode', 'return [mode ? x : -x];', calls);
  });

  test('a number or a word', async () => {
    const calls = [[2, 'auto'], [2, 3], [2, null], [2, 0], [2]];
    expect(
      names(await agreeing('x, h', 'return [h === "auto" ? x : h == null ? 1 : h === 0 ? 5 : x * h];', calls)),
    ).toEqual(['x', 'h']);
  });

  test('something other than its default', async () => {
    const calls = [[2], [2, 3, 1], [2, 'auto', 0], [2, undefined, 'yes']];
    await agreeing('x, h = "auto", twice = false', 'return [(h === "auto" ? 1 : h) * (twice ? 2 * x : x)];', calls);
  });

  test('null', async () => {
    await agreeing('o, w', 'return [o === null ? 1 : o.k, Number.isFinite(w) ? w : 7, +Number.isNaN(w)];', [
      [null, null],
      [{ k: 2 }, 3],
      [null],
    ]);
  });

  test('left out', async () => {
    await agreeing('x, y = 2 * x, w', 'return [typeof w === "number" ? w * y : y];', [
      [1],
      [1, 5],
      [1, undefined, 3],
      [1, 2, null],
    ]);
    await agreeing(
      'x',
      'var k = arguments.length > 1 && arguments[1] !== undefined ? arguments[1] : 4; return [k * x];',
      [[2], [2, 3]],
    );
  });

  test('an object of options, or none', async () => {
    const calls = [[2], [2, {}], [2, { k: 5 }], [2, { c: 0, k: 1 }]];
    await agreeing('x, opts', 'opts = opts || { k: 7 }; return [x * (opts.k ?? 1)];', calls);
    await agreeing('x, opts = { k: 2, c: 3 }', 'return [x * (opts.k ?? 1) + (opts.c || 9)];', calls);
    await agreeing('x, { k = 2 } = { k: 3 }', 'return [x * k];', calls);
    await agreeing('x, opts', 'const { k, c = 4 } = { k: 3, ...opts }; return [k * x + c];', calls);
  });

  test('an array or an object that a guard insists on', async () => {
    const body = 'if (!Array.isArray(v) || typeof o !== "object") return null; return [v[1] * o.k];';
    await agreeing('v, o', body, [[[1, 2], { k: 3 }], [[1, 2]]]);
  });

  test('an object with a length, or one that is spread into the result', async () => {
    await agreeing('rod', 'return [rod.length * rod.mass];', [[{ length: 2, mass: 3 }]]);
    await agreeing('s', 'const { v, ...rest } = s; return { t: 1, ...s, x: rest.x + v, y: 2 };', [[{ v: 2, x: 3 }]]);
  });

  test('an array that is filled in and returned', async () => {
    const body = 'if (out === v) return null; out[0] = v[1]; out[1] = -v[0]; return out;';
    await agreeing('out, v', body, [
      [
        [0, 0],
        [3, 4],
      ],
    ]);
  });
});

test('a field that one side lacks is NaN there', async () => {
  const g = caller(await unroll('export default (x) => (x > 0 ? { s: x, h: 2 * x, l: 1 } : { s: 0, l: 2 });'));
  expect([g(3), g(-3)]).toEqual([
    [3, 6, 1],
    [0, Number.NaN, 2],
  ]);
});

test('TypeScript has enums, a this parameter, parameter properties and typed flags', async () => {
  const trace =
    await unroll(`namespace N { export const two = 2; } enum Axis { X, Y = X + N.two } enum Kind { Call = 'c' } class K { constructor(private k: number) {} }
    export default function f(this: void, x: number, kind: Kind, half: boolean) {
      return [(kind === Kind.Call ? Axis.Y : Axis['X']) * new K(x)['k'] * (half ? 0.5 : 1)];
    }`);
  expect([caller(trace)(3, 'c', true), caller(trace)(3, 'p', false)]).toEqual([[3], [0]]);
  expect(trace.scalars.map(({ isFlag }) => isFlag)).toEqual([false, true, true]);
});

describe('a loop stays a loop', () => {
  const POSITIVE = [
    [0.7, 1.9],
    [2.3, 0.6],
    [40, 3],
  ];
  test.each(
    Object.entries({
      'until a tolerance is met': 'let x = a; while (Math.abs(x * x - a) > 1e-12) x = (x + a / x) / 2; return [x];',
      'with a cap and a return':
        'let x = b; for (let i = 0; i < 100; i++) { const d = Math.cos(x) * 0.5 - x; x += d; if (Math.abs(d) < 1e-9) return { x, i }; } return null;',
      'with a status and a value that starts undefined':
        'let status = "running", last; while (status === "running") { if (last !== undefined && last - a < 1e-3) status = "done"; last = a; a /= 2; } return [last];',
      'with arrays that each turn makes anew':
        'let v = [a, b], o = { n: 0 }; while (v[0] > 1e-3) { v = v.map((x) => x / 2 + v[1] * 1e-9); o = { n: o.n + 1 }; } return [v, o];',
      'with buffers that swap':
        'let u = [a], v = [0]; for (let i = 0; i < 20000; i++) { v[0] = Math.sin(u[0]) + b; [u, v] = [v, u]; } return [u, v];',
      'in a bisection of a table':
        'const T = [0, 1, 2, 5, 9, 50]; let lo = 0, hi = 5; while (hi - lo > 1) { const m = (lo + hi) >> 1; if (T[m] > a) hi = m; else lo = m; } return [T[lo] * b];',
      'with a log that nothing reads': 'const log = []; while (a > 1e-3) log.push((a /= 2)); return [a];',
      'inside another': 'let s = 0; while (s < 9) { let t = a; do t /= 3; while (t > 0.1); s += t + b; } return [s];',
    }),
  )('%s', async (_, body) => expect(countLoops(await agreeing('a, b', body, POSITIVE))).toBe(1));

  test('and does not run on a side that is not taken, or after a throw', async () => {
    const halve = 'while (a !== 0 && a < 1) a *= 2;';
    await agreeing('a', `if (a > 0) { ${halve} } return [a];`, [[-1], [0.3]]);
    const g = caller(
      await unroll(
        `export default (a) => { if (a < 0) throw 0; ${halve} while (a > 2) { if (a > 99) throw 0; a--; } return a; }`,
      ),
    );
    expect([g(-1), g(100), g(4.5)]).toEqual(['throws', 'throws', [1.5]]);
  });

  test.each([
    ['it is short', 'for (let i = 0; i < 40; i++) a = Math.sin(a) * b; return [a];', {}],
    [
      'its counter is an index',
      'const v = []; for (let i = 0; i < 3000; i++) v[i] = Math.sin(a + i) * b; return [v[2999]];',
      {},
    ],
    [
      'what it counts is a length',
      'let n = 0; for (let i = 0; i < 3000; i++, n++) a = Math.sin(a) + b; return new Array(n / 1000).fill(a);',
      {},
    ],
    ['a graph is wanted', 'for (let i = 0; i < 30 && a > 0.1; i++) a /= 2; return [a];', { unrolled: true }],
  ])('unless %s', async (_, body, options) =>
    expect(countLoops(await agreeing('a, b', body, POSITIVE, options))).toBe(0),
  );
});
