// The gradient for the fallback: plain reverse mode, with the product in which a zero stops an infinity or a NaN. For
// second derivatives, what that zero would lose at a root is added back.
import { type Literal, nodeOf, ONE } from '../core/program.js';
import { type Ir, isZero } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import { type LinearGraph, type MatrixEntry, sweep } from './graph.js';
import { linearize } from './linearize.js';
import { isRoot, radicand } from './smooth.js';

/** The gradient of a weighted sum. With `order` 2, it will be differentiated again. */
export function carefulGradient(
  ir: Ir,
  seeds: readonly Literal[],
  values: readonly Literal[],
  weights: readonly Literal[],
  order: 1 | 2,
): Literal[] {
  ir.absorbs = true;
  const graphOf = (outputs: readonly Literal[]) => linearize(ir, seeds, outputs, byColumns);
  const plain = graphOf(values);
  const limits = order === 2 ? limitsAtRoots(plain, weights) : NO_LIMITS;
  const graph = limits.radicands.length > 0 ? graphOf([...values, ...limits.radicands]) : plain;
  const gradient = graph.inputs.map(sweep(graph, 'adjoint', [...weights, ...limits.weights]));
  ir.absorbs = false;
  return gradient;
}

/** Further terms of a weighted sum. Each is 0 wherever its weight is not. */
export interface RootLimits {
  readonly radicands: readonly Literal[];
  readonly weights: readonly Literal[];
}

export const NO_LIMITS: RootLimits = { radicands: [], weights: [] };

/**
 * A root r = √u hands f'(r) / 2r on to u. Where r and f'(r) are both 0, as for (1 + r) exp(-r) at the origin, the zero
 * stops that, and the curvature would be lost. By l'Hôpital's rule it is f''(r) / 2, so u joins the sum with that weight.
 * One sweep serves all roots that are 0, since a smooth f has no product of two.
 */
export function limitsAtRoots(
  graph: LinearGraph,
  weights: readonly Literal[],
  mayVanish: (root: Literal) => boolean = () => true,
): RootLimits {
  const { ir, values } = graph;
  const adjoint = sweep(graph, 'adjoint', weights);
  const roots = ir.live(values).filter((x) => isRoot(ir, x) && !isZero(adjoint(nodeOf(x))) && mayVanish(x));
  if (roots.length === 0) return NO_LIMITS;
  const slopes = roots.map((root) => adjoint(nodeOf(root)));
  const vanishes = (x: Literal) => ir.apply('==', x, ZERO);
  const second = linearize(ir, roots, slopes, byColumns);
  const halves = roots.map((root) => ir.select(vanishes(root), ir.constant(0.5), ZERO));
  const curvatures = second.outputs.map(sweep(second, 'tangent', halves));
  return {
    radicands: roots.map((root) => radicand(ir, root)),
    weights: roots.map((root, i) => ir.select(ir.and(vanishes(root), vanishes(slopes[i])), curvatures[i], ZERO)),
  };
}

/** The Jacobian of the body of a loop, by forward mode. */
function byColumns(graph: LinearGraph): MatrixEntry[] {
  return graph.inputs.flatMap((_, column) => {
    const unit = graph.inputs.map((_, i) => (i === column ? ONE : ZERO));
    const slopes = sweep(graph, 'tangent', unit);
    return graph.outputs.map((output, row) => ({ row, column, value: slopes(output) }));
  });
}
