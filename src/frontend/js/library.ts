// The part of JavaScript's standard library that numerical code uses.
import { CALLS, type Call, FALSE, TRUE } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { refuse, within } from './limits.js';
import { getMember, invoke, isArray, itemsOf, keysOf, lengthOf, setMember } from './members.js';
import { binary, toCondition, toConstant, toNumber, unary } from './operators.js';
import type { State } from './state.js';
import { Callable, Fields, List, type Value } from './values.js';

const MATH_CONSTANTS = ['PI', 'E', 'LN2', 'LN10', 'LOG2E', 'LOG10E', 'SQRT2', 'SQRT1_2'] as const;
const NUMBER_CONSTANTS = ['EPSILON', 'MAX_VALUE', 'MIN_VALUE', 'POSITIVE_INFINITY', 'NEGATIVE_INFINITY'] as const;

type Functions = Record<string, Callable['call']>;

export function globals(state: State): Record<string, Value> {
  const fields = (object: Value, pick: (key: string, value: Value) => Value) =>
    state.list(keysOf(state, object).map((key) => pick(key, getMember(state, object, key))));
  const arrays: Functions = {
    from: ([source, map]) => arrayFrom(state, source, map),
    of: (items) => state.list(items),
    isArray: ([value]) => isArray(value),
  };
  const numbers: Functions = {
    isNaN: ([value]) => binary(state, '!==', value, value),
    isFinite: ([value]) => binary(state, '<', callMath(state, 'abs', [value]), Infinity),
  };
  const math: Functions = Object.fromEntries(CALLS.map((name) => [name, (args) => callMath(state, name, args)]));
  return {
    undefined,
    NaN,
    Infinity,
    isNaN: new Callable(numbers.isNaN),
    isFinite: new Callable(numbers.isFinite),
    Math: namespace(
      math,
      MATH_CONSTANTS.map((name) => [name, Math[name]]),
    ),
    Number: namespace(
      numbers,
      NUMBER_CONSTANTS.map((name) => [name, Number[name]]),
      ([value]) => unary(state, '+', value),
    ),
    Array: namespace(arrays, [], (args) => (args.length === 1 ? blank(state, args[0], undefined) : state.list(args))),
    Float64Array: namespace(arrays, [], ([from]) =>
      typeof from === 'number' ? blank(state, from, 0) : arrayFrom(state, from),
    ),
    Object: namespace({
      freeze: ([object]) => object,
      keys: ([object]) => fields(object, (key) => key),
      values: ([object]) => fields(object, (_key, value) => value),
      entries: ([object]) => fields(object, (key, value) => state.list([key, value])),
    }),
    console: namespace({ log: () => undefined, warn: () => undefined }),
  };
}

function namespace(
  functions: Functions,
  constants: [string, Value][] = [],
  call: Callable['call'] = () => refuse('this is not a function'),
): Callable {
  const callables = Object.entries(functions).map(([name, body]): [string, Value] => [name, new Callable(body)]);
  return new Callable(call, new Map([...callables, ...constants]));
}

function callMath(state: State, name: Call, args: Value[]): Value {
  const { ir } = state;
  const isVariadic = name === 'min' || name === 'max' || name === 'hypot';
  const arity = isVariadic ? Math.max(1, args.length) : Math[name].length;
  if (args.length < arity) refuse(`Math.${name} needs ${arity === 1 ? 'an argument' : 'two arguments'}`);
  if (name === 'hypot') within(arity, 'hypot', 'arguments of Math.hypot');
  const operands = args.slice(0, arity).map((arg) => toNumber(state, arg));
  if (name === 'min' || name === 'max') return state.real(operands.reduce((a, b) => ir.apply(name, a, b)));
  return state.real(ir.apply(name === 'hypot' && arity === 1 ? 'abs' : name, ...operands));
}

function blank(state: State, size: Value, filler: Value): List {
  const length = toConstant(size, 'the length of an array');
  if (!Number.isInteger(length) || length < 0) refuse(`an array cannot have the length ${length}`);
  within(length, 'elements', 'elements in an array');
  return state.list(new Array(length).fill(filler));
}

function arrayFrom(state: State, source: Value, map?: Value): List {
  const items = itemsOf(
    state,
    source instanceof Fields ? blank(state, getMember(state, source, 'length'), undefined) : source,
  );
  return state.list(map === undefined ? items : items.map((item, index) => invoke(state, map, [item, index])));
}

type Method = (state: State, array: Value, args: Value[]) => Value;

/** Calls back for each element, which is read only when its turn has come. */
function visit(state: State, array: Value, callback: Value): Value[] {
  return Array.from({ length: lengthOf(state, array) }, (_, index) =>
    invoke(state, callback, [getMember(state, array, index), index, array]),
  );
}

