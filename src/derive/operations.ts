/** The functions of `Math` that can be applied to values. */
export const CALLS = [
  ...['sqrt', 'cbrt', 'pow', 'hypot', 'exp', 'expm1', 'log', 'log1p', 'log2', 'log10'],
  ...['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh'],
  ...['abs', 'min', 'max', 'sign', 'floor', 'ceil', 'round', 'trunc'],
] as const;

export type Call = (typeof CALLS)[number];
export type Comparison = '<' | '<=' | '==';
/** `lower(x, n, y)` is x ** n, for which a language may take a shortcut from y = x ** (n + 1). */
export type Operation = '+' | '*' | '/' | '%' | Call | Comparison | 'and' | 'select' | 'lower';

export function isCondition(operator: string): boolean {
  return operator === '<' || operator === '<=' || operator === '==' || operator === 'and';
}

/** What an operation gives. True is 1 and false is -1, so that a literal's sign works on conditions as on numbers. */
export function compute(operator: Operation, operands: readonly number[]): number {
  const [a, b, c] = operands;
  switch (operator) {
    case '+':
      return a + b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%':
      return a % b;
    case '<':
      return a < b ? 1 : -1;
    case '<=':
      return a <= b ? 1 : -1;
    case '==':
      return a === b ? 1 : -1;
    case 'and':
      return Math.min(a, b);
    case 'select':
      return a > 0 ? b : c;
    case 'lower':
      return a ** b;
    default:
      return (Math[operator] as (...operands: number[]) => number)(...operands);
  }
}

/** A few multiplications raise to such a power many times faster than `pow` does, and about as accurately. */
export function isSmallPower(exponent: number): boolean {
  return Number.isInteger(exponent) && exponent !== 0 && Math.abs(exponent) <= 16;
}
