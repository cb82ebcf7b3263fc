// Arrays and typed arrays. An element may be there on one side of a branch only, so methods visit each under the
// condition that it is.
import type { Literal } from '../../../core/program.js';
import { FALSE, TRUE } from '../../../ir/operators.js';
import { Argument } from '../arguments.js';
import { holds, numeric, toCondition, toConstant, toNumber } from '../conversions.js';
import { equal, isPlainNumber } from '../equality.js';
import { toClampedByte, toInteger } from '../integers.js';
import { refuse, within } from '../limits.js';
import {
  append,
  getMember,
  getOwn,
  hasMember,
  indexesOf,
  invoke,
  itemsOf,
  lengthOf,
  setMember,
  sizeOf,
} from '../members.js';
import { apply, binary } from '../operators.js';
import type { State } from '../state.js';
import { ABSENT, describe, Either, HeapObject, isPrimitive, List, type Value } from '../values.js';
import { constants, furnish, type Natives, nativeClass } from './natives.js';

const INTEGER_ARRAYS = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array];

export function arrayClasses(state: State): Record<string, Value> {
  const methods = arrayMethods(state);
  const blank = (size: Value, filler: Value) => {
    const length = toConstant(size, 'the length of an array');
    if (!Number.isInteger(length) || length < 0) state.throw(`an array cannot have the length ${length}`);
    within(length, 'elements', 'elements in an array');
    return new Array<Value>(length).fill(filler);
  };
  const from = (source: Value, map?: Value) => {
    const isArrayLike = source instanceof HeapObject && !(source instanceof List);
    const indexes = isArrayLike ? [...blank(getMember(state, source, 'length'), 0).keys()] : undefined;
    const items = indexes?.map((index) => getMember(state, source, index)) ?? itemsOf(state, source);
    return map === undefined ? items : items.map((item, index) => invoke(state, map, [item, index]));
  };
  const statics = (model?: Pick<List, 'prototype' | 'store'>): Natives => ({
    from: ([source, map]) => state.list(from(source, map), model),
    of: (items) => state.list(items, model),
  });

  const typed = (host: { name: string; prototype: object }, store: (value: Value) => Value) => {
    const model = { prototype: furnish(state, state.object(), host.prototype, methods), store };
    const isLength = (source: Value) =>
      !(source instanceof HeapObject || source instanceof Argument || source instanceof Either);
    const make = ([source = 0]: Value[]) => state.list(isLength(source) ? blank(source, 0) : from(source), model);
    return [host.name, nativeClass(state, host, model.prototype, make, statics(model))];
  };
  const integers = INTEGER_ARRAYS.map((host) =>
    typed(host, (value) => {
      const number = numeric(state, value);
      if (typeof number === 'number') return host.of(number)[0];
      return state.real(toInteger(state.ir, toNumber(state, number), 8 * host.BYTES_PER_ELEMENT, host.name[0] === 'I'));
    }),
  );
  const isLengthOnly = (args: Value[]) => args.length === 1 && isPlainNumber(state, args[0]) !== FALSE;
  return Object.fromEntries([
    ...integers,
    typed(Float64Array, (value) => numeric(state, value)),
    typed(Float32Array, (value) => apply(state, 'fround', [value])),
    typed(Uint8ClampedArray, (value) => state.real(toClampedByte(state.ir, toNumber(state, value)))),
    [
      'Array',
      nativeClass(
        state,
        Array,
        furnish(state, state.arrayPrototype, Array.prototype, methods),
        (args) => state.list(isLengthOnly(args) ? blank(args[0], ABSENT) : args),
        { ...statics(), isArray: ([value]) => state.condition(isArray(state, value, true)) },
      ),
    ],
  ]);
}

/** As `Array.isArray`. Where the source itself asks, an argument must show by its use whether it is one. */
function isArray(state: State, value: Value, isAsked = false): Literal {
  return holds(state, value, (side) => {
    if (!(side instanceof Argument)) return describe(side) === 'an array' && !(side as List).store ? TRUE : FALSE;
    side.isDoubted ||= isAsked;
    if (side.seemsScalar() || side.kind === 'an object') return FALSE;
    return isAsked ? side.is(undefined) ^ 1 : TRUE;
  });
}

