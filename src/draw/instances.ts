import { reachable } from '../core/topology.js';
import type { CombinatorialInstance } from '../instance/combinatorial.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Picture } from './picture.js';

/** The graph as it is written. What lies on no path from an input to an output is faint. */
export function drawGraph(picture: Picture, instance: GraphInstance): void {
  const { names, from, to, labels } = instance;
  const [inputs, outputs] = [instance.inputs.map(Number), instance.outputs.map(Number)];
  const active = reachable(names.length, from, to, inputs);
  const useful = reachable(names.length, to, from, outputs);
  const [isInput, isOutput, tails, heads] = [inputs, outputs, from, to].map((vertices) => new Set(vertices));
  names.forEach((name, v) => {
    picture.node(v, name, !(active[v] && useful[v]) && 'faint', isInput.has(v) && 'input', isOutput.has(v) && 'output');
  });
  labels.forEach((label, edge) => {
    picture.edge(from[edge], to[edge], String(label ?? ''), !(active[from[edge]] && useful[to[edge]]) && 'faint');
  });
  picture.align(
    'min',
    inputs.filter((v) => !heads.has(v)),
  );
  picture.align(
    'max',
    outputs.filter((v) => !tails.has(v) && heads.has(v)),
  );
}

/** Sets beside their elements, rows beside columns, or the graph to cover. */
export function drawCombinatorial(picture: Picture, instance: CombinatorialInstance): void {
  const { graph, kind } = instance;
  const left = new Set(kind === 'ensemble' ? instance.sets : kind === 'biclique' ? instance.rows : []);
  graph.forEachNode((key, { name }) => {
    picture.node(key, name, kind !== 'vertex-cover' && (left.has(key) ? 'input' : 'output'));
  });
  graph.forEachEdge((_edge, _attributes, first, second) => picture.edge(first, second, '', 'line'));
  picture.layout = kind === 'vertex-cover' ? 'springs' : 'columns';
  if (kind === 'vertex-cover') return;
  picture.align('min', left);
  picture.align(
    'max',
    graph.filterNodes((key) => !left.has(key)),
  );
}
