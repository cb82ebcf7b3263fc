// The Hessian of a weighted sum of the values is the Jacobian of a symmetric graph: the function's own graph, its mirror
// image with every edge turned round, and edges across. An edge from a to the image of b carries the second partials by
// a and b, each times the adjoint of its vertex.
import type { Literal } from '../core/program.js';
import { isZero } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import { type LabelledEdge, type LinearGraph, pruned, sizeOf, sweep } from './graph.js';

/** No vertex of a function has the number of the constant 1. */
const GRADIENT_VERTEX = 0;

/**
 * The last column is the gradient: its input has an edge to each output, so the search shortens the gradient too.
 * The `weights` are arguments. Any further outputs have the weights in `more`.
 */
export function symmetricGraph(graph: LinearGraph, weights: readonly Literal[], more: readonly Literal[]): LinearGraph {
  const { ir, values, inputs, edges, curvatures = [] } = graph;
  const adjoint = sweep(graph, 'adjoint', [...weights, ...more]);
  const sum = 2 * Math.max(sizeOf(graph), ir.size);
  const across = new Map<string, LabelledEdge>();
  for (const { from, other, to, label } of curvatures) {
    if (isZero(adjoint(to))) continue;
    const total = ir.add(across.get(`${from} ${other}`)?.label ?? ZERO, ir.multiply(adjoint(to), label));
    across.set(`${from} ${other}`, { from, to: sum - other, label: total });
    across.set(`${other} ${from}`, { from: other, to: sum - from, label: total });
  }
  const mirrored = edges.map(({ from, to, label }) => ({ from: sum - to, to: sum - from, label }));
  const gradient = inputs.map((input) => ({ from: GRADIENT_VERTEX, to: sum - input, label: adjoint(input) }));
  return pruned({
    ir,
    values,
    inputs: [...inputs, GRADIENT_VERTEX],
    outputs: inputs.map((input) => sum - input),
    edges: [...edges, ...across.values(), ...mirrored, ...gradient].sort((a, b) => a.to - b.to),
    symmetry: { sum, weights },
  });
}

/** The graph of the Hessian alone, and the gradient. */
export function splitGradient(graph: LinearGraph): { hessian: LinearGraph; gradient: Literal[] } {
  const labels = new Map(
    graph.edges.filter(({ from }) => from === GRADIENT_VERTEX).map(({ to, label }) => [to, label]),
  );
  return {
    hessian: pruned({ ...graph, inputs: graph.inputs.slice(0, -1) }),
    gradient: graph.outputs.map((output) => labels.get(output) ?? ZERO),
  };
}
