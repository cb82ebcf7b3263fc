import type { Ending, Search } from '../../../src/core/search.js';
import { onesOf, type Pattern } from '../../support/pattern.js';
import { type Cover, offerCover } from './cover.js';

// A walk on the independent sets, which are the complements of the covers. A random vertex joins the set and pushes out
// its neighbours there: always if that is one at most, and now and then if it is two.

/** The walk has stalled after so many tries without a gain, for each vertex and edge. */
const PATIENCE = 1000;
/** The chance of a loss, times the number of vertices. */
const LOSSES_PER_SWEEP = 0.5;
const TRIES_PER_MICROSECOND = 50;

export function swapVertices(graph: Pattern, search: Search<Cover>): Ending {
  const { rows } = graph;
  const { incumbent, random } = search;
  const isFree = new Uint8Array(rows.length);
  const freeNeighbours = new Int32Array(rows.length);
  let size = rows.length;
  const mark = (vertex: number, change: 1 | -1) => {
    isFree[vertex] += change;
    size -= change;
    for (const other of rows[vertex]) freeNeighbours[other] += change;
  };
  const save = () => {
    if (size >= (incumbent.best?.count ?? Infinity)) return;
    const cover = [...rows.keys()].filter((vertex) => !isFree[vertex]);
    offerCover(search, cover);
  };
  const start = new Set(incumbent.best?.witness);
  for (const vertex of rows.keys()) if (!start.has(vertex)) mark(vertex, 1);

  const patience = PATIENCE * (rows.length + onesOf(graph) / 2);
  let [best, idle, tries] = [size, 0, 0];
  while (idle++ < patience) {
    const vertex = random.below(rows.length);
    const pushed = freeNeighbours[vertex];
    tries++;
    if (isFree[vertex] || pushed > 2) continue;
    if (pushed === 2 && random.fraction() * rows.length > LOSSES_PER_SWEEP) continue;
    if (pushed === 2) save();
    for (const other of rows[vertex]) if (isFree[other]) mark(other, -1);
    mark(vertex, 1);
    if (size < best) [best, idle] = [size, 0];
    if (!search.spend((tries + rows[vertex].length) / TRIES_PER_MICROSECOND)) break;
    tries = 0;
  }
  save();
  if (idle > patience) return 'stalled';
}
