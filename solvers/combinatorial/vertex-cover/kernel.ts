import type { Kernel } from '../../support/kernel.js';
import { takeNeighboursOfLeaves } from '../../support/leaves.js';
import { blocksOf, type Pattern } from '../../support/pattern.js';
import type { Cover } from './cover.js';

/** The neighbour of a leaf covers all that the leaf would. What is left falls into its connected components. */
export function coverKernel({ width, rows }: Pattern): Kernel<Cover> {
  const taken: number[] = [];
  const isGone = takeNeighboursOfLeaves(rows, (vertex) => taken.push(vertex));
  const rest = rows.map((row, vertex) => row.filter((other) => !isGone[vertex] && !isGone[other]));
  // With ones on the diagonal, the blocks of the adjacency matrix are the components.
  const blocks = blocksOf({ width, rows: rest.map((row, vertex) => (row.length > 0 ? [vertex, ...row] : row)) });
  return {
    parts: blocks.map(({ pattern }) => ({
      width: pattern.width,
      rows: pattern.rows.toSorted((a, b) => a[0] - b[0]).map((row) => row.slice(1)),
    })),
    offset: taken.length,
    assemble: (covers) => taken.concat(blocks.flatMap(({ columns }, i) => covers[i].map((vertex) => columns[vertex]))),
  };
}
