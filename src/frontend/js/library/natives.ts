import { refuse } from '../limits.js';
import { defineHidden } from '../members.js';
import type { State } from '../state.js';
import { type Callable, describe, type HeapObject, isPrimitive, type Primitive, type Value } from '../values.js';

export type Native = Callable['call'];
export type Natives = Readonly<Record<string, Native | Value>>;

/** Gives an object the members that it has of the built-in one that it imitates. */
export function furnish<Owner extends HeapObject>(
  state: State,
  owner: Owner,
  imitates: object,
  members: Natives,
): Owner {
  owner.imitates = imitates;
  for (const [name, member] of Object.entries(members))
    defineHidden(state, owner, name, typeof member === 'function' ? state.callable(member) : member);
  return owner;
}

/** A constructor that does the same with and without `new`. */
export function nativeClass(
  state: State,
  imitates: object,
  prototype: HeapObject,
  make: Native,
  statics: Natives = {},
): Callable {
  const made = furnish(state, state.callable(make), imitates, { ...statics, prototype });
  made.construct = (args) => make(args);
  defineHidden(state, prototype, 'constructor', made);
  return made;
}

/** For a function that is left to JavaScript itself. */
export function constants(args: readonly Value[], name: string): Primitive[] {
  return args.map((arg) => (isPrimitive(arg) ? arg : refuse(`${name} takes only constants, not ${describe(arg)}`)));
}
