import type { Part } from './part.js';

/** The prefix and suffix of a single vertex. */
const NO_PATH = -1;

/**
 * Every directed path of a part, by rising length. Subpath `v` is the vertex `v` alone, and each longer one points to
 * the two that are one vertex shorter. Only the ends of a subpath can be sources or sinks.
 */
export class Subpaths {
  readonly first: number[];
  readonly last: number[];
  /** In vertices. */
  readonly length: number[];
  /** The subpath without its last vertex, and without its first. */
  readonly prefix: number[];
  readonly suffix: number[];
  /** Whether all its edges are units. */
  readonly isUnit: boolean[];
  /** The first of the subpaths that are one vertex longer at the end. The others follow, in the order of the edges. */
  private readonly extension: number[] = [];

  constructor({ size, withBoundary, sides: [ins, outs] }: Part) {
    const edges = withBoundary.map((): { to: number; unit: number }[] => []);
    for (let vertex = 0; vertex < size; vertex++) {
      for (let edge = outs.start[vertex]; edge < outs.start[vertex + 1]; edge++)
        edges[vertex].push({ to: outs.neighbour[edge], unit: outs.unit[edge] });
      for (let edge = ins.start[vertex]; edge < ins.start[vertex + 1]; edge++)
        if (ins.neighbour[edge] >= size) edges[ins.neighbour[edge]].push({ to: vertex, unit: ins.unit[edge] });
    }
    this.first = [...edges.keys()];
    this.last = [...edges.keys()];
    this.length = edges.map(() => 1);
    this.prefix = edges.map(() => NO_PATH);
    this.suffix = edges.map(() => NO_PATH);
    this.isUnit = edges.map(() => true);
    const { first, last, length, prefix, suffix, isUnit, extension } = this;
    for (let path = 0; path < first.length; path++) {
      extension.push(first.length);
      edges[last[path]].forEach(({ to, unit }, rank) => {
        first.push(first[path]);
        last.push(to);
        length.push(length[path] + 1);
        prefix.push(path);
        suffix.push(suffix[path] === NO_PATH ? to : extension[suffix[path]] + rank);
        isUnit.push(isUnit[path] && unit === 1);
      });
    }
  }

  /** Appends the last edge of `other` to a subpath that ends where that edge starts. */
  extend(path: number, other: number): number {
    return this.extension[path] + other - this.extension[this.prefix[other]];
  }

  verticesOf(path: number): number[] {
    const vertices: number[] = [];
    for (let rest = path; rest !== NO_PATH; rest = this.suffix[rest]) vertices.push(this.first[rest]);
    return vertices;
  }
}

/** The inner vertices of all subpaths, counted without listing them: the paths into each vertex times those out of it. */
export function countSplits({ size, sides }: Part): number {
  const [into, outOf] = sides.map(({ start, neighbour }, side) => {
    const paths = new Float64Array(size);
    for (let step = 0; step < size; step++) {
      const vertex = side === 0 ? step : size - 1 - step;
      for (let edge = start[vertex]; edge < start[vertex + 1]; edge++)
        paths[vertex] += 1 + (paths[neighbour[edge]] ?? 0);
    }
    return paths;
  });
  return into.reduce((sum, paths, vertex) => sum + paths * outOf[vertex], 0);
}
