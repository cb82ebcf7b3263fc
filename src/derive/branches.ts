// A branch enters the graph as an edge whose label is 0 or 1. That is exact only if all other labels are finite, and on
// the side not taken they need not be. The fallback would mend that, but slowly. So a label that is often infinite or NaN
// there, such as that of a root or a logarithm, is replaced by 0 whenever no path of taken sides runs through its edge.
import { type Literal, literalOf, nodeOf, ONE } from '../core/program.js';
import { type Ir, isOperator, type Opcode } from '../ir/ir.js';
import { FALSE, OPERATORS, TRUE, ZERO } from '../ir/operators.js';
import { type LabelledEdge, type LinearGraph, sizeOf } from './graph.js';

/** These can be finite though an operand is not. */
const CHOOSING = new Set<Opcode>(['select', 'min', 'max', 'loop']);

export function guardBranches(graph: LinearGraph): LinearGraph {
  const { ir, edges, curvatures = [] } = graph;
  const taken = edges.map(({ label }) => whenNonzero(ir, label));
  if (taken.every((condition) => condition === TRUE)) return graph;
  const finite = finiteNodes(ir, graph.values);

  const [varies, matters] = [graph.inputs, graph.outputs].map((ends) => {
    const conditions = new Int32Array(Math.max(sizeOf(graph), ir.size)).fill(FALSE);
    for (const end of ends) conditions[end] = TRUE;
    return conditions;
  });
  for (const [i, { from, to }] of edges.entries()) varies[to] = ir.or(varies[to], ir.and(varies[from], taken[i]));
  for (let i = edges.length - 1; i >= 0; i--) {
    const { from, to } = edges[i];
    matters[from] = ir.or(matters[from], ir.and(matters[to], taken[i]));
  }
  const guard = ({ from, to, label }: LabelledEdge, other = from) =>
    finite[nodeOf(label)] ? label : ir.select(ir.and(ir.and(varies[from], varies[other]), matters[to]), label, ZERO);
  return {
    ...graph,
    edges: edges.map((edge) => ({ ...edge, label: guard(edge) })),
    curvatures: curvatures.map((curvature) => ({ ...curvature, label: guard(curvature, curvature.other) })),
  };
}

/** The condition under which a label is not the 0 of a side not taken. */
function whenNonzero(ir: Ir, label: Literal): Literal {
  if (ir.opcode(label) !== 'select') return TRUE;
  const [condition, then, otherwise] = ir.operands(label);
  if (then === ONE && otherwise === ZERO) return condition;
  return then === ZERO && otherwise === ONE ? condition ^ 1 : TRUE;
}

/** The operands that go into the value of an operation. */
function valueOperands(ir: Ir, operation: Literal): Literal[] {
  return ir.operands(operation).slice(0, ir.opcode(operation) === 'like' ? 1 : undefined);
}

/** The operations that the values need whichever sides are taken, and their operands. */
export function onEveryPath(ir: Ir, values: readonly Literal[]): Set<Literal> {
  const reached = new Set(values.map((value) => value & ~1));
  for (const operation of ir.live(values).reverse()) {
    if (!reached.has(operation) || CHOOSING.has(ir.opcode(operation))) continue;
    for (const operand of valueOperands(ir, operation)) reached.add(operand & ~1);
  }
  return reached;
}

/** Marks what is finite where the values are: what they need on every path, and what follows by tame operations. */
function finiteNodes(ir: Ir, values: readonly Literal[]): Uint8Array {
  const needed = onEveryPath(ir, values);
  const finite = new Uint8Array(ir.size);
  for (let node = 0; node < finite.length; node++) {
    const literal = literalOf(node);
    const opcode = ir.opcode(literal);
    const follows =
      isOperator(opcode) && OPERATORS[opcode].tame && valueOperands(ir, literal).every((x) => finite[nodeOf(x)]);
    const isGiven = opcode === 'argument' || ir.type(literal) === 'condition' || Number.isFinite(ir.numberAt(literal));
    finite[node] = Number(follows || isGiven || needed.has(literal));
  }
  return finite;
}
