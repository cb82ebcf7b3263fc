import { resolve } from 'node:path';
import { InputError, quote } from '../../core/errors.js';
import { Random } from '../../core/random.js';
import type { ReadOptions } from '../../formats/options.js';
import { combinations, type ExperimentPart, type Grid, readExperiment } from './experiment.js';
import { type RuleFile, rulesOf } from './rules.js';
import { type JobSetting, settingOf } from './setting.js';
import { digest, familySources, fileSources, type InstanceSource, listFiles } from './sources.js';

export interface PlannedJob {
  /** From 1. */
  readonly number: number;
  readonly source: InstanceSource;
  readonly setting: JobSetting;
  readonly rule?: RuleFile;
}

/** The jobs of a batch. They are listed on demand, so that their number does not tell on memory. */
export interface BatchPlan {
  /** The same for all shards of a batch. */
  readonly id: string;
  readonly size: number;
  /** The most threads that a job takes. */
  readonly threads: number;
  jobs(): Generator<PlannedJob>;
}

type Pairing = Omit<PlannedJob, 'number'>;

/** The first path may be an experiment file. The other paths join its instances, and `overrides` its options. */
export async function planBatch(
  paths: readonly string[],
  overrides: Grid,
  reading: ReadOptions,
  out: string,
  allowed: readonly string[],
): Promise<BatchPlan> {
  if (paths.length === 0) throw new InputError('name files, folders or an experiment file');
  const experiment = await readExperiment(paths[0]);
  const parts: ExperimentPart[] = experiment ?? [{ base: '.', files: [], families: [], settings: [{}] }];
  const rules = await Promise.all(parts.map((part) => rulesOf(part, overrides, allowed)));
  const skipped = new Set(
    [out, ...rules.flatMap((named) => [...named.values()].map(({ path }) => path))].map((path) => resolve(path)),
  );
  const added = await listFiles(paths.slice(experiment ? 1 : 0), '.', skipped);
  const listed = await Promise.all(
    parts.map(async (part) => [...(await listFiles(part.files, part.base, skipped)), ...added]),
  );
  const byPath = fileSources(new Map(listed.flat()));

  function* sourcesOf(part: number): Generator<InstanceSource> {
    for (const [path] of listed[part]) yield byPath.get(path) as InstanceSource;
    yield* familySources(parts[part].families);
  }
  const plan = numbered(function* () {
    for (const [part, { settings }] of parts.entries()) {
      for (const source of sourcesOf(part)) {
        for (const grid of settings) {
          for (const options of combinations({ ...grid, ...overrides })) {
            const setting = settingOf(options, reading);
            yield { source, setting, rule: rules[part].get(setting.method) };
          }
        }
      }
    }
  });
  if (plan.size === 0) throw new InputError(`${paths.join(', ')}: there is no instance to run`);
  return plan;
}

/** Makes one pass before any work. It finds a mistake in the last option at once, and the jobs that are listed twice. */
function numbered(pairings: () => Iterable<Pairing>): BatchPlan {
  const seen = new Set<string>();
  const repeats = new Set<number>();
  let [id, threads] = ['', 1];
  for (const pairing of pairings()) {
    const key = digest(describeJob(pairing));
    if (seen.has(key)) repeats.add(seen.size + repeats.size);
    seen.add(key);
    id = digest(id + key);
    threads = Math.max(threads, pairing.setting.threads);
  }
  function* jobs(): Generator<PlannedJob> {
    let [position, number] = [0, 0];
    for (const pairing of pairings()) if (!repeats.has(position++)) yield { ...pairing, number: ++number };
  }
  return { id, size: seen.size, threads, jobs };
}

/** All that tells a job from the others, but for the content of its instance. */
export function describeJob({ source, setting }: Pairing): string {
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
