import { Bracketings, FREE, SINGLE } from '../../support/shares.js';

// Each multiplication of a vertex, edge or face elimination joins paths from some u to v with paths from v to w: its
// type is (u, v, w). An elimination brackets the product along every path from an input to an output, so `Shares` bounds
// its multiplications. Any subset of the paths gives a valid bound.

export interface MarkedPath {
  readonly vertices: readonly number[];
  /** For each edge, whether its label is ±1. A product is taken to be free if one factor has only such edges. */
  readonly units: readonly boolean[];
}

/** The ways to choose a product within a path of so many edges. Time and memory are proportional to their sum. */
export const splitsOf = (edges: number): number => (edges ** 3 - edges) / 6;

/** The pieces of a path are its stretches of two edges or more: by their last vertex, and then the shortest first. */
export function bracketPaths(paths: readonly MarkedPath[]): Bracketings {
  const bracketings = new Bracketings(paths.reduce((sum, { units }) => sum + splitsOf(units.length), 0));
  const byEnds = new Map<string, Map<number, number>>();
  let types = FREE;
  for (const { vertices, units } of paths) {
    const start = bracketings.ends.length;
    const pieceOf = (first: number, last: number) =>
      last - first < 2 ? SINGLE : start + (last * (last - 1)) / 2 - 1 - first;
    for (let last = 2; last < vertices.length; last++) {
      const lastFactor = units.lastIndexOf(false, last - 1);
      for (let first = last - 2; first >= 0; first--) {
        const firstFactor = units.indexOf(false, first);
        const ends = `${vertices[first]} ${vertices[last]}`;
        const byVia = byEnds.get(ends) ?? new Map<number, number>();
        byEnds.set(ends, byVia);
        for (let via = first + 1; via < last; via++) {
          const costs = firstFactor >= 0 && firstFactor < via && via <= lastFactor;
          if (costs && !byVia.has(vertices[via])) byVia.set(vertices[via], ++types);
          const type = costs ? (byVia.get(vertices[via]) as number) : FREE;
          bracketings.addSplit(pieceOf(first, via), pieceOf(via, last), type);
        }
        bracketings.addPiece();
      }
    }
    bracketings.terms.push(pieceOf(0, units.length));
  }
  return bracketings;
}
