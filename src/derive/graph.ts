import type { Literal, Program } from '../core/program.js';
import { reachable } from '../core/topology.js';
import { createDagWithProducts, type Dag } from '../instance/dag.js';
import { type Ir, isZero } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';

export interface LabelledEdge {
  readonly from: number;
  readonly to: number;
  readonly label: Literal;
}

/** A second partial of the vertex `to`, by `from` and `other`. A mixed one is listed once. */
export interface Curvature extends LabelledEdge {
  readonly other: number;
}

/** A linear map as a graph whose labels are values of `ir`. A vertex has the number of its node, if it has one. */
export interface LinearGraph {
  readonly ir: Ir;
  /** Of the function. They are computed in any case, so the derivative can use all that leads to them. */
  readonly values: readonly Literal[];
  /** A vertex for each column and each row. They all differ. */
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
  /** In ascending order of their heads, which are above their tails. None are parallel. */
  readonly edges: readonly LabelledEdge[];
  readonly curvatures?: readonly Curvature[];
  /** In the graph of a Hessian: what a vertex and its mirror image add up to, and the weights that the labels hold. */
  readonly symmetry?: { readonly sum: number; readonly weights: readonly Literal[] };
}

export interface MatrixEntry {
  readonly row: number;
  readonly column: number;
  readonly value: Literal;
}

/** One more than the highest vertex. */
export function sizeOf({ inputs, outputs, edges }: LinearGraph): number {
  return 1 + [...inputs, ...outputs].reduce((a, b) => Math.max(a, b), edges.at(-1)?.to ?? 0);
}

/** Keeps the edges on the paths from an input to an output. */
export function pruned<Graph extends LinearGraph>(graph: Graph): Graph {
  const [from, to] = [
    Int32Array.from(graph.edges, (edge) => edge.from),
    Int32Array.from(graph.edges, (edge) => edge.to),
  ];
  const size = sizeOf(graph);
  const [active, useful] = [reachable(size, from, to, graph.inputs), reachable(size, to, from, graph.outputs)];
  return { ...graph, edges: graph.edges.filter((edge) => active[edge.from] && useful[edge.to]) };
}

/** A pruned graph as the solvers take it, and the vertex of the graph for each of theirs. */
export function dagOf({ inputs, outputs, edges }: LinearGraph, labels: Program): { dag: Dag; vertices: Int32Array } {
  const vertices = Int32Array.from(new Set(edges.flatMap(({ from, to }) => [from, to]))).sort();
  const numberOf = new Map(Array.from(vertices, (vertex, number) => [vertex, number]));
  const renumber = (list: readonly number[]) => Int32Array.from(list.flatMap((vertex) => numberOf.get(vertex) ?? []));
  const [from, to] = [renumber(edges.map((edge) => edge.from)), renumber(edges.map((edge) => edge.to))];
  return {
    dag: createDagWithProducts(vertices.length, renumber(inputs), renumber(outputs), from, to, labels),
    vertices,
  };
}

/** Pushes a vector from the inputs to the outputs, or back, and returns what reaches each vertex. */
export function sweep(
  { ir, inputs, outputs, edges }: Pick<LinearGraph, 'ir' | 'inputs' | 'outputs' | 'edges'>,
  direction: 'tangent' | 'adjoint',
  seeds: readonly Literal[],
): (vertex: number) => Literal {
  const isForward = direction === 'tangent';
  const sums = new Map((isForward ? inputs : outputs).map((vertex, index) => [vertex, seeds[index]]));
  const at = (vertex: number) => sums.get(vertex) ?? ZERO;
  for (const { from, to, label } of isForward ? edges : edges.toReversed()) {
    const [tail, head] = isForward ? [from, to] : [to, from];
    if (!isZero(at(tail))) sums.set(head, ir.add(at(head), ir.multiply(label, at(tail))));
  }
  return at;
}
