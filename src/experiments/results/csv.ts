import { open, readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { InputError } from '../../core/errors.js';
import { inFile } from '../../core/files.js';
import { cellText, textCell } from '../../formats/table.js';
import { COLUMNS, parseRow, type ResultRow } from './row.js';

// A results file has one row on each line. It is read as a stream, also after a spreadsheet has saved it.

export const HEADER = `${COLUMNS.join(',')}\n`;

/** No header or row is longer. */
const LINE_BYTES = 2 ** 16;
/** A line that holds all from its batch to its job was not cut short, whatever else is wrong with it. */
const WHOLE_LINE = /h[\da-f]{16}\W+\d+\W+\d+\W+\d+\W+h[\da-f]{16}/;

export interface ResultsLayout {
  readonly delimiter: string;
  readonly columns: readonly string[];
  /** The line of the header. A title may stand above it. */
  readonly line: number;
  /** The bytes after the last line end. */
  readonly unterminated: number;
}

/** Finds the header of a results file. Any other file has none. */
export async function layoutOf(file: string): Promise<ResultsLayout | undefined> {
  return layoutIn(...(await endsOf(file)));
}

export async function isResultsFile(file: string): Promise<boolean> {
  return (await layoutOf(file).catch(() => undefined)) !== undefined;
}

function layoutIn(head: Buffer, tail: Buffer): ResultsLayout | undefined {
  const unterminated = tail.length - 1 - Math.max(tail.lastIndexOf('\n'), tail.lastIndexOf('\r'));
  for (const [index, text] of head
    .toString()
    .split(/\r\n?|\n/, 10)
    .entries()) {
    const delimiter = /[,;\t|]/.exec(text)?.[0] ?? ',';
    const columns = text.split(delimiter).map((cell) => cell.replaceAll('"', '').trim().toLowerCase());
    const isHeader = ['instance', 'lower_bound', 'job'].every((column) => columns.includes(column));
    if (isHeader) return { delimiter, columns, line: index + 1, unterminated };
  }
  return undefined;
}

/** Visits each row, and tells whether the last line was torn: cut short by a crash, and so left out. */
export async function scanRows(
  input: Readable,
  layout: ResultsLayout,
  visit: (row: ResultRow) => void,
): Promise<boolean> {
  let line = 0;
  let fault: InputError | undefined;
  try {
    const parseLine = await lineParser(layout);
    for await (const text of createInterface({ input, crlfDelay: Infinity })) {
      if (fault) throw fault;
      if (++line <= layout.line || /^(?:[\s,;]|"\s*")*$/.test(text)) continue;
      try {
        visit(parseLine(text));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        fault = new InputError(`line ${line}: ${error.message}`);
        if (layout.unterminated === 0 || WHOLE_LINE.test(text)) throw fault;
      }
    }
  } finally {
    input.destroy();
  }
  return fault !== undefined;
}

export function readResults(file: string): Promise<ResultRow[]> {
  return inFile(file, async () => {
    const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file));
    const layout = layoutIn(bytes.subarray(0, LINE_BYTES), bytes);
    if (!layout) throw new InputError('not a results file of "oja batch" in UTF-8');
    const rows: ResultRow[] = [];
    await scanRows(Readable.from(bytes), layout, (row) => rows.push(row));
    return rows;
  });
}

export async function formatResults(rows: readonly ResultRow[]): Promise<string> {
  return HEADER + rows.map(await lineFormatter()).join('');
}

/** Columns that a user has added are left empty. */
export async function lineFormatter(delimiter = ',', width = COLUMNS.length): Promise<(row: ResultRow) => string> {
  const { stringify } = await import('csv-stringify/sync');
  const string = (text: string) => textCell(text.replace(/[\p{Cc}\u2028\u2029\ufffd]/gu, ' ').trim());
  const options = { delimiter, cast: { string, boolean: String }, quoted_match: /[,;]/ };
  return (row) => stringify([Array.from({ length: width }, (_, index) => row[COLUMNS[index]])], options);
}

async function lineParser({ delimiter, columns }: ResultsLayout): Promise<(text: string) => ResultRow> {
  const missing = COLUMNS.find((column) => !columns.includes(column));
  if (missing) throw new InputError(`the column ${missing} is missing`);
  const { parse } = await import('csv-parse/sync');
  const positions = new Map(columns.map((column, index) => [column, index]));
  const split = (text: string): string[] => {
    // Setting up the parser takes many times longer than a line does.
    if (!text.includes('"')) return text.split(delimiter);
    try {
      return parse(text, { delimiter, trim: true })[0];
    } catch {
      throw new InputError('a quotation mark is not closed, or text follows it');
    }
  };
  return (text) => {
    if (text.includes('\ufffd')) throw new InputError('not text in UTF-8: save it with that encoding');
    const cells = split(text);
    return parseRow((column) => {
      const cell = cellText(cells[positions.get(column) as number]?.trim() ?? '');
      // Where commas do not separate cells, they are decimal points.
      return column === 'seconds' && delimiter !== ',' ? cell.replace(',', '.') : cell;
    });
  };
}

async function endsOf(file: string): Promise<[head: Buffer, tail: Buffer]> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    const length = Math.min(size, LINE_BYTES);
    const from = async (position: number) => (await handle.read(Buffer.alloc(length), 0, length, position)).buffer;
    return [await from(0), await from(size - length)];
  } finally {
    await handle.close();
  }
}
