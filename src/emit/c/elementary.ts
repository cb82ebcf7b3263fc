// Elementary functions on whole vectors, within about two units in the last place. Each reduces its argument to a short
// range and evaluates a polynomial there. A vector with a lane outside the range for which the reduction is exact goes to
// the maths library instead. The texts use the shorthand of `VectorType`.
import type { Precision } from '../../ir/routine.js';
import { economized, factorial, polynomial, split } from './series.js';

const LN_2 = '0.69314718055994530941723212145817656807550013436025';
const HALF_PI = '1.57079632679489661923132169163975144209858469968755';

const FORMATS = {
  double: {
    fraction: 52,
    bias: 1023,
    largestExponent: 700,
    largestAngle: 1e6,
    ln2: [42, 53],
    halfPi: [33, 33, 53],
    suffix: '',
  },
  single: {
    fraction: 23,
    bias: 127,
    largestExponent: 85,
    largestAngle: 6000,
    ln2: [16, 24],
    halfPi: [12, 12, 12, 24],
    suffix: 'f',
  },
};

export function elementaryFunctions(precision: Precision, number: (value: number) => string): Record<string, string> {
  const { fraction, bias, largestExponent, largestAngle, ln2, halfPi, suffix } = FORMATS[precision];
  /** A polynomial whose error, times `weight`, is a small part of a unit in the last place. */
  const series = (coefficient: (degree: number) => number, range: [number, number], weight: number, x: string) =>
    polynomial(economized(coefficient, range, 2 ** -(fraction + 3) / weight).map(number), x);
  const byLanes = (name: string, operands = ['x']) =>
    `{\n    for (int i = 0; i < N; i++) x[i] = ${name}${suffix}(${operands.map((x) => `${x}[i]`).join(', ')});\n    return x;\n  }`;
  const unless = (condition: string) => `if (__builtin_expect(@any(~(${condition})), 0))`;
  // Adding this rounds to a whole number, which then stands in the lowest bits.
  const shift = number(1.5 * 2 ** fraction);
  const [high, low] = split(LN_2, ln2).map(number);
  const [quarter, rest] = split(HALF_PI, [fraction + 1, fraction + 1]);
  const inverseSine = (cosineFirst: boolean) => {
    const root = '@sqrt((1 - x) * (1 + x))';
    return `static inline V @@(V x) { return @atan2(${cosineFirst ? `${root}, x` : `x, ${root}`}); }`;
  };

  return {
    // x = k ln 2 + r. This gives exp(r) - 1, and 2 to the k.
    growth: `static inline V @@(V x, V *scale) {
  const V t = x * ${number(Math.LOG2E)} + ${shift}, k = t - ${shift}, r = x - k * ${high} - k * ${low};
  *scale = (V)(((B)t << ${fraction}) + (B)@all(1));
  return r + r * r * ${series((n) => 1 / factorial(n + 2), [-0.3467, 0.3467], 0.35, 'r')};
}`,
    exp: `static V @@(V x) {
  ${unless(`@abs(x) < ${number(largestExponent)}`)} ${byLanes('exp')}
  V scale;
  const V grown = @growth(x, &scale);
  return (1 + grown) * scale;
}`,
    expm1: `static V @@(V x) {
  ${unless(`(@abs(x) < ${number(largestExponent)}) & (x != 0)`)} ${byLanes('expm1')}
  V scale;
  const V grown = @growth(x, &scale);
  return grown * scale + (scale - 1);
}`,
    // Past 20, tanh is 1 to the last bit.
    tanh: `static V @@(V x) {
  V scale;
  const V size = @abs(x), grown = @growth(2 * @select(size > 20, @all(20), size), &scale), e = grown * scale + (scale - 1);
  return (V)((B)(e / (e + 2)) | @signs(x));
}`,
    // x = (1 + f) 2^k with 1 + f between √½ and √2, and log(1 + f) = 2 atanh(s) for s = f / (2 + f).
    log: `static V @@(V x) {
  ${unless(`(x >= ${number(2 ** (1 - bias))}) & (x < INFINITY)`)} ${byLanes('log')}
  const B least = (B)@all(${number(Math.SQRT1_2)}), exponent = ((B)x + ((B)@all(1) - least)) >> ${fraction};
  const V k = (V)(exponent + (B)@all(${shift})) - (${shift} + ${bias});
  const V f = (V)((B)x - (exponent << ${fraction}) + (B)@all(1)) - 1, s = f / (2 + f), z = s * s, h = f * f / 2;
  const V tail = z * ${series((n) => 2 / (2 * n + 3), [0, 0.0295], 0.015, 'z')};
  return k * ${high} + (f - (h - (s * (h + tail) + k * ${low})));
}`,
    // |x| = k π/2 + r. The lowest bit of k swaps sine and cosine, and the next gives the sign.
    sincos: `static inline __attribute__((always_inline)) @pair @@(V x) {
  @pair y;
  const V size = @abs(x);
  ${unless(`size < ${number(largestAngle)}`)} {
    y.sine = @far_sine(x);
    y.cosine = @far_cosine(x);
    return y;
  }
  const V t = size * ${number(2 / Math.PI)} + ${shift}, k = t - ${shift};
  const V r = size${split(HALF_PI, halfPi)
    .map((part) => ` - k * ${number(part)}`)
    .join('')}, z = r * r;
  const V s = r + r * z * ${series((n) => (-1) ** (n + 1) / factorial(2 * n + 3), [0, 0.6172], 0.7, 'z')};
  const V c = 1 + z * (z * ${series((n) => (-1) ** n / factorial(2 * n + 4), [0, 0.6172], 0.55, 'z')} - ${number(0.5)});
  const B swapped = ((B)s ^ (B)c) & -((B)t & 1);
  y.sine = (V)((B)s ^ swapped ^ @signs((V)(((B)t << ${signShift(precision)}) ^ (B)x)));
  y.cosine = (V)((B)c ^ swapped ^ @signs((V)(((B)t + 1) << ${signShift(precision)})));
  return y;
}`,
    far_sine: `static __attribute__((noinline, cold)) V @@(V x) ${byLanes('sin').replaceAll('\n  ', '\n')}`,
    far_cosine: `static __attribute__((noinline, cold)) V @@(V x) ${byLanes('cos').replaceAll('\n  ', '\n')}`,
    sin: 'static V @@(V x) { return @sincos(x).sine; }',
    cos: 'static V @@(V x) { return @sincos(x).cosine; }',
    tan: 'static V @@(V x) { const @pair y = @sincos(x); return y.sine / y.cosine; }',
    // The angle is measured from the nearest of the two axes and the diagonal, and so is at most π/8.
    atan2: `static V @@(V y, V x) {
  const V a = @abs(y), b = @abs(x);
  ${unless('(a + b > 0) & (a + b < INFINITY)')} ${byLanes('atan2', ['y', 'x'])}
  const M flat = a <= ${number(Math.tan(Math.PI / 8))} * b, steep = b < ${number(Math.tan(Math.PI / 8))} * a, left = x < 0;
  const V t = @select(flat, a, @select(steep, -b, a - b)) / @select(flat, b, @select(steep, a, a + b)), z = t * t;
  const V offset = t + t * z * ${series((n) => (-1) ** (n + 1) / (2 * n + 3), [0, 0.1716], 0.18, 'z')};
  const V base = @select(flat, @all(0), @select(steep, @all(1), @all(${number(0.5)}))), turns = @select(left, 2 - base, base);
  return (V)((B)(turns * ${number(quarter)} + (turns * ${number(rest)} + @select(left, -offset, offset))) | @signs(y));
}`,
    atan: 'static inline V @@(V x) { return @atan2(x, @all(1)); }',
    asin: inverseSine(false),
    acos: inverseSine(true),
  };
}

/** Moves the second lowest bit to the sign. */
const signShift = (precision: Precision) => (precision === 'double' ? 62 : 30);
