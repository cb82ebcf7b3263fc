import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { derive } from '../../src/derive/index.js';
import { parseInstance } from '../../src/formats/read.js';
import { scratch } from '../support/cli.js';
import { derived, module, QUICK } from '../support/derive.js';

const TAPE = {
  tape: 1,
  inputs: [
    { name: 'x', shape: [1, 2] },
    { name: 'k', default: 3 },
  ],
  operations: [
    ['mul', 0, 1],
    ['constant', '-0'],
    ['lt', 4, 3],
    ['select', 5, 3, 2],
  ],
  outputs: [{ name: 'y', shape: [2], values: [6, 5] }],
};
const changed = (fields) => JSON.stringify({ ...TAPE, ...fields });

/** The function that applies each operation to the arguments a and b. */
function applying(names, arity, options = {}) {
  const operations = names.map((name) => [name, ...[0, 1].slice(0, arity)]);
  const outputs = [{ name: 'y', shape: [names.length], values: names.map((_, i) => i + 2) }];
  return derived(changed({ inputs: [{ name: 'a' }, { name: 'b' }], operations, outputs }), options);
}

test('a tape has shapes, defaults and choices, and a condition is 1 or 0', async () => {
  const f = await derived(changed({}));
  expect(f([[2, 5]])).toEqual({
    values: [10, 1],
    jacobian: [
      [5, 2, 0],
      [0, 0, 0],
    ],
  });
  expect(f([[2, -5]]).values).toEqual([3, 0]);
});

test('every command reads a tape', async () => {
  const { inputs } = await parseInstance(`\ufeff${changed({})}`, { wrt: 'x' }, 'model.json');
  expect(inputs.length).toBe(2);
});

test('the remainders and roundings differ as in C and Python', async () => {
  const f = await applying(['fmod', 'mod', 'remainder', 'copysign'], 2);
  expect(f(-7, 2).values).toEqual([-1, 1, 1, 7]);
  expect(f(5, -2).values).toEqual([1, -1, 1, -5]);
  const rint = await applying(['rint'], 1);
  expect([0.5, 1.5, 2.5, -1.5, -2.5, 2.6].map((x) => rint(x, 0).values[0])).toEqual([0, 2, 2, -2, -2, 3]);
});

test('fmin passes over a NaN, min does not, and both split a tie', async () => {
  const f = await applying(['fmin', 'fmax', 'min', 'max'], 2);
  expect([f(Number.NaN, 1).values, f(1, Number.NaN).values]).toEqual(Array(2).fill([1, 1, Number.NaN, Number.NaN]));
  expect(f(1, 1).jacobian).toEqual(Array(4).fill([0.5, 0.5]));
});

test('the error functions keep their digits in the tails', async () => {
  const f = await applying(['erf', 'erfc', 'erfinv'], 1);
  const known = [
    [0, 1e-10, 1.1283791670955126e-10],
    [0, -0.5, -0.5204998778130465],
    [1, 10, 2.088487583762545e-45],
    [1, -1, 1.8427007929497148],
    [2, 1e-20, 8.86226925452758e-21],
    [2, -0.5, -0.4769362762044699],
    [2, 1 - 2 ** -53, 5.8635847487551676],
  ];
  for (const [row, x, y] of known) expect(Math.abs(f(x, 0).values[row] / y - 1), `${x}`).toBeLessThan(1e-15);
});

const sparse = (pointers, indices) => ({ inputs: [{ name: 'x', shape: [2, 2], layout: 'csc', pointers, indices }] });

test.for([
  [{ tape: 2 }, 'version 1, not 2'],
  [{ tape: undefined }, 'not a function'],
  [{ operation: [] }, 'unknown field "operation"'],
  [{ inputs: [{ name: 'x', shap: [3] }] }, 'unknown field "shap" in inputs[0]'],
  [{ inputs: [{ name: 'x' }, { name: 'x' }] }, '"x" twice'],
  [{ inputs: [{ name: 'x', shape: [1e5, 1e5, 0] }] }, 'too many numbers'],
  [{ operations: [['gamma', 0]] }, 'operations[0]: unknown operation "gamma"'],
  [{ operations: [['sin', 0, 1]] }, 'sin takes 1 operand, not 2'],
  [{ operations: [['sin', 3]] }, '3 is not the number of one of the 3 values'],
  [{ operations: [['sin', 0.5]] }, '0.5 is not the number'],
  [{ operations: [['constant', null]] }, 'null is not a number'],
  [{ outputs: [{ name: 'y', shape: [2], values: [0] }] }, 'has 1 numbers, its shape 2'],
  [sparse([0, 1], [0]), 'pointers must rise from 0 to 1 in 3 numbers'],
  [sparse([0, 2, 2], [1, 0]), 'indices[1]'],
])('a wrong tape is refused: %j', async ([fields, message]) => {
  await expect(derive(changed(fields), QUICK)).rejects.toThrow(message);
});

test('for CasADi, a matrix of JavaScript goes by columns and a passive argument has none', async () => {
  const source = module('k, A', 'return [k * A[0][1] * A[1][0] ** 2, A[0][0] + A[1][1]];');
  const { code } = await derive(source, { ...QUICK, to: 'casadi', wrt: ['A'], order: 1 });
  const main = `#include <stdio.h>
    int main(void) {
      double k = 10, A[] = {1, 2, 3, 4}, block[4], w[100], *res[] = {0, block};
      const double *arg[] = {&k, A, 0};
      jac_f(arg, res, 0, w, 0);
      for (int i = 0; i < 4; i++) printf("%g ", block[i]);
      for (int i = 0; i < 11; i++) printf("%lld ", jac_f_sparsity_out(1)[i]);
      printf("%lld", jac_f_sparsity_out(0)[3]);
    }`;
  const cwd = scratch();
  writeFileSync(join(cwd, 'f.c'), code + main);
  execFileSync('cc', ['f.c', '-lm', '-o', 'f'], { cwd });
  expect(execFileSync(join(cwd, 'f'), { encoding: 'utf8' })).toBe('1 120 40 1 2 4 0 1 2 3 4 1 0 0 1 0');
  expect(code).not.toContain('jac_adj1_f');
  await expect(derive(source, { to: 'casadi', mode: 'tangent' })).rejects.toThrow('leave out --mode');
});
