import { randomUUID } from 'node:crypto';
import { parseJson } from '../core/json.js';
import { defer, type Rows } from '../core/rows.js';

// Nearly all of a large file is one table, such as the edges of a graph. `JSON.parse` would keep a list for every row
// and enter every name into the engine's table of strings, which together take longer than the rest of a command. So
// rows of plain names stay in the text, and are cut out of it as they are read.

/** A shorter text is parsed in a few milliseconds. */
const LONG_TEXT = 2 ** 20;
/** The start of every so many rows is noted, and reading begins at the nearest. */
const ROWS_PER_MARK = 256;

const SPACE = '[ \\t\\r\\n]*';
const CELL = `${SPACE}(?:"([^"\\\\\\0-\\x1f]*)"|(-?1))${SPACE}`;
/** Two to four cells, each a string without escapes or a unit, and then the comma or bracket that follows the row. */
const ROW = new RegExp(`${SPACE}\\[${CELL},${CELL}(?:,${CELL}(?:,${CELL})?)?\\]${SPACE}[,\\]]`, 'y');

/** The same value as `parseJson` gives, and the same errors. The field `key` is deferred if it is a long, plain table. */
export function parseJsonWithTable(text: string, key: string): unknown {
  const opening = text.length < LONG_TEXT ? null : new RegExp(`"${key}"${SPACE}:${SPACE}\\[`).exec(text);
  const table = opening && scanRows(text, opening.index + opening[0].length);
  if (!table) return parseJson(text);
  // Only the field that was cut out can hold this, so it tells that the table was the object's own.
  const placeholder = randomUUID();
  try {
    const value = parseJson(
      `${text.slice(0, opening.index)}"${key}":"${placeholder}"${text.slice(table.end)}`,
    ) as object;
    if (Reflect.get(value, key) === placeholder) {
      defer(value, key, { rows: table.rows, kind: 'list' });
      return value;
    }
  } catch {
    // The whole text gives the true place of the fault.
  }
  return parseJson(text);
}

function scanRows(text: string, start: number): { rows: Rows<unknown[]>; end: number } | undefined {
  const marks: number[] = [];
  let length = 0;
  ROW.lastIndex = start;
  do {
    if (length++ % ROWS_PER_MARK === 0) marks.push(ROW.lastIndex);
    if (!ROW.test(text)) return undefined;
  } while (text[ROW.lastIndex - 1] === ',');

  const slice = (first: number, end: number) => {
    const rows: unknown[][] = [];
    ROW.lastIndex = marks[Math.floor(first / ROWS_PER_MARK)];
    for (let index = first - (first % ROWS_PER_MARK); index < Math.min(end, length); index++) {
      const match = ROW.exec(text) as RegExpExecArray;
      if (index < first) continue;
      const row = [match[1] ?? Number(match[2]), match[3] ?? Number(match[4])];
      for (let at = 5; at < match.length && (match[at] ?? match[at + 1]) !== undefined; at += 2) {
        row.push(match[at] ?? Number(match[at + 1]));
      }
      rows.push(row);
    }
    return rows;
  };
  return { rows: { length, slice }, end: ROW.lastIndex };
}
