import { CheckError, InputError } from '../../core/errors.js';
import { readResults } from './csv.js';
import { withJournal } from './journal.js';
import type { ResultRow } from './row.js';

export interface MergeOptions {
  /** A results file to add the rows to. Without it, the files are only checked. */
  readonly out?: string;
  /** Merges although rows are missing or repeated. Of a repeated job, the first row is kept. */
  readonly partial?: boolean;
}

export interface Merge {
  /** Each job once, in the order of its batch. */
  readonly rows: readonly ResultRow[];
  readonly missing: number;
  readonly repeated: number;
}

/** Joins the results of shards. Throws a `CheckError`, and writes nothing, if a row is missing or repeated. */
export async function mergeResults(files: readonly string[], { out, partial }: MergeOptions = {}): Promise<Merge> {
  if (files.length === 0) throw new InputError('name the results files to merge');
  const byJob = new Map<string, ResultRow>();
  const batches = new Map<string, { jobs: number; numbers: Set<number> }>();
  const repeats: string[] = [];
  for (const file of files) {
    for (const row of await readResults(file)) {
      if (byJob.has(row.job)) repeats.push(`${row.instance} by ${row.method} in ${file}`);
      else byJob.set(row.job, row);
      const batch = batches.get(row.batch) ?? { jobs: row.jobs, numbers: new Set() };
      batches.set(row.batch, batch);
      batch.numbers.add(row.number);
    }
  }
  const missing = [...batches.values()].reduce((sum, { jobs, numbers }) => sum + jobs - numbers.size, 0);
  const faults = [
    byJob.size === 0 && 'there are no rows',
    missing > 0 && `${missing} missing${batches.size > 1 ? `, among ${batches.size} batches that differ` : ''}`,
    repeats.length > 0 && `${repeats.length} repeated, the first ${repeats[0]}`,
  ].filter(Boolean);
  if (faults.length > 0 && !partial) {
    throw new CheckError(`${byJob.size} rows; ${faults.join('; ')}. --partial merges all the same`);
  }

  const rows = [...byJob.values()].sort((a, b) => a.number - b.number);
  if (out !== undefined) {
    await withJournal(out, async ({ done, append }) => {
      for (const row of rows) if (!done.has(row.job)) append(row);
    });
  }
  return { rows, missing, repeated: repeats.length };
}
