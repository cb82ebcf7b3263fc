import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt } from '../core/fields.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import { type BicliqueData, type BicliqueInstance, namesOf, type Pair } from '../instance/combinatorial.js';
import { numericValue } from '../instance/label.js';
import { FORMAT_LIMITS } from './limits.js';
import { cellText, faultAt, formatTable, type Table, type TableRow } from './table.js';

/** The share of cells other than 0 and 1 up to which a table is a matrix with mistakes. One is always allowed. */
const MISTAKES = 0.1;

const bitOf = (cell: string) =>
  /^(true|false)$/i.test(cell) ? Number(/^t/i.test(cell)) : numericValue(cell.replace(',', '.'));
const isBit = (cell: string) => cell === '0' || cell === '1' || bitOf(cell) === 0 || bitOf(cell) === 1;

/** As an edge list, such rows would join 0 and 1 again and again, or have too many cells, or lack a first cell. */
export function looksLikeMatrix({ head }: Table): boolean {
  const { header, body } = split(head);
  if (body.length > 0 && header?.[0] === '') return true;
  if (body.length < 2) return false;
  const rows = body.map(({ cells }) => entriesOf(cells));
  const entries = rows.flat();
  const mistakes = entries.filter((cell) => !isBit(cell)).length;
  const joinsBits = rows.filter(([from, to = from]) => isBit(from) && isBit(to));
  const isNoEdgeList =
    joinsBits.length > 1 ||
    joinsBits.some(([from, to]) => from === to) ||
    body.every(({ cells }) => cells.length === 1);
  if (isNoEdgeList && mistakes <= Math.max(1, MISTAKES * entries.length)) return true;
  return body[0].cells.length > 3 && 2 * mistakes < entries.length;
}

/** A 0/1 matrix, with or without names in its first row and its first column. */
export function readMatrix({ rows: written, declared }: Table): BicliqueData {
  const { header, body } = split([...written()]);
  if (body.length === 0) throw new InputError('no rows of 0 and 1 found');
  const firsts = body.map(({ cells }) => cellText(cells[0]));
  const bits = firsts.filter((cell) => entriesOf([cell]).every(isBit)).length;
  // Under a header, rows may be named by their numbers.
  const isNumbered = header !== undefined && (header[0] === '' || (bits < firsts.length && countsUp(firsts)));
  const hasNames = isNumbered || (bits === 0 && body.every(({ cells }) => cells.length > 1));
  const entriesIn = ({ cells }: TableRow) => entriesOf(cells.slice(Number(hasNames)));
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

export function writeMatrix({ name, graph, rows, columns }: BicliqueInstance): string {
  checkLimit(rows.length * columns.length, FORMAT_LIMITS.cells, 'entries in a matrix');
  if (rows.length * columns.length === 0) throw new InputError('a matrix needs a row and a column: use json');
  const declared = { name, rows: namesOf(graph, rows), columns: namesOf(graph, columns) };
  return formatTable(' ', declared, rows, (row) => columns.map((column) => Number(graph.hasEdge(row, column))));
}

export function defaultNames(side: 'rows' | 'columns', count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${side === 'rows' ? 'a' : 'b'}${index + 1}`);
}

/** A row may also be one word, as in 0110. A word that is half 0 and 1 is such a row with a mistake. */
function entriesOf(cells: readonly string[]): readonly string[] {
  if (cells.length !== 1 || /^\d\.\d/.test(cells[0])) return cells;
  if (2 * cells[0].replace(/[01]+/g, '').length > cells[0].length) return cells;
  checkLimit(cells[0].length, FORMAT_LIMITS.cells, 'entries in a matrix');
  return [...cells[0]];
}

/** The matrix starts at the first row with a 0 or 1, but for column numbers. The row above is a header if it fits. */
function split(rows: readonly TableRow[]): { header?: readonly string[]; body: readonly TableRow[] } {
  const width = entriesOf(rows.at(-1)?.cells ?? []).length;
  const start = rows.findIndex(({ cells }, index) => {
    const entries = entriesOf(cells);
    const bits = entries.filter(isBit).length;
    const isHeader = index < rows.length - 1 && (cells[0] === '' || (cells.length > 2 && countsUp(cells)));
    return !isHeader && bits > 0 && (entries.length === width || 2 * bits >= entries.length);
  });
  if (start < 0) return { body: [] };
  const [above, first] = [rows[start - 1]?.cells ?? [], rows[start].cells];
  const fits = above.length === first.length || (above.length === first.length - 1 && !isBit(first[0]));
  return { header: fits && above.length > 1 ? above : undefined, body: rows.slice(start) };
}

function countsUp(cells: readonly string[]): boolean {
  return cells.every((cell, index) => cell === String(Number(cells[0]) + index));
}

function namesFor(side: 'rows' | 'columns', given: string[] | undefined, count: number): string[] {
  if (!given) return defaultNames(side, count);
  if (given.length !== count)
    throw new InputError(`the matrix has ${count} ${side}, but ${given.length} names for them`);
  return distinctNamesAt(given, side);
}
