import { type Literal, nodeOf } from '../core/program.js';
import { Expressions, TRUE } from './expressions.js';
import { isCondition, type Operation } from './operations.js';
import type { Trace } from './trace.js';

/** These give the same result for 0 and -0. */
const SIGN_BLIND = new Set(['abs', 'hypot', 'exp', 'log', 'log2', 'log10', 'cos', 'cosh', 'acos', 'acosh']);

/**
 * Copies what the values need, with 0 · x and x + 0 folded and b - a shared with a - b. That may change the sign of a
 * zero. Only atan2 turns such a sign into a finite difference, between π and -π, so its operands are left as written.
 */
export function simplify(trace: Trace): Trace {
  const { nodes } = trace.expressions;
  const operations = trace.expressions.operations([...trace.values, trace.throws]);
  const signMatters = new Uint8Array(nodes.length);
  for (const node of operations.toReversed()) {
    const { operator, operands } = nodes[node];
    const isBlind =
      SIGN_BLIND.has(operator) || isCondition(operator) || (operator === '*' && operands[0] === operands[1]);
    if (operator !== 'atan2' && (isBlind || !signMatters[node])) continue;
    for (const operand of operands) signMatters[nodeOf(operand)] = 1;
  }

  const expressions = new Expressions();
  const copies = new Int32Array(nodes.length).fill(TRUE);
  const copy = (literal: Literal): Literal => {
    const { value } = nodes[nodeOf(literal)];
    return (value === undefined ? copies[nodeOf(literal)] : expressions.constant(value)) ^ (literal & 1);
  };
  for (const { literal } of trace.scalars) copies[nodeOf(literal)] = expressions.argument();
  for (const node of operations) {
    expressions.keepsSignOfZero = signMatters[node] === 1;
    copies[node] = expressions.apply(nodes[node].operator as Operation, ...nodes[node].operands.map(copy));
  }
  expressions.keepsSignOfZero = false;
  const scalars = trace.scalars.map((scalar) => ({ ...scalar, literal: copy(scalar.literal) }));
  return { ...trace, expressions, scalars, values: trace.values.map(copy), throws: copy(trace.throws) };
}
