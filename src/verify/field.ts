import { generatePrimeSync, getRandomValues } from 'node:crypto';

/**
 * Two different polynomials of degree d agree at a random point with a chance of at most d / PRIME (Schwartz and
 * Zippel). The prime is drawn anew in each process, so no program can be made to pass by exploiting its arithmetic.
 * With 51 bits, all that is computed here is exact in doubles.
 */
export const PRIME = Number(generatePrimeSync(51, { bigint: true }));

/** Splits a double into two halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;

export const add = (a: number, b: number): number => (a + b >= PRIME ? a + b - PRIME : a + b);
export const negate = (a: number): number => (a === 0 ? 0 : PRIME - a);

/** The quotient in doubles is off by one at most, so a·b less that multiple of the prime is small, and exact. */
export function multiply(a: number, b: number): number {
  const quotient = Math.floor((a * b) / PRIME);
  const rest = a * b - quotient * PRIME + (roundingError(a, b) - roundingError(quotient, PRIME));
  return rest < 0 ? rest + PRIME : rest >= PRIME ? rest - PRIME : rest;
}

/** What the double `a * b` lacks of the true product (Dekker, 1971). */
function roundingError(a: number, b: number): number {
  const aHigh = a * SPLITTER - (a * SPLITTER - a);
  const bHigh = b * SPLITTER - (b * SPLITTER - b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

/** By Fermat's little theorem. */
export function invert(a: number): number {
  let result = 1;
  for (let power = a, exponent = PRIME - 2; exponent > 0; exponent = Math.floor(exponent / 2)) {
    if (exponent % 2 === 1) result = multiply(result, power);
    power = multiply(power, power);
  }
  return result;
}

const pool = new Uint32Array(4096);
let unused = 0;

export function randomElement(): number {
  for (;;) {
    if (unused === 0) unused = getRandomValues(pool).length;
    const drawn = (pool[--unused] >>> 13) * 2 ** 32 + pool[--unused];
    if (drawn < PRIME) return drawn;
  }
}
