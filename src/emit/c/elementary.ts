// Elementary functions on whole vectors, within about two units in the last place. Each reduces its argument to a short
// range and evaluates a polynomial there. A vector with a lane outside the range for which the reduction is exact goes to
// the maths library instead. The texts use the shorthand of `VectorType`.
import type { Precision } from '../../ir/routine.js';
import { economized, factorial, polynomial, split } from './series.js';

const LN_2 = '0.69314718055994530941723212145817656807550013436025';
const HALF_PI = '1.57079632679489661923132169163975144209858469968755';

/** The error of a power grows with its logarithm, so larger ones go to the library. */
const LARGEST_LOG_OF_POWER = 48;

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
  const isNormal = (x: string) => `(${x} >= ${number(2 ** (1 - bias))}) & (${x} < INFINITY)`;
  /** 2 atanh(s) is 2 s + s z times this, for z = s². */
  const atanh = (weight: number) => series((n) => 2 / (2 * n + 3), [0, 0.0295], weight, 'z');
  // Adding this rounds to a whole number, which then stands in the lowest bits.
  const shift = number(1.5 * 2 ** fraction);
  const [high, low] = split(LN_2, ln2).map(number);
  const [quarter, rest] = split(HALF_PI, [fraction + 1, fraction + 1]);
  const inverseSine = (cosineFirst: boolean) => {
    const root = '@sqrt((1 - x) * (1 + x))';
    return `static inline V @@(V x) { return @atan2(${cosineFirst ? `${root}, x` : `x, ${root}`}); }`;
  };

  return {
    // x + rest = k ln 2 + r. This gives exp(r) - 1, and 2 to the k. Adding a rest of -0 takes no instruction.
    growth: `static inline V @@(V x, V rest, V *scale) {
  const V t = (x + rest) * ${number(Math.LOG2E)} + ${shift}, k = t - ${shift}, r = (x - k * ${high} + rest) - k * ${low};
  *scale = (V)(((B)t << ${fraction}) + (B)@all(1));
  return r + r * r * ${series((n) => 1 / factorial(n + 2), [-0.3467, 0.3467], 0.35, 'r')};
}`,
    exp: `static V @@(V x) {
  ${unless(`@abs(x) < ${number(largestExponent)}`)} ${byLanes('exp')}
  V scale;
  const V grown = @growth(x, -@all(0), &scale);
  return (1 + grown) * scale;
}`,
    expm1: `static V @@(V x) {
  ${unless(`(@abs(x) < ${number(largestExponent)}) & (x != 0)`)} ${byLanes('expm1')}
  V scale;
  const V grown = @growth(x, -@all(0), &scale);
  return grown * scale + (scale - 1);
}`,
    // Past 20, tanh is 1 to the last bit.
    tanh: `static V @@(V x) {
  V scale;
  const V size = @abs(x), grown = @growth(2 * @select(size > 20, @all(20), size), -@all(0), &scale), e = grown * scale + (scale - 1);
  return (V)((B)(e / (e + 2)) | @signs(x));
}`,
    sinh: `static V @@(V x) {
  ${unless(`@abs(x) < ${number(largestExponent)}`)} ${byLanes('sinh')}
  const V e = @expm1(@abs(x));
  return (V)((B)((e + e / (e + 1)) / 2) | @signs(x));
}`,
    cosh: `static V @@(V x) {
  ${unless(`@abs(x) < ${number(largestExponent)}`)} ${byLanes('cosh')}
  const V e = @exp(x);
  return (e + 1 / e) / 2;
}`,
    // x = m 2^k with m between √½ and √2. This gives m and k.
    mantissa: `static inline V @@(V x, V *k) {
  const B least = (B)@all(${number(Math.SQRT1_2)}), exponent = ((B)x + ((B)@all(1) - least)) >> ${fraction};
  *k = (V)(exponent + (B)@all(${shift})) - (${shift} + ${bias});
  return (V)((B)x - (exponent << ${fraction}) + (B)@all(1));
}`,
    // log(1 + f) = 2 atanh(s) for s = f / (2 + f).
    log: `static V @@(V x) {
  ${unless(isNormal('x'))} ${byLanes('log')}
  V k;
  const V f = @mantissa(x, &k) - 1, s = f / (2 + f), z = s * s, h = f * f / 2;
  const V tail = z * ${atanh(0.015)};
  return k * ${high} + (f - (h - (s * (h + tail) + k * ${low})));
}`,
    // The second term makes up for the rounding of 1 + x.
    log1p: `static V @@(V x) {
  const V u = 1 + x;
  ${unless(`${isNormal('u')} & (x != 0)`)} ${byLanes('log1p')}
  return @log(u) + (x - (u - 1)) / u;
}`,
    // The upper half of the bits. The product of two such is exact.
    head: `static inline V @@(V x) { return (V)((B)x >> ${(fraction + 2) >> 1} << ${(fraction + 2) >> 1}); }`,
    // exp(y log x), with s, the logarithm and the product each as a head and a rest. Whole powers, which a source may
    // take to be exact, are left to the library.
    pow: `static V @@(V x, V y) {
  V k, scale;
  const V m = @mantissa(x, &k), f = m - 1, inverse = 1 / (m + 1), s = f * inverse, z = s * s;
  const V d = @head(m + 1), s0 = @head(s), s1 = inverse * ((f - s0 * d) - s0 * (m - (d - 1)));
  const V rest = 2 * s1 + (s * z * ${atanh(0.5)} + k * ${low});
  const V l0 = @head(k * ${high} + 2 * s0 + rest), l1 = ((k * ${high} - l0) + 2 * s0) + rest, y0 = @head(y);
  ${unless(`${isNormal('x')} & (@abs(y * l0) < ${LARGEST_LOG_OF_POWER}) & ((y + ${shift}) - ${shift} != y)`)} ${byLanes('pow', ['x', 'y'])}
  const V grown = @growth(y0 * l0, (y - y0) * l0 + y * l1, &scale);
  return (1 + grown) * scale;
}`,
    lower: `static inline V @@(V x, V n, V y) {
  ${unless(isNormal('@abs(y)'))} ${byLanes('pow', ['x', 'n'])}
  return y / x;
}`,
    hypot: `static V @@(V x, V y) {
  const V square = x * x + y * y;
  ${unless(`(square > ${number(2 ** (fraction - bias))}) & (square < INFINITY)`)} ${byLanes('hypot', ['x', 'y'])}
  return @sqrt(square);
}`,
    // |x| = k π/2 + r. The lowest bit of k swaps sine and cosine, and the next gives the sign.
    sincos: `static inline __attribute__((always_inline)) @pair @@(V x) {
  @pair y;
  const V size = @abs(x);
  ${unless(`size < ${number(largestAngle)}`)} return @far_sincos(x);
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
    far_sincos: `static __attribute__((noinline, cold)) @pair @@(V x) {
  @pair y = {x, x};
  for (int i = 0; i < N; i++) y.sine[i] = sin${suffix}(x[i]), y.cosine[i] = cos${suffix}(x[i]);
  return y;
}`,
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
