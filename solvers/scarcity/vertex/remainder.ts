import { ProgramBuilder } from '../../../src/core/program.js';
import type { Search } from '../../../src/core/search.js';
import type { Dag } from '../../../src/instance/dag.js';
import { EliminationGraph } from '../../elimination/graph/graph.js';
import { allEdges, neighbours } from '../../elimination/graph/steps.js';
import type { Order } from '../../space.js';
import { IndexedHeap } from '../../support/heap.js';
import { offerRemainder, type Remainder } from '../task.js';

const PRODUCTS_PER_ITERATION = 10;

/** What is left once these vertices are eliminated in turn. No label is simplified, so nothing cancels. */
export function remainderAfter(dag: Dag, order: Order): Remainder {
  const builder = new ProgramBuilder(dag.labels.leaves);
  const graph = new EliminationGraph(dag, builder);
  for (const vertex of order) graph.eliminateVertex(vertex);
  return remainderOf(graph, builder, order);
}

/** Offers what a set of vertices leaves. They go cheapest first, which keeps the program short. */
export function offerSet(dag: Dag, eliminated: Uint8Array, search: Search<Remainder>): void {
  const builder = new ProgramBuilder(dag.labels.leaves);
  const graph = new EliminationGraph(dag, builder);
  const products = (vertex: number) => graph.inDegree[vertex] * graph.outDegree[vertex];
  const heap = new IndexedHeap(dag.size);
  for (const vertex of dag.intermediates) if (eliminated[vertex]) heap.set(vertex, products(vertex));
  const order = new Int32Array(heap.size).map(() => {
    const vertex = heap.pop();
    const touched = neighbours(graph, vertex);
    search.spend(1 + products(vertex) / PRODUCTS_PER_ITERATION);
    graph.eliminateVertex(vertex);
    for (const other of touched) if (heap.has(other)) heap.set(other, products(other));
    return vertex;
  });
  offerRemainder(search, remainderOf(graph, builder, order));
}

function remainderOf(graph: EliminationGraph, builder: ProgramBuilder, order: Order): Remainder {
  const edges = allEdges(graph);
  const [from, to, labels] = [graph.from, graph.to, graph.label].map((items) => edges.map((edge) => items[edge]));
  return { from, to, labels: builder.build(labels), order };
}
