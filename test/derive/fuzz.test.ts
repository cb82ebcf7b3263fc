import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/core/errors.js';
import { derive } from '../../src/derive/index.js';
import { derived, KERNELS, load, module } from '../support/derive.js';

const RUNS = Number(process.env.FUZZ_RUNS ?? 40);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const NO_SEARCH = { iterations: 0, threads: 1 };

const variable = fc.constantFrom('a', 'b', 'x', 'y', 'u[0]', 'v[1]', 'o.p');
const spell = (template, ...parts) => fc.tuple(...parts).map((texts) => template.replace(/#(\d)/g, (_, i) => texts[i]));

const { block } = fc.letrec((tie) => {
  const [number, test, statement, body] = ['number', 'test', 'statement', 'block'].map(tie);
  return {
    number: fc.oneof(
      { maxDepth: 3 },
      variable,
      fc.constantFrom('0', '1', '(-1)', '2', '0.3'),
      spell('(#0 #1 #2)', number, fc.constantFrom('+', '-', '*'), number),
      spell('Math.#0(#1)', fc.constantFrom('sin', 'atan', 'abs'), number),
      spell('Math.#0(#1, #2)', fc.constantFrom('min', 'max'), number, number),
      spell('(#0 ? #1 : #2)', test, number, number),
      // Each is NaN or infinite on the side not taken.
      spell(
        '((r) => (r > 0.1 ? #0 : #1))(#2)',
        fc.constantFrom('Math.sqrt(r)', 'r * Math.log(r)', 'b / r'),
        number,
        number,
      ),
      spell('Math.sqrt(Math.max(0, #0 - 0.0123))', number),
    ),
    test: fc.oneof(
      { maxDepth: 2 },
      spell('#0 #1 #2 + 0.0123', variable, fc.constantFrom('<', '>='), variable),
      spell('(#0 #1 #2)', test, fc.constantFrom('&&', '||'), test),
      spell('!(#0)', test),
    ),
    statement: fc.oneof(
      { maxDepth: 3 },
      spell('#0 #1 #2;', variable, fc.constantFrom('=', '+=', '*='), number),
      spell('if (#0) { #1 } else { #2 }', test, body, body),
      spell('if (#0) { #1 return [#2, x]; }', test, body, number),
      spell(
        'for (let i = 0; i < 2; i++) { #0 if (#1) #2; #3 }',
        statement,
        test,
        fc.constantFrom('break', 'continue'),
        statement,
      ),
      fc.constantFrom('[u, v] = [v, u];', 'u = v;', 'v = [x, y];', 'o = { p: a };'),
    ),
    block: fc.array(statement, { maxLength: 3 }).map((statements) => statements.join(' ')),
  };
});

test('random programs give the values of JavaScript, and its slopes wherever they are steady', async () => {
  let compared = 0;
  const property = fc.asyncProperty(block, block, async (first, second) => {
    const start = 'let x = a * b, y = a - b, u = [a, y], v = [x, b], o = { p: 0.7 };';
    const source = module('a, b', `${start} ${first} ${second} return [x * y + u[0] * v[1], a * b - o.p];`);
    const [f, g] = [load(source), await derived(source)];
    for (const [a, b] of [
      [0.71, 1.37],
      [-0.83, 0.29],
      [1.19, -0.57],
      [-1.41, -0.93],
    ]) {
      const { values, jacobian } = g(a, b);
      for (const [row, value] of f(a, b).entries()) {
        expect(values[row] === value).toBe(true);
        expect(jacobian[row].every(Number.isFinite)).toBe(true);
        const [left, right] = [-1e-7, 1e-7].map((h) => (f(a + h, b + 2 * h)[row] - value) / h);
        const tolerance = 1e-5 * (1 + Math.abs(left) + Math.abs(value));
        if (Math.abs(left - right) > tolerance) continue;
        expect(Math.abs(jacobian[row][0] + 2 * jacobian[row][1] - left)).toBeLessThan(2 * tolerance);
        compared++;
      }
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
  expect(compared).toBeGreaterThan(7 * RUNS);
}, 600_000);

test('a damaged kernel gives code or a one-line error with its place', async () => {
  const texts = KERNELS.map(({ source }) =>
    source.replace(/\/\/.*/g, '').match(/[\w.]+|=>|\.{3}|\*\*|[-+*<>=]=|\+\+|--|\s+|./g),
  );
  const odd = [
    'undefined',
    'null',
    'NaN',
    '-1',
    '1e400',
    '0',
    '"s"',
    '[]',
    '({})',
    'Math',
    'this',
    'true',
    '(() => 1)',
    '__proto__',
  ];
  const edit = fc.tuple(fc.nat(), fc.nat(), fc.option(fc.constantFrom(...odd), { freq: 2 }));
  const outcomes = new Set();
  const property = fc.asyncProperty(
    fc.constantFrom(...texts),
    fc.array(edit, { minLength: 1, maxLength: 2 }),
    async (text, edits) => {
      // Mostly a word replaces a word, so that the damage gets past the parser.
      const tokens = [...text];
      const words = [...tokens.keys()].filter((i) => /^\w/.test(tokens[i]));
      for (const [at, from, word] of edits) {
        tokens[at % 8 ? words[(at >> 3) % words.length] : (at >> 3) % tokens.length] =
          word ?? tokens[words[from % words.length]];
      }
      const result = await derive(tokens.join(''), { ...NO_SEARCH, file: 'k.js' }).catch((error) => error);
      outcomes.add(result instanceof Error);
      if (!(result instanceof Error)) return void load(result.code);
      if (!(result instanceof InputError)) throw result;
      expect(result.message).toMatch(/^k\.js:\d+:\d+: .+$/);
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 3 * RUNS });
  expect(outcomes.size).toBe(2);
}, 600_000);
