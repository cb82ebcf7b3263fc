// Elements of arrays and fields of objects. A key that depends on the arguments is tried against each that there is.
import { quote } from '../../core/errors.js';
import type { Literal } from '../../core/program.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { holds, numeric, toCondition, toConstant } from './conversions.js';
import { equal } from './equality.js';
import { Refusal, refuse, within } from './limits.js';
import { apply, binary } from './operators.js';
import { mayBe, optionsOf, type State } from './state.js';
import {
  ABSENT,
  Accessor,
  Callable,
  type Cell,
  Condition,
  describe,
  Either,
  HeapObject,
  isPrimitive,
  List,
  MAY_BE,
  type Primitive,
  Real,
  Unavailable,
  type Value,
} from './values.js';

/** A key as JavaScript understands it, but a number if it spells one. */
type MemberKey = number | string;

/** The fields of an object that stand for keywords when a flag is the key. */
const KEYWORDS = new Map<MemberKey, Primitive>(
  [true, false, null, undefined].map((keyword) => [String(keyword), keyword]),
);

const VARIABLE_LENGTH = 'the length of an array depends on the arguments';
/** The length and the new elements of an array that a rolled loop adds to. A log that is never read does no harm. */
const GROWN = new Unavailable(new Refusal(VARIABLE_LENGTH));

function toKey(key: Primitive): MemberKey {
  if (typeof key === 'number') return key + 0;
  const text = String(key);
  return text.charCodeAt(0) <= 57 && String(Number(text)) === text ? Number(text) : text;
}

const isIndex = (key: MemberKey): key is number => Number.isInteger(key) && (key as number) >= 0;
const isListLike = (owner: Value) => owner instanceof List || (owner instanceof Argument && owner.kind !== 'an object');

export function getMember(state: State, owner: Value, key: Value, receiver = owner): Value {
  if (owner instanceof Either) return state.split(owner, (side) => getMember(state, side, key));
  if (owner === undefined || owner === null)
    state.throw(`cannot read ${isPrimitive(key) ? quote(key) : 'a member'} of ${owner}`);
  if (!isPrimitive(key)) return getChosen(state, owner, key);
  const own = getOwn(state, owner, toKey(key));
  if (own instanceof Accessor) return own.get === undefined ? undefined : invoke(state, own.get, [], receiver);
  if (!(mayBe(own) & MAY_BE.absent)) return own;
  const inherited = () => {
    const prototype = owner instanceof HeapObject ? owner.prototype : state.primitivePrototype;
    const imitated = owner instanceof HeapObject ? owner.imitates : Object.getPrototypeOf(owner);
    const found = prototype && !(owner instanceof Argument) ? getMember(state, prototype, key, receiver) : undefined;
    const isLacking = found === undefined && imitated && String(key) in imitated;
    return isLacking ? state.callable(() => refuse(`the built-in ${quote(key)} is not supported`)) : found;
  };
  return state.map(own, (side) => (side === ABSENT ? inherited() : side));
}

/** A member that is about to be called. An argument has no methods but those of an array. */
export function getMethod(state: State, owner: Value, key: Value): Value {
  return state.split(owner, (side) => {
    if (!(side instanceof Argument && typeof key === 'string')) return getMember(state, side, key);
    const method = getMember(state, state.arrayPrototype, key);
    if (method !== undefined || key === 'toFixed') return method ?? getMember(state, 0, key);
    return refuse(`cannot call ${quote(key)} of the argument ${side.name}, which is data`);
  });
}

/** What the owner itself has under a key, which may be `ABSENT`. */
export function getOwn(state: State, owner: Value, key: MemberKey): Value {
  if (owner instanceof List) {
    if (key === 'length' || (typeof key === 'number' && key >= owner.elements.length)) heedOverrun(state, owner);
    if (key === 'length') return state.narrow(owner.length.value);
    if (isIndex(key)) {
      const element = key < owner.elements.length ? state.narrow(owner.elements[key].value) : ABSENT;
      return mayBe(element) & MAY_BE.absent && mayBe(owner.length.value) & MAY_BE.unavailable ? GROWN : element;
    }
  }
  if (owner instanceof Argument) {
    if (key === 'length') owner.presumeLengthField();
    if (key === 'length' && owner.kind !== 'an object') return owner.length();
    const isBeyond =
      typeof key === 'number' && owner.kind !== 'an object' && (key < 0 || key >= (owner.size ?? Infinity));
    return isBeyond ? ABSENT : state.narrow(argumentCell(state, owner, key).value);
  }
  if (typeof owner === 'string')
    return key === 'length' ? owner.length : isIndex(key) ? (owner[key] ?? ABSENT) : ABSENT;
  if (isPrimitive(owner) || owner instanceof Real || owner instanceof Condition) return ABSENT;
  if (!(owner instanceof HeapObject)) return refuse(`cannot read ${quote(key)} of ${describe(owner)}`);
  const cell = owner.cells.get(String(key)) ?? implicitCell(state, owner, key);
  return cell ? state.narrow(cell.value) : ABSENT;
}

