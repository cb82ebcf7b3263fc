import { mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { basename, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../core/errors.js';
import { inFile } from '../../core/files.js';
import { resolveOptions } from '../../core/options.js';
import { VERSION } from '../../core/version.js';
import type { ReadOptions } from '../../formats/options.js';
import { BATCH_OPTIONS } from '../options.js';
import { withJournal } from '../results/journal.js';
import { RESULTS_FORMAT, type ResultRow } from '../results/row.js';
import { seedsOf } from './experiment.js';
import { describeJob, type PlannedJob, planBatch, shardFilter } from './plan.js';
import { failure, openPool } from './pool.js';
import type { JobOptions } from './setting.js';
import { digest, type InstanceSource, SOLUTION_SUFFIX } from './sources.js';

type OneOrMore<Options> = { readonly [Key in keyof Options]: Options[Key] | readonly NonNullable<Options[Key]>[] };

/** A list of values for an option of the jobs runs each of them. `BATCH_OPTIONS` says what the others mean. */
export interface BatchOptions extends OneOrMore<JobOptions>, ReadOptions {
  /** The results file, which is created or resumed. */
  readonly out: string;
  readonly seeds?: number;
  readonly shard?: string;
  readonly workers?: number;
  readonly heap?: number;
  readonly solutions?: string;
  /** The modules that an experiment file may name as methods. */
  readonly allow?: string | readonly string[];
  /** Called for each job of the shard, with its row unless an earlier run wrote that. */
  readonly onProgress?: (tally: BatchTally, row?: ResultRow) => void;
}

export interface BatchTally {
  /** The jobs of this shard. */
  jobs: number;
  /** Those that had a row already. */
  skipped: number;
  ran: number;
  /** Those that ran and whose status is not `ok`. */
  failed: number;
  /** Those that were skipped and whose row says that they failed. */
  failedBefore: number;
}

/** Runs each instance with each setting, unless the results file has a row for that already. */
export async function batch(paths: readonly string[], options: BatchOptions): Promise<BatchTally> {
  const {
    out,
    seeds,
    shard = '1/1',
    workers,
    heap,
    solutions,
    allow = [],
    onProgress,
    from,
    labels,
    export: exported,
    wrt,
    size,
    ...varied
  } = options;
  resolveOptions(BATCH_OPTIONS, options);
  if (!out || out === '-') throw new InputError('--out must name the results file');
  if (seeds !== undefined && varied.seed !== undefined) throw new InputError('give --seed or --seeds, not both');
  const overrides = Object.fromEntries(Object.entries(varied).filter(([, value]) => value !== undefined));
  const isMine = shardFilter(shard);
  const plan = await planBatch(
    paths,
    { ...overrides, ...seedsOf(seeds) },
    { from, labels, export: exported, wrt, size },
    out,
    [allow].flat(),
  );
  const tally = { jobs: 0, skipped: 0, ran: 0, failed: 0, failedBefore: 0 };
  for (let number = 1; number <= plan.size; number++) tally.jobs += Number(isMine(number));
  const stamp = { version: RELEASE, batch: plan.id, jobs: plan.size, format: RESULTS_FORMAT };
  const lanes = workers ?? Math.max(1, Math.floor(availableParallelism() / plan.threads));

  await withJournal(out, async ({ done, append }) => {
    if (solutions !== undefined) await inFile(solutions, () => mkdir(solutions, { recursive: true }));
    const pool = await openPool(lanes, heap ?? BATCH_OPTIONS.heap.default);
    const load = loader();
    const run = async (planned: PlannedJob): Promise<ResultRow | undefined> => {
      const { number, source, setting, rule } = planned;
      const { text, hash, fault } = await load(source);
      const job = digest(describeJob(planned) + hash + (rule?.hash ?? ''));
      if ((done.get(job) ?? 'ok') !== 'ok') tally.failedBefore++;
      if (done.has(job)) return undefined;
      const saveAs = solutions && join(solutions, solutionName(source, job));
      const work = {
        text,
        file: source.file,
        options: { ...setting.given, ...(rule && { method: rule.path }) },
        saveAs,
      };
      const finding = fault ? failure(fault) : await pool.run(work, setting.timeout);
      const { method, seed, options } = setting;
      return { instance: source.name, method, seed, options, hash, number, job, ...stamp, ...finding };
    };

    // The lanes share one list. If one of them throws, that ends the list for all.
    const jobs = plan.jobs();
    const lane = async () => {
      for (const planned of jobs) {
        if (!isMine(planned.number)) continue;
        const row = await run(planned);
        if (row) append(row);
        tally[row ? 'ran' : 'skipped']++;
        if (row && row.status !== 'ok') tally.failed++;
        onProgress?.(tally, row);
      }
    };
    const endings = await Promise.allSettled(Array.from({ length: lanes }, lane));
    await pool.close();
    for (const ending of endings) if (ending.status === 'rejected') throw ending.reason;
  });
  return tally;
}

interface LoadedText {
  readonly text: string;
  readonly hash?: string;
  readonly fault?: Error;
}

/** Reads an instance once for all its jobs. They get the very text that was hashed, even if the file changes. */
function loader(): (source: InstanceSource) => Promise<LoadedText> {
  let latest: { source: InstanceSource; loaded: Promise<LoadedText> } | undefined;
  const read = async (source: InstanceSource): Promise<LoadedText> => {
    try {
      // Generating takes no turn of the event loop, and the lock is renewed only in one.
      await setImmediate();
      const text = await source.text();
      return { text, hash: digest(text) };
    } catch (error) {
      return { text: '', fault: error as Error };
    }
  };
  return (source) => {
    if (latest?.source !== source) latest = { source, loaded: read(source) };
    return latest.loaded;
  };
}

/** With the name before it, a spreadsheet does not take it for a date. */
const RELEASE = `oja ${VERSION}`;

function solutionName({ name }: InstanceSource, job: string): string {
  const stem = basename(name).match(/[\p{L}\d]+/gu) ?? [];
  return `${[...stem.join('-')].slice(0, 50).join('')}-${job}${SOLUTION_SUFFIX}`;
}
