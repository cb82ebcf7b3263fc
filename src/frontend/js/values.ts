// What a variable can hold while a function is unrolled. These are the front end's own data: no property of a real
// JavaScript object is ever looked up by a name from the source.
import type { Literal } from '../../core/program.js';
import type { Argument } from './arguments.js';

export type Primitive = number | boolean | string | null | undefined;
export type Value = Primitive | Real | Condition | Choice | List | Fields | Callable | Argument;

/** A number that depends on the arguments. */
export class Real {
  constructor(readonly literal: Literal) {}
}

/** A truth value that depends on the arguments. */
export class Condition {
  constructor(readonly literal: Literal) {}
}

/** One of two values that no expression can choose between, such as two arrays. */
export class Choice {
  constructor(
    readonly condition: Literal,
    readonly first: Value,
    readonly second: Value,
  ) {}
}

/** A variable, an element or a field. `born` tells the branches that began after it was made. */
export interface Cell {
  value: Value;
  readonly born: number;
}

export class List {
  constructor(
    readonly length: Cell,
    readonly cells: Cell[],
  ) {}
}

export class Fields {
  readonly cells = new Map<string, Cell>();

  constructor(readonly born: number) {}
}

/** The result of a call that has not returned. It is never read, so a choice may take the other side instead. */
export const PENDING = new Fields(0);

export class Callable {
  constructor(
    readonly call: (args: Value[], receiver?: Value) => Value,
    /** Such as `Array.from`. */
    readonly members?: ReadonlyMap<string, Value>,
  ) {}
}

export function isPrimitive(value: Value): value is Primitive {
  return typeof value !== 'object' || value === null;
}

/** For messages. */
export function describe(value: Value): string {
  if (isPrimitive(value)) return value === undefined || value === null ? String(value) : `a ${typeof value}`;
  if (value instanceof List) return 'an array';
  if (value instanceof Fields) return 'an object';
  if (value instanceof Callable) return 'a function';
  return value instanceof Real ? 'a number that depends on the arguments' : 'a value that depends on the arguments';
}
