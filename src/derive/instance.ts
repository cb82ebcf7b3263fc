import { type Literal, nodeOf } from '../core/program.js';
import { createGraph, type EdgeData, type GraphInstance } from '../instance/graph.js';
import { freshNames, type Label } from '../instance/label.js';
import type { LinearGraph } from './graph.js';

/** A graph as an instance for the solvers. Equal labels get one name, constants are numbers, and a mirror image has a star. */
export function instanceOf(
  name: string,
  columns: readonly string[],
  { ir, inputs, outputs, edges, symmetry }: LinearGraph,
): GraphInstance {
  const taken = new Set(columns);
  const [freshOutput, freshVertex] = ['y', 'v'].map((stem) => freshNames(stem, (candidate) => taken.has(candidate)));
  const names = new Map(inputs.map((vertex, column) => [vertex, columns[column]]));
  if (!symmetry) for (const output of outputs) names.set(output, freshOutput());
  const nameOf = (vertex: number): string => {
    if (symmetry && 2 * vertex > symmetry.sum) return `${nameOf(symmetry.sum - vertex)}*`;
    return names.get(vertex) ?? (names.set(vertex, freshVertex()).get(vertex) as string);
  };

  const labels = new Map<number, string>();
  const labelOf = (literal: Literal): Label => {
    const value = ir.numberAt(literal);
    if (Number.isFinite(value)) return value as number;
    if (!labels.has(nodeOf(literal))) labels.set(nodeOf(literal), `d${labels.size + 1}`);
    return `${literal & 1 ? '-' : ''}${labels.get(nodeOf(literal))}`;
  };
  const named = edges.map(({ from, to, label }): EdgeData => [nameOf(from), nameOf(to), labelOf(label)]);
  return createGraph({
    name,
    inputs: [...columns],
    outputs: outputs.map(nameOf),
    vertices: outputs.map(nameOf),
    edges: named,
  });
}
