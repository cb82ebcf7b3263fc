import type { EdgeData } from '../src/instance/graph.js';
import { freshNames } from '../src/instance/label.js';

/**
 * Edges with the same Jacobian and no in-degree above two. The n in-edges of a vertex enter a balanced tree of unit
 * edges instead, which has n − 2 new vertices, named `sum1` and so on, and makes a path at most ⌈log₂ n⌉ − 1 longer.
 */
export function withInDegreeTwo(edges: readonly EdgeData[]): EdgeData[] {
  const entering = new Map<string, EdgeData[]>();
  for (const edge of edges) if (!entering.get(edge[1])?.push(edge)) entering.set(edge[1], [edge]);
  const fresh = freshNames('sum', (name) => entering.has(name));
  return [...entering].flatMap(([vertex, queue]) => {
    for (let next = 0; queue.length - next > 2; next += 2) {
      const sum = fresh();
      for (const i of [next, next + 1]) queue[i] = [queue[i][0], sum, queue[i][2]];
      queue.push([sum, vertex, 1]);
    }
    return queue;
  });
}
