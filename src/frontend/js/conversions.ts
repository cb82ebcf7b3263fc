// What JavaScript makes of a value where it needs a number, a truth value or the name of a type.
import { type Literal, ONE } from '../../core/program.js';
import { FALSE, TRUE, ZERO } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { refuse } from './limits.js';
import { asCondition, mayBe, type State } from './state.js';
import { Callable, Condition, describe, Either, HeapObject, isPrimitive, MAY_BE, Real, type Value } from './values.js';

export function toNumber(state: State, value: Value): Literal {
  const { ir } = state;
  if (value instanceof Real) return value.literal;
  if (value instanceof Argument) return value.asNumber();
  if (isPrimitive(value)) return ir.constant(numberOf(state, value));
  if (value instanceof Condition) return ir.select(value.literal, ONE, ZERO);
  if (!(value instanceof Either)) refuse(`expected a number, not ${describe(value)}`);
  return toNumber(state, numeric(state, value));
}

/** As the unary `+`. */
export function numeric(state: State, value: Value): Value {
  if (isPrimitive(value)) return numberOf(state, value);
  if (value instanceof Real && !(mayBe(value) & MAY_BE.argument)) return value;
  if (value instanceof Either) return state.map(value, (side) => (side === undefined ? NaN : numeric(state, side)));
  const options = value instanceof Condition ? [0, 1] : undefined;
  return state.real(toNumber(state, value), options);
}

function numberOf(state: State, value: Value): number {
  if (value === undefined && !state.isLoading) state.undefinedAt ??= state.place;
  return Number(value);
}

export function toCondition(state: State, value: Value): Literal {
  const { ir } = state;
  if (isPrimitive(value) || value instanceof HeapObject) return value ? TRUE : FALSE;
  if (value instanceof Condition) return state.decide(value.literal);
  if (value instanceof Either) return holds(state, value, (side) => toCondition(state, side));
  if (value instanceof Argument && (!value.isNumber || hasText(value))) return state.decide(value.truth());
  // NaN is false too, which `a / b || 0` relies on.
  return state.decide(ir.apply('<', ZERO, ir.apply('abs', toNumber(state, value))));
}

function hasText(argument: Argument): boolean {
  return [...argument.knownCases().keys()].some((keyword) => typeof keyword === 'string');
}

/** The condition that a test holds for whichever value a choice turns out to be. */
export function holds(state: State, value: Value, test: (side: Value) => Literal, reachesArguments = false): Literal {
  const verdict = state.map(value, (side) => state.condition(test(side)), reachesArguments);
  return state.decide(asCondition(verdict) as Literal);
}

/** A number that must be known while unrolling, such as a length. */
export function toConstant(value: Value, what: string): number {
  return typeof value === 'number' ? value : refuse(`${what} must be a constant number, not ${describe(value)}`);
}

/** `typeof`. The name that the source compares the answer with shows what it expects of an argument. */
export function typeOf(state: State, value: Value, expected?: string): Value {
  const ofSide = (side: Value): Value => {
    if (isPrimitive(side)) return typeof side;
    if (side instanceof HeapObject) return side instanceof Callable ? 'function' : 'object';
    if (side instanceof Real || side instanceof Condition) return side instanceof Real ? 'number' : 'boolean';
    if (!(side instanceof Argument)) return refuse(`cannot tell the type of ${describe(side)}`);
    side.isDoubted ||= expected === 'string' || expected === 'object' || expected === 'function';
    if (!side.seemsScalar()) return state.choose(side.is(undefined), 'undefined', 'object');
    for (const keyword of expected === 'boolean' ? [undefined, null, true, false] : [undefined, null]) side.is(keyword);
    const cases = [...side.knownCases()].filter(([keyword]) => keyword !== undefined || !side.hasDefault);
    return cases.reduce((rest: Value, [keyword, flag]) => state.choose(flag, typeof keyword, rest), side.type);
  };
  return state.map(value, ofSide, true);
}