function arrayMethods(state: State): Natives {
  const { ir } = state;
  const get = (array: Value, index: Value) => getMember(state, array, index);
  const modelOf = (array: Value): List | undefined =>
    array instanceof Either ? modelOf(array.first) : array instanceof List && array.store ? array : undefined;
  const isInside = (array: Value, index: number) => toCondition(state, binary(state, '<', index, sizeOf(state, array)));
  const bounds = (args: Value[]) => args.map((arg) => (arg === undefined ? arg : toConstant(arg, 'an index')));
  /** The elements, holes included. */
  const slots = (array: Value) =>
    Array.from({ length: lengthOf(state, array) }, (_, index) =>
      state.split(array, (side) => getOwn(state, side, index)),
    );
  const caller =
    (array: Value, [callback, receiver]: Value[]) =>
    (index: number) =>
      invoke(state, callback, [get(array, index), index, array], receiver);
  const visit = (array: Value, action: (index: number) => Value) =>
    indexesOf(state, array).map((index) =>
      state.branch(
        hasMember(state, array, index),
        () => action(index),
        () => ABSENT,
      ),
    );

  const reduce = (array: Value, [callback, ...initial]: Value[], indexes: number[]) => {
    const total = indexes.reduce(
      (sum: Value, index) => {
        const add = (side: Value) =>
          side === ABSENT ? get(array, index) : invoke(state, callback, [side, get(array, index), index, array]);
        return state.branch(
          hasMember(state, array, index),
          () => (initial.length > 0 ? add(sum) : state.split(sum, add)),
          () => sum,
        );
      },
      initial.length > 0 ? initial[0] : ABSENT,
    );
    return initial.length > 0
      ? total
      : state.split(total, (side) => (side === ABSENT ? state.throw('the array is empty') : side));
  };

  /** What `found` gives for the first index that passes a test. No later one is tested. */
  const search = (
    indexes: number[],
    test: (index: number) => Literal,
    found: (index: number) => Value,
    none: Value,
  ) => {
    const hits: [Literal, Value][] = [];
    state.sequence(() => {
      for (const index of indexes) {
        const passes = test(index);
        if (passes !== FALSE) hits.push([passes, found(index)]);
        if (!state.provided(passes ^ 1)) break;
      }
    });
    return hits.reduceRight((rest, [passes, value]) => state.choose(passes, value, rest), none);
  };
  const guarded = (guard: Literal, test: () => Literal) =>
    toCondition(
      state,
      state.branch(
        guard,
        () => state.condition(test()),
        () => false,
      ),
    );
  const find = (order: 1 | -1, givesIndex: boolean) => (args: Value[], array: Value) => {
    const test = (index: number) =>
      guarded(isInside(array, index), () => toCondition(state, caller(array, args)(index)));
    const indexes = order > 0 ? indexesOf(state, array) : indexesOf(state, array).reverse();
    return search(indexes, test, (index) => (givesIndex ? index : get(array, index)), givesIndex ? -1 : undefined);
  };
  /** `some`, or with the verdicts and the result negated, `every`. */
  const quantify = (negate: 0 | 1) => (args: Value[], array: Value) => {
    const test = (index: number) =>
      guarded(hasMember(state, array, index), () => toCondition(state, caller(array, args)(index)) ^ negate);
    return search(indexesOf(state, array), test, () => !negate, Boolean(negate));
  };
  const from = (array: Value, start: Value) => indexesOf(state, array).slice(bounds([start])[0]);

  const flatten = (target: Value, array: Value, depth: number, read = (index: number) => get(array, index)): Value => {
    visit(array, (index) => {
      const item = read(index);
      const isNested = depth > 0 ? isArray(state, item) : FALSE;
      return state.branch(
        isNested,
        () => flatten(target, state.narrow(item), depth - 1),
        () => append(state, target, state.narrow(item)),
      );
    });
    return target;
  };

  /** Lets JavaScript's own method rearrange the elements in place. */
  const rearrange = (change: (items: Value[], args: Value[]) => Value | Value[]) => (args: Value[], array: Value) =>
    state.split(array, (side) => {
      const items = slots(side);
      const length = items.length;
      const result = change(items, args);
      if (items.length !== length && !(side instanceof List))
        refuse('an argument cannot change its length: copy it first');
      for (const [index, item] of items.entries()) setMember(state, side, index, item);
      if (items.length !== length) setMember(state, side, 'length', items.length);
      if (Array.isArray(result)) return result === items ? side : state.list(result);
      return state.map(result, (item) => (item === ABSENT ? undefined : item));
    });
  const copy = (array: Value) => state.list(itemsOf(state, array), modelOf(array));
  const sort = ([order]: Value[], array: Value) =>
    rearrange((items) => sortItems(state, items, order, modelOf(array) !== undefined))([], array);

  const slice = (args: Value[], array: Value) => {
    const [start = 0, end] = bounds(args);
    if (!(array instanceof Argument && array.size === undefined && start >= 0 && end !== undefined && end >= 0))
      return state.list(slots(array).slice(start, end), modelOf(array));
    // Such a slice tells how long an argument is at least.
    within(end, 'scalars', 'numbers among the arguments');
    return state.list(Array.from({ length: end - start }, (_, index) => get(array, start + index)));
  };

  return {
    forEach: (args, array) => void visit(array, caller(array, args)),
    map: (args, array) => {
      const length = sizeOf(state, array);
      const mapped = state.list(visit(array, caller(array, args)), modelOf(array));
      if (typeof length !== 'number') setMember(state, mapped, 'length', length);
      return mapped;
    },
    filter: (args, array) => {
      const kept = state.list([]);
      visit(array, (index) => {
        const item = get(array, index);
        return state.branch(toCondition(state, caller(array, args)(index)), () => append(state, kept, item));
      });
      return modelOf(array) ? state.list(itemsOf(state, kept), modelOf(array)) : kept;
    },
    flatMap: (args, array) => flatten(state.list([]), array, 1, caller(array, args)),
    flat: ([depth = 1], array) => flatten(state.list([]), array, toConstant(depth, 'a depth')),
    concat: (args, array) => {
      const isSpread = (part: Value) => part === array || isArray(state, part) === TRUE;
      if (args.some((part) => part instanceof Either && !isSpread(part) && isArray(state, part) !== FALSE))
        refuse('whether this is an array depends on the arguments');
      return state.list([array, ...args].flatMap((part) => (isSpread(part) ? slots(part) : [part])));
    },
    reduce: (args, array) => reduce(array, args, indexesOf(state, array)),
    reduceRight: (args, array) => reduce(array, args, indexesOf(state, array).reverse()),
    some: quantify(0),
    every: quantify(1),
    find: find(1, false),
    findIndex: find(1, true),
    findLast: find(-1, false),
    findLastIndex: find(-1, true),
    indexOf: ([item, start], array) => {
      const test = (index: number) => ir.and(hasMember(state, array, index), equal(state, get(array, index), item));
      return search(from(array, start), test, (index) => index, -1);
    },
    includes: ([item, start], array) => {
      const verdicts = from(array, start).map((index) =>
        ir.and(isInside(array, index), isSameValue(state, get(array, index), item)),
      );
      return state.condition(verdicts.reduce((any, verdict) => ir.or(any, verdict), FALSE));
    },
    at: ([position], array) => {
      const whole = apply(state, 'trunc', [position]);
      const index = state.choose(toCondition(state, whole), whole, 0);
      const fromEnd = () => get(array, binary(state, '+', sizeOf(state, array), index));
      return state.branch(toCondition(state, binary(state, '<', index, 0)), fromEnd, () => get(array, index));
    },
    slice,
    subarray: (args, array) => {
      const indexes =
        array instanceof Argument && args.length > 1 ? undefined : indexesOf(state, array).slice(...bounds(args));
      if (!(array instanceof List && indexes))
        return Object.assign(slice(args, array), { unwritable: 'a view of an argument cannot be changed' });
      return new List(
        array.prototype,
        state.cell(indexes.length),
        indexes.map((index) => array.elements[index]),
        array.store,
      );
    },
    keys: (_, array) => state.list([...itemsOf(state, array).keys()]),
    values: (_, array) => array,
    entries: (_, array) => state.list(itemsOf(state, array).map((item, index) => state.list([index, item]))),
    join: ([separator = ','], array) => {
      const items = itemsOf(state, array);
      if (!items.every(isPrimitive)) return state.unavailable('a string cannot depend on the arguments');
      return items.reduce(
        (text: Value, item, i) => binary(state, '+', text, `${i ? constants([separator], 'join') : ''}${item ?? ''}`),
        '',
      );
    },
    push: (items, array) => items.reduce((_: Value, item) => append(state, array, item), sizeOf(state, array)),
    set: ([source, offset = 0], array) => {
      const start = toConstant(offset, 'an index');
      const items = itemsOf(state, source);
      if (array instanceof List && start + items.length > lengthOf(state, array)) state.throw('the source is too long');
      for (const [index, item] of items.entries()) setMember(state, array, start + index, item);
      return undefined;
    },
    pop: (_, array) => {
      const last = binary(state, '-', sizeOf(state, array), 1);
      return state.branch(isInside(array, 0), () => {
        const item = get(array, last);
        setMember(state, array, 'length', last);
        return item;
      });
    },
    shift: rearrange((items) => items.shift()),
    unshift: rearrange((items, args) => items.unshift(...args)),
    splice: rearrange((items, args) => {
      const [start = 0, count] = bounds(args.slice(0, 2));
      return items.splice(start, args.length === 1 ? Infinity : (count ?? 0), ...args.slice(2));
    }),
    reverse: rearrange((items) => items.reverse()),
    fill: rearrange((items, [value, ...range]) => items.fill(value, ...bounds(range))),
    sort,
    toSorted: (args, array) => sort(args, copy(array)),
    toReversed: (_, array) => state.list(itemsOf(state, array).reverse(), modelOf(array)),
    with: ([position, value], array) => {
      const [items, index] = [itemsOf(state, array), toConstant(position, 'an index')];
      if (index < -items.length || index >= items.length) state.throw(`there is no element ${index}`);
      return state.list(items.with(index, value), modelOf(array));
    },
  };
}

