import type { Literal } from '../core/program.js';
import type { Ir } from './ir.js';

/** A scalar, an array or an object, as an argument of the function. */
export type Shape = 'number' | readonly Shape[] | ReadonlyMap<string, Shape>;

export interface Parameter {
  readonly name: string;
  readonly shape: Shape;
  /** It gathers the remaining arguments, as `...x` does. */
  readonly rest: boolean;
}

/** What a scalar may be other than a number. */
export type Keyword = string | boolean | null | undefined;

/** One number or flag among the arguments. */
export interface Scalar {
  /** As the source would spell it: `x`, `p[0]` or `body.mass`. */
  readonly name: string;
  readonly parameter: number;
  readonly path: readonly (number | string)[];
  /** The argument for its value as a number. */
  readonly literal: Literal;
  /** The names that a destructuring pattern gives to it, or to what holds it. */
  readonly aliases: readonly string[];
  /** Its default value. */
  readonly preset?: number | string | boolean;
  /** What the source compares it with. Each `flag` is an argument that holds where the scalar is strictly equal to that. */
  readonly cases?: readonly { readonly keyword: Keyword; readonly flag: Literal }[];
  /** An argument that holds where the scalar is truthy, if the source only tests it. */
  readonly truth?: Literal;
  /** It is a string or a boolean, and so has no column. As a number, true is 1 and false is 0. */
  readonly isFlag?: boolean;
}

/** What a front end makes of a function: its helpers are inlined, and its operations are exactly the source's. */
export interface Trace {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly scalars: readonly Scalar[];
  /** The arrays and objects that may be left out. Each `flag` is an argument that holds where one is. */
  readonly optionals?: readonly (Pick<Scalar, 'parameter' | 'path'> & { readonly flag: Literal })[];
  readonly ir: Ir;
  readonly values: readonly Literal[];
  /** The condition under which the source throws, or returns nothing. The values ignore it. */
  readonly throws: Literal;
}

/** A value for each argument of a trace: the `literal` of each scalar, and 1 or -1 for each `flag`. */
export type Point = ReadonlyMap<Literal, number>;

/** A step of a path, as JavaScript spells it. */
export function accessor(key: number | string): string {
  return typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}
