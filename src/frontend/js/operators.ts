import { type Literal, ONE } from '../../core/program.js';
import type { Operator } from '../../ir/operators.js';
import { FALSE, TRUE, ZERO } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { refuse, within } from './limits.js';
import type { State } from './state.js';
import { Callable, Choice, Condition, describe, isPrimitive, Real, type Value } from './values.js';

/** On constants the operators are JavaScript's own, whatever primitives they are given. */
const ON_CONSTANTS = new Map<string, (a: number, b: number) => number | boolean | string>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['/', (a, b) => a / b],
  ['%', (a, b) => a % b],
  ['**', (a, b) => a ** b],
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
  ['===', (a, b) => a === b],
  // biome-ignore lint/suspicious/noDoubleEquals: this is the source's own operator
  ['==', (a, b) => a == b],
  ['&', (a, b) => a & b],
  ['|', (a, b) => a | b],
  ['^', (a, b) => a ^ b],
  ['<<', (a, b) => a << b],
  ['>>', (a, b) => a >> b],
  ['>>>', (a, b) => a >>> b],
]);

export function toNumber(state: State, value: Value): Literal {
  const { ir } = state;
  if (typeof value === 'number' || typeof value === 'boolean') return ir.constant(Number(value));
  if (value instanceof Real) return value.literal;
  if (value instanceof Argument) return value.asNumber();
  if (value instanceof Condition) return ir.select(value.literal, ONE, ZERO);
  if (!(value instanceof Choice)) refuse(`expected a number, not ${describe(value)}`);
  // A variable that one side leaves unset is NaN there, as it is in JavaScript.
  const settled = state.split(value, (side) => (side === undefined ? NaN : state.real(toNumber(state, side))));
  return toNumber(state, settled);
}

export function toCondition(state: State, value: Value): Literal {
  if (value instanceof Condition) return state.decide(value.literal);
  if (isNumeric(value)) {
    // NaN is false too, which `a / b || 0` relies on.
    const { ir } = state;
    return state.decide(ir.apply('<', ZERO, ir.apply('abs', toNumber(state, value))));
  }
  if (!(value instanceof Choice)) return value ? TRUE : FALSE;
  const settled = state.split(value, (side) => state.condition(toCondition(state, side)));
  return toCondition(state, settled);
}

/** A number that must be known while unrolling, such as an index. */
export function toConstant(value: Value, what: string): number {
  return typeof value === 'number' ? value : refuse(`${what} must be a constant number, not ${describe(value)}`);
}

export function unary(state: State, operator: string, operand: Value): Value {
  switch (operator) {
    case '-':
      return state.real(toNumber(state, operand) ^ 1);
    case '+':
      return state.real(toNumber(state, operand));
    case '!':
      return state.condition(toCondition(state, operand) ^ 1);
    case '~':
      return ~toConstant(operand, 'the operand of ~');
    case 'typeof':
      return state.split(operand, typeOf);
    case 'void':
      return undefined;
    default:
      return refuse(`the operator ${operator} is not supported`);
  }
}

export function binary(state: State, operator: string, left: Value, right: Value): Value {
  if (operator === '!==' || operator === '!=')
    return unary(state, '!', binary(state, `=${operator.slice(1)}`, left, right));
  const onConstants = ON_CONSTANTS.get(operator) ?? refuse(`the operator ${operator} is not supported`);
  if (operator === '===' || operator === '==') return equal(state, operator, left, right);
  if (isPrimitive(left) && isPrimitive(right) && left !== undefined && right !== undefined) {
    const result = onConstants(left as number, right as number);
    if (typeof result === 'string') within(result.length, 'elements', 'characters in a string');
    return result;
  }
  const [a, b] = [toNumber(state, left), toNumber(state, right)];
  const apply = (operation: Operator, first: Literal, second: Literal) => state.ir.apply(operation, first, second);
  switch (operator) {
    case '+':
    case '*':
    case '/':
    case '%':
      return state.real(apply(operator, a, b));
    case '-':
      return state.real(apply('+', a, b ^ 1));
    case '**':
      return state.real(apply('pow', a, b));
    case '<':
    case '<=':
      return state.condition(apply(operator, a, b));
    case '>':
    case '>=':
      return state.condition(apply(operator === '>' ? '<' : '<=', b, a));
    default:
      return refuse(`the operator ${operator} takes only constants`);
  }
}

function equal(state: State, operator: '==' | '===', left: Value, right: Value): Value {
  if (left instanceof Choice) return state.split(left, (side) => equal(state, operator, side, right));
  if (right instanceof Choice) return equal(state, operator, right, left);
  if (isPrimitive(left) && isPrimitive(right)) return ON_CONSTANTS.get(operator)?.(left as number, right as number);
  const types = [typeOf(left), typeOf(right)];
  if (types.every((type) => type === 'boolean')) {
    const other = toCondition(state, right);
    return state.condition(state.ir.select(toCondition(state, left), other, other ^ 1));
  }
  const comparable = types.every((type) => type === 'number' || (operator === '==' && type === 'boolean'));
  if (!comparable) return left === right;
  return state.condition(state.ir.apply('==', toNumber(state, left), toNumber(state, right)));
}

function isNumeric(value: Value): boolean {
  return value instanceof Real || (value instanceof Argument && (value.kind ?? 'a number') === 'a number');
}

function typeOf(value: Value): string {
  if (isNumeric(value)) return 'number';
  if (value instanceof Condition) return 'boolean';
  return value instanceof Callable ? 'function' : typeof value;
}