/** Equality as `includes`, maps and sets have it: NaN equals itself. */
export function isSameValue(state: State, left: Value, right: Value): Literal {
  const { ir } = state;
  const mayBeNaN = [left, right].every((side) => !isPrimitive(side) || Number.isNaN(side));
  const [a, b] = [left, right].map((side) => (mayBeNaN ? equal(state, side, side) ^ 1 : FALSE));
  return ir.or(equal(state, left, right), ir.and(a, b));
}

/** Insertion sort, with every exchange of neighbours made conditional. It is stable, as JavaScript's sort is. */
function sortItems(state: State, items: Value[], order: Value, isTyped: boolean): Value[] {
  if (items.some((item) => item === undefined || item === ABSENT)) refuse('an array with gaps cannot be sorted');
  if (order === undefined && items.every(isPrimitive) && !isTyped) return items.sort();
  if (order === undefined && !isTyped) refuse('without a comparison, sort would order these numbers as strings');
  const precedes = (a: Value, b: Value) => {
    if (order !== undefined) return toCondition(state, binary(state, '<', invoke(state, order, [a, b]), 0));
    return state.ir.and(equal(state, a, a), toCondition(state, binary(state, '>=', a, b)) ^ 1);
  };
  for (let end = 1; end < items.length; end++) {
    for (let i = end; i > 0; i--) {
      const [low, high] = [items[i - 1], items[i]];
      const swaps = precedes(high, low);
      if (swaps === FALSE) break;
      if (swaps !== TRUE) within(items.length, 'sorted', 'elements to sort');
      [items[i - 1], items[i]] = [state.choose(swaps, high, low), state.choose(swaps, low, high)];
    }
  }
  return items;
}
