import type { Random } from '../../src/core/random.js';
import { bracket, type SplitPrice } from './chain.js';
import type { BlockGraph } from './graph.js';
import { type BlockPath, type Dealing, entriesOf, type ShapeRelaxation } from './relaxation.js';

/** The share of the next sample for paths of the last. */
const KEPT = 0.7;
/** A sample is full once only one part in so many is left, or its walks have taken as long as its splits will. */
const FULL_WITHIN = 100;
const SPLITS_PER_STEP = 4;

/** Listing the segments of all paths: the most splits and shapes, which take about 300 MB each, and the speed. */
const LISTING = { splits: 40_000_000, shapes: 1_500_000, splitsPerMicrosecond: 40, shapesPerMicrosecond: 2 };

/** The iterations that it takes to list the segments of all paths, or `Infinity` if they would not fit. */
export function workToList(graph: BlockGraph): number {
  const splits = countSplits(graph);
  const shapes = Math.min(splits, graph.sizes.length ** 3 / 6 + 2 * graph.sizes.length * graph.from.length);
  if (splits > LISTING.splits || shapes > LISTING.shapes) return Infinity;
  return splits / LISTING.splitsPerMicrosecond + shapes / LISTING.shapesPerMicrosecond;
}

/** The splits of all paths together. An edge more adds each of these sums over the paths to the next. */
export function countSplits({ sizes, from, into, outputs }: BlockGraph): number {
  const sums = sizes.map((_, vertex) => ({ paths: Number(into[vertex].length === 0), edges: 0, parts: 0, inner: 0 }));
  for (const [vertex, sum] of sums.entries()) {
    for (const edge of into[vertex]) {
      const { paths, edges, parts, inner } = sums[from[edge]];
      sum.paths += paths;
      sum.edges += paths + edges;
      sum.parts += paths + edges + parts;
      sum.inner += paths + edges + parts + inner;
    }
  }
  return outputs.reduce((total, vertex) => total + sums[vertex].parts + sums[vertex].inner, 0);
}

export function allPaths({ outOf, to, inputs }: BlockGraph): BlockPath[] {
  const paths: BlockPath[] = [];
  const pending = inputs.flatMap((input) => outOf[input].map((edge) => [edge]));
  for (let path = pending.pop(); path; path = pending.pop()) {
    const next = outOf[to[path[path.length - 1]]];
    for (const edge of next) pending.push([...path, edge]);
    if (next.length === 0) paths.push(path);
  }
  return paths;
}

/** Different paths with at most `entries` splits together: random walks, both ways, from each edge in turn. */
export function somePaths(graph: BlockGraph, entries: number, random: Random): BlockPath[] {
  const { into, outOf, from, to } = graph;
  const walk = (edge: number, edgesAt: BlockGraph['into'], ends: Int32Array) => {
    const edges: number[] = [];
    for (let at = ends[edge]; edgesAt[at].length > 0; at = ends[edges[edges.length - 1]]) {
      edges.push(random.pick(edgesAt[at]));
    }
    return edges;
  };
  const paths = new Map<string, BlockPath>();
  const seeds = random.shuffle([...from.keys()]);
  for (let turn = 0, left = entries, steps = entries; steps > 0 && left > entries / FULL_WITHIN; turn++) {
    const edge = seeds[turn % seeds.length];
    const path = [...walk(edge, into, from).reverse(), edge, ...walk(edge, outOf, to)];
    steps -= SPLITS_PER_STEP * path.length;
    if (entriesOf(path.length) > left || paths.has(path.join())) continue;
    paths.set(path.join(), path);
    left -= entriesOf(path.length);
  }
  return [...paths.values()];
}

/** The paths that bear most of a bound, and the candidates that its shapes cover worst, within `entries` splits. */
export function nextPaths(
  last: ShapeRelaxation,
  dealing: Dealing,
  candidates: readonly BlockPath[],
  entries: number,
): BlockPath[] {
  const { table, usage } = last;
  const best = (paths: readonly BlockPath[], room: number, priceOf: (index: number) => SplitPrice) => {
    const worths = paths.map(
      (path, index) => bracket(path.length, priceOf(index), (i) => table.graph.given[path[i]]).cost / path.length,
    );
    let left = room;
    return [...paths.keys()]
      .sort((a, b) => worths[b] - worths[a])
      .map((index) => paths[index])
      .filter((path) => {
        left -= entriesOf(path.length);
        return left >= 0;
      });
  };
  const kept = best(last.paths, KEPT * entries, (index) => last.shareOf(dealing, index));
  const known = new Set(kept.map(String));
  const others = candidates.filter((path) => !known.has(String(path)));
  const lack = (shape: number) => table.shapes[shape].cost * Math.max(Number.MIN_VALUE, 1 - (usage[shape] ?? 0));
  const room = kept.reduce((left, path) => left - entriesOf(path.length), entries);
  return [
    ...kept,
    ...best(others, room, (index) => (start, split, end) => lack(table.along(others[index], start, split, end))),
  ];
}
