// Arithmetic and comparisons. Constants are computed, and whatever depends on the arguments is recorded.
import { ONE } from '../../core/program.js';
import { type Operator, ZERO } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { numeric, toCondition, toNumber } from './conversions.js';
import { equal } from './equality.js';
import { bitwise } from './integers.js';
import { refuse, within } from './limits.js';
import { asCondition, mayBe, optionsOf, type State } from './state.js';
import { Either, isPrimitive, MAY_BE, Real, Unavailable, type Value } from './values.js';

/** The pairs of options that are tried, to learn the options of a result. */
const MOST_PAIRS = 512;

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
  ['&', (a, b) => a & b],
  ['|', (a, b) => a | b],
  ['^', (a, b) => a ^ b],
  ['<<', (a, b) => a << b],
  ['>>', (a, b) => a >> b],
  ['>>>', (a, b) => a >>> b],
]);

/** A number of which nothing is known that could settle a comparison. */
const isReal = (value: Value) =>
  typeof value === 'number' || value instanceof Argument || (value instanceof Real && !value.options);

export function unary(state: State, operator: string, operand: Value): Value {
  switch (operator) {
    case '-':
      return binary(state, '*', operand, -1);
    case '+':
      return numeric(state, operand);
    case '!':
      return state.condition(toCondition(state, operand) ^ 1);
    case '~':
      return binary(state, '-', -1, binary(state, '|', operand, 0));
    case 'void':
      return undefined;
    default:
      return refuse(`the operator ${operator} is not supported`);
  }
}

export function binary(state: State, operator: string, left: Value, right: Value): Value {
  if (operator[0] === '=' || operator[0] === '!')
    return state.condition(equal(state, left, right, operator.length === 3) ^ Number(operator[0] === '!'));
  const compute = ON_CONSTANTS.get(operator) ?? refuse(`the operator ${operator} is not supported`);
  if (typeof left === 'number' && typeof right === 'number') return compute(left, right);
  if (isReal(left) && isReal(right)) return record(state, operator, left, right);
  const isOrder = operator === '<' || operator === '<=' || operator === '>' || operator === '>=';
  const [leftMay, rightMay] = [mayBe(left), mayBe(right)];
  const isTextual = (isOrder || operator === '+') && (leftMay | rightMay) & MAY_BE.text;
  if (isTextual || (isOrder && !((leftMay | rightMay) & MAY_BE.variable))) {
    if (left instanceof Either) return state.map(left, (side) => binary(state, operator, side, right));
    if (right instanceof Either) return state.map(right, (side) => binary(state, operator, left, side));
  }
  if (isTextual && isPrimitive(left) && isPrimitive(right)) {
    const result = compute(left as number, right as number);
    if (typeof result === 'string') within(result.length, 'elements', 'characters in a string');
    return result;
  }
  for (const side of [left, right]) if (side instanceof Unavailable) return side;
  if (isTextual && (!isOrder || left instanceof Argument || right instanceof Argument))
    return state.unavailable('a string cannot depend on the arguments');
  const [p, q] = [asCondition(left), asCondition(right)];
  if (p !== undefined && q !== undefined && '&|^'.includes(operator)) {
    const { ir } = state;
    const bit = operator === '&' ? ir.and(p, q) : operator === '|' ? ir.or(p, q) : ir.select(p, q ^ 1, q);
    return state.real(ir.select(bit, ONE, ZERO), [0, 1]);
  }
  const [a, b] = [left, right].map((side) =>
    side instanceof Real || side instanceof Argument ? side : numeric(state, side),
  );
  if (typeof a === 'number' && typeof b === 'number') return compute(a, b);
  const [some, others] = [optionsOf(a), optionsOf(b)];
  const isFew = some && others && some.length * others.length <= MOST_PAIRS;
  const options = isFew ? some.flatMap((x) => others.map((y) => compute(x, y))) : undefined;
  if (isOrder && options?.every((verdict) => verdict === options[0])) return options[0];
  return record(state, operator, a, b, options as number[] | undefined);
}

/** Applies an operator of the trace. A NaN is passed on at once, which shows a value that can be nothing else. */
export function apply(state: State, operator: Operator, operands: readonly Value[]): Value {
  const literals = operands.map((operand) => toNumber(state, operand));
  const decisive = operator === 'hypot' ? [] : operator === 'pow' ? literals.slice(1) : literals;
  if (decisive.some((literal) => Number.isNaN(state.ir.numberAt(literal)))) return NaN;
  return state.real(state.ir.apply(operator, ...literals));
}

function record(state: State, operator: string, left: Value, right: Value, options?: number[]): Value {
  const { ir } = state;
  const a = toNumber(state, left);
  const b = toNumber(state, right);
  const hasNaN = Number.isNaN(left) || Number.isNaN(right);
  switch (operator) {
    case '+':
    case '-':
      return hasNaN ? NaN : state.real(ir.add(a, operator === '+' ? b : b ^ 1), options);
    case '*':
    case '/':
    case '%':
      return hasNaN ? NaN : state.real(ir.apply(operator, a, b), options);
    case '**':
      return apply(state, 'pow', [left, right]);
    case '<':
    case '<=':
      return !hasNaN && state.compare(ir.apply(operator, a, b));
    case '>':
    case '>=':
      return !hasNaN && state.compare(ir.apply(operator === '>' ? '<' : '<=', b, a));
  }
  if (typeof right === 'number') return state.real(bitwise(ir, operator, a, right), options);
  if (typeof left === 'number' && '&|^'.includes(operator)) return state.real(bitwise(ir, operator, b, left), options);
  if (operator !== '<<') refuse(`the operator ${operator} needs a constant on its right`);
  const power = binary(state, '**', 2, binary(state, '&', right, 31));
  return binary(state, '|', binary(state, '*', binary(state, '|', left, 0), power), 0);
}
