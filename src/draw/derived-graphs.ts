import type { DualGraph } from '../../solvers/elimination/graph/dual-graph.js';
import { EliminationGraph } from '../../solvers/elimination/graph/graph.js';
import type { Picture } from './picture.js';
import { edgesInto, edgesOf, type Stage } from './stage.js';

/** A node for each edge, input and output, and an arc wherever one can follow the other on a path. `face` is red. */
export function drawDual(picture: Picture, stage: Stage, dual: DualGraph, face: readonly number[] = []): void {
  const { dag, naming } = stage;
  const { nodes } = dual;
  const isInput = new Set(dag.inputs);
  for (const input of dag.inputs) picture.node(`x${input}`, naming.vertices[input], 'input');
  for (const output of dag.outputs) {
    picture.node(`y${output}`, naming.vertices[output], 'output');
    if (isInput.has(output)) picture.edge(`x${output}`, `y${output}`, '', 'faint');
  }
  for (const node of edgesOf(nodes)) {
    const [from, to, label] = [nodes.from[node], nodes.to[node], nodes.label[node]];
    stage.drawValue(picture, `e${node}`, label, face.includes(node));
    if (isInput.has(from)) picture.edge(`x${from}`, `e${node}`, '', 'faint');
    if (dag.isOutput[to]) picture.edge(`e${node}`, `y${to}`, '', 'faint');
    for (const first of edgesInto(nodes, from).filter((first) => dual.joins(first, node))) {
      picture.edge(`e${first}`, `e${node}`, '', first === face[0] && node === face[1] && 'next');
    }
  }
  picture.align(
    'min',
    Array.from(dag.inputs, (input) => `x${input}`),
  );
  picture.align(
    'max',
    Array.from(dag.outputs, (output) => `y${output}`),
  );
}

/**
 * The path comparability graph: a node for each edge, and a line between two that lie on one path. Its maximal cliques
 * are the paths. Lines between edges that do not touch are faint, so the others show the dual graph.
 */
export function drawComparability(picture: Picture, stage: Stage): void {
  const graph = new EliminationGraph(stage.dag, stage.builder);
  picture.layout = 'ring';
  const earlier = Array.from(graph.firstIn, () => new Set<number>());
  for (const edge of edgesOf(graph)) {
    const [from, to] = [graph.from[edge], graph.to[edge]];
    stage.drawValue(picture, `e${edge}`, graph.label[edge]);
    earlier[to].add(edge);
    for (const other of earlier[from]) {
      earlier[to].add(other);
      picture.edge(`e${other}`, `e${edge}`, '', 'line', graph.to[other] !== from && 'faint');
    }
  }
}
