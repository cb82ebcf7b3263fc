import { generatePrimeSync, getRandomValues } from 'node:crypto';

/**
 * Two different polynomials of degree d agree at a random point with a chance of at most d / PRIME (Schwartz and
 * Zippel). The prime is drawn anew in each process, so no program can be made to pass by exploiting its arithmetic.
 */
const PRIME = generatePrimeSync(62, { bigint: true });

export const add = (a: bigint, b: bigint): bigint => (a + b) % PRIME;
export const multiply = (a: bigint, b: bigint): bigint => (a * b) % PRIME;
export const negate = (a: bigint): bigint => (PRIME - a) % PRIME;

/** By Fermat's little theorem. */
export function invert(a: bigint): bigint {
  let result = 1n;
  for (let power = a, exponent = PRIME - 2n; exponent > 0n; exponent >>= 1n, power = multiply(power, power)) {
    if (exponent & 1n) result = multiply(result, power);
  }
  return result;
}

const pool = new BigUint64Array(512);
let unused = 0;

export function randomElement(): bigint {
  if (unused === 0) unused = getRandomValues(pool).length;
  return pool[--unused] % PRIME;
}
