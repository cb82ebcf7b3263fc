import { basename, extname, resolve } from 'node:path';
import { InputError, quote } from '../core/errors.js';
import { inFile } from '../core/files.js';
import { resolveSettings, type Settings } from '../core/options.js';
import type { StopReason } from '../core/search.js';
import { instanceFiles, readText } from '../formats/files.js';
import { readInstance } from '../formats/read.js';
import { cellText, parseTable } from '../formats/table.js';
import { baselines } from '../solve/baselines.js';
import { solve } from '../solve/solve.js';

export interface BenchmarkOptions extends Partial<Settings> {
  /** A CSV file with a heading row, the names of graphs in its first column, and counts to compare with. */
  readonly records?: string;
  /** The columns of the records to show. By default, all that hold a number. */
  readonly columns?: readonly string[];
  readonly onRow?: (row: BenchmarkRow) => void;
}

/** All counts are of the minimized kind. */
export interface BenchmarkRow {
  /** The name of the file, without folder and extension. */
  readonly graph: string;
  readonly forward?: number;
  readonly reverse?: number;
  readonly result: number;
  readonly lowerBound: number;
  readonly stopped: StopReason;
  readonly seconds: number;
  /** A value for each of the benchmark's `columns`. */
  readonly records: readonly (number | undefined)[];
}

export interface Benchmark {
  readonly columns: readonly string[];
  readonly rows: readonly BenchmarkRow[];
  /** Each count over the result, in the geometric mean of the graphs where both are positive. */
  readonly ratios: Pick<BenchmarkRow, 'forward' | 'reverse' | 'records'>;
}

/** Solves each graph in a folder, one after another so that each has the whole machine. Other instances are skipped. */
export async function benchmark(folder: string, options: BenchmarkOptions = {}): Promise<Benchmark> {
  const { records: recordsFile, columns: wanted, onRow, ...settings } = options;
  const { minimize } = resolveSettings(settings);
  if (wanted && recordsFile === undefined) throw new InputError('columns can be chosen only from a file of records');
  const records = recordsFile === undefined ? undefined : await readRecords(recordsFile, wanted);
  const columns = records?.columns ?? [];
  const files = (await instanceFiles([folder])).filter((file) => resolve(file) !== resolve(recordsFile ?? ''));

  const rows: BenchmarkRow[] = [];
  for (const file of files) {
    const instance = await readInstance(file);
    if (instance.kind !== 'graph') continue;
    const started = performance.now();
    const { cost, lowerBound, stopped } = await inFile(file, () => solve(instance, settings));
    const seconds = Math.round(performance.now() - started) / 1000;
    const { forward, reverse } = baselines(instance, settings);
    const graph = basename(file, extname(file));
    const counts = { forward: forward?.[minimize], reverse: reverse?.[minimize], result: cost[minimize] };
    const known = records?.values.get(graph) ?? columns.map(() => undefined);
    rows.push({ graph, ...counts, lowerBound, stopped, seconds, records: known });
    onRow?.(rows[rows.length - 1]);
  }
  if (rows.length === 0) throw new InputError(`${folder}: there is no graph in it`);

  const ratios = {
    forward: meanRatio(rows, (row) => row.forward),
    reverse: meanRatio(rows, (row) => row.reverse),
    records: columns.map((_, column) => meanRatio(rows, (row) => row.records[column])),
  };
  return { columns, rows, ratios };
}

function meanRatio(rows: readonly BenchmarkRow[], countOf: (row: BenchmarkRow) => number | undefined) {
  const logarithms = rows.map((row) => Math.log((countOf(row) ?? 0) / row.result)).filter(Number.isFinite);
  if (logarithms.length === 0) return undefined;
  return Math.exp(logarithms.reduce((sum, logarithm) => sum + logarithm) / logarithms.length);
}

async function readRecords(file: string, wanted: readonly string[] | undefined) {
  const text = await readText(file);
  const table = await inFile(file, () => parseTable(text));
  const [heading = [], ...body] = Array.from(table.rows(), ({ cells }) => cells.map(cellText));
  const countIn = (cells: string[], column: string) => {
    const cell = cells[heading.indexOf(column)];
    return cell && Number.isFinite(Number(cell)) ? Number(cell) : undefined;
  };
  const numeric = heading.slice(1).filter((column) => body.some((cells) => countIn(cells, column) !== undefined));
  if (numeric.length === 0) throw new InputError(`${file}: no column holds numbers`);
  const unknown = wanted?.find((column) => !numeric.includes(column));
  if (unknown !== undefined) {
    throw new InputError(`${file}: ${quote(unknown)} is not among the columns of numbers: ${numeric.join(', ')}`);
  }
  const columns = wanted ?? numeric;
  return { columns, values: new Map(body.map((cells) => [cells[0], columns.map((name) => countIn(cells, name))])) };
}
