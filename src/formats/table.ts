import { InputError, quote } from '../core/errors.js';
import { needsApostrophe } from './labels.js';
import { checkCount, countMatches, FORMAT_LIMITS } from './limits.js';
import { joinLines } from './pieces.js';

// Edge lists, matrices and sets are all rows of cells. What the rows cannot say stands in comments: "# inputs: x1 x2".

export interface TableRow {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  /** Without blank rows, comments, and blank cells at the end of a row. They are split anew in each pass. */
  rows(): Generator<TableRow>;
  /** The first of the rows: enough to tell what the table holds. */
  readonly head: readonly TableRow[];
  /** None if cells are separated by white space. */
  readonly delimiter?: string;
  readonly declared: Partial<Record<DeclaredField, string[]>>;
}

const DECLARED_FIELDS = ['problem', 'name', 'inputs', 'outputs', 'vertices', 'rows', 'columns'] as const;
type DeclaredField = (typeof DECLARED_FIELDS)[number];

const DECLARATION = new RegExp(`^#\\s*(${DECLARED_FIELDS.join('|')})\\s*:\\s*(.*)$`, 'is');
/** Other tools begin their comments so. */
const COMMENT = /^(#|(%+|\/\/+)(\s|$))/;
export const LINE_END = /\r\n?|\n/g;
const DELIMITERS = ['\t', ';', ',', '|'];
/** The lines and characters that decide on the delimiter and on what the table holds. */
const HEAD = { rows: 50, characters: 2 ** 16 };

/** A spreadsheet, or this reader, would take these for more than text. Both let a leading apostrophe say that they are. */
const NOT_TEXT = /^'*([=+\-@#{\t\r]|\d+,\d|(%+|\/\/+)(\s|$))/;
/** Whatever could be taken for another delimiter, or be trimmed, is quoted too. */
const NEEDS_QUOTES = /[\s,;|"]/;

export async function parseTable(written: string): Promise<Table> {
  checkCount(written, LINE_END, FORMAT_LIMITS.lines, 'lines');
  // Excel reads and writes a first line that names the delimiter.
  const [hint = '', named] = /^"?sep=([\t;,|])"?\1*(?=[\r\n])/i.exec(written) ?? [];
  const text = written.slice(hint.length);
  const delimiter = named ?? delimiterOf(text);
  checkCount(text, new RegExp(`[${delimiter ?? ' \t'}\n]`, 'g'), FORMAT_LIMITS.cells, 'cells');
  const records = await recordsOf(text, delimiter);

  function* rows(): Generator<TableRow> {
    let isBelowRows = false;
    for (const row of records()) {
      const [first] = row.cells;
      if (first === undefined) continue;
      if (!COMMENT.test(first)) {
        isBelowRows = true;
        const comment = delimiter ? -1 : row.cells.findIndex((cell) => cell.startsWith('#'));
        yield comment < 0 ? row : { line: row.line, cells: row.cells.slice(0, comment) };
      } else if (delimiter && isBelowRows && row.cells.length > 1 && /^#\S/.test(first) && !DECLARATION.test(first)) {
        throw faultAt(row, `${quote(first)} is ambiguous: start a comment with "# ", and such a name with "'#"`);
      }
    }
  }
  const head: TableRow[] = [];
  for (const row of rows()) if (head.push(row) === HEAD.rows) break;
  return { rows, head, delimiter, declared: declarationsIn(records('#'), delimiter) };
}

export function formatTable<Item>(
  delimiter: string,
  declared: Partial<Record<DeclaredField, string | readonly string[]>>,
  items: readonly Item[],
  cellsOf: (item: Item) => readonly (string | number)[],
): string {
  const cell = (value: string | number) => {
    const text = typeof value === 'number' ? `${value}` : textCell(value);
    return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const line = (cells: readonly (string | number)[]) => cells.map(cell).join(delimiter);
  const comments = DECLARED_FIELDS.flatMap((key) => {
    const value = declared[key];
    return value === undefined ? [] : `# ${key}:${delimiter}${line([value].flat())}\n`;
  });
  return comments.join('') + joinLines(items, (item) => line(cellsOf(item)));
}

/** The cell that stands for a text. */
export function textCell(text: string): string {
  return NOT_TEXT.test(text) || needsApostrophe(text) ? `'${text}` : text;
}

/** The text that a cell stands for. */
export function cellText(cell: string): string {
  return cell.startsWith("'") && (NOT_TEXT.test(cell) || needsApostrophe(cell)) ? cell.slice(1) : cell;
}

export function faultAt({ line }: Pick<TableRow, 'line'>, cause: string): InputError {
  return new InputError(`line ${line}: ${cause}`);
}

/** Gives passes over the records, comments among them. A pass may leave out those in which `sign` does not occur. */
async function recordsOf(text: string, delimiter: string | undefined): Promise<(sign?: string) => Iterable<TableRow>> {
  // Comments go first, because a quotation mark in one would swallow the rows after it. So do quotation marks round a
  // plain word: without any, a line is split many times faster than the parser could.
  const inCell = `[^${delimiter ?? '\\s'}\\r\\n]`;
  const parts = new RegExp(`(?<!${inCell})"([\\w.-]+)"(?!${inCell})|("[^"]*")|^[ \\t]*# (?!\\w+ ?:).*`, 'gm');
  const bare = text.includes('"') ? text.replace(parts, '$1$2') : text;
  const tidied = (cells: string[]) => {
    if (!delimiter) return cells.filter(Boolean);
    while (cells.at(-1) === '') cells.pop();
    return cells;
  };
  // Often only the declarations at the top need the parser.
  const lastQuote = bare.lastIndexOf('"');
  const quotedEnd = lastQuote < 0 ? 0 : lastQuote + (/^[^\r\n]*\r?\n?/.exec(bare.slice(lastQuote))?.[0].length ?? 0);
  let firstPlain = 1;
  const quoted = (quotedEnd > 0 ? await parseQuoted(bare.slice(0, quotedEnd), delimiter) : []).map((cells) => {
    const line = firstPlain;
    firstPlain += cells.reduce((lines, cell) => lines + countMatches(cell, LINE_END), 1);
    return { line, cells: tidied(cells) };
  });
  const rest = bare.slice(quotedEnd);
  const lines = rest.includes('\r') ? rest.replace(LINE_END, '\n') : rest;
  return function* (sign) {
    yield* quoted;
    const last = sign === undefined ? lines.length : lines.lastIndexOf(sign);
    for (let start = 0, line = firstPlain; start <= last; line++) {
      const found = lines.indexOf('\n', start);
      const end = found < 0 ? lines.length : found;
      const cells = lines.slice(start, end).split(delimiter ?? /\s+/);
      for (let i = 0; i < cells.length; i++) cells[i] = cells[i].trim();
      yield { line, cells: tidied(cells) };
      start = end + 1;
    }
  };
}

/** A record for every line, blank ones too. */
async function parseQuoted(text: string, delimiter: string | undefined): Promise<string[][]> {
  const { parse, CsvError } = await import('csv-parse/sync');
  // The parser is several times slower on a record of another length than the first, so a usual one is put first.
  const lastLine = text.slice(-HEAD.characters).split(LINE_END).findLast(Boolean) ?? '';
  const width = lastLine.split(delimiter ?? /[ \t]/).length;
  try {
    return parse(`${(delimiter ?? ' ').repeat(width - 1)}\n${text}`, {
      delimiter: delimiter ?? [' ', '\t', '\u00a0'],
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

function declarationsIn(records: Iterable<TableRow>, delimiter: string | undefined): Table['declared'] {
  const declared: Table['declared'] = {};
  for (const row of records) {
    const { cells } = row;
    if (!cells[0]?.startsWith('#')) continue;
    const keyCells = delimiter ? 1 : 1 + cells.findIndex((cell) => cell.includes(':'));
    const [, word, first] = DECLARATION.exec(cells.slice(0, keyCells).join(' ')) ?? [];
    if (word === undefined) continue;
    const key = word.toLowerCase() as DeclaredField;
    if (declared[key]) throw faultAt(row, `"# ${key}:" is there twice`);
    declared[key] = [first, ...cells.slice(keyCells)].filter(Boolean).map(cellText);
  }
  return declared;
}

/** The delimiter that most of the first lines hold, or none if they are better split at white space. */
function delimiterOf(text: string): string | undefined {
  const head = text.slice(0, HEAD.characters).replace(/"[^"]*"|[[(][^[\]()\n]*[\])]/g, 'q');
  const all = head.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  // Declarations are split as the rows are, and may be all that tells.
  const lines = all.filter((line) => !COMMENT.test(line.trim()) || /^# \w+:[\t;,]/.test(line)).slice(0, HEAD.rows);
  const votes = DELIMITERS.map((delimiter) => lines.filter((line) => line.trim().includes(delimiter)).length);
  const most = Math.max(...votes);
  const spaced = lines.filter((line) => /[^\s,;|][^\S\t]+[^\s,;|]/.test(line)).length;
  return most > 0 && most >= spaced ? DELIMITERS[votes.indexOf(most)] : undefined;
}
