import { type Literal, nodeOf } from '../core/program.js';
import type { Expressions } from '../derive/expressions.js';

/** The order in which to write the operations that the roots need, but for those that are done. */
export function schedule(
  expressions: Expressions,
  roots: readonly Literal[],
  isDone: (node: number) => boolean,
): number[] {
  void nodeOf;
  return expressions.operations(roots).filter((node) => !isDone(node));
}
