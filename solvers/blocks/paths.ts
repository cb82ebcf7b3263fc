import type { Random } from '../../src/core/random.js';
import { type BlockGraph, countPaths } from './graph.js';
import { entriesOf } from './relaxation.js';

/** All paths from an input to an output, as lists of edges, unless they have more than `entries` splits together. */
export function allPaths(graph: BlockGraph, entries: number): number[][] | undefined {
  if (countPaths(graph) > entries / 2) return undefined;
  const { outOf, to, inputs } = graph;
  const paths: number[][] = [];
  const pending = inputs.flatMap((input) => outOf[input].map((edge) => [edge]));
  let left = entries;
  for (let path = pending.pop(); path; path = pending.pop()) {
    if (entriesOf(path.length) > left) return undefined;
    const next = outOf[to[path[path.length - 1]]];
    for (const edge of next) pending.push([...path, edge]);
    if (next.length > 0) continue;
    paths.push(path);
    left -= entriesOf(path.length);
  }
  return paths;
}

/** Different paths within the same limit. Each is a random walk, both ways, from an edge, and the edges take turns. */
export function somePaths(graph: BlockGraph, entries: number, random: Random): number[][] {
  const { into, outOf, from, to } = graph;
  const walk = (edge: number, edgesAt: BlockGraph['into'], ends: Int32Array) => {
    const edges = [];
    for (let at = ends[edge]; edgesAt[at].length > 0; at = ends[edges[edges.length - 1]])
      edges.push(random.pick(edgesAt[at]));
    return edges;
  };
  const paths = new Map<string, number[]>();
  const seeds = random.shuffle([...from.keys()]);
  for (let turn = 0, left = entries, steps = entries; steps > 0 && left > entries / 100; turn++) {
    const edge = seeds[turn % seeds.length];
    const path = [...walk(edge, into, from).reverse(), edge, ...walk(edge, outOf, to)];
    steps -= 4 * path.length;
    if (entriesOf(path.length) > left || paths.has(path.join())) continue;
    paths.set(path.join(), path);
    left -= entriesOf(path.length);
  }
  return [...paths.values()];
}
