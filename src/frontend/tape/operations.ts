// What each operation of a tape is in the IR. They are those of C, CasADi and NumPy, so a few are composed.
import { type Literal, ONE } from '../../core/program.js';
import type { Ir } from '../../ir/ir.js';
import { CALLS, OPERATORS, type Operator, ZERO } from '../../ir/operators.js';
import { erf, erfinv, frozen } from './error-function.js';

export interface TapeOperation {
  /** A letter for each operand: `n` for a number and `c` for a condition. The reader converts between the two. */
  readonly takes: string;
  apply(ir: Ir, ...operands: Literal[]): Literal;
}

const plain = (operator: Operator, takes = 'n'.repeat(OPERATORS[operator].arity)): TapeOperation => ({
  takes,
  apply: (ir, ...operands) => ir.apply(operator, ...operands),
});
const unary = (apply: TapeOperation['apply']) => ({ takes: 'n', apply });
const binary = (apply: TapeOperation['apply']) => ({ takes: 'nn', apply });
const isNegative = (ir: Ir, x: Literal) => ir.apply('<', x, ZERO);
const isNan = (ir: Ir, x: Literal) => ir.apply('==', x, x) ^ 1;
const half = (ir: Ir, x: Literal) => ir.multiply(ir.constant(0.5), x);

/** At a tie each operand has half of the derivative, as in CasADi, SymPy and JAX. A NaN wins or loses. */
function extremum(isLeast: boolean, nanWins: boolean): TapeOperation {
  return binary((ir, a, b) => {
    const beats = isLeast ? ir.apply('<', a, b) : ir.apply('<', b, a);
    const tie = ir.apply('like', a, half(ir, ir.add(a, b)));
    return ir.select(ir.or(beats, isNan(ir, nanWins ? a : b)), a, ir.select(ir.apply('==', a, b), tie, b));
  });
}

/** a - n b for the nearest whole n, and the even one of two. Every step is exact. */
function remainder(ir: Ir, a: Literal, b: Literal): Literal {
  const size = ir.apply('abs', b);
  const rest = ir.apply('%', a, ir.add(size, size));
  const step = ir.select(isNegative(ir, rest), size ^ 1, size);
  const isPast = (x: Literal, test: '<' | '<=') => ir.apply(test, half(ir, size), x);
  const [distance, once] = [ir.apply('abs', rest), ir.subtract(rest, step)];
  const far = ir.select(isPast(ir.subtract(distance, size), '<='), ir.subtract(once, step), once);
  return ir.select(isPast(distance, '<'), far, rest);
}

/** With the sign of the divisor, as Python's `%`. */
function modulo(ir: Ir, a: Literal, b: Literal): Literal {
  const rest = ir.apply('%', a, b);
  const isOpposite = ir.select(isNegative(ir, b), isNegative(ir, rest ^ 1), isNegative(ir, rest));
  return ir.select(isOpposite, ir.add(rest, b), rest);
}

/** The IR's `round` takes halves up. */
function nearestEven(ir: Ir, x: Literal): Literal {
  const up = ir.apply('round', x);
  const isHalf = ir.apply('==', ir.subtract(up, x), ir.constant(0.5));
  return ir.select(isHalf, ir.multiply(ir.constant(2), ir.apply('floor', half(ir, up))), up);
}

/** The IR's is JavaScript's, in which ±1 to a power that is not finite is NaN. */
function power(ir: Ir, base: Literal, exponent: Literal): Literal {
  const y = ir.power(base, exponent);
  if (Number.isFinite(ir.numberAt(exponent))) return y;
  const has = (x: Literal, size: number) => ir.apply('==', ir.apply('abs', x), ir.constant(size));
  const isUnbounded = ir.or(has(exponent, Infinity), ir.and(isNan(ir, exponent), ir.apply('==', base, ONE)));
  return ir.select(ir.and(has(base, 1), isUnbounded), ONE, y);
}

function copySign(ir: Ir, x: Literal, sign: Literal): Literal {
  const hasMinus = (y: Literal) => ir.or(isNegative(ir, y), isNegative(ir, ir.reciprocal(y)));
  return ir.select(ir.select(hasMinus(x), hasMinus(sign), hasMinus(sign) ^ 1), x, x ^ 1);
}

export const TAPE_OPERATIONS: ReadonlyMap<unknown, TapeOperation> = new Map(
  Object.entries({
    ...Object.fromEntries(CALLS.filter((name) => !name.endsWith('round')).map((name) => [name, plain(name)])),
    add: plain('+'),
    sub: binary((ir, a, b) => ir.subtract(a, b)),
    mul: plain('*'),
    div: plain('/'),
    neg: unary((_, x) => x ^ 1),
    pow: binary(power),
    fmod: plain('%'),
    mod: binary(modulo),
    remainder: binary(remainder),
    rint: unary(nearestEven),
    copysign: binary(copySign),
    min: extremum(true, true),
    max: extremum(false, true),
    fmin: extremum(true, false),
    fmax: extremum(false, false),
    erf: unary((ir, x) => erf(ir, x)),
    erfc: unary((ir, x) => erf(ir, x, true)),
    erfinv: unary(erfinv),
    lt: plain('<'),
    le: plain('<='),
    gt: binary((ir, a, b) => ir.apply('<', b, a)),
    ge: binary((ir, a, b) => ir.apply('<=', b, a)),
    eq: plain('=='),
    ne: binary((ir, a, b) => ir.apply('==', a, b) ^ 1),
    not: { takes: 'c', apply: (_, c) => c ^ 1 },
    and: plain('and', 'cc'),
    or: { takes: 'cc', apply: (ir, a, b) => ir.or(a, b) },
    select: plain('select', 'cnn'),
    freeze: unary(frozen),
    like: plain('like'),
  } satisfies Record<string, TapeOperation>),
);

/** A condition counts as 1 or 0, and a number holds unless it is 0. */
export function converted(ir: Ir, value: Literal, wanted: string): Literal {
  if ((ir.type(value) === 'condition') === (wanted === 'c')) return value;
  return wanted === 'c' ? ir.apply('==', value, ZERO) ^ 1 : ir.select(value, ONE, ZERO);
}
