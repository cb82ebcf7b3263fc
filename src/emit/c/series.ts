// Polynomials for the elementary functions, made from their Taylor series, and constants split for exact products.

/** The terms of a series that are looked at. On the ranges in use, later ones are far below any rounding. */
const TERMS = 26;

/**
 * Chebyshev economization (Lanczos): the highest term is traded for a multiple of the Chebyshev polynomial of its degree,
 * which is as small as a polynomial can be on the range, for as long as the errors add up to less than the tolerance.
 */
export function economized(
  coefficient: (degree: number) => number,
  [low, high]: readonly [number, number],
  tolerance: number,
): number[] {
  const series = Array.from({ length: TERMS }, (_, degree) => coefficient(degree));
  const [slope, offset] = [2 / (high - low), -(high + low) / (high - low)];
  const chebyshev = [[1], [offset, slope]];
  for (let n = 2; n < TERMS; n++) {
    const [last, before] = [chebyshev[n - 1], chebyshev[n - 2]];
    chebyshev.push(
      Array.from(
        { length: n + 1 },
        (_, i) => 2 * (offset * (last[i] ?? 0) + slope * (last[i - 1] ?? 0)) - (before[i] ?? 0),
      ),
    );
  }
  for (let n = TERMS - 1, error = 0; n > 0; n--) {
    const multiple = series[n] / chebyshev[n][n];
    error += Math.abs(multiple);
    if (error > tolerance) break;
    series.pop();
    for (let i = 0; i < n; i++) series[i] -= multiple * chebyshev[n][i];
  }
  return series;
}

/** Estrin's scheme, whose halves can run side by side. */
export function polynomial(coefficients: readonly string[], x: string): string {
  if (coefficients.length === 1) return coefficients[0];
  const half = 2 ** Math.ceil(Math.log2(coefficients.length) - 1);
  const power = (n: number): string => (n === 1 ? x : `(${power(n / 2)} * ${power(n / 2)})`);
  return `(${polynomial(coefficients.slice(0, half), x)} + ${power(half)} * ${polynomial(coefficients.slice(half), x)})`;
}

const FRACTION_BITS = 200n;

/** Numbers of so many bits each, whose sum is a decimal constant (Cody and Waite). */
export function split(decimal: string, bits: readonly number[]): number[] {
  const [whole, fraction] = decimal.split('.');
  let rest = (BigInt(whole + fraction) << FRACTION_BITS) / 10n ** BigInt(fraction.length);
  return bits.map((length) => {
    const dropped = BigInt(rest.toString(2).length - length);
    const part = (rest >> dropped) << dropped;
    rest -= part;
    return Number(part) / 2 ** Number(FRACTION_BITS);
  });
}

export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));
