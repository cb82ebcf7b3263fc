// JavaScript and NumPy have no error function, and C has no inverse of it, so they are composed of what all have.
// The approximations give the values alone, to a few units in the last place. The derivatives are the exact formulas.
import { type Literal, ONE } from '../../core/program.js';
import type { Ir } from '../../ir/ir.js';
import { ZERO } from '../../ir/operators.js';

const SLOPE_AT_ZERO = 2 / Math.sqrt(Math.PI);
/** Below this the power series is short, and above it 1 - erfc x loses no digits. */
const SERIES_REACH = 0.5;
const SERIES = Array.from({ length: 12 }, (_, n) => ((-1) ** n * SLOPE_AT_ZERO) / (factorial(n) * (2 * n + 1)));
/** Past this, erfc x is below the least number. */
const TAIL_REACH = 28;
/** (1 + 2x) exp(x²) erfc x in powers of (x - 4) / (x + 4): its Chebyshev interpolant up to `TAIL_REACH`. */
const TAIL = [
  1.2329951186255526, -0.1396211168405624, 0.015379652102605897, 0.06809705425468654, -0.10103906603557333,
  0.0937328349984434, -0.06633036582729275, 0.03716751553626422, -0.016197733897909322, 0.005031969997084627,
  -0.0007577742806710722, -0.00019925688627685364, 0.0001506255203248582, -2.4398132350433868e-5, -1.123159587167171e-5,
  5.706154477071051e-6, 3.090457095629772e-7, -8.183422504003699e-7, 5.970603121626739e-8, 1.0184844443161196e-7,
  -9.807206203103889e-9, -9.032260544353873e-9,
];
/** Winitzki's constant, which gives the inverse to 0.2%. Halley's steps take that to the last digit. */
const WINITZKI = 0.147;
const HALLEY_STEPS = 3;

function factorial(n: number): number {
  return n === 0 ? 1 : n * factorial(n - 1);
}

/** The same value, with no derivative. */
export function frozen(ir: Ir, x: Literal): Literal {
  return ir.numberAt(x) === undefined ? ir.apply('like', x, ZERO) : x;
}

export function erf(ir: Ir, x: Literal, isComplement = false): Literal {
  const at = frozen(ir, x);
  const size = ir.apply('abs', at);
  const { isNear, series, tail, slope } = pieces(ir, size);
  const isNegative = ir.apply('<', at, ZERO);
  const positive = ir.select(isNear, series, ir.subtract(ONE, tail));
  const value = isComplement
    ? ir.select(isNegative, ir.add(ONE, positive), tail)
    : ir.select(isNegative, positive ^ 1, positive);
  return withDerivatives(ir, value, x, slope ^ Number(isComplement), at ^ 1);
}

export function erfinv(ir: Ir, x: Literal): Literal {
  const at = frozen(ir, x);
  const size = ir.apply('abs', at);
  const log = ir.add(ir.apply('log1p', size ^ 1), ir.apply('log1p', size));
  const half = ir.add(ir.constant(2 / (Math.PI * WINITZKI)), ir.divide(log, ir.constant(2)));
  const root = ir.apply('sqrt', ir.subtract(ir.multiply(half, half), ir.divide(log, ir.constant(WINITZKI))));
  const guess = ir.apply('sqrt', ir.apply('abs', ir.subtract(root, half)));
  // Near 0 the guess is all rounding, and the argument itself is a better one.
  let y = ir.select(ir.apply('<', size, ir.constant(0.01)), size, guess);
  for (let step = 0; step < HALLEY_STEPS; step++) {
    const { isNear, series, tail, slope } = pieces(ir, y);
    const miss = ir.select(isNear, ir.subtract(series, size), ir.subtract(ir.subtract(ONE, size), tail));
    y = ir.subtract(y, ir.divide(miss, ir.add(slope, ir.multiply(y, miss))));
  }
  const positive = ir.select(ir.apply('==', size, ONE), ir.constant(Infinity), y);
  const value = ir.select(ir.apply('<', at, ZERO), positive ^ 1, positive);
  const slope = ir.divide(ir.apply('exp', ir.multiply(value, value)), ir.constant(SLOPE_AT_ZERO));
  return withDerivatives(ir, value, x, slope, ir.multiply(value, slope));
}

/** For x ≥ 0: erf x by its series, which holds if `isNear`; erfc x; and the derivative of erf x. */
function pieces(ir: Ir, x: Literal) {
  const horner = (coefficients: readonly number[], t: Literal) =>
    coefficients.map((c) => ir.constant(c)).reduceRight((sum, c) => ir.add(ir.multiply(sum, t), c));
  const capped = ir.apply('min', x, ir.constant(TAIL_REACH));
  const square = ir.multiply(capped, capped);
  const decay = ir.apply('exp', square ^ 1);
  const t = ir.divide(ir.subtract(capped, ir.constant(4)), ir.add(capped, ir.constant(4)));
  return {
    isNear: ir.apply('<', x, ir.constant(SERIES_REACH)),
    series: ir.multiply(capped, horner(SERIES, square)),
    tail: ir.multiply(decay, ir.divide(horner(TAIL, t), ir.add(ONE, ir.add(capped, capped)))),
    slope: ir.multiply(ir.constant(SLOPE_AT_ZERO), decay),
  };
}

/**
 * `value`, with the first and second derivative of slope · (d + bend · d²). The step d = x - frozen x is 0 but varies
 * as x does, so all that is left of that formula in the code is its coefficients.
 */
function withDerivatives(ir: Ir, value: Literal, x: Literal, slope: Literal, bend: Literal): Literal {
  const d = ir.subtract(x, frozen(ir, x));
  const formula = ir.multiply(slope, ir.add(d, ir.multiply(bend, ir.multiply(d, d))));
  return ir.numberAt(x) === undefined ? ir.apply('like', value, formula) : value;
}
