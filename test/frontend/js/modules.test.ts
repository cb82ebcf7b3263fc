import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { CheckError, InputError } from '../../../src/core/errors.js';
import { compareWithEngine } from '../../../src/frontend/js/engine.js';
import { unroll } from '../../../src/frontend/js/unroll.js';
import { findPoints } from '../../../src/ir/points.js';
import { oja } from '../../support/cli.js';
import { caller } from '../../support/trace.js';

const folder = mkdtempSync(join(tmpdir(), 'oja-modules-'));
afterAll(() => rmSync(folder, { recursive: true }));

for (const [name, text] of Object.entries({
  'constants.js': 'import { twice } from "./lib"; export let K = 4; export const setK = (k) => { K = twice(k); };',
  'lib/index.js':
    'export * from "./square.js"; export { default as cube } from "./cube.cjs"; export function twice(x) { return 2 * x; } import "../constants";',
  'lib/square.ts': 'export type Pair = [number, number]; export const square = (x: number): number => x * x;',
  'lib/cube.cjs': 'module.exports = (x) => x * x * x;',
  'umd.js': `(function (root, make) { if (typeof define === 'function' && define.amd) define(make);
    else if (typeof module === 'object') module.exports = make(); else root.L = make(); })(this, function () { return { k: 7 }; });`,
  'mixed.js':
    'import fs from "node:fs"; const large = 1n; export const read = () => fs.readFileSync("x"), half = (x) => x / 2;',
  'broken.js': 'export const a = ;',
  'data.json': '{ "k": 3 }',
  'node_modules/units/package.json': '{ "module": "units.mjs" }',
  'node_modules/units/units.mjs': 'export default 1000;',
})) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

const read = (source, options = {}) => unroll(source, { file: join(folder, 'f.js'), ...options });
const check = async (trace) => compareWithEngine(trace, findPoints(trace));

test.each([
  ['import { square, cube } from "./lib"; export default (x) => [square(x), cube(x)];', [9, 27]],
  [
    'import * as c from "./constants.js"; import { K } from "./constants"; c.setK(5); export default (x) => [K * x, c.K];',
    [30, 10],
  ],
  ['const { k } = require("./umd"); exports.f = (x) => k * x + require("./lib/cube.cjs")(x);', [48]],
  [
    'import kilo from "units"; import { half } from "./mixed.js"; export function f(x) { return half(kilo * x); }',
    [1500],
  ],
])('follows the imports of %s', async (source, values) => {
  const trace = await read(source);
  expect(caller(trace)(3)).toEqual(values);
  expect(await check(trace)).toBeGreaterThan(5);
});

test('takes the shape of an argument from an imported type', async () => {
  const trace = await read(
    'import type { Pair } from "./lib/square.js"; export default (p: Pair) => p.map((x) => -x);',
  );
  expect(caller(trace)([1, 2])).toEqual([-1, -2]);
});

test.each([
  [
    'import { a } from "./missing.js"; export default (x) => a * x;',
    /f\.js:1:1: cannot find the source of "\.\/missing\.js"/,
  ],
  ['import { a } from "./broken.js"; export default (x) => a * x;', /broken\.js:1:18: Unexpected token/],
  ['import { a } from "./umd.js"; export default (x) => a * x;', /"\.\/umd\.js" does not export "a"/],
  [
    'import { read } from "./mixed.js"; export default (x) => read() * x;',
    /mixed\.js:1:1: cannot find the source of "node:fs"/,
  ],
  ['const { k } = require("./data.json"); module.exports = (x) => k * x;', /is not JavaScript or TypeScript/],
  ['export const f = (x) => x, g = (x) => -x;', /choose with --export among f, g$/],
])('refuses %s', (source, message) => expect(read(source)).rejects.toThrow(message));

test('takes the export that is named, with its object as this', async () => {
  const source = 'export const g = (x) => -x; export default { k: 5, forward(x) { return this.k * x; } };';
  for (const [exportName, value] of [
    ['g', -2],
    ['default.forward', 10],
    ['forward', 10],
  ]) {
    const trace = await read(source, { exportName });
    expect([trace.name, ...caller(trace)(2)]).toEqual([exportName.split('.').at(-1), value]);
    expect(await check(trace)).toBeGreaterThan(5);
  }
  await expect(read(source, { exportName: 'h' })).rejects.toThrow(
    'no export "h": choose with --export among g, default.forward',
  );
});

test('the commands take --export, and resolve imports from the file', () => {
  writeFileSync(
    join(folder, 'two.js'),
    'import { twice } from "./lib"; export const f = (x) => x, g = (x, y) => twice(x * y);',
  );
  const { stdout } = oja([
    'derive',
    join(folder, 'two.js'),
    '--export',
    'g',
    '--json',
    '--iterations',
    '0',
    '--threads',
    '1',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ name: 'g', columns: ['x', 'y'] });
  expect(oja(['info', join(folder, 'two.js'), '--export', 'h']).stderr).toMatch(/no export "h": .* f, g/);
});

describe('the engine', () => {
  test.each([
    ['a value', 'x, y', 'x * y', 'x * y * 1.000001'],
    ['a far branch', 'x', 'x > 5000 ? 1 : x', 'x > 5000 ? 2 : x'],
    ['a flag', 'x, kind', 'kind === "put" ? -x : x', 'kind === "pot" ? -x : x'],
    ['a missing argument', 'x, w', 'x * (w ?? 2)', 'x * (w === undefined ? 3 : w)'],
    ['a missing object', 'x, o', 'o ? o.k : x', 'o.k'],
    ['a default', 'x, k = 2', 'x * k', 'x * (arguments.length > 1 ? k : 3)'],
  ])('sees that %s was misread', async (_, parameters, ...bodies) => {
    const [trace, { source }] = await Promise.all(
      bodies.map((body) => read(`export default function f(${parameters}) { return [${body}]; }`)),
    );
    await expect(check({ ...trace, source })).rejects.toThrow(CheckError);
  });

  test('passes a function that magnifies rounding', async () => {
    const body = 'for (let i = 0; i < 300; i++) x = Math.abs(Math.tan(Math.exp(Math.sinh(x % 3)))) ** 0.7; return [x];';
    expect(await check(await read(`export default function f(x) { ${body} }`))).toBeGreaterThan(5);
  });

  test('passes functions that take null', async () => {
    expect(await check(await read('export default (x, o) => [o === null ? x : o.k];'))).toBeGreaterThan(5);
    expect(await check(await read('export default (x, y) => [y, 0, x * (y === null ? 2 : 3)];'))).toBeGreaterThan(5);
  });

  test('refuses a function that remembers its calls', async () => {
    await expect(check(await read('let calls = 0; export default (x) => ++calls * x;'))).rejects.toThrow(InputError);
  });

  test('has no access to the machine, and stops what is endless', async () => {
    const trace = await read('export default (x) => x;');
    const running = async (text) => check({ ...trace, source: { ...trace.source, text } });
    const probe = '[typeof process, typeof fetch, typeof std, typeof os].every((type) => type === "undefined")';
    expect(await running(`export default (x) => (${probe} ? x : 0);`)).toBeGreaterThan(5);
    expect(await running('export default (x) => { for (;;); };')).toBe(0);
  });
});
