import { describe, expect, test } from 'vitest';
import { InputError } from '../../../src/core/errors.js';
import { derive, linearizeSource } from '../../../src/derive/index.js';
import { derived, differences, expectClose, load, module } from '../../support/derive.js';

const POINTS = [
  [0.7, 1.9],
  [2.3, -0.6],
  [-1.1, 0.4],
  [-0.2, -1.7],
];

describe('agrees with JavaScript on', () => {
  test.each(
    Object.entries({
      'compound assignment':
        'let s = a; s += b; s *= s; s -= 1; s /= 3; s **= 2; s++; let u; u ??= s--; return [s, u];',
      closures:
        'const make = (k) => { let n = 0; return () => (n += k); }; const next = make(a); next(); return [next() * b];',
      'variables of each turn':
        'const fs = []; for (let i = 1; i < 4; i++) fs.push(() => i * a); return fs.map((g) => g());',
      'var and hoisting':
        'for (var i = 0; i < 3; i++) { var s = g(i); } return [s * i]; function g(k) { return k * a; }',
      recursion: 'const T = (n) => (n < 2 ? a ** n : 2 * a * T(n - 1) - T(n - 2)); return [T(6)];',
      destructuring:
        'const { sin, PI: pi } = Math; let [x, , y = 4, ...z] = [a, 0, undefined, b]; [x, y] = [y, x]; return [sin(pi * y), x, ...z];',
      objects:
        'const p = { x: a, norm() { return this.x * this.y; } }; const q = { ...p, y: b }; q.x += 1; return [q.norm(), p.x];',
      'names of built-in members':
        'const constructor = a, __proto__ = b, o = { toString: a }; return [constructor * __proto__ * o.toString];',
      'defaults and rest': 'const g = (x, k = 2 * x, ...more) => x * k + more.length; return [g(a), g(a, b, 1, 1)];',
      'array methods': `const v = Array.from({ length: 4 }, (_, i) => a + i * b); const w = new Array(2).fill(b); v.reverse(); w.unshift(v.pop());
        return [v.reduce((s, x) => s * x), v.reduceRight((s, x) => s / 2 + x, 0), v.at(-1), ...v.slice(1).concat(w, a),
          ...[[a], [b]].flat(), ...v.filter((_, i) => i % 2).flatMap((x) => [x, -x]), Math.max(...v)];`,
      'for-of, for-in and typed arrays': `const out = new Float64Array(3); for (const [i, x] of [a, b].entries()) out[i] += x * x;
        const o = { p: a, q: b }; for (const key in o) out[2] += o[key]; return out;`,
      'while and do': 'let i = 8, s = a; while ((i >>= 1) > 0) s *= b; do s += a; while (false); return [s];',
      'aliased arrays': 'const u = [a], v = u; v[0] *= b; return [u[0]];',
      'if and else on values':
        'let y; if (a > 0) { y = a * b; if (b > 0) y += 1; } else if (b > 0) y = b * b; else y = a; return [y];',
      'early returns':
        'const out = []; if (a > 1) return [a, 0]; out.push(a * b); if (b < 0) return [...out, 1]; out.push(b); return out;',
      'a return that leaves a variable unset':
        'let y; if (a > 0) { if (b > 0) return [0]; y = a * a; } else y = b; return [y * b];',
      'pushes on both sides':
        'const out = []; for (const x of [a, b]) if (x > 0) out.push(x * x); else out.push(-x); return out;',
      'a write through a choice of arrays': 'const u = [a], v = [b]; (a > b ? u : v)[0] *= 3; return [...u, ...v];',
      'a choice of functions and strings':
        'const kind = a > 0 ? "s" : "c"; const g = kind === "s" ? Math.sin : Math.cos; return [g(b)];',
      'a loop that converges':
        'let x = 2, i = 0; while (i < 9) { const d = (x * x - 3 - a) / (2 * x); x -= d; if (Math.abs(d) < 1e-12) break; i++; } return [x];',
      'a loop with a bound and a test':
        'let x = a * a; for (let i = 0; i < 6 && x < 9; i++) x = 2 * x + b * b; return [x];',
      'continue and return in loops':
        'let s = 0; for (const x of [a, b]) for (let k = 1; k < 3; k++) { if (x < 0) continue; s += k * x; if (s > 3) return [s * s]; } return [s];',
      switch: 'let s = a; switch (Math.sign(b)) { case 1: s *= b; default: s += 1; break; case 7: s = 0; } return [s];',
      'short circuits':
        'let s = a; a > 0 && (s *= b); b > 0 || (s += b); return [s, [a, b].some((x) => x > 1) ? a : b, (a > 0) === (b > 0) ? a : b];',
      'tests for NaN': 'const r = Math.sqrt(a); return [Number.isNaN(r) ? b : r * b, Number.isFinite(r) ? r : 0];',
      'a guard that cannot fail':
        'if ([a, b].length !== 2 || typeof a !== "number") throw new Error("no"); return [a];',
    }),
  )('%s', async (_, body) => {
    const source = module('a, b', body);
    const [f, g] = [load(source), await derived(source)];
    for (const point of POINTS) {
      expectClose(g(...point).values, [...f(...point)], 0);
      expectClose(g(...point).jacobian, differences(f, point), 1e-6);
    }
  });

  test('the sign of a zero that reaches atan2', async () => {
    const source = module(
      'a, b',
      'return [a - b, Math.atan2(b - a, -1), Math.atan2(0 + a * b, -1), Math.atan2(0 * b, -1)];',
    );
    const [f, g] = [load(source), await derived(source)];
    for (const point of [
      [1, 1],
      [0, -1],
    ])
      expect(g(...point).values).toEqual(f(...point));
  });
});

