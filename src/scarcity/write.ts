import type { Remainder } from '../../solvers/scarcity/task.js';
import { isUnit } from '../core/program.js';
import type { Rows } from '../core/rows.js';
import { type Statement, spellProgram } from '../core/solution.js';
import { sortTopologically } from '../core/topology.js';
import type { Naming } from '../instance/dag.js';
import type { EdgeData, GraphData, GraphInstance } from '../instance/graph.js';
import { freshNames } from '../instance/label.js';

export type RemainderData = GraphData & Required<Pick<GraphData, 'inputs' | 'outputs'>>;

/** Names the vertices and labels of a remainder. Each edge comes after all the edges that lead to it. */
export function writeRemainder(
  { from, to, labels }: Remainder,
  instance: GraphInstance,
  naming: Naming,
): { program: Rows<Statement>; remainder: RemainderData } {
  const original = instance.names;
  const taken = new Set(original.filter((name) => name.startsWith('w')));
  const fresh = freshNames('w', (name) => taken.has(name));
  const added = new Map<number, string>();
  const nameOf = (vertex: number) => {
    if (vertex < naming.vertices.length) return naming.vertices[vertex];
    if (!added.has(vertex)) added.set(vertex, fresh());
    return added.get(vertex) as string;
  };

  const { statements, operand } = spellProgram(labels, naming);
  const edges = topologically(from, to).map((edge): EdgeData => {
    const label = labels.roots[edge];
    return [nameOf(from[edge]), nameOf(to[edge]), isUnit(label) ? Number(operand(label)) : operand(label)];
  });
  const [inputs, outputs] = [instance.inputs, instance.outputs].map((keys) => keys.map((key) => original[Number(key)]));
  const mentioned = new Set(inputs.concat(edges.map(([, target]) => target)));
  const vertices = outputs.filter((output) => !mentioned.has(output));
  return { program: statements, remainder: { inputs, outputs, ...(vertices.length > 0 && { vertices }), edges } };
}

function topologically(from: Int32Array, to: Int32Array): number[] {
  const size = 1 + [from, to].reduce((most, ends) => ends.reduce((a, b) => Math.max(a, b), most), 0);
  const { order } = sortTopologically(size, from, to) as { order: Int32Array };
  const position = new Int32Array(size);
  for (let place = 0; place < size; place++) position[order[place]] = place;
  return [...from.keys()].sort((a, b) => position[to[a]] - position[to[b]] || from[a] - from[b]);
}
