// `Math`, `Number`, and the global functions on numbers.
import type { Literal } from '../../../core/program.js';
import { CALLS, type Call } from '../../../ir/operators.js';
import { Argument } from '../arguments.js';
import { numeric, toCondition } from '../conversions.js';
import { equal, isPlainNumber } from '../equality.js';
import { refuse, within } from '../limits.js';
import { apply, binary } from '../operators.js';
import type { State } from '../state.js';
import { Real, type Value } from '../values.js';
import { constants, furnish, type Native, type Natives } from './natives.js';

export function numberGlobals(state: State): Natives {
  const { ir } = state;
  const numbersOf = (host: object) =>
    Object.fromEntries(
      Object.entries(Object.getOwnPropertyDescriptors(host)).flatMap(([name, { value }]) =>
        /^[A-Z]/.test(name) ? [[name, value as number]] : [],
      ),
    );
  const size = (value: Value) => apply(state, 'abs', [value]);
  const isNotANumber = (value: Value) => toCondition(state, binary(state, '<=', value, Infinity)) ^ 1;
  const isBelow = (value: Value, bound: number) => toCondition(state, binary(state, '<', size(value), bound));
  const isWhole = (value: Value, bound: number) =>
    ir.and(isBelow(value, bound), equal(state, apply(state, 'floor', [value]), numeric(state, value)));
  /** The functions of `Number` say no to whatever is not one, even to the keyword that would convert to a yes. */
  const ofNumber =
    (test: (value: Value) => Literal, lookalike: null | undefined): Native =>
    ([value]) =>
      state.map(value, (side) =>
        state.branch(
          ir.and(equal(state, side, lookalike) ^ 1, isPlainNumber(state, side)),
          () => state.condition(test(side)),
          () => false,
        ),
      );
  const parseNumber: Native = ([value]) =>
    state.map(value, (side) => {
      if (side instanceof Real || side instanceof Argument)
        return state.choose(isPlainNumber(state, side), binary(state, '+', side, 0), NaN);
      return Number.parseFloat(String(constants([side], 'parseFloat')[0]));
    });
  const parsers: Natives = {
    parseFloat: parseNumber,
    parseInt: (args) => Number.parseInt(...(constants(args, 'parseInt') as [string, number])),
  };

  return {
    ...parsers,
    NaN,
    Infinity,
    isNaN: ([value]) => state.condition(isNotANumber(value)),
    isFinite: ([value]) => state.condition(isBelow(value, Infinity)),
    Boolean: ([value]) => state.condition(toCondition(state, value)),
    String: furnish(
      state,
      state.callable((args) => (args.length > 0 ? binary(state, '+', '', args[0]) : '')),
      String,
      {},
    ),
    Math: furnish(state, state.object(), Math, {
      ...numbersOf(Math),
      ...Object.fromEntries(CALLS.map((name) => [name, (args: Value[]) => callMath(state, name, args)])),
      imul: (args) => Math.imul(...(constants(args, 'Math.imul') as [number, number])),
      clz32: (args) => Math.clz32(constants(args, 'Math.clz32')[0] as number),
    }),
    Number: furnish(
      state,
      state.callable((args) => (args.length > 0 ? numeric(state, args[0]) : 0)),
      Number,
      {
        ...numbersOf(Number),
        ...parsers,
        isNaN: ofNumber(isNotANumber, undefined),
        isFinite: ofNumber((value) => isBelow(value, Infinity), null),
        isInteger: ofNumber((value) => isWhole(value, Infinity), null),
        isSafeInteger: ofNumber((value) => isWhole(value, 2 ** 53), null),
      },
    ),
  };
}

function callMath(state: State, name: Call, args: Value[]): Value {
  if (args.length === 0 && (name === 'min' || name === 'max' || name === 'hypot')) return Math[name]();
  if (name === 'min' || name === 'max')
    return args.slice(1).reduce((best: Value, arg) => apply(state, name, [best, arg]), numeric(state, args[0]));
  if (name === 'hypot') within(args.length, 'hypot', 'arguments of Math.hypot');
  const arity = name === 'hypot' ? args.length : Math[name].length;
  if (args.length < arity) refuse(`Math.${name} needs ${arity === 1 ? 'an argument' : 'two arguments'}`);
  return apply(state, name === 'hypot' && arity === 1 ? 'abs' : name, args.slice(0, arity));
}
