// All that is known of each operator: how it evaluates, what it costs, its partials, and how it is spelled.
import { type Literal, literalOf, ONE } from '../core/program.js';

export const ZERO: Literal = literalOf(1);
export const TRUE: Literal = literalOf(2);
export const FALSE: Literal = TRUE ^ 1;

/** The functions of `Math` that can be applied to values. */
export const CALLS = [
  ...(['sqrt', 'cbrt', 'pow', 'hypot', 'exp', 'expm1', 'log', 'log1p', 'log2', 'log10'] as const),
  ...([
    'sin',
    'cos',
    'tan',
    'asin',
    'acos',
    'atan',
    'atan2',
    'sinh',
    'cosh',
    'tanh',
    'asinh',
    'acosh',
    'atanh',
  ] as const),
  ...(['abs', 'min', 'max', 'sign', 'floor', 'ceil', 'round', 'trunc', 'fround'] as const),
] as const;

export type Call = (typeof CALLS)[number];
export type Operator = Call | '+' | '*' | '/' | '%' | '<' | '<=' | '==' | 'and' | 'select' | 'times' | 'lower' | 'like';

/** What a rule writes its partials with. */
export interface Builder {
  /** The code is the fallback's, where range counts for more than speed. */
  readonly absorbs: boolean;
  constant(value: number): Literal;
  numberAt(literal: Literal): number | undefined;
  apply(operator: Operator, ...operands: Literal[]): Literal;
  add(left: Literal, right: Literal): Literal;
  multiply(left: Literal, right: Literal): Literal;
  reciprocal(operand: Literal): Literal;
}

export interface OperatorRow {
  /** `hypot` also takes more. */
  readonly arity: number;
  /** True is 1 and false is -1, so that a literal's sign works on conditions as on numbers. */
  evaluate(...operands: number[]): number;
  /**
   * The derivative of the result `y` by each operand. A rule reuses `y` where it can, and multiplies by a reciprocal
   * instead of dividing, so that the search sees products whose factors it can share.
   */
  partials(e: Builder, y: Literal, ...operands: Literal[]): Literal[];
  /** The heading under which it is counted. */
  readonly counts?: 'additions' | 'multiplications' | 'divisions' | 'calls' | 'branches';
  /** The time that it takes among independent work, in additions. */
  readonly time: number;
  /** Short of overflow, finite operands give a finite result. */
  readonly tame?: true;
  readonly isCondition?: true;
  /** `$0` is the first operand. A language that is left out takes `all`, or else calls its library by the name. */
  readonly spelling?: Readonly<Record<string, string>>;
}

type Rule = (e: Builder, y: Literal, x: Literal) => Literal;
type Extras = Pick<OperatorRow, 'tame' | 'spelling'>;

const tame = true;
const square = (e: Builder, x: Literal) => e.multiply(x, x);
const over = (e: Builder, numerator: number, x: Literal) => e.multiply(e.constant(numerator), e.reciprocal(x));
const power = (e: Builder, x: Literal, n: number) => e.apply('pow', x, e.constant(n));
/** 1 - x², in the form that keeps its digits near ±1. */
const complement = (e: Builder, x: Literal) =>
  e.apply('like', e.multiply(e.add(ONE, x ^ 1), e.add(ONE, x)), e.add(ONE, square(e, x) ^ 1));
const sides = (e: Builder, condition: Literal) =>
  [condition, condition ^ 1].map((c) => e.apply('select', c, ONE, ZERO));
const flat: Rule = () => ZERO;

function unary(name: Call, time: number, rule: Rule, extras: Extras = {}): OperatorRow {
  const evaluate = Math[name] as (x: number) => number;
  return { arity: 1, evaluate, partials: (e, y, x) => [rule(e, y, x)], counts: 'calls', time, ...extras };
}

function condition(holds: (a: number, b: number) => boolean, spelling: OperatorRow['spelling']): OperatorRow {
  const evaluate = (a: number, b: number) => (holds(a, b) ? 1 : -1);
  return { arity: 2, evaluate, partials: () => [ZERO, ZERO], counts: 'branches', time: 1, isCondition: true, spelling };
}

/** A tie goes to the first operand. */
function extremum(name: 'min' | 'max', beats: '<' | '>'): OperatorRow {
  const firstWins = `$0 != $0 || ($0 == $1 && ${name === 'min' ? '' : '!'}signbit($0))`;
  return {
    arity: 2,
    evaluate: Math[name],
    partials: (e, _y, a, b) => sides(e, name === 'min' ? e.apply('<=', a, b) : e.apply('<=', b, a)),
    counts: 'calls',
    time: 3,
    tame,
    // Unlike fmin and fmax, this passes a NaN on, and knows that -0 is less than 0.
    spelling: { c: `$0 ${beats} $1 || ${firstWins} ? $0 : $1`, python: `np.${name}imum($0, $1)` },
  };
}

