// `Object`, the methods of functions, and maps and sets whose keys are constants.
import type { Literal } from '../../../core/program.js';
import { toCondition } from '../conversions.js';
import { isNullish } from '../equality.js';
import { constantKey } from '../evaluator.js';
import { refuse } from '../limits.js';
import { append, defineHidden, getMember, getOwn, hasMember, invoke, itemsOf, ownKeys, setOwn } from '../members.js';
import { copyFields, eachField } from '../objects.js';
import { binary } from '../operators.js';
import type { State } from '../state.js';
import { ABSENT, Accessor, describe, HeapObject, isPrimitive, List, type Value } from '../values.js';
import { isSameValue } from './arrays.js';
import { furnish, type Natives, nativeClass } from './natives.js';

export function objectGlobals(state: State): Natives {
  const object = (value: Value) =>
    value instanceof HeapObject ? value : refuse(`expected an object, not ${describe(value)}`);
  const parent = (value: Value) => (value === null ? undefined : object(value));
  const hasOwn = (owner: Value, key: Value) => state.condition(hasMember(state, owner, key));
  const listing = (owner: Value, item: (key: string, value: Value) => Value) => {
    const list = state.list([]);
    eachField(state, owner, (key, value) => append(state, list, item(key, value)));
    return list;
  };
  const define = (owner: Value, name: Value, descriptor: Value) => {
    const [target, key] = [object(owner), constantKey(name)];
    const [value, get, set, enumerable] = ['value', 'get', 'set', 'enumerable'].map((field) =>
      getMember(state, descriptor, field),
    );
    const isNew = getOwn(state, target, key) === ABSENT;
    if (isNew || get || set || getOwn(state, descriptor, 'value') !== ABSENT)
      setOwn(state, target, key, get || set ? new Accessor(get, set) : value);
    if (isNew ? !enumerable : enumerable === false) target.hidden = new Set(target.hidden).add(key);
    return owner;
  };
  const defineAll = (owner: Value, descriptors: Value) => {
    eachField(state, descriptors, (key, descriptor) => define(owner, key, descriptor));
    return owner;
  };

  furnish(state, state.objectPrototype, Object.prototype, {
    hasOwnProperty: ([key]: Value[], owner: Value) => hasOwn(owner, key),
  });
  furnish(state, state.functionPrototype, Function.prototype, {
    call: ([receiver, ...args], callee) => invoke(state, callee, args, receiver),
    apply: ([receiver, args], callee) =>
      invoke(state, callee, args === undefined || args === null ? [] : itemsOf(state, args), receiver),
    bind: ([receiver, ...first], callee) =>
      state.callable((args) => invoke(state, callee, [...first, ...args], receiver)),
    length: state.unavailable('the length of a function is not supported'),
  });
  return {
    Object: nativeClass(
      state,
      Object,
      state.objectPrototype,
      ([value]) => (value === undefined ? state.object() : object(value)),
      {
        keys: ([owner]) => listing(owner, (key) => key),
        values: ([owner]) => listing(owner, (_key, value) => value),
        entries: ([owner]) => listing(owner, (key, value) => state.list([key, value])),
        fromEntries: ([entries]) => {
          const made = state.object();
          for (const entry of itemsOf(state, entries))
            setOwn(state, made, constantKey(getMember(state, entry, 0)), getMember(state, entry, 1));
          return made;
        },
        assign: ([target, ...sources]) => {
          for (const source of sources) copyFields(state, target, source);
          return target;
        },
        freeze: ([owner]) =>
          owner instanceof HeapObject ? Object.assign(owner, { unwritable: 'this object is frozen' }) : owner,
        create: ([prototype, descriptors]) => defineAll(new HeapObject(state.clock, parent(prototype)), descriptors),
        defineProperty: ([owner, key, descriptor]) => define(owner, key, descriptor),
        defineProperties: ([owner, descriptors]) => defineAll(owner, descriptors),
        getOwnPropertyNames: ([owner]) => state.list(ownKeys(state, owner, true)),
        getOwnPropertyDescriptor: ([owner, name]) => {
          const [own, descriptor] = [getOwn(state, object(owner), constantKey(name)), state.object()];
          const fields = {
            ...(own instanceof Accessor ? own : { value: own }),
            enumerable: !object(owner).hidden?.has(String(name)),
          };
          for (const [key, value] of Object.entries(fields)) setOwn(state, descriptor, key, value);
          return state.map(own, (side) => (side === ABSENT ? undefined : descriptor));
        },
        getPrototypeOf: ([owner]) => object(owner).prototype ?? null,
        setPrototypeOf: ([owner, prototype]) => {
          if (state.depth > 0 && !state.isLoading) refuse('a prototype cannot be changed in a branch or a loop');
          return Object.assign(object(owner), { prototype: parent(prototype) });
        },
        hasOwn: ([owner, key]) => hasOwn(owner, key),
        is: ([a, b]) => {
          if (isPrimitive(a) && isPrimitive(b)) return Object.is(a, b);
          const [same, inverse] = [isSameValue(state, a, b), (value: Value) => binary(state, '/', 1, value)];
          const isZero = toCondition(state, binary(state, '===', a, 0));
          const signsAgree = state.branch(
            state.ir.and(same, isZero),
            () => binary(state, '===', inverse(a), inverse(b)),
            () => true,
          );
          return state.condition(state.ir.and(same, toCondition(state, signsAgree)));
        },
      },
    ),
    Map: collection(state, Map),
    Set: collection(state, Set),
  };
}