function reduce(state: State, array: Value, [callback, ...initial]: Value[], backwards: boolean): Value {
  const indexes = [...itemsOf(state, array).keys()];
  if (backwards) indexes.reverse();
  const start =
    initial.length > 0 ? initial[0] : getMember(state, array, indexes.shift() ?? refuse('the array is empty'));
  return indexes.reduce((sum: Value, i) => invoke(state, callback, [sum, getMember(state, array, i), i, array]), start);
}

function flatten(state: State, items: Value[], depth: number): Value[] {
  return items.flatMap((item) =>
    depth > 0 && isArray(item) ? flatten(state, itemsOf(state, item), depth - 1) : [item],
  );
}

/** Lets JavaScript's own method rearrange the elements in place. */
function rearrange(change: (items: Value[], args: Value[], state: State) => Value | Value[]): Method {
  return (state, array, args) => {
    if (!(array instanceof List)) refuse('an argument cannot be rearranged: copy it first');
    const items = itemsOf(state, array);
    const length = items.length;
    const result = change(items, args, state);
    for (let index = 0; index < Math.max(length, items.length); index++) setMember(state, array, index, items[index]);
    state.write(array.length, items.length);
    return Array.isArray(result) ? array : result;
  };
}

const bounds = (args: Value[]) => args.map((arg) => (arg === undefined ? arg : toConstant(arg, 'an index')));

function slice(state: State, array: Value, args: Value[]): Value {
  const [start = 0, end] = bounds(args);
  if (!(array instanceof Argument && array.size === undefined && start >= 0 && end !== undefined && end >= 0)) {
    return state.list(itemsOf(state, array).slice(start, end));
  }
  // Such a slice tells how long an argument is at least.
  within(end, 'scalars', 'numbers among the arguments');
  return state.list(Array.from({ length: end - start }, (_, index) => getMember(state, array, start + index)));
}

function filter(state: State, array: Value, [callback]: Value[]): Value {
  const verdicts = visit(state, array, callback).map((verdict) => toCondition(state, verdict));
  if (verdicts.some((verdict) => verdict !== TRUE && verdict !== FALSE))
    refuse('a filter cannot depend on the arguments');
  return state.list(itemsOf(state, array).filter((_, index) => verdicts[index] === TRUE));
}

/** `every`, or with the verdicts and the result negated, `some`. */
function quantify(negate: 0 | 1): Method {
  return (state, array, [callback]) => {
    const depth = state.depth;
    let all = TRUE;
    for (const [index, item] of itemsOf(state, array).entries()) {
      const verdict = toCondition(state, invoke(state, callback, [item, index, array])) ^ negate;
      all = state.ir.and(all, verdict);
      if (verdict === FALSE) break;
      if (verdict !== TRUE) state.assume(verdict);
    }
    state.release(depth);
    return state.condition(all ^ negate);
  };
}

export const ARRAY_METHODS: ReadonlyMap<unknown, Method> = new Map(
  Object.entries<Method>({
    map: (state, array, [callback]) => state.list(visit(state, array, callback)),
    flatMap: (state, array, [callback]) => state.list(flatten(state, visit(state, array, callback), 1)),
    forEach: (state, array, [callback]) => void visit(state, array, callback),
    reduce: (state, array, args) => reduce(state, array, args, false),
    reduceRight: (state, array, args) => reduce(state, array, args, true),
    filter,
    every: quantify(0),
    some: quantify(1),
    slice,
    flat: (state, array, [depth = 1]) =>
      state.list(flatten(state, itemsOf(state, array), toConstant(depth, 'a depth'))),
    concat: (state, array, args) => state.list([...itemsOf(state, array), ...flatten(state, args, 1)]),
    at: (state, array, [position]) => {
      const index = toConstant(position, 'an index');
      return getMember(state, array, index < 0 ? lengthOf(state, array) + index : index);
    },
    keys: (state, array) => state.list([...itemsOf(state, array).keys()]),
    entries: (state, array) => state.list(itemsOf(state, array).map((item, index) => state.list([index, item]))),
    toReversed: (state, array) => state.list(itemsOf(state, array).reverse()),
    push: (state, array, items) => {
      for (const item of items) setMember(state, array, lengthOf(state, array), item);
      return lengthOf(state, array);
    },
    set: (state, array, [source, offset = 0]) => {
      const start = toConstant(offset, 'an index');
      for (const [index, item] of itemsOf(state, source).entries()) setMember(state, array, start + index, item);
      return undefined;
    },
    pop: rearrange((items) => items.pop()),
    shift: rearrange((items) => items.shift()),
    unshift: rearrange((items, args) => items.unshift(...args)),
    reverse: rearrange((items) => items.reverse()),
    fill: rearrange((items, [value, ...range]) => items.fill(value, ...bounds(range))),
  }),
);
