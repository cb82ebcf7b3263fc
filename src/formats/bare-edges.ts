import { quote } from '../core/errors.js';
import type { EdgeData } from '../instance/graph.js';
import { undirected } from './attributes.js';
import { edgeOf, mentions, notALabel, verticesOf } from './edge-rows.js';
import { LABEL_KEYS } from './labels.js';
import { faultAt, type Table, type TableRow } from './table.js';

// An edge list without a header. Nearly any line of two or three words could pass for an edge, so every row is either
// plainly an edge or refused: none is passed over.

const ARROW = /\s*(-{1,2}>|=>|→)\s*/;
const ONLY_ARROW = /^(-{1,2}>|=>|→)$/;
/** Left over from another notation: a sign alone, an arrow, a mark at the end, or the start of a comment. */
const STRAY_SIGN = /^[-<>=:←↔]+$|->|<-|=>|[→←]|[:;,]$|^(\/[/*]|%%)/;
const FOOTER = /^(total|sum|count|end)\b/i;
const ADVICE = 'put the header from,to,label above the edges';

export function readBareEdges({ rows, head, delimiter, declared }: Table): EdgeData[] {
  // In `p->x v` the arrow is part of a name, unless the rows are all written so.
  const hasArrow = ({ cells }: TableRow) => cells.some((cell) => ARROW.test(cell));
  const splitsAtArrows = head.every((row) => hasArrow(row) && (!delimiter || row.cells.length === 1));
  const believed = declared.inputs !== undefined && declared.outputs !== undefined;
  const edges: EdgeData[] = [];
  let last = head[0];
  for (last of rows()) {
    const cells = plainCells(last, splitsAtArrows);
    if (cells.length < 2 || cells.length > 3) {
      const advice = 'start a title or comment with "# ", and for sets or a matrix give --from';
      throw faultAt(last, `an edge is from, to and perhaps a label, not ${quote(last.cells)}: ${advice}`);
    }
    const odd = believed ? undefined : [cells[0], cells[1]].find(isOddName);
    if (odd !== undefined) throw faultAt(last, `${quote(odd)} does not look like a name: if it is one, ${ADVICE}`);
    edges.push(edgeOf(last, believed, cells[0], cells[1], cells[2]));
  }
  if (believed || edges.length < 2) return edges;

  const named = [declared.inputs, declared.outputs].flatMap((names) => names ?? []);
  const doubt = (row: TableRow, what: string) =>
    faultAt(row, `${quote(row.cells)} may be ${what} or an edge: start it with "# ", or ${ADVICE}`);
  const [first, others] = [edges[0], edges.slice(1)];
  if (mayBeSizes(first, others)) throw doubt(head[0], 'the sizes');
  if (mayBeHeader(first, others) || mayBeTitle(first, others, named)) throw doubt(head[0], 'a title');
  const [from, to] = edges[edges.length - 1];
  if (FOOTER.test(from) && !mentions(edges.slice(0, -1), [from, to])) throw doubt(last, 'a summary');
  return edges;
}

/** From, to and the label, without the arrow between the first two or NetworkX's braces round the third. */
function plainCells(row: TableRow, splitsAtArrows: boolean): readonly string[] {
  const cells = splitsAtArrows ? row.cells.flatMap((cell) => cell.split(ARROW)).filter(Boolean) : row.cells;
  if (cells[1] === '--') throw undirected(`line ${row.line} has "--"`);
  if (ONLY_ARROW.test(cells[1])) return cells.toSpliced(1, 1);
  if (!cells[2]?.startsWith('{')) return cells;
  const text = cells.slice(2).join(' ');
  const [whole, key = 'label', quoted, bare] = /^\{(?:'(\w+)': (?:'([^']*)'|([-+.\w]+)))?\}$/.exec(text) ?? [];
  if (!whole || !LABEL_KEYS.includes(key)) throw notALabel(row, text);
  return [cells[0], cells[1], quoted ?? bare ?? ''];
}

function isOddName(name: string): boolean {
  if (/^\w+$/.test(name)) return false;
  return STRAY_SIGN.test(name) || name.split(/[[({]/).length !== name.split(/[\])}]/).length;
}

/** Many collections begin with the numbers of vertices and edges, or of rows, columns and entries. */
function mayBeSizes(first: EdgeData, others: readonly EdgeData[]): boolean {
  const sizes = first.map(Number);
  if (sizes.at(-1) !== others.length || !sizes.every(Number.isInteger)) return false;
  const most = Math.max(...sizes.slice(0, -1));
  return others.every(([from, to]) => Number(from) <= most && Number(to) <= most);
}

/** A word that heads a column of labels, the letters `u v w`, or loose words above nothing but numbers. */
function mayBeHeader([from, to, label]: EdgeData, others: readonly EdgeData[]): boolean {
  if (typeof label !== 'string') return false;
  if (LABEL_KEYS.includes(label.toLowerCase())) return true;
  if (/^u v w$/i.test(`${from} ${to} ${label}`)) return true;
  return others.every((edge) => typeof edge[2] === 'number') && !mentions(others, [from, to]);
}

/** A first row that no other touches, and that reads as words or as numbered columns. */
function mayBeTitle([from, to]: EdgeData, others: readonly EdgeData[], named: readonly string[]): boolean {
  const ends = [from, to];
  if (mentions(others, ends) || ends.some((end) => named.includes(end))) return false;
  if (ends.some((end) => /^\D{3}/.test(end)) || /^(u v|i j)$/i.test(`${from} ${to}`)) return true;
  const names = [...verticesOf(others)];
  const [, stem] = /^([VX]?)(?:0 \1[1]|1 \1[2])$/.exec(`${from} ${to}`) ?? [];
  if (stem !== undefined) return !names.some((name) => name.replace(/\d+$/, '') === stem);
  const hasDigit = (name: string) => /\d/.test(name);
  return !ends.some(hasDigit) && names.every(hasDigit);
}
