import { InputError, quote } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { checkCount, checkLength, countMatches, FORMAT_LIMITS } from './limits.js';

// Edge lists, matrices and sets are all rows of cells. What the rows cannot say stands in comments: "# inputs: x1 x2".

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  /** Without blank rows, comments, and blank cells at the end of a row. */
  readonly rows: readonly Row[];
  readonly declared: Partial<Record<Declaration, string[]>>;
}

const DECLARATIONS = ['problem', 'name', 'inputs', 'outputs', 'vertices', 'rows', 'columns'] as const;
export type Declaration = (typeof DECLARATIONS)[number];

const DECLARATION = new RegExp(`^#\\s*(${DECLARATIONS.join('|')})\\s*:\\s*(.*)$`, 'is');
const LINE_END = /\r\n?|\n/g;
const DELIMITERS = ['\t', ';', ',', '|'];

/** A spreadsheet, or this reader, would take these for more than text. Both let a leading apostrophe say that they are. */
const NOT_TEXT = /^'*([=+\-@#{\t\r−]|\d+,\d)/;

export async function parseTable(text: string): Promise<Table> {
  checkLength(text.length, 'table');
  checkCount(text, LINE_END, LIMITS.edges, 'lines');
  const delimiter = delimiterOf(text);
  checkCount(text, new RegExp(`[${delimiter ?? ' \t'}\n]`, 'g'), FORMAT_LIMITS.cells, 'cells');
  const table = { rows: [] as Row[], declared: {} };
  let line = 1;
  for (const record of await parseRecords(text, delimiter)) {
    const cells = delimiter ? record.slice(0, record.findLastIndex(Boolean) + 1) : record.filter(Boolean);
    const comment = cells.findIndex((cell) => cell.startsWith('#'));
    if (comment === 0) readComment({ line, cells }, delimiter, table);
    else if (cells.length > 0)
      table.rows.push({ line, cells: comment < 0 || delimiter ? cells : cells.slice(0, comment) });
    line += record.reduce((lines, cell) => lines + countMatches(cell, LINE_END), 1);
  }
  return table;
}

export async function formatTable(
  delimiter: string,
  declared: Partial<Record<Declaration, string | readonly string[]>>,
  rows: readonly (readonly (string | number)[])[],
): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const cast = { string: textCell };
  // Whatever could be taken for another delimiter, or be trimmed, is quoted too.
  const write = (records: typeof rows) => stringify([...records], { delimiter, cast, quoted_match: /[\s,;|]/ });
  const comments = DECLARATIONS.flatMap((key) => {
    const value = declared[key];
    return value === undefined ? [] : `# ${key}:${delimiter}${write([[value].flat()])}`;
  });
  return comments.join('') + write(rows);
}

/** The cell that stands for a text. */
export function textCell(text: string): string {
  return NOT_TEXT.test(text) ? `'${text}` : text;
}

/** The text that a cell stands for. */
export function cellText(cell: string): string {
  return cell.startsWith("'") && NOT_TEXT.test(cell) ? cell.slice(1) : cell;
}

export function faultAt({ line }: Row, cause: string): InputError {
  return new InputError(`line ${line}: ${cause}`);
}

/** A record for every line, blank ones too. */
async function parseRecords(text: string, delimiter: string | undefined): Promise<string[][]> {
  const { parse, CsvError } = await import('csv-parse/sync');
  // Comments go first, because a quotation mark in one would swallow the rows after it.
  const bare = text.replace(/"[^"]*"|^[ \t]*# (?!\w+:).*/gm, (part) => (part.startsWith('"') ? part : ''));
  // The parser is several times slower on a record of another length than the first, so a usual one is put first.
  const lastLine = bare.slice(-4096).split(LINE_END).findLast(Boolean) ?? '';
  const width = lastLine.split(delimiter ?? /[ \t]/).length;
  try {
    return parse(`${(delimiter ?? ' ').repeat(width - 1)}\n${bare}`, {
      delimiter: delimiter ?? [' ', '\t'],
      record_delimiter: ['\r\n', '\n', '\r'],
      trim: delimiter !== undefined,
      relax_column_count: true,
      relax_quotes: true,
      from: 2,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(`line ${error.records}: a quotation mark is not closed, or text follows it`);
  }
}

function readComment(row: Row, delimiter: string | undefined, { rows, declared }: Table): void {
  const { cells } = row;
  const keyCells = !delimiter && cells[0] === '#' ? 2 : 1;
  const [, word, first] = DECLARATION.exec(cells.slice(0, keyCells).join(' ')) ?? [];
  if (word === undefined) {
    if (delimiter && rows.length > 0 && cells.length > 1 && !cells[0].startsWith('# ')) {
      throw faultAt(row, `${quote(cells[0])} is ambiguous: start a comment with "# ", and such a name with "'#"`);
    }
    return;
  }
  const key = word.toLowerCase() as Declaration;
  if (declared[key]) throw faultAt(row, `"# ${key}:" is there twice`);
  declared[key] = [first, ...cells.slice(keyCells)].filter(Boolean).map(cellText);
}

/** The delimiter that most of the first lines hold, or none if they are better split at white space. */
function delimiterOf(text: string): string | undefined {
  const head = text.slice(0, 2 ** 16).replace(/"[^"]*"|[[(][^[\]()\n]*[\])]/g, 'q');
  const all = head.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  // Declarations are split as the rows are, and may be all that tells.
  const lines = all.filter((line) => !/^\s*#/.test(line) || /^# \w+:[\t;,]/.test(line)).slice(0, 50);
  const votes = DELIMITERS.map((delimiter) => lines.filter((line) => line.trim().includes(delimiter)).length);
  const most = Math.max(...votes);
  const spaced = lines.filter((line) => /[^\s,;|] +[^\s,;|]/.test(line)).length;
  return most > 0 && most >= spaced ? DELIMITERS[votes.indexOf(most)] : undefined;
}
