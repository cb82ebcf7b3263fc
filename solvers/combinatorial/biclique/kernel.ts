import type { PatternKernel } from '../../support/kernel.js';
import { takeNeighboursOfLeaves } from '../../support/leaves.js';
import { blocksOf, equalRows, onesOf, type Pattern, type PatternBlock, transpose } from '../../support/pattern.js';
import type { PatternCell } from './bounds.js';
import { type Biclique, type Partition, transposePartition } from './partition.js';

// Three rules keep the optimum, for rows and columns alike. A row that equals another can join its bicliques. A row with
// a single one needs a biclique of that column alone, which may as well take the whole column from the others. And no
// biclique spans two blocks.

/** Rules can enable each other down a long chain. They stop once they have read so many ones. */
const MAX_ONES_READ = 1_000_000;

/** What the rules leave, in the numbers of the instance. */
interface Core {
  readonly blocks: readonly PatternBlock[];
  /** The single one that each removed row or column was taken for. */
  readonly leaves: readonly PatternCell[];
  /** From a partition of the blocks to one of the instance. */
  lift(partition: Partition): Partition;
}

export function bicliqueCore(instance: Pattern): Core {
  const lifts: Core['lift'][] = [];
  const leaves: PatternCell[] = [];
  let pattern = instance;
  for (let read = 0, before = Infinity; read < MAX_ONES_READ && onesOf(pattern) < before; read += before) {
    before = onesOf(pattern);
    const { rest, stars } = peelLeaves(pattern, leaves);
    const rows = mergeEqualRows(rest);
    const columns = mergeEqualRows(transpose(rows.pattern));
    pattern = transpose(columns.pattern);
    lifts.push((partition) => rows.lift(transposePartition(columns.lift(transposePartition(partition)))).concat(stars));
  }
  const lift = (partition: Partition) => lifts.reduceRight((lifted, next) => next(lifted), partition);
  return { blocks: blocksOf(pattern), leaves, lift };
}

export function bicliqueKernel(instance: Pattern): PatternKernel<Partition> {
  const { blocks, leaves, lift } = bicliqueCore(instance);
  const placed = (block: PatternBlock, { rows, columns }: Biclique) => ({
    rows: rows.map((row) => block.rows[row]),
    columns: columns.map((column) => block.columns[column]),
  });
  return {
    parts: blocks.map((block) => block.pattern),
    offset: leaves.length,
    assemble: (witnesses) => lift(blocks.flatMap((block, i) => witnesses[i].map((it) => placed(block, it)))),
  };
}

/** Empties all but the first of equal rows. */
function mergeEqualRows(pattern: Pattern): { pattern: Pattern; lift: Core['lift'] } {
  const classes = new Map(equalRows(pattern, 1).map((rows) => [rows[0], rows]));
  return {
    pattern: { width: pattern.width, rows: pattern.rows.map((ones, row) => (classes.has(row) ? ones : [])) },
    lift: (partition) =>
      partition.map(({ rows, columns }) => ({ rows: rows.flatMap((row) => classes.get(row) ?? []), columns })),
  };
}

function peelLeaves(pattern: Pattern, leaves: PatternCell[]): { rest: Pattern; stars: Biclique[] } {
  const height = pattern.rows.length;
  const neighbours = [...pattern.rows.map((row) => row.map((column) => height + column)), ...transpose(pattern).rows];
  const stars: Biclique[] = [];
  const isGone = takeNeighboursOfLeaves(neighbours, (centre, others, leaf) => {
    const isRow = centre < height;
    leaves.push(isRow ? [centre, leaf - height] : [leaf, centre - height]);
    stars.push(
      isRow
        ? { rows: [centre], columns: others.map((line) => line - height) }
        : { rows: others, columns: [centre - height] },
    );
  });
  const rows = pattern.rows.map((row, index) => row.filter((column) => !isGone[index] && !isGone[height + column]));
  return { rest: { width: pattern.width, rows }, stars };
}
