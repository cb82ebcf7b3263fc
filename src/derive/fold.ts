// Once the graph is known, no more is differentiated. Fixed arguments can then be folded through values and labels alike,
// and an edge whose label comes out as 0 goes, with all that only it led to: a guarded pole included.
import type { Literal } from '../core/program.js';
import { Copier } from '../ir/copy.js';
import { type Ir, isZero } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import { type LinearGraph, pruned } from './graph.js';

/** `fixed` has a constant for some arguments. `others` are folded along, and returned. */
export function fold(
  graph: LinearGraph,
  fixed: ReadonlyMap<Literal, Literal>,
  others: readonly Literal[] = [],
): [LinearGraph, Literal[]] {
  const { ir, values, edges } = graph;
  const own = new Set(ir.live([...values, ...others]));
  const copier = new Copier(ir, ir, (operator, operands, original, { source }) => {
    if (operator === 'like') return operands[0];
    if (source !== ir) return undefined;
    if (operator === '*' && !own.has(original) && operands.some(isZero)) return ZERO;
    return ir.operands(original).every((operand, i) => operand === operands[i]) ? original : undefined;
  });
  for (const [argument, constant] of fixed) copier.bind(argument, constant);
  copier.copy([...values, ...others, ...edges.map(({ label }) => label)]);
  const at = (literal: Literal) => copier.at(literal);
  const folded = edges.map((edge) => ({ ...edge, label: at(edge.label) })).filter(({ label }) => !isZero(label));
  return [pruned({ ...graph, values: values.map(at), edges: folded, curvatures: undefined }), others.map(at)];
}

/** Tells which of the operations behind the roots are 0 at the fixed values. */
export function zerosAt(
  ir: Ir,
  fixed: ReadonlyMap<Literal, Literal>,
  roots: readonly Literal[],
): (operation: Literal) => boolean {
  const copier = new Copier(ir, ir);
  for (const [argument, constant] of fixed) copier.bind(argument, constant);
  copier.copy(roots);
  return (operation) => isZero(copier.at(operation));
}
