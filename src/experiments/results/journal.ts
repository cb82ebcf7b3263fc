import { appendFileSync, closeSync, createReadStream, fstatSync, ftruncateSync, openSync } from 'node:fs';
import { appendFile, readFile, realpath, stat, truncate } from 'node:fs/promises';
import { InputError } from '../../core/errors.js';
import { faultIn, inFile } from '../../core/files.js';
import { HEADER, layoutOf, lineFormatter, type ResultsLayout, scanRows } from './csv.js';
import { COLUMNS, type ResultRow } from './row.js';

/** A results file that is open for more rows. Rows are only ever appended, each by one write. */
export interface Journal {
  /** The jobs that had a row when the file was opened, each with its status. */
  readonly done: ReadonlyMap<string, ResultRow['status']>;
  append(row: ResultRow): void;
}

/** The holder renews its lock every second. One that a killed run left behind is waited for, and then taken. */
const LOCKING = { stale: 3000, update: 1000, retries: { retries: 20, factor: 1, minTimeout: 250 } };

/** Creates or resumes a results file, and keeps other runs out of it while the action lasts. */
export async function withJournal<Result>(file: string, action: (journal: Journal) => Promise<Result>) {
  const descriptor = await inFile(file, () => openSync(file, 'a'));
  let release: (() => Promise<void>) | undefined;
  try {
    if (!fstatSync(descriptor).isFile()) throw new InputError(`${file}: results need a regular file`);
    release = await lock(file);
    const done = new Map<string, ResultRow['status']>();
    const layout = await inFile(file, () => resume(file, done));
    const format = await lineFormatter(layout?.delimiter, layout?.columns.length);
    let { size } = fstatSync(descriptor);
    const append = (row: ResultRow) => {
      const now = fstatSync(descriptor);
      if (now.size !== size || now.nlink === 0) throw new InputError(`${file}: another program changed it: run again`);
      const line = format(row);
      try {
        appendFileSync(descriptor, line);
      } catch (error) {
        ftruncateSync(descriptor, size);
        throw faultIn(`${file} keeps its earlier rows`, error);
      }
      size += Buffer.byteLength(line);
    };
    return await action({ done, append });
  } finally {
    closeSync(descriptor);
    await release?.();
  }
}

async function lock(file: string): Promise<() => Promise<void>> {
  const lockfile = await import('proper-lockfile');
  let isHeld = true;
  // A lock is lost when the machine sleeps. That does harm only if another run writes, which `append` notices.
  const onCompromised = () => (isHeld = false);
  const release = await lockfile.lock(await realpath(file), { ...LOCKING, onCompromised }).catch((error) => {
    throw error.code === 'ELOCKED' ? new InputError(`${file}: another run is writing to it`) : error;
  });
  return async () => (isHeld ? release() : undefined);
}

/** Collects the jobs that are done, and mends the end of the file. Nothing is changed in a file that is refused. */
async function resume(file: string, done: Map<string, string>): Promise<ResultsLayout | undefined> {
  const { size } = await stat(file);
  if (size < HEADER.length && HEADER.startsWith(await readFile(file, 'utf8'))) {
    await appendFile(file, HEADER.slice(size));
    return undefined;
  }
  const layout = await layoutOf(file);
  if (!layout) throw new InputError('not a results file of "oja batch" in UTF-8, so it is left as it is');
  const isTorn = await scanRows(createReadStream(file), layout, ({ job, status }) => done.set(job, status));
  if (COLUMNS.some((column, index) => layout.columns[index] !== column)) {
    throw new InputError('its columns have been moved: "oja merge --partial" writes a copy that can be resumed');
  }
  if (isTorn) await truncate(file, size - layout.unterminated);
  else if (layout.unterminated > 0) await appendFile(file, '\n');
  return layout;
}
