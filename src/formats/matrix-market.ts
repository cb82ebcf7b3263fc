import { InputError, quote } from '../core/errors.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import type { BicliqueData, Pair } from '../instance/combinatorial.js';
import { defaultNames } from './matrix.js';
import { faultAt, LINE_END, type TableRow } from './table.js';

export const MATRIX_MARKET = /^\s*%+MatrixMarket\b/i;
const BANNER = /^\s*%+MatrixMarket\s+matrix\s+(coordinate|array)\s+(\w+)\s+(general|(?:skew-)?symmetric|hermitian)\b/i;
/** The numbers that make up the value of an entry, where that is not one. */
const VALUE_WIDTHS = new Map([
  ['pattern', 0],
  ['complex', 2],
]);

/** The nonzeros of a matrix in the Matrix Market format, as a bipartite graph of its rows and columns. */
export function readMatrixMarket(text: string): BicliqueData {
  const [layout, field, symmetry] =
    BANNER.exec(text)
      ?.slice(1)
      .map((word) => word.toLowerCase()) ?? [];
  if (!layout) throw new InputError('the first line must be like "%%MatrixMarket matrix coordinate real general"');
  const isSparse = layout === 'coordinate';
  const lines = numberRows(text);
  const sizes = lines.next().value ?? { line: 2, cells: [] };
  const [height, width, listed] = numbersIn(sizes, isSparse ? 3 : 2, 3);
  checkLimit(height + width, LIMITS.vertices, 'vertices');
  if (symmetry !== 'general' && height !== width) throw faultAt(sizes, `a ${symmetry} matrix must be square`);
  const [rows, columns] = [defaultNames('rows', height), defaultNames('columns', width)];
  // A dense matrix is listed by columns, and a symmetric one only from the diagonal down.
  const skipped = symmetry === 'skew-symmetric' ? 1 : 0;
  const firstRowOf = (column: number) => (symmetry === 'general' ? 1 : column + skipped);
  const expected = listed ?? (symmetry === 'general' ? height * width : (height * (height + 1)) / 2 - skipped * height);

  const edges: Pair[] = [];
  let [count, i, j] = [0, firstRowOf(1) - 1, 1];
  for (const row of lines) {
    const indices = isSparse ? 2 : 0;
    const numbers = numbersIn(row, indices + (VALUE_WIDTHS.get(field) ?? 1), indices);
    [i, j] = isSparse ? numbers : i < height ? [i + 1, j] : [firstRowOf(j + 1), j + 1];
    if (++count > expected) throw faultAt(row, `more entries than the ${expected} announced`);
    if (!rows[i - 1] || !columns[j - 1])
      throw faultAt(row, `(${i}, ${j}) lies outside the matrix, which counts from 1`);
    if (field !== 'pattern' && numbers.slice(indices).every((value) => value === 0)) continue;
    if (symmetry !== 'general' && i !== j) edges.push([rows[j - 1], columns[i - 1]]);
    checkLimit(edges.push([rows[i - 1], columns[j - 1]]), LIMITS.edges, 'edges');
  }
  if (count < expected) throw new InputError(`the file is cut short: it has ${count} of its ${expected} entries`);
  return { problem: 'biclique', rows, columns, edges };
}

function* numberRows(text: string): Generator<TableRow, undefined> {
  for (const [index, line] of text.split(LINE_END).entries()) {
    if (!/^\s*(%|$)/.test(line)) yield { line: index + 1, cells: line.trim().split(/\s+/) };
  }
}

/** The first `wholes` of them are sizes or indices. */
function numbersIn(row: TableRow, count: number, wholes: number): number[] {
  const numbers = row.cells.map(Number);
  const fits = (number: number, i: number) => (i < wholes ? /^\d+$/.test(row.cells[i]) : !Number.isNaN(number));
  if (numbers.length === count && numbers.every(fits)) return numbers;
  throw faultAt(row, `expected ${count} numbers, not ${quote(row.cells)}`);
}
