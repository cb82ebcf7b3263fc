// Compilers largely keep the order of straight-line code, and a processor looks only so far ahead for independent work.
// Writing each operation as soon as its operands could be ready puts independent ones side by side. On the kernels
// that is faster than finishing one entry after another, although it keeps more values alive.
import { type Literal, nodeOf } from '../core/program.js';
import type { Expression, Expressions } from '../derive/expressions.js';
import { isCondition } from '../derive/operations.js';

/** In longer code, so many values would be alive at once that the compiler would crawl. */
const LONGEST = 4000;
const QUICK = new Set(['+', '*', 'select', 'abs', 'min', 'max', 'sign']);

/** The order in which to write the operations that the roots need, but for those that are done. */
export function schedule(
  expressions: Expressions,
  roots: readonly Literal[],
  isDone: (node: number) => boolean,
): number[] {
  const operations = expressions.operations(roots).filter((node) => !isDone(node));
  if (operations.length > LONGEST) return operations;
  const ends = new Map<number, number>();
  const timed = operations.map((node) => {
    const { operator, operands } = expressions.nodes[node];
    const start = Math.max(...operands.map((operand) => ends.get(nodeOf(operand)) ?? 0));
    ends.set(node, start + latency(operator));
    return { node, start };
  });
  return timed.sort((a, b) => a.start - b.start).map(({ node }) => node);
}

/** Roughly, in multiplications. */
function latency(operator: Expression['operator']): number {
  if (QUICK.has(operator) || isCondition(operator)) return 1;
  return operator === '/' || operator === 'sqrt' ? 5 : 15;
}
