import { isUnit } from '../../../../src/core/program.js';
import type { EliminationGraph } from '../../graph/graph.js';
import { NONE } from '../../graph/sparse-graph.js';

/**
 * Eliminates vertices with which some optimal order begins, and lists them. Each rule turns any order into one for the
 * smaller graph in which no vertex meets more edges, and which saves at least what the vertex costs now.
 *
 * Having one predecessor and one successor is not enough. Where both of these have other edges and should go early,
 * the vertex between them can be the bottleneck that should go last; the tests hold such a graph.
 */
export function reduce(graph: EliminationGraph, countsMultiplications: boolean): number[] {
  const eliminated: number[] = [];
  const pending = Array.from(graph.dag.intermediates.toReversed());
  for (let vertex = pending.pop(); vertex !== undefined; vertex = pending.pop()) {
    if (!mayGoFirst(graph, vertex, countsMultiplications)) continue;
    pending.push(graph.to[graph.firstOut[vertex]], graph.from[graph.firstIn[vertex]]);
    graph.eliminateVertex(vertex);
    eliminated.push(vertex);
  }
  return eliminated;
}

function mayGoFirst(graph: EliminationGraph, vertex: number, countsMultiplications: boolean): boolean {
  const { inDegree, outDegree, firstIn, firstOut, label } = graph;
  const { isOutput } = graph.dag;
  if (inDegree[vertex] !== 1 || outDegree[vertex] === 0 || isOutput[vertex]) return false;
  const [before, after] = [graph.from[firstIn[vertex]], graph.to[firstOut[vertex]]];
  // A predecessor that feeds this vertex alone can stand in for both, and go when the later of the two went.
  const beforeStandsIn = inDegree[before] > 0 && outDegree[before] === 1 && !isOutput[before];
  if (beforeStandsIn && (!countsMultiplications || isUnit(label[firstIn[vertex]]))) return true;

  // The other rules pay one multiplication now, so the vertex that they save must cost one in any order.
  const isFirm = (edge: number) => edge !== NONE && !(countsMultiplications && isUnit(label[edge]));
  if (outDegree[vertex] !== 1 || !isFirm(firstIn[vertex]) || !isFirm(firstOut[vertex])) return false;
  return (
    (beforeStandsIn && isFirm(firstIn[before])) ||
    (inDegree[after] === 1 && isFirm(firstOut[after])) ||
    // A source or sink stands in for the vertex at no cost, since it is never eliminated.
    inDegree[before] === 0 ||
    outDegree[after] === 0 ||
    // With no fill, what remains is a subgraph.
    isFirm(graph.find(before, after))
  );
}