function argumentCell(state: State, owner: Argument, key: MemberKey): Cell {
  return state.home(owner.part(owner.kind === 'an object' ? String(key) : key));
}

/** A function gets its `prototype`, and an object the fields of an argument that was spread into it, on demand. */
function implicitCell(state: State, owner: HeapObject, key: MemberKey): Cell | undefined {
  if (owner.spread && !state.objectPrototype.cells.has(String(key))) {
    owner.cells.set(String(key), state.cell(owner.spread.argument.part(String(key)), owner.born));
  } else if (key === 'prototype' && owner instanceof Callable && owner.definition) {
    const prototype = new HeapObject(owner.born, state.objectPrototype);
    defineHidden(state, prototype, 'constructor', owner);
    defineHidden(state, owner, key, prototype);
  }
  return owner.cells.get(String(key));
}

/** Adds a member that is not enumerable, to an object that is still being made. */
export function defineHidden(state: State, owner: HeapObject, key: string, value: Value): void {
  owner.cells.set(key, state.cell(value, owner.born));
  owner.hidden ??= new Set();
  owner.hidden.add(key);
}

function heedOverrun(state: State, { overrun }: List): void {
  if (overrun) state.escape('strays', toCondition(state, overrun.value));
}

/** The condition that an object has a key, itself or by inheritance. */
export function hasMember(state: State, owner: Value, key: Value, inherits = false): Literal {
  return holds(state, owner, (side) => {
    if (!isPrimitive(key) && !(key instanceof Either))
      return candidates(state, side, key).reduce(
        (any, [isIt, name]) => state.ir.or(any, state.ir.and(isIt, hasMember(state, side, name))),
        FALSE,
      );
    return holds(state, key, (name) => {
      if (!isPrimitive(name)) return hasMember(state, side, name, inherits);
      const own = getOwn(state, side, toKey(name));
      if (side instanceof Argument && side.kind === 'an object') return equal(state, own, undefined) ^ 1;
      if (!(mayBe(own) & MAY_BE.absent)) return TRUE;
      const prototype = inherits && side instanceof HeapObject ? side.prototype : undefined;
      const otherwise = prototype ? hasMember(state, prototype, name, true) : FALSE;
      return holds(state, own, (item) => (item === ABSENT ? otherwise : TRUE));
    });
  });
}

/** The keys that a variable key may be, each with the condition that it is. */
function candidates(state: State, owner: Value, key: Value): [Literal, MemberKey][] {
  const keys = possibleKeys(state, owner, key);
  const index = isListLike(owner) && !(key instanceof Condition) ? numeric(state, key) : key;
  const isIt = (name: MemberKey) => {
    if (typeof name === 'number') return key instanceof Condition ? FALSE : equal(state, index, name);
    return equal(state, index, KEYWORDS.has(name) ? KEYWORDS.get(name) : name);
  };
  return keys.map((name) => [isIt(name), name]);
}

function possibleKeys(state: State, owner: Value, key: Value): readonly MemberKey[] {
  if (key instanceof HeapObject) refuse(`a key cannot be ${describe(key)}`);
  if (state.keepsIndexes && !state.chosenIndexes.has(state.place)) refuse('this index depends on the turn');
  state.chosenIndexes.add(state.place);
  const options = key instanceof Condition ? ['true', 'false'] : optionsOf(key);
  const keys = options ?? (isListLike(owner) ? indexesOf(state, owner) : ownKeys(state, owner, true).map(toKey));
  state.spend(keys.length);
  return keys;
}

function getChosen(state: State, owner: Value, key: Value): Value {
  const { ir } = state;
  if (key instanceof Either) return state.split(key, (side) => getMember(state, owner, side));
  const options = optionsOf(key);
  if (key instanceof Condition || !(options || isListLike(owner))) {
    const pick = (rest: Value, [isIt, name]: [Literal, MemberKey]) =>
      state.branch(
        isIt,
        () => getMember(state, owner, name),
        () => rest,
      );
    return candidates(state, owner, key).reduceRight(pick, undefined);
  }
  // Bisection keeps the choices shallow.
  const index = numeric(state, key);
  const sorted = (possibleKeys(state, owner, key) as number[]).toSorted((a, b) => a - b);
  const isBelow = (bound: number) => toCondition(state, binary(state, '<', index, bound));
  const among = (from: number, to: number): Value => {
    if (to - from <= 1) return getMember(state, owner, sorted[from]);
    const middle = (from + to) >> 1;
    return state.choose(isBelow(sorted[middle]), among(from, middle), among(middle, to));
  };
  if (options) return among(0, sorted.length);
  if (owner instanceof List) heedOverrun(state, owner);
  const isInside = ir.and(isWholeIndex(state, index), isBelow(sorted.length));
  return state.choose(isInside, among(0, sorted.length), undefined);
}

