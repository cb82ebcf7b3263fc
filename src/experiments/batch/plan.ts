import { InputError, quote } from '../../core/errors.js';
import { Random } from '../../core/random.js';
import type { ReadOptions } from '../../formats/options.js';
import { combinations, type Grid, type Part, readExperiment } from './experiment.js';
import { type Setting, settingOf } from './setting.js';
import { digest, familySources, fileSources, listFiles, type Source } from './sources.js';

export interface PlannedJob {
  /** From 1. */
  readonly number: number;
  readonly source: Source;
  readonly setting: Setting;
}

/** The jobs of a batch. They are listed on demand, so that their number does not tell on memory. */
export interface Plan {
  /** The same for all shards of a batch. */
  readonly id: string;
  readonly size: number;
  /** The most threads that a job takes. */
  readonly threads: number;
  jobs(): Generator<PlannedJob>;
}

/** The first path may be an experiment file. The other paths join its instances, and `overrides` its options. */
export async function planBatch(paths: readonly string[], overrides: Grid, reading: ReadOptions, out: string) {
  if (paths.length === 0) throw new InputError('name files, folders or an experiment file');
  const experiment = await readExperiment(paths[0]);
  const parts: Part[] = experiment ?? [{ base: '.', files: [], families: [], settings: [{}] }];
  const added = await listFiles(paths.slice(experiment ? 1 : 0), '.', out);
  const listed = await Promise.all(
    parts.map(async ({ base, files, families, settings }) => ({
      files: new Map([...(await listFiles(files, base, out)), ...added]),
      families,
      grids: [
        ...new Map(settings.map((grid) => ({ ...grid, ...overrides })).map((g) => [JSON.stringify(g), g])).values(),
      ],
    })),
  );

  function* jobs(): Generator<PlannedJob> {
    let number = 0;
    for (const { files, families, grids } of listed) {
      for (const sources of [fileSources(files), familySources(families)]) {
        for (const source of sources) {
          for (const grid of grids) {
            for (const options of combinations(grid)) {
              yield { number: ++number, source, setting: settingOf(options, reading) };
            }
          }
        }
      }
    }
  }

  // One pass before any work, so that a mistake in the last option is found at once.
  const plan = { id: '', size: 0, threads: 1, jobs };
  for (const job of jobs()) {
    plan.id = digest(plan.id + describeJob(job));
    plan.size++;
    plan.threads = Math.max(plan.threads, job.setting.threads);
  }
  if (plan.size === 0) throw new InputError(`${paths.join(', ')}: there is no instance to run`);
  return plan satisfies Plan;
}

/** All that tells a job from the others, but for the content of its instance. */
export function describeJob({ source, setting }: PlannedJob): string {
  return JSON.stringify([source.identity, setting.method, setting.seed, setting.options]);
}

/** Tells which jobs belong to the shard `I/N`. */
export function shardFilter(shard: string): (number: number) => boolean {
  const [, index, count] = (/^(\d{1,9})\/(\d{1,9})$/.exec(shard) ?? []).map(Number);
  if (!(index >= 1 && index <= count)) {
    throw new InputError(`--shard must be I/N with I from 1 to N, not ${quote(shard)}`);
  }
  // Each round deals one job to every shard. It starts at a random one, or one shard might get all of a slow method.
  return (number) => (number + new Random(Math.floor((number - 1) / count)).below(count)) % count === index - 1;
}
