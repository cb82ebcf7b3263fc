// The elementary rules. Each partial reuses the operation's own value where it can, and multiplies by a reciprocal
// instead of dividing, so that the search sees products whose factors it can share.
import { type Literal, ONE } from '../core/program.js';
import { type Expressions, isZero, ZERO } from './expressions.js';
import { isSmallPower } from './operations.js';

export type Partial = readonly [operand: Literal, derivative: Literal];

/** The derivatives of the expression `y` by what it is made of. An operand that is left out has no effect. */
export function partials(e: Expressions, y: Literal, isActive: (operand: Literal) => boolean): Partial[] {
  const { operator, operands } = e.at(y);
  const [a, b, c] = operands;
  const by = (...derivatives: Literal[]) => derivatives.map((derivative, i): Partial => [operands[i], derivative]);
  const sides = (condition: Literal) => [e.select(condition, ONE, ZERO), e.select(condition, ZERO, ONE)];
  switch (operator) {
    case '+':
      return by(ONE, ONE);
    case '*':
      return a === b ? powerRule(e, y, a, 2) : by(b, a);
    case '/':
      return by(e.reciprocal(b), e.multiply(y, e.reciprocal(b)) ^ 1);
    case '%':
      return by(ONE, e.apply('trunc', e.divide(a, b)) ^ 1);
    case 'pow': {
      const exponent = e.numberAt(b);
      if (exponent !== undefined) return powerRule(e, y, a, exponent);
      // A power of 0 does not change with its exponent, though y · log 0 is NaN.
      const byExponent = e.select(e.apply('==', a, ZERO), ZERO, e.multiply(y, e.apply('log', a)));
      return by(e.multiply(b, e.apply('lower', a, e.subtract(b, ONE), y)), byExponent);
    }
    case 'hypot':
      return by(...operands.map((operand) => e.multiply(operand, e.reciprocal(y))));
    case 'atan2': {
      const scale = e.reciprocal(e.add(e.multiply(a, a), e.multiply(b, b)));
      return by(e.multiply(b, scale), e.multiply(a, scale) ^ 1);
    }
    case 'min':
    case 'max': {
      // A tie goes to a passive operand, so that sqrt(max(0, x)) has a finite derivative at 0, and else to the first.
      const [low, high] = operator === 'min' ? [a, b] : [b, a];
      return by(...sides(e.apply(isActive(b) ? '<=' : '<', low, high)));
    }
    case 'select': {
      const [then, otherwise] = sides(a);
      return [
        [b, then],
        [c, otherwise],
      ];
    }
    case 'log':
      // The signs in log |x| cancel.
      if (e.at(a).operator === 'abs') return e.at(a).operands.map((x) => [x, e.reciprocal(x)]);
      return by(e.reciprocal(a));
    default:
      return by(unaryRule(e, y, a)).filter(([, derivative]) => !isZero(derivative));
  }
}

function unaryRule(e: Expressions, y: Literal, x: Literal): Literal {
  const square = (operand: Literal) => e.multiply(operand, operand);
  const over = (numerator: number, divisor: Literal) => e.multiply(e.constant(numerator), e.reciprocal(divisor));
  switch (e.at(y).operator) {
    case 'sqrt':
      return over(0.5, y);
    case 'cbrt':
      return over(1 / 3, square(y));
    case 'exp':
      return y;
    case 'expm1':
      // y + 1 would lose every digit where y is near -1.
      return e.apply('exp', x);
    case 'log1p':
      return over(1, e.add(ONE, x));
    case 'log2':
      return over(Math.LOG2E, x);
    case 'log10':
      return over(Math.LOG10E, x);
    case 'sin':
      return e.apply('cos', x);
    case 'cos':
      return e.apply('sin', x) ^ 1;
    case 'tan':
      return e.add(ONE, square(y));
    case 'asin':
      return over(1, e.apply('sqrt', e.subtract(ONE, square(x))));
    case 'acos':
      return over(-1, e.apply('sqrt', e.subtract(ONE, square(x))));
    case 'atan':
      return over(1, e.add(ONE, square(x)));
    case 'sinh':
      return e.apply('cosh', x);
    case 'cosh':
      return e.apply('sinh', x);
    case 'tanh':
      return e.subtract(ONE, square(y));
    case 'asinh':
      return over(1, e.apply('cosh', y));
    case 'acosh':
      return over(1, e.apply('sinh', y));
    case 'atanh':
      return over(1, e.subtract(ONE, square(x)));
    case 'abs':
      return e.apply('sign', x);
    default:
      return ZERO;
  }
}

/** For y = x ** n. A root under a power of 2 or more is skipped: its infinite slope at 0 cancels. */
function powerRule(e: Expressions, y: Literal, x: Literal, n: number): Partial[] {
  const scaled = (factor: number, operand: Literal) => e.multiply(e.constant(factor), operand);
  const { operator, operands } = e.at(x);
  if (n >= 2 && operator === 'sqrt') return [[operands[0], scaled(n / 2, raise(e, x, n - 2))]];
  if (n >= 2 && operator === 'hypot') return operands.map((a) => [a, e.multiply(scaled(n, raise(e, x, n - 2)), a)]);
  if (n === 2 && operator === 'abs') return [[operands[0], scaled(2, operands[0])]];
  // y / x spares a call, but is NaN at 0, so it serves only where the slope at 0 is infinite anyway.
  if (n < 1) return [[x, scaled(n, e.multiply(y, e.reciprocal(x)))]];
  const isSimple = n === 1.5 || isSmallPower(n);
  return [[x, scaled(n, isSimple ? raise(e, x, n - 1) : e.apply('lower', x, e.constant(n - 1), y))]];
}

function raise(e: Expressions, x: Literal, n: number): Literal {
  return e.power(x, e.constant(n));
}