test('a remainder by a tiny number passes the check', async () => {
  const g = await derived(module('a, b', 'return [((0.3 + a) % b) + (b < 1e-8 ? 1 : 0)];'));
  expect(g(2, 1).jacobian).toEqual([[1, -2]]);
});

test('a call is checked at the scale of the Earth', async () => {
  const source = module('x', 'return [Math.sqrt((6378137 + x) ** 2 + 1)];');
  expect((await derive(source, { iterations: 0, threads: 1 })).checkedPoints).toBeGreaterThan(5);
});

describe('arguments', () => {
  const inputs = async (source, options = {}) => {
    const { graph, inputs } = await linearizeSource(source, options);
    return inputs.map((key) => graph.getNodeAttribute(key, 'name')).join(' ');
  };

  test('get their shape from types, patterns, defaults, use or an option', async () => {
    const typed = 'type V = [number, number]; interface B { m: number; v: Readonly<V> }';
    expect(await inputs(`${typed} export default (b: B, k: number): number[] => b.v.map((x) => x as number);`)).toBe(
      'b.m b.v[0] b.v[1] k',
    );
    expect(await inputs(module('[x, , y], { z }', 'return [x];'))).toBe('arg1[0] arg1[1] arg1[2] arg2.z');
    expect(await inputs(module('p = [1, 2]', 'return p;'))).toBe('p[0] p[1]');
    expect(await inputs(module('p, q', 'return [p[2], ...q.slice(0, 1)];'))).toBe('p[0] p[1] p[2] q[0]');
    expect(await inputs(module('F', 'return F.flat();'), { sizes: { F: [1, 2] } })).toBe('F[0][0] F[0][1]');
  });

  test('keep their defaults and may be gathered', async () => {
    const g = await derived(module('a, k = 2, { s = 5 } = {}', 'return [a * k * s];'));
    expect(g(3)).toEqual({ values: [30], jacobian: [[10, 15, 6]] });
    const h = await derived(module('...x', 'return [x.reduce((p, v) => p * v)];'), { sizes: { x: 2 } });
    expect(h(3, 4)).toEqual({ values: [12], jacobian: [[4, 3]] });
  });

  test('are chosen by wrt, in their own order', async () => {
    const source = module('a, p, [x, y]', 'return [a * p[1] * x * y];');
    expect(await inputs(source, { wrt: ['y', 'p'] })).toBe('p[0] p[1] arg1[1]');
    expect((await derived(source, { wrt: ['p[1]'] }))(2, [0, 3], [4, 5]).jacobian).toEqual([[40]]);
    await expect(inputs(source, { wrt: ['q'] })).rejects.toThrow('"q" is not among the arguments');
  });

  test.each([
    'const g = (a) => a; export default g;',
    'function g(a) { return [[a]]; } export { g as default };',
    'module.exports = (a) => [a];',
  ])('are found in %s', async (source) => expect(await inputs(source)).toBe('a'));
});

test.each([
  ['return [a +];', /^f\.js:2:12: Unexpected token$/],
  ['return [a * c];', /^f\.js:2:13: "c" is not defined$/],
  ['return [Math.random()];', /^f\.js:2:9: the built-in "random" is not supported/],
  ['process.exit(3);', /^f\.js:2:1: "process" is not defined$/],
  ['return new Array(a);', /2:8: the length of an array must be a constant/],
  ['return [[a][1] * 2];', /2:9: expected a number, not undefined/],
  ['return a.map((x) => x);', /2:8: the length of the argument a is unknown: .*--size a=3/],
  ['return new Array(a.length).fill(1);', /2:18: the length of the argument a is unknown/],
  ['return [a[0] * a];', /is an array, but is used as a number/],
  ['const c = 1; c = a;', /2:14: "c" is a constant/],
  ['return [1n];', /2:9: this big int literal is not supported/],
  ['if (1 > 0) throw new Error("no"); return [a];', /2:12: the function throws whatever/],
  ['return a > 0 ? [a] : [a, a];', /the length of an array depends on the arguments/],
  ['return { unit: "m" };', /must return numbers, but an object without any/],
  ['a = 1;', /must return numbers, but undefined/],
  ['for (;;);', /2:\d+: too many steps.*the limit is/],
  ['const v = []; while (a > 1) v.push(a /= 3); return v[5];', /the length of an array depends on the arguments/],
  ['for (;;) a += 1;', /too many operations|this loop never ends/],
  ['let v = [a]; for (let i = 0; i < 40; i++) v = [v, v]; return v;', /too many numbers in the result/],
  ['const y = x; let x = a; return y;', /2:11: "x" is used before its declaration/],
  ['try { if (a++ > 0) throw 0; } catch { return 1; } return a;', /2:20: an exception cannot be caught/],
  ['return typeof a === "object" ? 1 : 2;', /nothing tells what the argument a is/],
  ['return a.toLowerCase() === "call" ? 1 : 2;', /2:8: cannot call "toLowerCase" of the argument a/],
  ['return { k1: 1 }["k" + a];', /2:18: a string cannot depend on the arguments/],
  ['return [a, 2 * a].sort();', /2:8: without a comparison/],
  ['return f(a);', /too many nested calls/],
  ['return new Array(1e9);', /too many elements/],
  ['const v = [a]; v[1] = v; return v;', /nested too deeply/],
  [`return [${'('.repeat(20_000)}a${')'.repeat(20_000)}];`, /nested too deeply/],
])(
  'refusal %#',
  async (body, message) => {
    const error = await linearizeSource(`export default function f(a) {\n${body}\n}`, { file: 'f.js' }).catch(
      (error) => error,
    );
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  },
  60_000,
);
