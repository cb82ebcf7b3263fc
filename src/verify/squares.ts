import { add, multiply, randomElement } from './field.js';

/** A 2 × 2 matrix over the prime field, by rows. */
export type Square = readonly [number, number, number, number];

export const ZERO: Square = [0, 0, 0, 0];
export const IDENTITY: Square = [1, 0, 0, 1];

export const randomSquare = (): Square => [randomElement(), randomElement(), randomElement(), randomElement()];
export const differ = (a: Square, b: Square): boolean => a.some((entry, index) => entry !== b[index]);

export function plus(a: Square, b: Square): Square {
  return [add(a[0], b[0]), add(a[1], b[1]), add(a[2], b[2]), add(a[3], b[3])];
}

export function times(a: Square, b: Square): Square {
  return [
    add(multiply(a[0], b[0]), multiply(a[1], b[2])),
    add(multiply(a[0], b[1]), multiply(a[1], b[3])),
    add(multiply(a[2], b[0]), multiply(a[3], b[2])),
    add(multiply(a[2], b[1]), multiply(a[3], b[3])),
  ];
}
