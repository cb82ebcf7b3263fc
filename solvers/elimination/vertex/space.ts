import type { Order, Space } from '../../space.js';
import { EliminationGraph } from '../graph/graph.js';

/** Vertex elimination (Griewank and Reese, 1991): each predecessor of a vertex is joined to each of its successors. */
export const vertexSpace: Space<Order> = {
  fromOrder: (_task, order) => order,
  accumulate({ dag }, order, tally) {
    const graph = new EliminationGraph(dag, tally);
    for (const vertex of order) graph.eliminateVertex(vertex);
    return graph.entries();
  },
  sequence: (order, naming) => Array.from(order, (vertex) => naming.vertices[vertex]),
};
