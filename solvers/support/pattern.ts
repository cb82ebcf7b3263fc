import { groupBy } from './groups.js';

/** A sparse 0/1 matrix. Its rows are the sets of an ensemble, or the neighbours of each vertex of a graph. */
export interface Pattern {
  readonly width: number;
  /** For each row the columns that hold a one, ascending. */
  readonly rows: readonly (readonly number[])[];
}

/** A pattern cut out of another, with the numbers that its rows and columns have there. */
export interface PatternBlock {
  readonly pattern: Pattern;
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

export const ascending = (a: number, b: number): number => a - b;

export function onesOf({ rows }: Pattern): number {
  return rows.reduce((sum, row) => sum + row.length, 0);
}

export function transpose({ width, rows }: Pattern): Pattern {
  const columns = Array.from({ length: width }, (): number[] => []);
  rows.forEach((row, index) => {
    for (const column of row) columns[column].push(index);
  });
  return { width: rows.length, rows: columns };
}

/** The rows with at least `fewest` ones, as classes of equal rows. */
export function equalRows({ rows }: Pattern, fewest: number): number[][] {
  const long = [...rows.keys()].filter((row) => rows[row].length >= fewest);
  return groupBy(long, (row) => rows[row].join());
}

/** The blocks that share no row and no column. Empty rows and columns are in none of them. */
export function blocksOf(pattern: Pattern): PatternBlock[] {
  const transposed = transpose(pattern).rows;
  const rowSeen = new Uint8Array(pattern.rows.length);
  const position = new Int32Array(pattern.width).fill(-1);
  const blocks: PatternBlock[] = [];
  pattern.rows.forEach((ones, first) => {
    if (ones.length === 0 || rowSeen[first]) return;
    rowSeen[first] = 1;
    const rows = [first];
    const columns: number[] = [];
    for (const row of rows) {
      for (const column of pattern.rows[row]) {
        if (position[column] >= 0) continue;
        position[column] = columns.push(column);
        for (const other of transposed[column]) {
          if (!rowSeen[other]) rows.push(other);
          rowSeen[other] = 1;
        }
      }
    }
    for (const [index, column] of columns.sort(ascending).entries()) position[column] = index;
    const renumbered = rows.map((row) => pattern.rows[row].map((column) => position[column]));
    blocks.push({ pattern: { width: columns.length, rows: renumbered }, rows, columns });
  });
  return blocks;
}