/** A few multiplications raise to such a power many times faster than `pow` does, and about as accurately. */
export function isSmallPower(exponent: number | undefined): boolean {
  return Number.isInteger(exponent) && exponent !== 0 && Math.abs(exponent as number) <= 16;
}

function powerPartials(e: Builder, y: Literal, x: Literal, exponent: Literal): Literal[] {
  const n = e.numberAt(exponent);
  const lowered = () => {
    if (n !== undefined && n > 0 && isSmallPower(n)) return power(e, x, n - 1);
    if (n !== undefined && n > 1 && isSmallPower(2 * n - 2)) return power(e, e.apply('sqrt', x), 2 * n - 2);
    return isSmallPower(n) ? e.multiply(y, e.reciprocal(x)) : e.apply('lower', x, e.add(exponent, ONE ^ 1), y);
  };
  return [e.multiply(exponent, lowered()), e.multiply(y, e.apply('log', x))];
}

/** 1 - y² loses every digit in the tails. exp(-2|x|) (1 + |y|)² is the same, and loses none. */
const tanhSlope: Rule = (e, y, x) => {
  const decay = e.apply('exp', e.multiply(e.constant(-2), e.apply('abs', x)));
  const accurate = e.multiply(decay, square(e, e.add(ONE, e.apply('abs', y))));
  return e.apply('like', accurate, e.add(ONE, square(e, y) ^ 1));
};

const product = {
  arity: 2,
  partials: (_e, _y, a, b) => [b, a],
  counts: 'multiplications',
  time: 1,
  tame,
} as const satisfies Partial<OperatorRow>;

