import type { Random } from '../../../src/core/random.js';
import type { EliminationGraph } from './graph.js';
import { NONE, type SparseGraph } from './sparse-graph.js';

export const FRONT = 0;
export const BACK = 1;
export const VERTEX = 2;

/**
 * An elimination, named by the vertex at which it multiplies: `FRONT` of the edge from `other` to the pivot, `BACK` of
 * the edge from the pivot to `other`, or the whole `VERTEX`. The name keeps its meaning when earlier steps change.
 */
export interface Step {
  readonly kind: number;
  readonly pivot: number;
  readonly other: number;
}

export const vertexStep = (pivot: number): Step => ({ kind: VERTEX, pivot, other: NONE });

export function edgeOf(graph: SparseGraph, { kind, pivot, other }: Step): number {
  return kind === FRONT ? graph.find(other, pivot) : graph.find(pivot, other);
}

/** Takes the step, or tells that it does not apply. */
export function eliminate(graph: EliminationGraph, step: Step): boolean {
  if (!graph.isIntermediate(step.pivot)) return false;
  if (step.kind === VERTEX) {
    graph.eliminateVertex(step.pivot);
    return true;
  }
  const edge = edgeOf(graph, step);
  if (edge === NONE) return false;
  if (step.kind === FRONT) graph.eliminateFront(edge);
  else graph.eliminateBack(edge);
  return true;
}

/** The products that a step forms, those with a unit included. */
export function productsOf({ inDegree, outDegree }: SparseGraph, { kind, pivot }: Step): number {
  return (kind === FRONT ? 1 : inDegree[pivot]) * (kind === BACK ? 1 : outDegree[pivot]);
}

/** Whether the step takes all that is left of its pivot. */
export function endsPivot({ inDegree, outDegree }: SparseGraph, { kind, pivot }: Step): boolean {
  return kind === VERTEX || (kind === FRONT ? inDegree : outDegree)[pivot] === 1;
}

export function predecessors(graph: SparseGraph, vertex: number): number[] {
  const found = [];
  for (let edge = graph.firstIn[vertex]; edge !== NONE; edge = graph.nextIn[edge]) found.push(graph.from[edge]);
  return found;
}

export function successors(graph: SparseGraph, vertex: number): number[] {
  const found = [];
  for (let edge = graph.firstOut[vertex]; edge !== NONE; edge = graph.nextOut[edge]) found.push(graph.to[edge]);
  return found;
}

export function neighbours(graph: SparseGraph, vertex: number): number[] {
  return predecessors(graph, vertex).concat(successors(graph, vertex));
}

/** The slots of the edges, head by head. */
export function allEdges(graph: SparseGraph): Int32Array {
  const edges = new Int32Array(graph.edgeCount);
  let count = 0;
  for (const first of graph.firstIn)
    for (let edge = first; edge !== NONE; edge = graph.nextIn[edge]) edges[count++] = edge;
  return edges;
}

export function areAdjacent(graph: SparseGraph, first: number, second: number): boolean {
  return graph.find(first, second) !== NONE || graph.find(second, first) !== NONE;
}

/** The edge eliminations at a vertex. */
export function edgeSteps(graph: EliminationGraph, pivot: number): Step[] {
  if (!graph.isIntermediate(pivot)) return [];
  const backs = successors(graph, pivot).map((other) => ({ kind: BACK, pivot, other }));
  if (graph.dag.isOutput[pivot]) return backs;
  return backs.concat(predecessors(graph, pivot).map((other) => ({ kind: FRONT, pivot, other })));
}

/** One of the edges at a vertex that has some. */
export function randomEdge(graph: SparseGraph, vertex: number, random: Random): number {
  let skip = random.below(graph.inDegree[vertex] + graph.outDegree[vertex]);
  const incoming = skip < graph.inDegree[vertex];
  const next = incoming ? graph.nextIn : graph.nextOut;
  let edge = incoming ? graph.firstIn[vertex] : graph.firstOut[vertex];
  for (skip -= incoming ? 0 : graph.inDegree[vertex]; skip > 0; skip--) edge = next[edge];
  return edge;
}

/** The other end of an edge at the vertex. */
export function opposite({ from, to }: SparseGraph, edge: number, vertex: number): number {
  return from[edge] + to[edge] - vertex;
}

/** One of the edge eliminations at an intermediate, or the whole vertex in place of one that is not allowed. */
export function randomStep(graph: EliminationGraph, pivot: number, random: Random): Step {
  const edge = randomEdge(graph, pivot, random);
  if (graph.from[edge] === pivot) return { kind: BACK, pivot, other: graph.to[edge] };
  return graph.dag.isOutput[pivot] ? vertexStep(pivot) : { kind: FRONT, pivot, other: graph.from[edge] };
}

/** The edges that a step writes to, whether they are there or not. */
export function targetsOf(graph: SparseGraph, { kind, pivot, other }: Step): [from: number, to: number][] {
  if (kind === FRONT) return successors(graph, pivot).map((to) => [other, to]);
  return predecessors(graph, pivot).map((from) => [from, other]);
}

/**
 * False only if the edge of a step can never return. Refill needs a second path between its ends, which leaves the
 * source and enters the target by intermediates numbered between the two, and no elimination creates such a path.
 */
export function mayRefill(graph: EliminationGraph, step: Step): boolean {
  if (endsPivot(graph, step)) return false;
  const [from, to] = step.kind === FRONT ? [step.other, step.pivot] : [step.pivot, step.other];
  const isBetween = (vertex: number) => from < vertex && vertex < to && graph.isIntermediate(vertex);
  const side = graph.outDegree[from] < graph.inDegree[to] ? successors(graph, from) : predecessors(graph, to);
  return side.some(isBetween);
}

/** The vertices whose edges a step changes. */
export function touchedBy(graph: SparseGraph, { kind, pivot, other }: Step): number[] {
  if (kind === VERTEX) return neighbours(graph, pivot);
  return [pivot, other].concat(kind === FRONT ? successors(graph, pivot) : predecessors(graph, pivot));
}
