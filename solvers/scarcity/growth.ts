import { isUnit } from '../../src/core/program.js';
import { NONE } from '../elimination/graph/sparse-graph.js';
import { edgeOf, endsPivot, FRONT, productsOf, type Step, VERTEX } from '../elimination/graph/steps.js';
import type { RemainderGraph } from './graph.js';

/** By how many non-unit edges an elimination would grow the graph, if nothing cancels. It changes nothing. */
export function growthOf(graph: RemainderGraph, step: Step): number {
  const { kind, pivot } = step;
  const { label, from, to, nextIn, nextOut } = graph;
  const only = kind === VERTEX ? NONE : edgeOf(graph, step);
  const [oneIn, oneOut] = [kind === FRONT, kind !== FRONT && kind !== VERTEX];
  const ends = endsPivot(graph, step);
  const firstOut = oneOut ? only : graph.firstOut[pivot];
  graph.work += productsOf(graph, step);

  let growth = 0;
  for (let first = oneIn ? only : graph.firstIn[pivot]; first !== NONE; first = oneIn ? NONE : nextIn[first]) {
    if ((oneIn || (ends && !graph.dag.isOutput[pivot])) && !isUnit(label[first])) growth--;
    for (let second = firstOut; second !== NONE; second = oneOut ? NONE : nextOut[second]) {
      const target = graph.find(from[first], to[second]);
      if (target === NONE ? !isUnit(label[first] | label[second]) : isUnit(label[target])) growth++;
    }
  }
  if (oneIn && !ends) return growth;
  for (let second = firstOut; second !== NONE; second = oneOut ? NONE : nextOut[second]) {
    if (!isUnit(label[second])) growth--;
  }
  return growth;
}
