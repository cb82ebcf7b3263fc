import { InputError, quote } from '../core/errors.js';
import type { EdgeData } from '../instance/graph.js';
import type { InstanceData } from '../instance/instance.js';
import type { Label } from '../instance/label.js';
import { LABEL_KEYS, labelOf, undirected } from './attributes.js';
import { cellText, faultAt, formatTable, type Row, type Table } from './table.js';

const FROM = /^(from|source|src|tail)([ _-]?(node|vertex))?([ _-]?id)?$/i;
const TO = /^(to|target|dst|dest|destination|head)([ _-]?(node|vertex))?([ _-]?id)?$/i;
const HARMLESS_COLUMNS = ['', 'id', 'key', 'type', 'comment', 'note', 'notes'];
/** How far down a header may stand. */
const TITLE_ROWS = 10;

/** The position of the row that names the columns, or -1. */
export function findHeader(rows: readonly Row[]): number {
  const names = (end: RegExp, { cells }: Row) => cells.some((cell) => end.test(cell.trim()));
  return rows.slice(0, TITLE_ROWS).findIndex((row) => names(FROM, row) && names(TO, row));
}

export function readEdgeList({ rows, declared }: Table): InstanceData {
  const header = findHeader(rows);
  // A file that declares something was written with care, so its rows are not second-guessed.
  const isDeclared = Object.keys(declared).length > 0;
  const edges = header >= 0 ? underHeader(rows, header, isDeclared) : withoutHeader(rows, isDeclared);
  if (edges.length === 0 && header < 0 && !isDeclared) throw new InputError('no edges found');
  const { problem, name: _name, ...lists } = declared;
  if (lists.inputs) {
    // A comment that happens to begin with "inputs:" must not pass for a list of unused inputs.
    const known = verticesOf(edges, lists.vertices);
    const unknown = lists.inputs.find((input) => !known.has(input));
    if (unknown !== undefined) throw new InputError(`the input ${quote(unknown)} is in no edge, nor in "# vertices:"`);
  }
  return { problem: problem?.join(' '), ...lists, edges } as InstanceData;
}

export function writeEdgeList(data: Extract<InstanceData, { edges: unknown }>, delimiter: string): Promise<string> {
  const { edges, ...declared } = data;
  if (data.problem === undefined) {
    const known = verticesOf(edges);
    const isolated = [...(data.inputs ?? []).filter((input) => !known.has(input)), ...(data.vertices ?? [])];
    if (isolated.length > 0) Object.assign(declared, { vertices: isolated });
  }
  const header = data.problem === undefined ? ['from', 'to', 'label'] : ['from', 'to'];
  const rows = edges.map((edge) => (delimiter === ' ' ? edge : header.map((_, column) => edge[column] ?? '')));
  return formatTable(delimiter, declared, [header, ...(rows as (readonly Label[])[])]);
}

function underHeader(rows: readonly Row[], position: number, isDeclared: boolean): EdgeData[] {
  const header = rows[position];
  const titles = header.cells.map((cell) => cell.trim().toLowerCase());
  const [from, to] = [FROM, TO].map((end) => titles.findIndex((title) => end.test(title)));
  const body = rows.slice(position + 1);
  const labelColumns = LABEL_KEYS.map((key) => titles.indexOf(key)).filter((column) => column >= 0);
  const label = labelColumns.find((column) => body.some(({ cells }) => cells[column])) ?? -1;
  const type = titles.indexOf('type');
  const stray = titles.find((title, column) => column !== from && column !== to && !HARMLESS_COLUMNS.includes(title));
  if (stray !== undefined && labelColumns.length === 0) {
    throw faultAt(header, `unknown column ${quote(stray)}: the labels stand under one of ${LABEL_KEYS.join(', ')}`);
  }
  const edges = body.map((row) => {
    const { cells } = row;
    if (!isDeclared && cells.every((cell, column) => cell === header.cells[column]) && cells.length === titles.length) {
      throw faultAt(row, 'the header is repeated');
    }
    if (cells.length > titles.length) throw faultAt(row, `${cells.length} cells, but the header has ${titles.length}`);
    if (/^undirected$/i.test(cells[type] ?? '')) throw undirected(`line ${row.line} says so`);
    return edgeOf(row, cells[from], cells[to], cells[label]);
  });
  const above = rows.slice(0, position);
  const known = verticesOf(position > 0 ? edges : [], [header.cells[from], header.cells[to]]);
  const edgeAbove = above.find(({ cells }) => cells.length > 1 && cells.length < 4 && touches(cells, known));
  if (edgeAbove) throw faultAt(header, `a header below what looks like an edge, in line ${edgeAbove.line}`);
  return edges;
}

