import { expect, test } from 'vitest';
import {
  add,
  invert,
  multiply,
  negate,
  PRIME,
  randomResidue,
  rank,
  subtract,
} from '../../../solvers/support/modular.js';
import { Random } from '../../../src/core/random.js';

test('the arithmetic agrees with big integers', () => {
  const random = new Random(1);
  const values = [0, 1, 2, PRIME - 2, PRIME - 1, ...Array.from({ length: 100 }, () => randomResidue(random))];
  // Products next to a multiple of the prime are where the rounded quotient is off by one.
  values.push(...values.map(invert), ...values.map((a) => negate(invert(a))));
  const reduced = (a) => Number(((a % BigInt(PRIME)) + BigInt(PRIME)) % BigInt(PRIME));
  const wrong = values.flatMap((a) =>
    values.filter(
      (b) =>
        add(a, b) !== reduced(BigInt(a + b)) ||
        subtract(a, b) !== reduced(BigInt(a - b)) ||
        multiply(a, b) !== reduced(BigInt(a) * BigInt(b)),
    ),
  );
  expect(wrong).toEqual([]);
  expect(values.filter((a) => multiply(a, invert(a)) !== 1)).toEqual([0, 0, 0]);
});

test('a product of thin random matrices has the rank of its inner dimension', () => {
  const random = new Random(2);
  const matrix = (rows, columns) =>
    Array.from({ length: rows }, () => Array.from({ length: columns }, () => randomResidue(random)));
  for (let inner = 1; inner <= 9; inner++) {
    const right = matrix(inner, 7);
    const product = matrix(8, inner).map((row) =>
      right[0].map((_, column) => row.reduce((sum, value, k) => add(sum, multiply(value, right[k][column])), 0)),
    );
    expect(rank(product)).toBe(Math.min(inner, 7));
  }
  expect(rank([[0, 0]])).toBe(0);
});