/** A map is a list of pairs and a set a list of keys, which is how a loop over them sees them. */
function collection(state: State, host: typeof Map | typeof Set): Value {
  const isMap = host === Map;
  const part = (entry: Value, index: 0 | 1) => (isMap ? getMember(state, entry, index) : entry);
  const matches = (self: Value, key: Value) =>
    itemsOf(state, self).map((entry): [Literal, Value] => [isSameValue(state, part(entry, 0), key), entry]);
  const has = (self: Value, key: Value) =>
    matches(self, key).reduce((any: Value, [isIt]) => state.choose(isIt, true, any), false);
  const put = ([key, value]: Value[], self: Value) => {
    if (isMap) for (const [isIt, entry] of matches(self, key)) state.branch(isIt, () => setOwn(state, entry, 1, value));
    state.branch(toCondition(state, has(self, key)) ^ 1, () =>
      append(state, self, isMap ? state.list([key, value]) : key),
    );
    return self;
  };
  const column = (self: Value, index: 0 | 1) => state.list(itemsOf(state, self).map((entry) => part(entry, index)));
  const prototype = furnish(state, state.object(), host.prototype, {
    [isMap ? 'set' : 'add']: put,
    has: ([key], self) => has(self, key),
    get: ([key], self) =>
      matches(self, key).reduce((rest: Value, [isIt, entry]) => state.choose(isIt, part(entry, 1), rest), undefined),
    keys: (_, self) => column(self, 0),
    values: (_, self) => column(self, 1),
    entries: (_, self) => state.list(itemsOf(state, self).map((entry) => state.list([part(entry, 0), part(entry, 1)]))),
    forEach: ([callback], self) =>
      void itemsOf(state, self).map((entry) => invoke(state, callback, [part(entry, 1), part(entry, 0), self])),
  });
  defineHidden(
    state,
    prototype,
    'size',
    new Accessor(
      state.callable((_, self) => getMember(state, self, 'length')),
      undefined,
    ),
  );
  return nativeClass(state, host, prototype, ([entries]) => {
    const made = Object.assign(new List(prototype, state.cell(0), []), { unlistable: `a ${host.name} has no fields` });
    state.branch(
      isNullish(state, entries) ^ 1,
      () => void itemsOf(state, entries).map((entry) => put([part(entry, 0), part(entry, 1)], made)),
    );
    return made;
  });
}
