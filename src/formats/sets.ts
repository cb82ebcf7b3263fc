import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt } from '../core/fields.js';
import { checkLimit } from '../core/limits.js';
import type { EnsembleData } from '../instance/combinatorial.js';
import { FORMAT_LIMITS } from './limits.js';
import { cellText, faultAt, formatTable, LINE_END, parseTable, type TableRow } from './table.js';

/** What a set is called, as in `S1 =` or `S1:`. */
const TITLE = /^\s*[\p{L}\d_]+(?:\[\d+\]|_\{\d+\})?\s*(?::?=|:(?=[\s{[(]))\s*/u;
const OPENING = /^\s*(?:[{[(∅]|(?:frozenset|set|c)\()/;
/** Under `# problem: ensemble` a name may well begin with a round or square bracket, since we write such files. */
const SURE_OPENING = /^\s*(?:\{|\[\s*['"])/;
/** A comment, a bracket, a separator, a quoted name, or a bare one with its indices, as in u[1,2]. */
const TOKEN =
  /#.*|(?:frozenset|set|c)\(|[{}[\](),;]|"(?:[^"]|"")*"|'[^']*'|[^\s{}[\](),;]+(?:\[[^[\]]*\]|\([^()]*\))*/g;
const CLOSERS: Readonly<Record<string, string>> = { '{': '}', '[': ']', '(': ')' };

/** A bracket that is still open, with the words in it. Commas part them into names; without any, each is a name. */
interface OpenBracket {
  readonly line: number;
  readonly sign: string;
  readonly words: string[][];
  holdsSets: boolean;
}

/** Whether a text begins as only a list of sets does. */
export function looksLikeSets(head: string): boolean {
  return SURE_OPENING.test(head.replace(TITLE, ''));
}

/** Sets in brackets as mathematics and programming languages write them, or else a set a line. */
export async function readSets(text: string, isDeclared: boolean): Promise<EnsembleData> {
  const bracketed: TableRow[] = [];
  const open: OpenBracket[] = [];
  const plain = text.split(LINE_END).map((written, index) => {
    const line = written.replace(TITLE, '');
    if (open.length === 0 && !(isDeclared ? SURE_OPENING : OPENING).test(line)) return isDeclared ? written : line;
    for (const [token] of line.matchAll(TOKEN)) takeToken(token, index + 1, open, bracketed);
    return '';
  });
  if (open.length > 0) throw faultAt(open[0], `the ${quote(open[0].sign)} is not closed`);
  // A quoted name may hold a line end, which has to stay as it is.
  const table = await parseTable(isDeclared && bracketed.length === 0 ? text : plain.join('\n'));
  const rows = Array.from(table.rows(), (row) => {
    const odd = isDeclared ? undefined : row.cells.find((cell) => /^=$|^[^']*[{}]/.test(cell.replace(/_\{.*?\}/g, '')));
    if (odd !== undefined) throw faultAt(row, `${quote(odd)} does not look like a name: write a set as {a, b, c}`);
    return { line: row.line, cells: row.cells.filter(Boolean).map(cellText) };
  });
  const sets = [...bracketed, ...rows]
    .sort((a, b) => a.line - b.line)
    .map(({ line, cells }) => distinctNamesAt(cells, `line ${line}`));
  return { problem: 'ensemble', name: table.declared.name?.join(' '), sets };
}

export function writeSets({ sets, ...declared }: EnsembleData, delimiter: string): string {
  if (sets.some((set) => set.length === 0)) throw new InputError('a line cannot hold an empty set: use json');
  return formatTable(delimiter, declared, sets, (set) => set);
}

function takeToken(token: string, line: number, open: OpenBracket[], sets: TableRow[]): void {
  const inner = open.at(-1);
  const sign = /^\w*([{[(])$/.exec(token)?.[1];
  if (token.startsWith('#')) return;
  if (sign === '(' && inner?.sign === '{') throw faultAt({ line }, 'a name that starts with "(" needs quotation marks');
  if (sign || token === '∅') {
    if (inner) inner.holdsSets = true;
    if (!sign) sets.push({ line, cells: [] });
    else
      checkLimit(open.push({ line, sign, words: [[]], holdsSets: false }), FORMAT_LIMITS.nesting, 'levels of nesting');
  } else if (token === ',' || token === ';') inner?.words.push([]);
  else if (inner && token === CLOSERS[inner.sign]) {
    open.pop();
    const names = inner.words.length > 1 ? inner.words.map((words) => words.join(' ')) : inner.words[0];
    const cells = names.filter(Boolean);
    if (inner.holdsSets && cells.length > 0) throw faultAt(inner, `the name ${quote(cells[0])} stands among sets`);
    if (!inner.holdsSets) sets.push({ line: inner.line, cells });
  } else if (inner && !/^[}\])]$/.test(token)) {
    const name = /^(["']).*\1$/.test(token) ? token.slice(1, -1).replaceAll('""', '"') : cellText(token);
    inner.words[inner.words.length - 1].push(name);
  } else throw faultAt({ line }, `${quote(token)} ${inner ? `cannot close ${quote(inner.sign)}` : 'is in no set'}`);
}
