import type { PatternKernel } from '../../support/kernel.js';
import { takeNeighboursOfLeaves } from '../../support/leaves.js';
import { blocksOf, type Pattern, type PatternBlock } from '../../support/pattern.js';
import type { Cover } from './cover.js';

/** The neighbour of a leaf covers all that the leaf would. What is left falls into its connected components. */
export function coverCore({ width, rows }: Pattern): {
  leafEdges: [centre: number, leaf: number][];
  components: PatternBlock[];
} {
  const leafEdges: [number, number][] = [];
  const isGone = takeNeighboursOfLeaves(rows, (centre, _others, leaf) => leafEdges.push([centre, leaf]));
  const rest = rows.map((row, vertex) => row.filter((other) => !isGone[vertex] && !isGone[other]));
  // With ones on the diagonal, the blocks of the adjacency matrix are the components.
  const blocks = blocksOf({ width, rows: rest.map((row, vertex) => (row.length > 0 ? [vertex, ...row] : row)) });
  const components = blocks.map(({ pattern, columns }) => ({
    pattern: { ...pattern, rows: pattern.rows.toSorted((a, b) => a[0] - b[0]).map((row) => row.slice(1)) },
    rows: columns,
    columns,
  }));
  return { leafEdges, components };
}

export function coverKernel(graph: Pattern): PatternKernel<Cover> {
  const { leafEdges, components } = coverCore(graph);
  return {
    parts: components.map(({ pattern }) => pattern),
    offset: leafEdges.length,
    assemble: (covers) => [
      ...leafEdges.map(([centre]) => centre),
      ...components.flatMap(({ columns }, i) => covers[i].map((vertex) => columns[vertex])),
    ],
  };
}
