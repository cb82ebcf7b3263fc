// `===` and `==`. An argument may be a string, a boolean, null or undefined: each such keyword that the source compares
// it with becomes a flag of the trace.
import type { Literal } from '../../core/program.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { holds, toNumber } from './conversions.js';
import { refuse } from './limits.js';
import { asCondition, isNumber, optionsOf, type State } from './state.js';
import { describe, HeapObject, isPrimitive, Unavailable, type Value } from './values.js';

export function equal(state: State, left: Value, right: Value, isStrict = true): Literal {
  if (isPrimitive(left) && isPrimitive(right))
    // biome-ignore lint/suspicious/noDoubleEquals: this is the source's own operator
    return (isStrict ? left === right : left == right) ? TRUE : FALSE;
  const reaches = !(isNumber(left) && isNumber(right));
  const against = (a: Value) => holds(state, right, (b) => equalSides(state, a, b, isStrict), reaches);
  return holds(state, left, against, reaches);
}

export const isNullish = (state: State, value: Value): Literal => equal(state, value, null, false);

/** Whether it is a number and not a keyword, of those that the source has a use for. */
export function isPlainNumber(state: State, value: Value): Literal {
  return holds(state, value, (side) => {
    if (side instanceof Unavailable) throw side.refusal;
    if (!(side instanceof Argument)) return isNumber(side) ? TRUE : FALSE;
    if (!side.seemsScalar() || side.declared) return FALSE;
    return [...side.knownCases().values()].reduce((all, flag) => state.ir.and(all, flag ^ 1), TRUE);
  });
}

function equalSides(state: State, left: Value, right: Value, isStrict: boolean): Literal {
  const { ir } = state;
  for (const side of [left, right]) if (side instanceof Unavailable) throw side.refusal;
  if (isPrimitive(left) && isPrimitive(right)) return equal(state, left, right, isStrict);
  if (left instanceof Argument) return equalArgument(state, left, right, isStrict);
  if (right instanceof Argument) return equalArgument(state, right, left, isStrict);
  if ([left, right].some((side) => side === null || side === undefined)) return FALSE;
  if (left instanceof HeapObject || right instanceof HeapObject) {
    if (!isStrict && !(left instanceof HeapObject && right instanceof HeapObject))
      refuse(`cannot compare ${describe(left)} with ${describe(right)} by ==`);
    return left === right ? TRUE : FALSE;
  }
  const [p, q] = [asCondition(left), asCondition(right)];
  if (p !== undefined && q !== undefined) return ir.select(p, q, q ^ 1);
  if (isStrict && !(isNumber(left) && isNumber(right))) return FALSE;
  const [some, others] = [optionsOf(left), optionsOf(right)];
  if (some && others && !some.some((option) => others.includes(option))) return FALSE;
  return ir.apply('==', toNumber(state, left), toNumber(state, right));
}

function equalArgument(state: State, argument: Argument, other: Value, isStrict: boolean): Literal {
  const { ir } = state;
  if (other === undefined || other === null)
    return isStrict ? argument.is(other) : ir.or(argument.is(undefined), argument.is(null));
  // Arrays and objects that are passed separately are taken to be different ones.
  const areScalars = [argument, other].map((side) =>
    side instanceof Argument ? side.seemsScalar() : !(side instanceof HeapObject),
  );
  if (areScalars.includes(false)) return argument === other ? TRUE : FALSE;
  if (typeof other === 'string' && (isStrict || Number.isNaN(Number(other)))) return argument.is(other);
  const truth = asCondition(other);
  if (truth !== undefined && isStrict)
    return typeof other === 'boolean' ? argument.is(other) : ir.select(truth, argument.is(true), argument.is(false));
  if (!(other instanceof Argument)) {
    const isEqual = ir.apply('==', argument.asComparand(), toNumber(state, other));
    return ir.and(isEqual, isStrict ? isPlainNumber(state, argument) : (argument.knownCases().get(null) ?? FALSE) ^ 1);
  }
  argument.isMatched = other.isMatched = true;
  const isEqual = ir.apply('==', argument.asComparand(), other.asComparand());
  const keywords = new Set([...argument.knownCases().keys(), ...other.knownCases().keys()]);
  const alike = (side: Argument, keyword: null | undefined) => (isStrict ? side.is(keyword) : isNullish(state, side));
  return [undefined, null]
    .filter((keyword) => keywords.has(keyword))
    .reduce((rest, keyword) => {
      const [a, b] = [alike(argument, keyword), alike(other, keyword)];
      return ir.select(ir.or(a, b), ir.and(a, b), rest);
    }, isEqual);
}
