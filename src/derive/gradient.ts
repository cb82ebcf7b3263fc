// The gradient for the fallback: plain reverse mode, with the product in which a zero stops an infinity or a NaN.
import { type Literal, nodeOf, ONE } from '../core/program.js';
import { type Ir, isZero } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import { type LinearGraph, type MatrixEntry, sweep } from './graph.js';
import { linearize } from './linearize.js';
import { isRoot } from './smooth.js';

/** The gradient of a weighted sum. With `order` 2, it will be differentiated again. */
export function carefulGradient(
  ir: Ir,
  seeds: readonly Literal[],
  values: readonly Literal[],
  weights: readonly Literal[],
  order: 1 | 2,
): Literal[] {
  ir.absorbs = true;
  const graph = linearize(ir, seeds, values, byColumns);
  const adjoint = sweep(graph, 'adjoint', weights);
  const limits = order === 2 ? limitsAtRoots(graph, adjoint) : new Map<number, Literal>();
  const rest = sweep({ ...graph, outputs: [...limits.keys()] }, 'adjoint', [...limits.values()]);
  const gradient = graph.inputs.map((input) => ir.add(adjoint(input), rest(input)));
  ir.absorbs = false;
  return gradient;
}

/**
 * A root r = √u hands f'(r) / 2r on to u. Where r and f'(r) are both 0, as for (1 + r) exp(-r) at the origin, the careful
 * product makes that 0, and the curvature would be lost. By l'Hôpital's rule it is f''(r) / 2. This gives what is so
 * added to the adjoint of each vertex. One sweep serves all roots that are 0, since a smooth f has no product of two.
 */
function limitsAtRoots({ ir, values }: LinearGraph, adjoint: (vertex: number) => Literal): Map<number, Literal> {
  const roots = ir.live(values).filter((x) => isRoot(ir, x) && !isZero(adjoint(nodeOf(x))));
  const limits = new Map<number, Literal>();
  if (roots.length === 0) return limits;
  const slopes = roots.map((root) => adjoint(nodeOf(root)));
  const vanishes = (x: Literal) => ir.apply('==', x, ZERO);
  const second = linearize(ir, roots, slopes, byColumns);
  const direction = roots.map((root) => ir.select(vanishes(root), ONE, ZERO));
  const curvatures = second.outputs.map(sweep(second, 'tangent', direction));

  for (const [i, root] of roots.entries()) {
    const limit = ir.select(ir.and(vanishes(root), vanishes(slopes[i])), curvatures[i], ZERO);
    const isNorm = ir.opcode(root) === 'hypot';
    for (const operand of ir.operands(root).slice(0, isNorm ? undefined : 1)) {
      const term = ir.multiply(limit, isNorm ? operand : ir.constant(0.5)) ^ (operand & 1);
      limits.set(nodeOf(operand), ir.add(limits.get(nodeOf(operand)) ?? ZERO, term));
    }
  }
  return limits;
}

/** The Jacobian of the body of a loop, by forward mode. */
function byColumns(graph: LinearGraph): MatrixEntry[] {
  return graph.inputs.flatMap((_, column) => {
    const unit = graph.inputs.map((_, i) => (i === column ? ONE : ZERO));
    const slopes = sweep(graph, 'tangent', unit);
    return graph.outputs.map((output, row) => ({ row, column, value: slopes(output) }));
  });
}