export const OPERATORS: Readonly<Record<Operator, OperatorRow>> = {
  '+': {
    arity: 2,
    evaluate: (a, b) => a + b,
    partials: () => [ONE, ONE],
    counts: 'additions',
    time: 1,
    tame,
    spelling: { all: '$0 + $1' },
  },
  '*': { ...product, evaluate: (a, b) => a * b, spelling: { all: '$0 * $1' } },
  '/': {
    arity: 2,
    evaluate: (a, b) => a / b,
    partials: (e, y, a, b) => [e.reciprocal(b), e.multiply(y, a === ONE ? y : e.reciprocal(b)) ^ 1],
    counts: 'divisions',
    time: 8,
    spelling: { all: '$0 / $1' },
  },
  '%': {
    arity: 2,
    evaluate: (a, b) => a % b,
    // The quotient a / b may round up to the next whole number; (a - y) / b cannot be that far off.
    partials: (e, y, a, b) => [ONE, e.apply('round', e.apply('/', e.add(a, y ^ 1), b)) ^ 1],
    counts: 'calls',
    time: 80,
    spelling: { js: '$0 % $1', c: 'fmod($0, $1)', python: 'np.fmod($0, $1)' },
  },
  '<': condition((a, b) => a < b, { all: '$0 < $1' }),
  '<=': condition((a, b) => a <= b, { all: '$0 <= $1' }),
  '==': condition((a, b) => a === b, { all: '$0 == $1', js: '$0 === $1' }),
  and: condition((a, b) => a > 0 && b > 0, { all: '$0 && $1', python: '$0 & $1' }),
  select: {
    arity: 3,
    evaluate: (c, a, b) => (c > 0 ? a : b),
    partials: (e, _y, c) => [ZERO, ...sides(e, c)],
    counts: 'branches',
    time: 3,
    tame,
    spelling: { all: '$0 ? $1 : $2', python: 'np.where($0, $1, $2)' },
  },
  /** A product in which a zero stops an infinity or a NaN. */
  times: {
    ...product,
    evaluate: (a, b) => (a === 0 || b === 0 ? 0 : a * b),
    spelling: { all: '$0 == 0 || $1 == 0 ? 0 : $0 * $1', python: 'np.where(($0 == 0) | ($1 == 0), 0, $0 * $1)' },
  },
  /** x ** n, given x ** (n + 1). Unless that has left the normal range, a division spares the call. */
  lower: {
    arity: 3,
    evaluate: (x, n) => x ** n,
    partials: (e, y, x, n) => [...powerPartials(e, y, x, n), ZERO],
    counts: 'calls',
    time: 12,
    spelling: {
      js: 'Math.abs($2) > 1e-300 && Math.abs($2) < Infinity ? $2 / $0 : Math.pow($0, $1)',
      c: 'isnormal($2) ? $2 / $0 : pow($0, $1)',
      python: 'np.power($0, $1)',
    },
  },
  /** The value of the first operand, with the derivative of the second, which is another formula for it. */
  like: { arity: 2, evaluate: (a) => a, partials: () => [ZERO, ONE], time: 0, tame, spelling: { all: '$0' } },

  pow: { arity: 2, evaluate: Math.pow, partials: powerPartials, counts: 'calls', time: 150 },
  hypot: {
    arity: 2,
    evaluate: Math.hypot,
    partials: (e, y, ...operands) => operands.map((operand) => e.multiply(operand, e.reciprocal(y))),
    counts: 'calls',
    time: 80,
    tame,
  },
  atan2: {
    arity: 2,
    evaluate: Math.atan2,
    partials(e, _y, a, b) {
      if (e.absorbs) {
        const inverse = e.reciprocal(e.apply('hypot', a, b));
        return [b, a ^ 1].map((x) => e.multiply(e.multiply(x, inverse), inverse));
      }
      const scale = e.reciprocal(e.add(square(e, a), square(e, b)));
      return [e.multiply(b, scale), e.multiply(a, scale) ^ 1];
    },
    counts: 'calls',
    time: 170,
    tame,
  },
  min: extremum('min', '<'),
  max: extremum('max', '>'),
  sqrt: unary('sqrt', 16, (e, y) => over(e, 0.5, y)),
  cbrt: unary('cbrt', 150, (e, y) => over(e, 1 / 3, square(e, y)), { tame }),
  exp: unary('exp', 50, (_e, y) => y),
  // y + 1 would lose every digit where y is near -1.
  expm1: unary('expm1', 90, (e, _y, x) => e.apply('exp', x)),
  log: unary('log', 50, (e, _y, x) => e.reciprocal(x)),
  log1p: unary('log1p', 90, (e, _y, x) => e.reciprocal(e.add(ONE, x))),
  log2: unary('log2', 55, (e, _y, x) => over(e, Math.LOG2E, x)),
  log10: unary('log10', 90, (e, _y, x) => over(e, Math.LOG10E, x)),
  sin: unary('sin', 60, (e, _y, x) => e.apply('cos', x), { tame }),
  cos: unary('cos', 60, (e, _y, x) => e.apply('sin', x) ^ 1, { tame }),
  tan: unary('tan', 100, (e, y) => e.add(ONE, square(e, y))),
  asin: unary('asin', 90, (e, _y, x) => e.reciprocal(e.apply('sqrt', complement(e, x)))),
  acos: unary('acos', 90, (e, _y, x) => e.reciprocal(e.apply('sqrt', complement(e, x))) ^ 1),
  atan: unary('atan', 80, (e, _y, x) => e.reciprocal(e.add(ONE, square(e, x))), { tame }),
  sinh: unary('sinh', 130, (e, _y, x) => e.apply('cosh', x)),
  cosh: unary('cosh', 90, (e, _y, x) => e.apply('sinh', x)),
  tanh: unary('tanh', 130, tanhSlope, { tame }),
  asinh: unary('asinh', 150, (e, _y, x) => e.reciprocal(e.apply('hypot', x, ONE)), { tame }),
  acosh: unary('acosh', 130, (e, _y, x) =>
    e.reciprocal(e.multiply(e.apply('sqrt', e.add(x, ONE ^ 1)), e.apply('sqrt', e.add(x, ONE)))),
  ),
  atanh: unary('atanh', 130, (e, _y, x) => e.reciprocal(complement(e, x))),
  abs: unary('abs', 1, (e, _y, x) => e.apply('sign', x), { tame, spelling: { c: 'fabs($0)' } }),
  sign: unary('sign', 4, flat, { tame, spelling: { c: '$0 > 0 ? 1 : $0 < 0 ? -1 : $0' } }),
  floor: unary('floor', 2, flat, { tame }),
  ceil: unary('ceil', 2, flat, { tame }),
  // Halves go up, as in JavaScript.
  round: unary('round', 5, flat, {
    tame,
    spelling: { c: 'ceil($0) - (ceil($0) - 0.5 > $0)', python: 'np.ceil($0) - (np.ceil($0) - 0.5 > $0)' },
  }),
  trunc: unary('trunc', 2, flat, { tame }),
  // Storing in single precision rounds a number, but is not meant to flatten it.
  fround: unary('fround', 2, () => ONE, { spelling: { c: '(float)$0', python: 'np.float32($0).astype(float)' } }),
};
