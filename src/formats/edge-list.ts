import { InputError, quote } from '../core/errors.js';
import type { EdgeData } from '../instance/graph.js';
import type { InstanceData } from '../instance/instance.js';
import { undirected } from './attributes.js';
import { readBareEdges } from './bare-edges.js';
import { edgeOf, mentions } from './edge-rows.js';
import { LABEL_KEYS } from './labels.js';
import { faultAt, formatTable, type Table, type TableRow } from './table.js';

const FROM = /^(from|source|src|tail)([ _-]?(node|vertex))?([ _-]?id)?$/;
const TO = /^(to|target|dst|dest|destination|head)([ _-]?(node|vertex))?([ _-]?id)?$/;
/** These are names of vertices as well, so they are a header only beside a column of labels. */
const LETTER_PAIR = /^(u v|i j|(v|n|id|node|vertex)_?1 \2_?2|start end)$/;
const HARMLESS_COLUMNS = ['', 'id', 'key', 'type', 'comment', 'note', 'notes'];
/** How far down a header may stand. */
const TITLE_ROWS = 10;

/** The row that names the columns, with the positions of the two ends among its titles. */
interface EdgeHeader {
  readonly row: TableRow;
  readonly titles: readonly string[];
  readonly from: number;
  readonly to: number;
}

export function findHeader({ head }: Table): EdgeHeader | undefined {
  for (const row of head.slice(0, TITLE_ROWS)) {
    const titles = row.cells.map((cell) => cell.trim().toLowerCase());
    const [from, to] = [FROM, TO].map((end) => titles.findIndex((title) => end.test(title)));
    if (from >= 0 && to >= 0) return { row, titles, from, to };
    // Among labels that are names, "weight" may well be one of them.
    const isAboveNumbers = head.slice(1).every(({ cells }) => !/^-?\p{L}/u.test(cells[2] ?? ''));
    const hasLabels = /^(label|partial)$/.test(titles[2]) || (LABEL_KEYS.includes(titles[2]) && isAboveNumbers);
    if (row === head[0] && hasLabels && LETTER_PAIR.test(`${titles[0]} ${titles[1]}`)) {
      return { row, titles, from: 0, to: 1 };
    }
  }
  return undefined;
}

/** `labelKey` is the column that the labels came from, if there is a header. */
export function readEdgeList(table: Table): { data: InstanceData; labelKey?: string } {
  const header = findHeader(table);
  const { edges, labelKey } = header
    ? underHeader(table, header)
    : { edges: readBareEdges(table), labelKey: undefined };
  if (edges.length === 0 && !header && Object.keys(table.declared).length === 0) throw new InputError('no edges found');
  const { problem, name: _name, ...lists } = table.declared;
  // A comment that happens to begin with "inputs:" must not pass for a list of unused inputs.
  const [unknown] = outsideOf(edges, lists.inputs, lists.vertices);
  if (unknown !== undefined) throw new InputError(`the input ${quote(unknown)} is in no edge, nor in "# vertices:"`);
  return { data: { problem: problem?.join(' '), ...lists, edges } as InstanceData, labelKey };
}

export function writeEdgeList(
  data: Exclude<InstanceData, { problem: 'ensemble' | 'blocks' }>,
  delimiter: string,
): string {
  const { edges, ...declared } = data;
  if (data.problem === undefined) {
    const isolated = [...outsideOf(edges, data.inputs), ...(data.vertices ?? [])];
    if (isolated.length > 0) Object.assign(declared, { vertices: isolated });
  }
  const header = data.problem === undefined ? ['from', 'to', 'label'] : ['from', 'to'];
  const rows = [header, ...edges] as (readonly (string | number)[])[];
  return formatTable(delimiter, declared, rows, (row) =>
    delimiter === ' ' || row.length === header.length ? row : [...row, ''],
  );
}

function underHeader({ rows, head, declared }: Table, { row: header, titles, from, to }: EdgeHeader) {
  const believed = declared.problem !== undefined || (declared.inputs !== undefined && declared.outputs !== undefined);
  const isFilled = (column: number) => {
    for (const { line, cells } of rows()) if (line > header.line && cells[column]) return true;
    return false;
  };
  const labelColumns = LABEL_KEYS.map((key) => titles.indexOf(key)).filter((column) => column >= 0);
  const label = labelColumns.find((column) => column === labelColumns.at(-1) || isFilled(column)) ?? titles.length;
  const type = titles.indexOf('type');
  const stray = titles.find((title, column) => column !== from && column !== to && !HARMLESS_COLUMNS.includes(title));
  if (stray !== undefined && labelColumns.length === 0) {
    throw faultAt(header, `unknown column ${quote(stray)}: the labels stand under one of ${LABEL_KEYS.join(', ')}`);
  }
  const twice = titles.find(
    (title, column) => [from, to, label].includes(column) && titles.includes(title, column + 1),
  );
  if (twice !== undefined) throw faultAt(header, `the column ${quote(twice)} is there twice`);

  const ends = [header.cells[from], header.cells[to]];
  const edges: EdgeData[] = [];
  for (const row of rows()) {
    const { cells } = row;
    if (row.line <= header.line) continue;
    if (!believed && cells[from] === ends[0] && cells[to] === ends[1]) throw faultAt(row, 'the header is repeated');
    if (!believed && /^(-+>|→)$/.test(cells[to])) throw faultAt(row, 'under a header, leave out the arrow');
    if (cells.length > titles.length) throw faultAt(row, `${cells.length} cells, but the header has ${titles.length}`);
    if (type >= 0 && /^undirected$/i.test(cells[type])) throw undirected(`line ${row.line} says so`);
    edges.push(edgeOf(row, believed, cells[from], cells[to], cells[label]));
  }
  if (!believed && titles.length === 2 && mentions(edges, ends)) {
    throw faultAt(header, `${quote(header.cells)} may be the header or an edge: put the header from,to,label above it`);
  }
  for (const { line, cells } of head.filter((row) => row.line < header.line)) {
    const words = cells.length === 1 ? cells[0].split(/\s*(?:->|→)\s*/) : cells;
    const touches = words.slice(0, 2).some((word) => ends.includes(word)) || mentions(edges, words.slice(0, 2));
    if (words.length > 1 && words.length < 4 && touches) {
      throw faultAt(header, `a header below what looks like an edge, in line ${line}`);
    }
  }
  return { edges, labelKey: titles.at(label) };
}

/** Those of the names that are neither an end of an edge nor among the others. */
function outsideOf(
  edges: readonly EdgeData[],
  names: readonly string[] = [],
  others: readonly string[] = [],
): string[] {
  const left = new Set(names);
  for (const name of others) left.delete(name);
  for (const [from, to] of edges) {
    if (left.size === 0) break;
    left.delete(from);
    left.delete(to);
  }
  return [...left];
}