function withoutHeader(written: readonly Row[], isDeclared: boolean): EdgeData[] {
  const rows = written.map((row) => {
    if (row.cells[1] === '--') throw undirected(`line ${row.line} has "--"`);
    if (row.cells[2]?.startsWith('{')) return withoutDictionary(row);
    return /^(->|→)$/.test(row.cells[1]) ? { line: row.line, cells: row.cells.toSpliced(1, 1) } : row;
  });
  const isEdge = ({ cells }: Row) => cells.length === 2 || cells.length === 3;
  const known = new Set(rows.filter(isEdge).flatMap(({ cells }) => cells.slice(0, 2)));
  const start = Math.max(
    0,
    rows.findIndex((row) => isEdge(row) || touches(row.cells, known)),
  );
  const edges = rows.slice(start).map((row) => {
    if (isEdge(row)) return edgeOf(row, row.cells[0], row.cells[1], row.cells[2]);
    throw faultAt(
      row,
      `an edge is from, to and perhaps a label, not ${quote(row.cells)}; or try --from sets or matrix`,
    );
  });
  if (!isDeclared && mayBeTitle(edges)) {
    throw faultAt(
      rows[start],
      `${quote(rows[start].cells)} may be a title or an edge: start it with "# ", or put the header from,to,label above the edges`,
    );
  }
  return edges;
}

/** NetworkX ends each row with the attributes of the edge, as in `{'weight': 2}`. */
function withoutDictionary(row: Row): Row {
  const text = row.cells.slice(2).join(' ');
  const [whole, key = 'label', quoted, bare] = /^\{(?:'(\w+)': (?:'([^']*)'|([-+.\de]+)))?\}$/.exec(text) ?? [];
  if (!whole || !LABEL_KEYS.includes(key)) throw notALabel(row, text);
  return { line: row.line, cells: [row.cells[0], row.cells[1], quoted ?? bare ?? ''] };
}

function notALabel(row: Row, dictionary: string): InputError {
  return faultAt(row, `${quote(dictionary)} is not a label: write the list with data=['label']`);
}

/** A first row that no other touches, and that reads as words, is more likely a title or a header that we do not know. */
function mayBeTitle([first, ...others]: readonly EdgeData[]): boolean {
  if (others.length === 0) return false;
  const [ends, vertices] = [[first[0], first[1]], verticesOf(others)];
  if (touches(ends, vertices)) return false;
  const lacksDigits = (name: string) => !/\d/.test(name);
  const standsOut = ends.every(lacksDigits) && ![...vertices].some(lacksDigits);
  return standsOut || ends.some((end) => /^\D{3}/.test(end)) || LABEL_KEYS.includes(String(first[2]).toLowerCase());
}

function edgeOf(row: Row, from?: string, to?: string, label?: string): EdgeData {
  if (!from || !to) throw faultAt(row, `an edge needs both its ends, not ${quote(row.cells)}`);
  return label ? [cellText(from), cellText(to), labelIn(row, label)] : [cellText(from), cellText(to)];
}

/** Each of these would otherwise pass for a name, and equal names are equal values. */
function labelIn(row: Row, cell: string): Label {
  const text = cell.replace(/^−/, '-');
  if (text.startsWith('#'))
    throw faultAt(row, `the label ${quote(cell)} is a spreadsheet's error; write '-a for -a there`);
  if (text.startsWith('{')) throw notALabel(row, cell);
  if (/^-?[1-9]\d{0,2},\d{3}$/.test(text)) throw faultAt(row, `${quote(cell)} is ambiguous: write it without a comma`);
  return labelOf(/^-?\d+,\d+$/.test(text) ? text.replace(',', '.') : cellText(text));
}

function verticesOf(edges: readonly EdgeData[], others: readonly string[] = []): Set<string> {
  const vertices = new Set(others);
  for (const [from, to] of edges) vertices.add(from).add(to);
  return vertices;
}

function touches(cells: readonly string[], vertices: ReadonlySet<string>): boolean {
  return vertices.has(cells[0]) || vertices.has(cells[1]);
}