function isWholeIndex(state: State, index: Value): Literal {
  const whole = apply(state, 'floor', [apply(state, 'abs', [index])]);
  return equal(state, whole, index);
}

export function setMember(state: State, owner: Value, key: Value, value: Value): undefined {
  if (owner instanceof Either) return void state.split(owner, (side) => setMember(state, side, key, value));
  if (key instanceof Either) return void state.split(key, (side) => setMember(state, owner, side, value));
  if (owner === undefined || owner === null) state.throw(`cannot set a member of ${owner}`);
  if (!isPrimitive(key)) return setChosen(state, owner, key, value);
  if (!(owner instanceof HeapObject && typeof key === 'string')) return setOwn(state, owner, toKey(key), value);
  let holder: HeapObject | undefined = owner;
  while (holder && !holder.cells.has(key)) holder = holder.prototype;
  const found = holder?.cells.get(key)?.value;
  if (found instanceof Accessor) invoke(state, found.set, [value], owner);
  else setOwn(state, owner, toKey(key), value);
}

function setChosen(state: State, owner: Value, key: Value, value: Value): undefined {
  const all = candidates(state, owner, key);
  for (const [isIt, name] of all) state.branch(isIt, () => setMember(state, owner, name, value));
  if (optionsOf(key) || key instanceof Condition || (owner instanceof List && owner.store)) return;
  // The key may be a new one. The trace cannot follow that, but an array notices only once its length matters.
  const { ir } = state;
  if (!isListLike(owner))
    return void state.escape(
      'strays',
      all.reduce((none, [isIt]) => ir.and(none, isIt ^ 1), TRUE),
    );
  const index = numeric(state, key);
  const isBeyond = ir.and(isWholeIndex(state, index), toCondition(state, binary(state, '>=', index, all.length)));
  if (!(owner instanceof List)) return void state.escape('strays', isBeyond);
  owner.overrun ??= state.cell(false, owner.born);
  state.write(owner.overrun, state.choose(isBeyond, true, owner.overrun.value));
}

/** Writes a value, an accessor or `ABSENT` in the owner itself. */
export function setOwn(state: State, owner: Value, key: MemberKey, value: Value): undefined {
  if (owner instanceof Argument && (key !== 'length' || owner.kind === 'an object')) {
    owner.isWritten = true;
    return state.write(argumentCell(state, owner, key), value);
  }
  if (!(owner instanceof HeapObject)) return refuse(`cannot set ${quote(key)} of ${describe(owner)}`);
  if (owner.unwritable) refuse(owner.unwritable);
  if (owner instanceof List && key === 'length') return setLength(state, owner, value);
  if (owner instanceof List && typeof key === 'number' && (owner.store || isIndex(key)))
    return setElement(state, owner, key, value);
  const name = String(key);
  const known = owner.cells.get(name);
  if (known && !isIndex(key) && mayBe(state.narrow(known.value)) & MAY_BE.absent) reorder(state, owner, name, known);
  const cell = known ?? state.cell(ABSENT, owner.born);
  owner.cells.set(name, cell);
  state.write(cell, value);
}

/** A field that is added comes last, even if the other side of a branch has given it an earlier place. */
function reorder(state: State, owner: HeapObject, name: string, cell: Cell): void {
  const fields = [...owner.cells];
  state.spend(fields.length);
  const later = fields.slice(fields.findIndex(([key]) => key === name) + 1);
  const isMoved = owner.moves?.some(({ isMade }) => isMade.value !== false);
  if (!isMoved && later.every(([key, { value }]) => value === ABSENT || isIndex(toKey(key)))) return;
  const isMade = state.cell(false, owner.born);
  state.write(
    isMade,
    state.map(cell.value, (side) => side === ABSENT),
  );
  owner.moves = [...(owner.moves ?? []), { name, after: fields.length, isMade }];
}

/** The condition on which the order of the fields still depends, if any. */
export function openOrder(state: State, owner: Value): Literal | undefined {
  const conditions =
    owner instanceof HeapObject ? owner.moves?.map(({ isMade }) => toCondition(state, isMade.value)) : [];
  return conditions?.find((condition) => condition !== TRUE && condition !== FALSE);
}

