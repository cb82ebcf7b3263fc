import { type BicliqueData, type BicliqueInstance, namesOf, type Pair } from '../core/combinatorial.js';
import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt } from '../core/fields.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import { FORMAT_LIMITS } from './limits.js';
import { cellText, faultAt, formatTable, type Row, type Table } from './table.js';

const isBit = (cell: string) => /^[01]([.,]0*(e\+00)?)?$/.test(cell);

/** As an edge list, such rows could only join the vertices 0 and 1, or would have too many cells. */
export function looksLikeMatrix({ rows }: Table): boolean {
  const body = withoutTitle(rows);
  if (body.length < 2) return false;
  const hasNames = body[0].cells[0] === '' || body[1].cells.length > 3;
  return body
    .slice(Number(hasNames))
    .every(({ cells }) => entriesOf(cells.slice(Number(hasNames))).every(isBit) && cells.length > Number(hasNames));
}

/** A 0/1 matrix, with or without names in its first row and its first column. */
export function readMatrix({ rows: written, declared }: Table): BicliqueData {
  const all = withoutTitle(written);
  if (all.length === 0) throw new InputError('no rows of 0 and 1 found');
  const hasHeader = !entriesOf(all[0].cells.slice(1)).every(isBit) || all[0].cells[0] === '';
  const body = all.slice(Number(hasHeader));
  const hasNames =
    all[0].cells[0] === '' ||
    (body.length > 0 &&
      body.every(
        ({ cells }, i) =>
          cells.length > 1 && (!isBit(cells[0]) || (hasHeader && cells[0] === `${i + 1}` && body.length > 1)),
      ));
  const entries = body.map(({ cells }) => entriesOf(cells.slice(Number(hasNames))));
  const width = entries[0]?.length ?? 0;
  const header = hasHeader
    ? all[0].cells.slice(hasNames && all[0].cells.length > width ? 1 : 0).map(cellText)
    : undefined;
  const rows = namesFor(
    'rows',
    declared.rows ?? (hasNames ? body.map(({ cells }) => cellText(cells[0])) : undefined),
    body.length,
  );
  const columns = namesFor('columns', declared.columns ?? header, width);

  const edges: Pair[] = [];
  entries.forEach((cells, i) => {
    if (cells.length !== width) throw faultAt(body[i], `${cells.length} entries, but the first row has ${width}`);
    cells.forEach((cell, j) => {
      if (!isBit(cell)) throw faultAt(body[i], `an entry of the matrix is 0 or 1, not ${quote(cell)}`);
      if (cell.startsWith('1')) checkLimit(edges.push([rows[i], columns[j]]), LIMITS.edges, 'edges');
    });
  });
  return { problem: 'biclique', rows, columns, edges };
}

export function writeMatrix({ name, graph, rows, columns }: BicliqueInstance): Promise<string> {
  checkLimit(rows.length * columns.length, FORMAT_LIMITS.matrixCells, 'entries for a matrix');
  if (rows.length * columns.length === 0) throw new InputError('a matrix needs a row and a column: use json');
  const entries = rows.map((row) => columns.map((column) => Number(graph.hasEdge(row, column))));
  return formatTable(' ', { name, rows: namesOf(graph, rows), columns: namesOf(graph, columns) }, entries);
}

/** A row may also be one word, as in 0110. */
function entriesOf(cells: readonly string[]): readonly string[] {
  return cells.length === 1 && /^[01]+$/.test(cells[0]) ? [...cells[0]] : cells;
}

/** A title has no 0 or 1 in it. The last such row is the header, if it is as wide as the matrix. */
function withoutTitle(rows: readonly Row[]): readonly Row[] {
  const first = rows.findIndex(({ cells }) => entriesOf(cells.slice(-1)).every(isBit));
  if (first <= 0) return rows;
  const [above, width] = [rows[first - 1].cells.length, rows[first].cells.length];
  const isHeader = above > 1 && (above === width || (above === width - 1 && !isBit(rows[first].cells[0])));
  return rows.slice(first - Number(isHeader));
}

function namesFor(side: 'rows' | 'columns', given: string[] | undefined, count: number): string[] {
  if (!given) return Array.from({ length: count }, (_, index) => `${side === 'rows' ? 'a' : 'b'}${index + 1}`);
  if (given.length !== count)
    throw new InputError(`the matrix has ${count} ${side}, but ${given.length} names for them`);
  return distinctNamesAt(given, side);
}
