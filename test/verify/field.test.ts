import { expect, test } from 'vitest';
import { add, invert, multiply, negate, PRIME, randomElement } from '../../src/verify/field.js';

test('arithmetic in doubles agrees with whole numbers of any length', () => {
  const edges = [0, 1, 2, 2 ** 26, 2 ** 27 - 1, (PRIME - 1) / 2, (PRIME + 1) / 2, PRIME - 2, PRIME - 1];
  const elements = [...edges, ...Array.from({ length: 200 }, randomElement)];
  const exact = (value) => Number(value % BigInt(PRIME));
  const isWrong = (a, b) =>
    multiply(a, b) !== exact(BigInt(a) * BigInt(b)) || add(a, b) !== exact(BigInt(a) + BigInt(b));
  expect(elements.flatMap((a) => elements.filter((b) => isWrong(a, b)))).toEqual([]);
  for (const a of elements.slice(1)) expect([multiply(a, invert(a)), add(a, negate(a))]).toEqual([1, 0]);
});
