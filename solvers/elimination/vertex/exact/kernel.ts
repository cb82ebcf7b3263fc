import type { Budget } from '../../../../src/core/budget.js';
import { weightsOf } from '../../../../src/core/cost.js';
import type { Objective } from '../../../../src/core/options.js';
import { isUnit, Tally } from '../../../../src/core/program.js';
import type { Dag } from '../../../../src/instance/dag.js';
import type { Task } from '../../../space.js';
import { EliminationGraph } from '../../graph/graph.js';
import { NONE } from '../../graph/sparse-graph.js';
import { countEntries } from '../reach.js';
import { type Part, type Side, termsOf } from './part.js';
import { reduce } from './reductions.js';

/** What is left to decide: the optimum is `constant` plus the least local cost of each part. */
export interface Kernel {
  /** The vertices with which some optimal order begins. */
  readonly first: readonly number[];
  readonly parts: readonly Part[];
  /** Too low, and so still good for bounds, if the budget did not suffice to count the entries of the Jacobian. */
  readonly constant: number;
}

export const KERNEL_ITERATIONS_PER_EDGE = 1;

/** Reduces the graph and splits it. No path through intermediates joins two parts, so their orders are independent. */
export function kernelOf({ dag, minimize }: Pick<Task, 'dag' | 'minimize'>, budget: Budget): Kernel {
  const weights = weightsOf(minimize);
  const graph = new EliminationGraph(dag, new Tally());
  const first = reduce(graph, weights.multiplication > 0);
  const left = dag.intermediates.filter((vertex) => graph.outDegree[vertex] > 0);
  const parts = components(graph, left).map((vertices) => partOf(graph, vertices, minimize));
  budget.spend(KERNEL_ITERATIONS_PER_EDGE * dag.from.length);

  // See `Part`: each vertex is charged one addition too many, and the edges that vanish over an order none.
  const edges = graph.edgeCount + left.filter((vertex) => dag.isOutput[vertex]).length;
  const uncharged = weights.addition && edges - finalEdges(dag, budget) - left.length;
  return { first, parts, constant: graph.tally.cost[minimize] + uncharged };
}

function components(graph: EliminationGraph, vertices: Int32Array): number[][] {
  const unseen = new Uint8Array(graph.size);
  for (const vertex of vertices) unseen[vertex] = 1;
  const found: number[][] = [];
  for (const root of vertices) {
    const members: number[] = [];
    const visit = (vertex: number) => {
      if (unseen[vertex]) members.push(vertex);
      unseen[vertex] = 0;
    };
    visit(root);
    for (const vertex of members) {
      for (let edge = graph.firstIn[vertex]; edge !== NONE; edge = graph.nextIn[edge]) visit(graph.from[edge]);
      for (let edge = graph.firstOut[vertex]; edge !== NONE; edge = graph.nextOut[edge]) visit(graph.to[edge]);
    }
    if (members.length > 0) found.push(members.sort((a, b) => a - b));
  }
  return found;
}

function partOf(graph: EliminationGraph, vertices: number[], minimize: Objective): Part {
  const numbers = new Map<number, number>();
  const numberOf = (vertex: number) => numbers.get(vertex) ?? numbers.set(vertex, numbers.size).size - 1;
  vertices.forEach(numberOf);
  const sideOf = (first: Int32Array, next: Int32Array, end: Int32Array, hasOwnSink?: Uint8Array): Side => {
    const start = new Int32Array(vertices.length + 1);
    const neighbour: number[] = [];
    const unit: number[] = [];
    vertices.forEach((vertex, index) => {
      for (let edge = first[vertex]; edge !== NONE; edge = next[edge]) {
        neighbour.push(numberOf(end[edge]));
        unit.push(Number(isUnit(graph.label[edge])));
      }
      if (hasOwnSink?.[vertex]) {
        neighbour.push(numberOf(graph.size + vertex));
        unit.push(1);
      }
      start[index + 1] = neighbour.length;
    });
    return { start, neighbour: Int32Array.from(neighbour), unit: Uint8Array.from(unit) };
  };
  const sides = [
    sideOf(graph.firstIn, graph.nextIn, graph.from),
    sideOf(graph.firstOut, graph.nextOut, graph.to, graph.dag.isOutput),
  ] as const;
  const hasUnits = sides.some(({ unit }) => unit.includes(1));
  return {
    size: vertices.length,
    vertices,
    withBoundary: [...numbers.keys()],
    sides,
    terms: termsOf(minimize, hasUnits),
  };
}

/** The edges left after any order. Past the budget, every input counts as reaching every output. */
function finalEdges(dag: Dag, budget: Budget): number {
  const entries = countEntries(dag, budget) ?? dag.inputs.length * dag.outputs.length;
  return entries - dag.inputs.filter((input) => dag.isOutput[input]).length;
}
