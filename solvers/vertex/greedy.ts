import type { Search } from '../../src/core/search.js';
import { NONE } from '../elimination/sparse-graph.js';
import { type Order, submit, type Task } from '../space.js';
import { IndexedHeap } from '../support/heap.js';
import { PricedGraph } from './priced-graph.js';
import { vertexSpace } from './space.js';

export function markowitz(task: Task, search: Search<Order>): void {
  const graph = new PricedGraph(task);
  const heap = new IndexedHeap(graph.size);
  for (const vertex of task.dag.intermediates) heap.set(vertex, graph.price(vertex));
  const order = task.dag.intermediates.map(() => {
    const vertex = heap.pop();
    const near: number[] = [];
    for (let edge = graph.firstIn[vertex]; edge !== NONE; edge = graph.nextIn[edge]) near.push(graph.from[edge]);
    for (let edge = graph.firstOut[vertex]; edge !== NONE; edge = graph.nextOut[edge]) near.push(graph.to[edge]);
    graph.eliminateVertex(vertex);
    for (const other of near) if (heap.has(other)) heap.set(other, graph.price(other));
    return vertex;
  });
  search.incumbent.offer(order, graph.score);
}

/** Offers the best order that a greedy rule finds. */
export function bestGreedy(task: Task, search: Search<Order>): void {
  const { intermediates, inputs, outputs } = task.dag;
  markowitz(task, search);
  if (outputs.length <= 64) submit(vertexSpace, task, search, intermediates.toReversed());
  if (inputs.length <= 16) submit(vertexSpace, task, search, intermediates);
}
