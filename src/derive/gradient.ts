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
  const { graph, limits } = withLimitsAtRoots(graphOf, values, weights, () => order === 2);
  const gradient = graph.inputs.map(sweep(graph, 'adjoint', [...weights, ...limits]));
  ir.absorbs = false;
  return gradient;
}

/**
 * A root r = √u hands f'(r) / 2r on to u. Where r and f'(r) are both 0, as for (1 + r) exp(-r) at the origin, the zero
 * stops that, and the curvature would be lost. By l'Hôpital's rule it is f''(r) / 2, so u joins the sum with that weight.
 * One sweep serves all roots that are 0, since a smooth f has no product of two.
 * The graph gains an output for each such u, and `limits` are their weights.
 */
export function withLimitsAtRoots(
  graphOf: (outputs: readonly Literal[]) => LinearGraph,
  values: readonly Literal[],
  weights: readonly Literal[],
  mayVanish: (root: Literal) => boolean,
): { graph: LinearGraph; limits: Literal[] } {
  const plain = graphOf(values);
  const { ir } = plain;
  const candidates = ir.live(plain.values).filter((x) => isRoot(ir, x) && mayVanish(x));
  if (candidates.length === 0) return { graph: plain, limits: [] };
  const adjoint = sweep(plain, 'adjoint', weights);
  const roots = candidates.filter((root) => !isZero(adjoint(nodeOf(root))));
  if (roots.length === 0) return { graph: plain, limits: [] };
  const slopes = roots.map((root) => adjoint(nodeOf(root)));
  const vanishes = (x: Literal) => ir.apply('==', x, ZERO);
  const second = linearize(ir, roots, slopes, byColumns);
  const halves = roots.map((root) => ir.select(vanishes(root), ir.constant(0.5), ZERO));
  const curvatures = second.outputs.map(sweep(second, 'tangent', halves));
  const radicands = roots.map((root) => radicand(ir, root));
  const limits = roots.map((root, i) => ir.select(ir.and(vanishes(root), vanishes(slopes[i])), curvatures[i], ZERO));
  return { graph: { ...graphOf([...values, ...radicands]), values }, limits };
}

/** The Jacobian of the body of a loop, by forward mode. */
function byColumns(graph: LinearGraph): MatrixEntry[] {
  return graph.inputs.flatMap((_, column) => {
    const unit = graph.inputs.map((_, i) => (i === column ? ONE : ZERO));
    const slopes = sweep(graph, 'tangent', unit);
    return graph.outputs.map((output, row) => ({ row, column, value: slopes(output) }));
  });
}
