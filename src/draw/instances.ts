import { reachable } from '../core/topology.js';
import type { CombinatorialInstance } from '../instance/combinatorial.js';
import type { GraphInstance } from '../instance/graph.js';
import type { Picture } from './picture.js';

/** The graph as it is written. What lies on no path from an input to an output is faint. */
export function drawGraph(picture: Picture, { graph, inputs, outputs }: GraphInstance): void {
  const [from, to] = [
    graph.mapEdges((edge) => Number(graph.source(edge))),
    graph.mapEdges((edge) => Number(graph.target(edge))),
  ];
  const active = reachable(graph.order, from, to, inputs.map(Number));
  const useful = reachable(graph.order, to, from, outputs.map(Number));
  const [isInput, isOutput] = [new Set(inputs), new Set(outputs)];
  graph.forEachNode((key, { name }) => {
    const isDead = !active[Number(key)] || !useful[Number(key)];
    picture.node(key, name, isDead && 'faint', isInput.has(key) && 'input', isOutput.has(key) && 'output');
  });
  graph.forEachEdge((_edge, { label }, tail, head) => {
    const isDead = !active[Number(tail)] || !useful[Number(head)];
    picture.edge(tail, head, String(label ?? ''), isDead && 'faint');
  });
  picture.align(
    'min',
    inputs.filter((key) => graph.inDegree(key) === 0),
  );
  picture.align(
    'max',
    outputs.filter((key) => graph.outDegree(key) === 0 && graph.inDegree(key) > 0),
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
  picture.layOut(kind === 'vertex-cover' ? 'springs' : 'columns');
  if (kind === 'vertex-cover') return;
  picture.align('min', [...left]);
  picture.align(
    'max',
    graph.filterNodes((key) => !left.has(key)),
  );
}
