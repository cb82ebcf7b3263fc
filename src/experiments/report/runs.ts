import { dirname } from 'node:path';
import { holdersOf } from '../../../solvers/support/groups.js';
import { FAMILIES } from '../../generators/families.js';
import type { ResultRow } from '../results/row.js';

/** A row, compared with the others on its instance. */
export interface ComparedRun {
  readonly row: ResultRow;
  /** The method, and those options that are not the same in all rows. */
  readonly series: string;
  /** The generator of the instance, or the folder of its file. */
  readonly family: string;
  /** The same for rows that minimize the same count on the same instance. */
  readonly question: string;
  /** The count over the least in any row. A failed job has none. */
  readonly ratio?: number;
  /** The best lower bound that any row has for the space of this one. */
  readonly bound?: number;
  /** How much of the count lies above that bound, in percent. */
  readonly gap?: number;
  /** If it proved its count: its seconds over those of the quickest proof. */
  readonly slowdown?: number;
}

/** Options that change what is counted, and those that change only the space, and with it the bound. */
const COUNTED = /^(problem|minimize|scarcity|vectors|reduction|variant|labels|export|wrt|size)=/;
const SPACE = /^(subtraction|division)=/;
/** Times below this are noise. */
export const LEAST_SECONDS = 0.001;

export function runsOf(all: readonly ResultRow[]): ComparedRun[] {
  // When an instance has changed, its later rows replace the earlier.
  const latest = new Map(all.map((row) => [JSON.stringify([row.instance, row.method, row.seed, row.options]), row]));
  const rows = [...latest.values()].sort((a, b) => a.number - b.number);
  const wordsOf = (row: ResultRow, pattern = /./) => row.options.split(' ').filter((word) => pattern.test(word));
  const shared = rows.map((row) => wordsOf(row)).reduce((words, more) => words.filter((word) => more.includes(word)));
  const questionOf = (row: ResultRow) => [row.instance, row.hash, ...wordsOf(row, COUNTED)].join(' ');
  const spaceOf = (row: ResultRow) => [questionOf(row), row.within, ...wordsOf(row, SPACE)].join(' ');
  const secondsOf = (row: ResultRow) => (row.optimal ? Math.max(row.seconds, LEAST_SECONDS) : undefined);
  const least = extremes(rows, questionOf, (row) => row.count, Math.min);
  const bounds = extremes(rows, spaceOf, (row) => row.lower_bound, Math.max);
  const quickest = extremes(rows, questionOf, secondsOf, Math.min);

  return rows.map((row) => {
    const series = [row.method, ...wordsOf(row).filter((word) => !shared.includes(word))].join(' ');
    const run = { row, series: series.replaceAll('=true', ''), family: familyOf(row), question: questionOf(row) };
    const { count } = row;
    if (count === undefined) return run;
    const [bound, seconds] = [bounds(row), secondsOf(row)];
    return {
      ...run,
      ratio: count === least(row) ? 1 : count / Math.max(least(row), 0.5),
      bound,
      gap: count === 0 ? 0 : (100 * (count - bound)) / count,
      slowdown: seconds && seconds / quickest(row),
    };
  });
}

function familyOf({ instance }: ResultRow): string {
  const [first] = instance.split(' ');
  return Object.hasOwn(FAMILIES, first) ? first : dirname(instance).replace(/^\.$/, 'files');
}

/** For each row, the extreme value among the rows with its key. */
function extremes(
  rows: readonly ResultRow[],
  keyOf: (row: ResultRow) => string,
  measure: (row: ResultRow) => number | undefined,
  choose: (a: number, b: number) => number,
): (row: ResultRow) => number {
  const values = new Map<string, number>();
  for (const row of rows) {
    const [key, value] = [keyOf(row), measure(row)];
    if (value !== undefined) values.set(key, choose(value, values.get(key) ?? value));
  }
  return (row) => values.get(keyOf(row)) as number;
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  return holdersOf(items, (item) => [keyOf(item)]);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
