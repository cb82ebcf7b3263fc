import type { Pattern } from '../../support/pattern.js';
import type { Cover } from './cover.js';

/** Leaves out a vertex of the lowest degree and takes its neighbours, until no vertex is left. */
export function greedyCover({ rows }: Pattern): Cover {
  const degree = rows.map(({ length }) => length);
  const isDecided = new Uint8Array(rows.length);
  const withDegree = rows.map((): number[] => []);
  for (const vertex of rows.keys()) withDegree[degree[vertex]].push(vertex);
  const cover: number[] = [];
  for (let lowest = 0; lowest < rows.length; ) {
    const vertex = withDegree[lowest].pop();
    if (vertex === undefined) lowest++;
    if (vertex === undefined || isDecided[vertex]) continue;
    isDecided[vertex] = 1;
    for (const neighbour of rows[vertex]) {
      if (isDecided[neighbour]) continue;
      isDecided[neighbour] = 1;
      cover.push(neighbour);
      for (const other of rows[neighbour]) {
        withDegree[--degree[other]].push(other);
        lowest = Math.min(lowest, degree[other]);
      }
    }
  }
  return cover;
}
