import type { Ending, Search } from '../../../src/core/search.js';
import { onesOf, type Pattern } from '../../support/pattern.js';
import { cliqueBound } from './bound.js';
import { type Cover, offerCover } from './cover.js';

// A cover holds a vertex of the highest degree, or else all its neighbours. The neighbour of a leaf is taken at once.

/** The iterations that each piece of work takes. */
const WORK = { state: 1, edge: 0.005, vertex: 0.02 };
/** Each level of the recursion takes a vertex. */
const MAX_VERTICES = 2000;

export function branchOnVertices(graph: Pattern, search: Search<Cover>): Ending {
  const { rows } = graph;
  if (rows.length > MAX_VERTICES) return 'memory';
  const degree = rows.map(({ length }) => length);
  const work = WORK.state + WORK.edge * onesOf(graph) + WORK.vertex * rows.length;
  const isTaken = new Uint8Array(rows.length);
  const cover: number[] = [];
  const openNeighbours = (vertex: number) => rows[vertex].filter((other) => !isTaken[other]);
  const mark = (vertex: number, change: 1 | -1) => {
    isTaken[vertex] += change;
    for (const other of rows[vertex]) degree[other] -= change;
  };

  const take = (vertices: readonly number[]): void => {
    for (const vertex of vertices) mark(vertex, 1);
    cover.push(...vertices);
    if (search.spend(work) && cover.length + cliqueBound(graph, isTaken) < search.incumbent.cutoff) branch();
    cover.length -= vertices.length;
    for (const vertex of vertices) mark(vertex, -1);
  };
  const branch = (): void => {
    let busiest = -1;
    for (let vertex = 0; vertex < rows.length; vertex++) {
      if (isTaken[vertex] || degree[vertex] === 0) continue;
      if (degree[vertex] === 1) return void take(openNeighbours(vertex));
      if (busiest < 0 || degree[vertex] > degree[busiest]) busiest = vertex;
    }
    if (busiest < 0) return void offerCover(search, [...cover]);
    take([busiest]);
    take(openNeighbours(busiest));
  };
  take([]);
  if (search.spend(0)) search.incumbent.raise(search.incumbent.cutoff);
}
