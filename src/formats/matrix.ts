import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt } from '../core/fields.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import { type BicliqueData, type BicliqueInstance, namesOf, type Pair } from '../instance/combinatorial.js';
import { numericValue } from '../instance/label.js';
import { FORMAT_LIMITS } from './limits.js';
import { cellText, faultAt, formatTable, type Row, type Table } from './table.js';

const bitOf = (cell: string) => numericValue(cell.replace(',', '.'));
const isBit = (cell: string) => cell === '0' || cell === '1' || bitOf(cell) === 0 || bitOf(cell) === 1;

/** As an edge list, such rows could only join the vertices 0 and 1, or would have too many cells, or a blank corner. */
export function looksLikeMatrix({ rows }: Table): boolean {
  const { header, body } = split(rows);
  if (body.length < 2) return false;
  if (body.every(({ cells }) => entriesOf(cells).every(isBit))) return true;
  const { cells } = body[0];
  return (cells.length > 3 || header?.[0] === '') && cells.slice(1).every(isBit);
}

/** A 0/1 matrix, with or without names in its first row and its first column. */
export function readMatrix({ rows: written, declared }: Table): BicliqueData {
  const { header, body } = split(written);
  if (body.length === 0) throw new InputError('no rows of 0 and 1 found');
  const firsts = body.map(({ cells }) => cellText(cells[0]));
  const bits = firsts.filter((cell) => entriesOf([cell]).every(isBit)).length;
  // Under a header, rows may be named by their numbers.
  const hasNames = header ? header[0] === '' || (bits < firsts.length && bits < 3) : bits === 0;
  const entriesIn = ({ cells }: Row) => entriesOf(cells.slice(Number(hasNames)));
  const width = entriesIn(body[0]).length;
  checkLimit(body.length * width, FORMAT_LIMITS.cells, 'entries in a matrix');
  const rows = namesFor('rows', declared.rows ?? (hasNames ? firsts : undefined), body.length);
  const columns = namesFor('columns', declared.columns ?? header?.slice(-width).map(cellText), width);

  const edges: Pair[] = [];
  body.forEach((row, i) => {
    const entries = entriesIn(row);
    if (entries.length !== width) throw faultAt(row, `${entries.length} entries, but the first row has ${width}`);
    entries.forEach((cell, j) => {
      if (cell === '0') return;
      if (!isBit(cell)) throw faultAt(row, `an entry of the matrix is 0 or 1, not ${quote(cell)}`);
      if (bitOf(cell) === 1) checkLimit(edges.push([rows[i], columns[j]]), LIMITS.edges, 'edges');
    });
  });
  return { problem: 'biclique', rows, columns, edges };
}

export function writeMatrix({ name, graph, rows, columns }: BicliqueInstance): Promise<string> {
  checkLimit(rows.length * columns.length, FORMAT_LIMITS.cells, 'entries in a matrix');
  if (rows.length * columns.length === 0) throw new InputError('a matrix needs a row and a column: use json');
  const entries = rows.map((row) => columns.map((column) => Number(graph.hasEdge(row, column))));
  return formatTable(' ', { name, rows: namesOf(graph, rows), columns: namesOf(graph, columns) }, entries);
}

/** A row may also be one word, as in 0110. */
function entriesOf(cells: readonly string[]): readonly string[] {
  if (cells.length !== 1 || !/^[01]+$/.test(cells[0])) return cells;
  checkLimit(cells[0].length, FORMAT_LIMITS.cells, 'entries in a matrix');
  return [...cells[0]];
}

/** The matrix starts at the first row that is mostly 0 and 1. The row above is a header if it fits, or else a title. */
function split(rows: readonly Row[]): { header?: readonly string[]; body: readonly Row[] } {
  const start = rows.findIndex(({ cells }, index) => {
    const entries = entriesOf(cells);
    const isCorner = cells[0] === '' && index < rows.length - 1;
    return !isCorner && 2 * entries.filter(isBit).length >= entries.length;
  });
  if (start < 0) return { body: [] };
  const [above, first] = [rows[start - 1]?.cells ?? [], rows[start].cells];
  const fits = above.length === first.length || (above.length === first.length - 1 && !isBit(first[0]));
  return { header: fits && above.length > 1 ? above : undefined, body: rows.slice(start) };
}

function namesFor(side: 'rows' | 'columns', given: string[] | undefined, count: number): string[] {
  if (!given) return Array.from({ length: count }, (_, index) => `${side === 'rows' ? 'a' : 'b'}${index + 1}`);
  if (given.length !== count)
    throw new InputError(`the matrix has ${count} ${side}, but ${given.length} names for them`);
  return distinctNamesAt(given, side);
}
