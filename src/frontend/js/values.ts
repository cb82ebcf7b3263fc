// What a variable can hold while a function is unrolled. These are the front end's own data: the source never gets hold
// of a real JavaScript object.
import type * as ast from '@babel/types';
import type { Literal } from '../../core/program.js';
import type { Argument } from './arguments.js';
import type { Refusal } from './limits.js';

export type Primitive = number | boolean | string | null | undefined;
export type Value = Primitive | Real | Condition | Either | HeapObject | Argument | Accessor | Unavailable | Marker;

/** A number that depends on the arguments. */
export class Real {
  constructor(
    readonly literal: Literal,
    /** It is one of these few whole numbers, as a count or an index that branches have chosen is. */
    readonly options?: readonly number[],
    /** The choice that it was made from. */
    readonly origin?: Either,
  ) {}
}

/** A truth value that depends on the arguments. */
export class Condition {
  constructor(readonly literal: Literal) {}
}

/** Bits for what a value may turn out to be. */
export const MAY_BE = { absent: 1, text: 2, argument: 4, variable: 8, unavailable: 16 } as const;

/** One of two values. Unless both are numbers or both are truth values, no operation can choose between them. */
export class Either {
  constructor(
    readonly condition: Literal,
    readonly first: Value,
    readonly second: Value,
    readonly mayBe: number,
  ) {}
}

/** What could not be worked out. It may be passed around, and is refused only if it is used. */
export class Unavailable {
  constructor(readonly refusal: Refusal) {}
}

/** What a cell holds in place of a value. */
export class Marker {
  constructor(readonly meaning: string) {}
}
/** The result of a call that has not returned. It is never read, so a choice may take the other side instead. */
export const PENDING = new Marker('pending');
/** A field that is not there, or a hole in an array. */
export const ABSENT = new Marker('absent');
/** A variable whose declaration has not been reached. */
export const UNSET = new Marker('unset');

/** A variable, an element or a field. `born` tells the branches that began after it was made. */
export interface Cell {
  value: Value;
  readonly born: number;
  readonly isConstant: boolean;
}

export class Accessor {
  constructor(
    readonly get: Value,
    readonly set: Value,
  ) {}
}

/** An object. */
export class HeapObject {
  readonly cells = new Map<string, Cell>();
  /** The keys that are not enumerable. */
  hidden: Set<string> | undefined;
  /** Fields that were added out of the order of `cells`: each came after so many others, if its cell holds. */
  moves: { readonly name: string; readonly after: number; readonly isMade: Cell }[] | undefined;
  /** Why its keys cannot be listed, or why it cannot be changed. */
  unlistable: string | undefined;
  unwritable: string | undefined;
  /** An argument that was spread into it, and that supplies the fields which it lacks. */
  spread: { readonly argument: Argument; readonly after: number } | undefined;
  /** The built-in object that it imitates, which tells a member that is not supported from one that does not exist. */
  imitates: object | undefined;

  constructor(
    readonly born: number,
    public prototype: HeapObject | undefined,
  ) {}
}

export class List extends HeapObject {
  /** The condition under which a write at a chosen index has lengthened it by an unknown amount. */
  overrun: Cell | undefined;

  constructor(
    prototype: HeapObject | undefined,
    readonly length: Cell,
    /** Those beyond the length are `ABSENT`. */
    readonly elements: Cell[],
    /** What a typed array makes of a value that is stored in it. */
    readonly store?: (value: Value) => Value,
  ) {
    super(length.born, prototype);
  }
}

export class Callable extends HeapObject {
  /** What `new` does, if not the usual thing. */
  construct: ((args: Value[], target: Callable) => Value) | undefined;
  /** Where a function of the source was written. */
  definition: ast.Function | undefined;
  name: string | undefined;

  constructor(
    born: number,
    prototype: HeapObject,
    readonly call: (args: Value[], receiver?: Value) => Value,
  ) {
    super(born, prototype);
  }
}

export function isPrimitive(value: Value): value is Primitive {
  return typeof value !== 'object' || value === null;
}

/** For the message of a refusal. What is unavailable brings its own. */
export function describe(value: Value): string {
  if (value instanceof Unavailable) throw value.refusal;
  if (isPrimitive(value)) return value === undefined || value === null ? String(value) : `a ${typeof value}`;
  if (value instanceof List) return 'an array';
  if (value instanceof Callable) return 'a function';
  if (value instanceof HeapObject) return 'an object';
  if (value instanceof Condition) return 'a boolean';
  return value instanceof Real ? 'a number that depends on the arguments' : 'a value that depends on the arguments';
}
