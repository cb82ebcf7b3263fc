// A branch enters the graph as an edge whose label is 0 or 1. That is exact only if all other labels are finite, and on
// the side not taken they need not be. So a label that may be infinite or NaN is replaced by 0 whenever no path of
// taken sides runs through its edge. The labels are then finite, and every regrouping of their products is safe.
import { type Literal, literalOf, nodeOf, ONE } from '../core/program.js';
import { type Expression, type Expressions, FALSE, isZero, TRUE, ZERO } from './expressions.js';
import type { Edge } from './linearize.js';
import { isCondition } from './operations.js';

/** Short of overflow, these turn finite operands into a finite result. */
const TAME = new Set<Expression['operator']>([
  ...(['argument', '+', '*', 'sin', 'cos', 'atan', 'atan2', 'tanh', 'asinh', 'cbrt', 'hypot'] as const),
  ...(['abs', 'min', 'max', 'sign', 'floor', 'ceil', 'round', 'trunc', 'select'] as const),
]);

/** The edges come in ascending order of their targets. */
export function guardBranches(e: Expressions, edges: Edge[], inputs: Literal[], values: readonly Literal[]): Edge[] {
  const taken = edges.map(({ label }) => whenNonzero(e, label));
  if (taken.every((condition) => condition === TRUE)) return edges;
  const finite = finiteNodes(e, values);

  const varies = new Int32Array(e.nodes.length).fill(FALSE);
  for (const input of inputs) varies[nodeOf(input)] = TRUE;
  for (const [i, { from, to }] of edges.entries()) varies[to] = e.or(varies[to], e.and(varies[from], taken[i]));

  const matters = new Int32Array(varies.length).fill(FALSE);
  for (const value of values) matters[nodeOf(value)] = TRUE;
  for (let i = edges.length - 1; i >= 0; i--) {
    const { from, to } = edges[i];
    matters[from] = e.or(matters[from], e.and(matters[to], taken[i]));
  }
  const guarded = edges.map(({ from, to, label }) => ({
    from,
    to,
    label: finite[nodeOf(label)] ? label : e.select(e.and(varies[from], matters[to]), label, ZERO),
  }));
  return guarded.filter(({ label }) => !isZero(label));
}

/** The condition under which a label is not the 0 of a side not taken. */
function whenNonzero(e: Expressions, label: Literal): Literal {
  const { operator, operands } = e.at(label);
  if (operator !== 'select') return TRUE;
  const [condition, then, otherwise] = operands;
  if (then === ONE && otherwise === ZERO) return condition;
  return then === ZERO && otherwise === ONE ? condition ^ 1 : TRUE;
}

/** Marks what the values need whichever sides are taken, and what follows from that by tame operations. */
function finiteNodes(e: Expressions, values: readonly Literal[]): Uint8Array {
  const finite = new Uint8Array(e.nodes.length);
  for (const value of values) finite[nodeOf(value)] = 1;
  for (let node = finite.length - 1; node >= 0; node--) {
    const { operator, operands } = e.nodes[node];
    if (!finite[node] || operator === 'select' || operator === 'min' || operator === 'max') continue;
    for (const operand of operands) finite[nodeOf(operand)] = 1;
  }
  for (const [node, { operator, operands }] of e.nodes.entries()) {
    const follows = TAME.has(operator) && operands.every((operand) => finite[nodeOf(operand)]);
    if (follows || isCondition(operator) || Number.isFinite(e.numberAt(literalOf(node)))) finite[node] = 1;
  }
  return finite;
}
