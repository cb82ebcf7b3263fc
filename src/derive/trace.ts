import type { Literal } from '../core/program.js';
import type { Expressions } from './expressions.js';

/** A number, an array or an object, as an argument of the function. */
export type Shape = 'number' | readonly Shape[] | ReadonlyMap<string, Shape>;

export interface Parameter {
  readonly name: string;
  readonly shape: Shape;
  /** It gathers the remaining arguments, as `...x` does. */
  readonly rest: boolean;
}

/** One number among the arguments. */
export interface Scalar {
  /** As the source would spell it: `x`, `p[0]` or `body.mass`. */
  readonly name: string;
  readonly parameter: number;
  readonly path: readonly (number | string)[];
  readonly literal: Literal;
  /** The names that a destructuring pattern gives to it, or to what holds it. */
  readonly aliases: readonly string[];
  /** Its default value. */
  readonly preset?: number;
}

/** A function with its loops unrolled and its helpers inlined. */
export interface Trace {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly scalars: readonly Scalar[];
  readonly expressions: Expressions;
  readonly values: readonly Literal[];
  /** The condition under which the source throws. The values ignore it. */
  readonly throws: Literal;
}

/** A step of a path, as JavaScript spells it. */
export function accessor(key: number | string): string {
  return typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}
