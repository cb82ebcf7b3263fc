import { quote } from '../core/errors.js';
import type { EdgeData } from '../instance/graph.js';
import type { Label } from '../instance/label.js';
import { LABEL_KEYS, labelOf, MISSING, needsApostrophe } from './labels.js';
import { cellText, faultAt, type TableRow } from './table.js';

/** A file that declares something was written for us, so its names are `believed` whatever they look like. */
export function edgeOf(row: TableRow, believed: boolean, from?: string, to?: string, cell?: string): EdgeData {
  if (!from || !to || (!believed && (isMissing(from) || isMissing(to)))) {
    throw faultAt(row, `an edge needs both its ends, not ${quote(row.cells)}`);
  }
  const label = cell ? labelIn(row, cell) : undefined;
  return label === undefined ? [cellText(from), cellText(to)] : [cellText(from), cellText(to), label];
}

export function verticesOf(edges: readonly EdgeData[], others: readonly string[] = []): Set<string> {
  const vertices = new Set(others);
  for (const [from, to] of edges) vertices.add(from).add(to);
  return vertices;
}

/** Whether one of the edges has an end of that name. */
export function mentions(edges: readonly EdgeData[], names: readonly string[]): boolean {
  return edges.some(([from, to]) => names.includes(from) || names.includes(to));
}

export function notALabel(row: TableRow, dictionary: string): Error {
  return faultAt(row, `${quote(dictionary)} is not a label: write the list with data=['${LABEL_KEYS[0]}']`);
}

function isMissing(cell: string): boolean {
  return MISSING.test(cell) && !cell.startsWith("'");
}

/** Each of these would otherwise pass for a name, and equal names are equal values. */
function labelIn(row: TableRow, cell: string): Label | undefined {
  if (cell.startsWith('#')) {
    throw faultAt(row, `the label ${quote(cell)} is a spreadsheet's error; write '-a for -a there`);
  }
  if (/^\[\w+=/.test(cell)) throw faultAt(row, `${quote(cell)} is DOT, which needs "digraph { … }" round it`);
  if (cell.startsWith('{')) throw notALabel(row, cell);
  if (!/^[-−]?\d+,\d+$/.test(cell)) return labelOf(needsApostrophe(cell) ? cell : cellText(cell));
  if (/^[-−]?[1-9]\d{0,2},\d{3}$/.test(cell))
    throw faultAt(row, `${quote(cell)} is ambiguous: write it without a comma`);
  return labelOf(cell.replace(',', '.'));
}
