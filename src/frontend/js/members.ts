// Elements of arrays and fields of objects.
import { quote } from '../../core/errors.js';
import { Argument } from './arguments.js';
import { refuse, within } from './limits.js';
import { binary, toCondition, toConstant } from './operators.js';
import type { State } from './state.js';
import { Callable, type Cell, Choice, describe, Fields, List, type Real, type Value } from './values.js';

export type Key = number | string;

export function toKey(value: Value): Key {
  return typeof value === 'string' ? value : toConstant(value, 'an index');
}

export function getMember(state: State, owner: Value, key: Key): Value {
  if (owner instanceof Choice) return state.split(owner, (side) => getMember(state, side, key));
  if (owner instanceof Fields) return state.read(owner.cells.get(String(key)));
  if (owner instanceof List && key === 'length') return state.read(owner.length);
  if (owner instanceof List && typeof key === 'number') return state.read(owner.cells[key]);
  if (owner instanceof Argument) {
    return key === 'length' && owner.kind !== 'an object' ? owner.length() : state.read(owner.cell(key));
  }
  const member = owner instanceof Callable ? owner.members?.get(String(key)) : undefined;
  return member ?? refuse(`cannot read ${quote(key)} of ${describe(owner)}`);
}

/** The element at an index that depends on the arguments, as a choice among all elements. */
export function lookUp(state: State, array: Value, index: Real): Value {
  const isAt = (position: number) => toCondition(state, binary(state, '===', index, position));
  return itemsOf(state, array).reduce((rest: Value, item, i) => state.choose(isAt(i), item, rest), Number.NaN);
}

export function setMember(state: State, owner: Value, key: Key, value: Value): undefined {
  if (owner instanceof Choice) state.split(owner, (side) => setMember(state, side, key, value));
  else state.write(cellToWrite(state, owner, key), value);
}

function cellToWrite(state: State, owner: Value, key: Key): Cell {
  if (owner instanceof Argument && key !== 'length') return owner.cell(key);
  if (owner instanceof Fields) {
    const cell = owner.cells.get(String(key)) ?? state.cell(undefined, owner.born);
    owner.cells.set(String(key), cell);
    return cell;
  }
  if (!(owner instanceof List && typeof key === 'number' && Number.isInteger(key) && key >= 0)) {
    refuse(`cannot set ${quote(key)} of ${describe(owner)}`);
  }
  within(key + 1, 'elements', 'elements in an array');
  state.spend(Math.max(0, key - owner.cells.length));
  while (owner.cells.length <= key) owner.cells.push(state.cell(undefined, owner.length.born));
  if (key >= lengthOf(state, owner)) state.write(owner.length, key + 1);
  return owner.cells[key];
}

export function isArray(value: Value): boolean {
  if (value instanceof Choice) return isArray(value.first);
  return value instanceof List || (value instanceof Argument && value.kind === 'an array');
}

export function lengthOf(state: State, array: Value): number {
  if (array instanceof Argument) return array.length();
  if (!(array instanceof List || array instanceof Choice)) refuse(`expected an array, not ${describe(array)}`);
  const length = getMember(state, array, 'length');
  return typeof length === 'number' ? length : refuse('the length of an array depends on the arguments');
}

export function itemsOf(state: State, array: Value): Value[] {
  const length = lengthOf(state, array);
  state.spend(length);
  return Array.from({ length }, (_, index) => getMember(state, array, index));
}

export function keysOf(state: State, object: Value): string[] {
  if (!(object instanceof Fields)) refuse(`cannot list the fields of ${describe(object)}`);
  state.spend(object.cells.size);
  return [...object.cells.keys()];
}

export function invoke(state: State, callee: Value, args: Value[], receiver?: Value): Value {
  state.spend(1 + args.length);
  return state.split(callee, (side) =>
    side instanceof Callable ? side.call(args, receiver) : refuse(`cannot call ${describe(side)}`),
  );
}