function setElement(state: State, list: List, index: number, value: Value): undefined {
  const { elements, length, store } = list;
  if (store) return elements[index] && state.write(elements[index], store(value));
  within(index + 1, 'elements', 'elements in an array');
  state.spend(Math.max(0, index - elements.length));
  while (elements.length <= index) elements.push(state.cell(ABSENT, list.born));
  state.write(elements[index], value);
  const old = state.narrow(length.value);
  const isInside = toCondition(state, binary(state, '<', index, old));
  if (isInside !== TRUE) state.write(length, state.choose(isInside, old, index + 1));
}

function setLength(state: State, list: List, length: Value): undefined {
  if (list.store) refuse('a typed array cannot change its length');
  const options = optionsOf(length) ?? [toConstant(length, 'the length of an array')];
  if (!options.some(isIndex)) state.throw(`an array cannot have the length ${options[0]}`);
  within(Math.max(...options), 'elements', 'elements in an array');
  for (let index = Math.max(0, Math.min(...options)); index < list.elements.length; index++) {
    const cell = list.elements[index];
    state.spend(1);
    state.write(cell, state.choose(toCondition(state, binary(state, '<', index, length)), cell.value, ABSENT));
  }
  state.write(list.length, length);
}

/** The length of an array, which may depend on the arguments. */
export function sizeOf(state: State, array: Value): Value {
  return state.split(array, (side) => {
    if (side instanceof Argument) return side.length();
    const isCounted = side instanceof List || typeof side === 'string' || side === undefined || side === null;
    return isCounted ? getMember(state, side, 'length') : refuse(`expected an array, not ${describe(side)}`);
  });
}

export function lengthOf(state: State, array: Value): number {
  const length = sizeOf(state, array);
  return typeof length === 'number' ? length : refuse(VARIABLE_LENGTH);
}

/** All indexes that an array may have. */
export function indexesOf(state: State, array: Value): number[] {
  const most = Math.max(...(optionsOf(sizeOf(state, array)) ?? refuse(VARIABLE_LENGTH)));
  state.spend(most);
  return Array.from({ length: most }, (_, index) => index);
}

export function itemsOf(state: State, array: Value): Value[] {
  const length = lengthOf(state, array);
  state.spend(length);
  return Array.from({ length }, (_, index) => getMember(state, array, index));
}

/** The enumerable keys that an object may have, in JavaScript's order. `inAnyOrder` includes the hidden ones. */
export function ownKeys(state: State, owner: Value, inAnyOrder = false): string[] {
  if (owner instanceof Argument && owner.kind !== 'an array') {
    if (owner.isClosed) return owner.keys();
    refuse(`the fields of the argument ${owner.name} are unknown: give it a type or a default`);
  }
  const indexes = isListLike(owner) || typeof owner === 'string' ? indexesOf(state, owner).map(String) : [];
  if (!(owner instanceof HeapObject))
    return isPrimitive(owner) || isListLike(owner) ? indexes : refuse(`cannot list the fields of ${describe(owner)}`);
  if (owner.spread) return ownKeys(state, owner.spread.argument);
  if (owner.unlistable && !inAnyOrder) refuse(owner.unlistable);
  state.spend(owner.cells.size);
  if (!inAnyOrder && openOrder(state, owner) !== undefined)
    refuse('the order of these fields depends on the arguments');
  const places = new Map([...owner.cells.keys()].map((key, index) => [key, index]));
  for (const [index, { name, after, isMade }] of owner.moves?.entries() ?? [])
    if (toCondition(state, isMade.value) === TRUE) places.set(name, after - 1 / (index + 2));
  const names = [...places]
    .sort(([, a], [, b]) => a - b)
    .flatMap(([key]) =>
      owner.cells.get(key)?.value !== ABSENT && (inAnyOrder || !owner.hidden?.has(key)) ? [key] : [],
    );
  const whole = names.filter((name) => isIndex(toKey(name))).sort((a, b) => Number(a) - Number(b));
  return [...indexes, ...new Set([...whole, ...names])];
}

export function append(state: State, list: Value, item: Value): Value {
  const length = sizeOf(state, list);
  if (list instanceof List && !optionsOf(length) && !state.keepsIndexes) {
    state.write(list.length, GROWN);
    return GROWN;
  }
  const longer = binary(state, '+', length, 1);
  if (typeof length === 'number' && list instanceof List && !list.store) setMember(state, list, length, item);
  else {
    setMember(state, list, 'length', longer);
    setMember(state, list, length, item);
    setMember(state, list, 'length', longer);
  }
  return longer;
}

export function invoke(state: State, callee: Value, args: Value[], receiver?: Value): Value {
  state.spend(1 + args.length);
  if (callee instanceof Callable) return callee.call(args, receiver);
  if (callee instanceof Either) return state.split(callee, (side) => invoke(state, side, args, state.narrow(receiver)));
  const message = `cannot call ${describe(callee)}`;
  return isPrimitive(callee) ? state.throw(message) : refuse(message);
}
