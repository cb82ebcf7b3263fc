import type { Kernel } from '../../support/kernel.js';
import { takeNeighboursOfLeaves } from '../../support/leaves.js';
import { blocksOf, equalRows, onesOf, type Pattern, transpose } from '../../support/pattern.js';
import { type Biclique, type Partition, transposePartition } from './partition.js';

// Three rules keep the optimum, for rows and columns alike. A row that equals another can join its bicliques. A row with
// a single one needs a biclique of that column alone, which may as well take the whole column from the others. And no
// biclique spans two blocks.

/** Rules can enable each other down a long chain. They stop once they have read so many ones. */
const MAX_ONES_READ = 1_000_000;

export function bicliqueKernel(instance: Pattern): Kernel<Partition> {
  const lifts: ((partition: Partition) => Partition)[] = [];
  let pattern = instance;
  let offset = 0;
  for (let read = 0, before = Infinity; read < MAX_ONES_READ && onesOf(pattern) < before; read += before) {
    before = onesOf(pattern);
    const { rest, stars } = peelLeaves(pattern);
    const rows = mergeEqualRows(rest);
    const columns = mergeEqualRows(transpose(rows.pattern));
    pattern = transpose(columns.pattern);
    offset += stars.length;
    lifts.push((partition) => rows.lift(transposePartition(columns.lift(transposePartition(partition)))).concat(stars));
  }
  const blocks = blocksOf(pattern);
  return {
    parts: blocks.map((block) => block.pattern),
    offset,
    assemble(witnesses) {
      const partition: Partition = blocks.flatMap((block, index) =>
        witnesses[index].map(({ rows, columns }) => ({
          rows: rows.map((row) => block.rows[row]),
          columns: columns.map((column) => block.columns[column]),
        })),
      );
      return lifts.reduceRight((lifted, lift) => lift(lifted), partition);
    },
  };
}

function mergeEqualRows({ width, rows }: Pattern): { pattern: Pattern; lift(partition: Partition): Partition } {
  const classes = equalRows({ width, rows }, 1);
  return {
    pattern: { width, rows: classes.map(([first]) => rows[first]) },
    lift: (partition) => partition.map(({ rows, columns }) => ({ rows: rows.flatMap((row) => classes[row]), columns })),
  };
}

function peelLeaves(pattern: Pattern): { rest: Pattern; stars: Biclique[] } {
  const height = pattern.rows.length;
  const neighbours = [...pattern.rows.map((row) => row.map((column) => height + column)), ...transpose(pattern).rows];
  const stars: Biclique[] = [];
  const isGone = takeNeighboursOfLeaves(neighbours, (centre, others) =>
    stars.push(
      centre < height
        ? { rows: [centre], columns: others.map((line) => line - height) }
        : { rows: others, columns: [centre - height] },
    ),
  );
  const rows = pattern.rows.map((row, index) => row.filter((column) => !isGone[index] && !isGone[height + column]));
  return { rest: { width: pattern.width, rows }, stars };
}
