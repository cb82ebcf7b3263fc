import type { Pattern } from './pattern.js';

/**
 * Removes the neighbour of a vertex of degree one for as long as there is one, and marks the removed vertices.
 * `take` is told of each, with the neighbours that it still had and with the leaf.
 */
export function takeNeighboursOfLeaves(
  neighbours: Pattern['rows'],
  take: (vertex: number, neighbours: number[], leaf: number) => void,
): Uint8Array {
  const isGone = new Uint8Array(neighbours.length);
  const degree = neighbours.map(({ length }) => length);
  const leaves = [...degree.keys()].filter((vertex) => degree[vertex] === 1);
  for (const leaf of leaves) {
    if (isGone[leaf] || degree[leaf] === 0) continue;
    const centre = neighbours[leaf].find((vertex) => !isGone[vertex]) as number;
    const others = neighbours[centre].filter((vertex) => !isGone[vertex]);
    isGone[centre] = 1;
    for (const vertex of others) if (--degree[vertex] === 1) leaves.push(vertex);
    take(centre, others, leaf);
  }
  return isGone;
}
