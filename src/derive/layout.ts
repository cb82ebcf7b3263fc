import type { Fallback, Port, SparsityPattern } from '../ir/routine.js';
import type { MatrixLayout } from './options.js';

export interface MatrixCell {
  readonly row: number;
  readonly column: number;
}

/** Where the entries of a matrix are stored. */
export interface Placement {
  readonly port: Port;
  readonly pattern?: SparsityPattern;
  /** The nonzeros. A symmetric matrix has both triangles here. */
  readonly cells: readonly MatrixCell[];
  /** The positions of an entry, and of its mirror image if the matrix is symmetric. */
  positions(cell: MatrixCell): number[];
  /** How forward mode fills the port, and the row whose slope each of its references is. */
  readonly directions: Fallback['directions'];
  readonly rows: readonly number[];
}

/** Of a symmetric matrix, `nonzeros` has either of each two entries. */
export function place(
  name: string,
  [rows, columns]: readonly [number, number],
  nonzeros: readonly MatrixCell[],
  layout: MatrixLayout,
  isSymmetric: boolean,
): Placement {
  const images = ({ row, column }: MatrixCell) =>
    isSymmetric && row !== column
      ? [
          { row, column },
          { row: column, column: row },
        ]
      : [{ row, column }];
  const cells = nonzeros.flatMap(images);
  const byColumn = layout === 'column-major' || layout === 'csc';
  const [majors, minors] = byColumn ? [columns, rows] : [rows, columns];
  const offset = ({ row, column }: MatrixCell) => (byColumn ? column * rows + row : row * columns + column);
  if (layout === 'row-major' || layout === 'column-major') {
    return {
      port: { name, rows: majors, length: minors },
      cells,
      positions: (cell) => images(cell).map(offset),
      directions: { kind: 'units', fill: isSymmetric ? ['row', 'column'] : [byColumn ? 'row' : 'column'] },
      rows: Array.from({ length: rows }, (_, row) => row),
    };
  }

  const stored = cells.filter(({ row, column }) => !isSymmetric || row >= column).sort((a, b) => offset(a) - offset(b));
  const positionOf = new Map(stored.map((cell, position) => [offset(cell), position]));
  const pointers = new Array<number>(majors + 1).fill(0);
  for (const { row, column } of stored) pointers[(byColumn ? column : row) + 1]++;
  for (let major = 0; major < majors; major++) pointers[major + 1] += pointers[major];
  const ofSlot = colourColumns(rows, columns, cells);
  return {
    port: { name, length: stored.length },
    pattern: { pointers, indices: stored.map(({ row, column }) => (byColumn ? row : column)) },
    cells,
    positions: (cell) => images(cell).flatMap((image) => positionOf.get(offset(image)) ?? []),
    directions: {
      kind: 'colours',
      count: new Set(ofSlot).size,
      ofSlot,
      ofPosition: stored.map(({ column }) => ofSlot[column]),
    },
    rows: stored.map(({ row }) => row),
  };
}

/** Columns that share no row get one colour, and so one pass of forward mode (Curtis, Powell and Reid). */
function colourColumns(rows: number, columns: number, cells: readonly MatrixCell[]): number[] {
  const rowsOf = Array.from({ length: columns }, (): number[] => []);
  for (const { row, column } of cells) rowsOf[column].push(row);
  const used = Array.from({ length: rows }, () => new Set<number>());
  const firstFree = new Int32Array(rows);
  return rowsOf.map((own) => {
    let colour = own.reduce((least, row) => Math.max(least, firstFree[row]), 0);
    while (own.some((row) => used[row].has(colour))) colour++;
    for (const row of own) for (used[row].add(colour); used[row].has(firstFree[row]); ) firstFree[row]++;
    return colour;
  });
}
