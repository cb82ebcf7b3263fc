import { InputError, quote } from '../../core/errors.js';

export const RESULTS_FORMAT = 1;
const STATUSES = ['ok', 'error', 'timeout', 'memory'] as const;

/** What a job found. A job that failed has only a status, a message and its seconds. */
export interface Finding {
  readonly status: (typeof STATUSES)[number];
  readonly seconds: number;
  readonly message?: string;
  /** What was minimized: operations, unions, bicliques, vertices or non-unit edges. */
  readonly count?: number;
  readonly multiplications?: number;
  readonly additions?: number;
  readonly total?: number;
  readonly lower_bound?: number;
  readonly optimal?: boolean;
  readonly stopped?: string;
  /** What the bound speaks of: a space, one of the other problems, `scarcity` or `reduction`. */
  readonly within?: string;
  readonly vertices?: number;
  readonly edges?: number;
}

/** A line of a results file. The fields have the names of its columns. */
export interface ResultRow extends Finding {
  /** A file, or the arguments of `oja generate`. */
  readonly instance: string;
  readonly method: string;
  readonly seed: number;
  /** All other options, defaults included, as words `key=value`. */
  readonly options: string;
  /** Of the text of the instance. */
  readonly hash?: string;
  readonly version: string;
  /** Which batch wrote the row, as its job `number` out of `jobs`. */
  readonly batch: string;
  readonly number: number;
  readonly jobs: number;
  readonly format: number;
  /** Two rows with the same `job` did the same work. */
  readonly job: string;
}

interface CellType {
  readonly wanted: string;
  readonly pattern: RegExp;
  readonly value?: (cell: string) => unknown;
}

const TEXT: CellType = { wanted: 'text', pattern: /./ };
// Data frames write a column with gaps as 12.0. A thousands separator, as in 1.200, is refused.
const WHOLE: CellType = { wanted: 'a whole number', pattern: /^\d+(\.0)?$/, value: Number };
const DECIMAL: CellType = { wanted: 'a number', pattern: /^\d*\.?\d+(e[-+]?\d+)?$/i, value: Number };
const TRUTH: CellType = { wanted: 'true or false', pattern: /^(true|false)$/i, value: (cell) => /^t/i.test(cell) };
const STATUS: CellType = { wanted: `one of ${STATUSES.join(', ')}`, pattern: new RegExp(`^(${STATUSES.join('|')})$`) };
const DIGEST: CellType = { wanted: 'a hash', pattern: /^h[\da-f]{16}$/ };

/** `job` comes last, so that a line that was cut short is never a valid row. */
const CELL_TYPES: Record<keyof ResultRow, CellType> = {
  instance: TEXT,
  method: TEXT,
  seed: WHOLE,
  multiplications: WHOLE,
  additions: WHOLE,
  total: WHOLE,
  count: WHOLE,
  lower_bound: WHOLE,
  optimal: TRUTH,
  seconds: DECIMAL,
  status: STATUS,
  stopped: TEXT,
  within: TEXT,
  vertices: WHOLE,
  edges: WHOLE,
  message: TEXT,
  options: TEXT,
  hash: DIGEST,
  version: TEXT,
  batch: DIGEST,
  number: WHOLE,
  jobs: WHOLE,
  format: WHOLE,
  job: DIGEST,
};

export const COLUMNS = Object.keys(CELL_TYPES) as (keyof ResultRow)[];

const ALWAYS = new Set('instance method seed seconds status options version batch number jobs format job'.split(' '));
const WHEN_OK = new Set('count lower_bound optimal within vertices edges hash'.split(' '));

export function parseRow(cellIn: (column: keyof ResultRow) => string): ResultRow {
  if (Number(cellIn('format')) > RESULTS_FORMAT) {
    throw new InputError(`format ${cellIn('format')} is from a later release: this one reads ${RESULTS_FORMAT}`);
  }
  const row: Record<string, unknown> = {};
  for (const column of COLUMNS) {
    const cell = cellIn(column);
    const isNeeded = ALWAYS.has(column) || (WHEN_OK.has(column) && cellIn('status') === 'ok');
    if (cell === '' && !isNeeded) continue;
    const { wanted, pattern, value = String } = CELL_TYPES[column];
    if (!pattern.test(cell)) throw new InputError(`${column} must be ${wanted}, not ${quote(cell)}`);
    row[column] = value(cell);
  }
  return row as unknown as ResultRow;
}
