import { REDUCTION_OPTIONS, REDUCTIONS } from '../../reductions/catalogue.js';
import { OPTIONS, type OptionSpec } from '../core/options.js';
import { SCARCITY_OPTIONS } from '../scarcity/options.js';

// Commands spread these options, so this file imports nothing heavy.

/** What may differ between the jobs of a batch. */
export const JOB_OPTIONS = {
  ...OPTIONS,
  threads: { ...OPTIONS.threads, default: 1, describe: 'Threads for each job' },
  scarcity: { type: 'boolean', describe: 'Run "oja scarcity" in place of "oja solve"' },
  ...SCARCITY_OPTIONS,
  within: OPTIONS.within,
  reduction: {
    type: 'string',
    choices: Object.keys(REDUCTIONS),
    describe: 'Check this reduction on each instance, by solving both sides',
  },
  variant: { ...REDUCTION_OPTIONS.variant, describe: 'The variant of the reduction' },
  timeout: { ...OPTIONS.time, default: undefined, describe: 'Seconds after which a job is killed: 10 + twice --time' },
} as const satisfies Record<string, OptionSpec>;

export const BATCH_OPTIONS = {
  seeds: { type: 'number', min: 1, max: 1_000_000, describe: 'Run with each seed from 1 to this' },
  shard: { type: 'string', describe: 'I/N: run only the I-th of N parts, counted from 1' },
  workers: { type: 'number', min: 1, max: 1024, describe: 'Jobs at a time; by default as many as the cores can hold' },
  heap: { type: 'number', min: 16, max: 1_000_000, default: 2048, describe: 'Megabytes of heap for each worker' },
  solutions: { type: 'string', describe: 'Keep each solution in this folder' },
} as const satisfies Record<string, OptionSpec>;

const most = (things: string, usual: number) =>
  ({ type: 'number', min: 1, max: 16, default: usual, describe: `${things}, at most` }) as const;
const share = (describe: string) =>
  ({ type: 'number', min: 0, max: 1, fractional: true, default: 0, describe }) as const;

export const HUNT_OPTIONS = {
  minimize: { ...OPTIONS.minimize, default: 'multiplications' },
  inputs: most('Inputs', 4),
  intermediates: most('Intermediates', 3),
  outputs: most('Outputs', 4),
  units: share('The share of edges labelled 1 in a sample'),
  blocks: { type: 'boolean', default: false, describe: 'Hunt among block graphs, with random sizes and models' },
  enumerate: { type: 'boolean', default: false, describe: 'Try every graph in the range, not a sample' },
  worst: { type: 'boolean', default: false, describe: 'Go on to look for the largest ratio at each number of edges' },
  graphs: { type: 'number', min: 1, max: 1_000_000_000, describe: 'Stop after so many graphs' },
  finds: {
    type: 'number',
    min: 1,
    max: 1_000_000,
    default: 12,
    describe: 'Stop after so many separating graphs, and keep the one that shrinks furthest',
  },
  time: { ...OPTIONS.time, default: 50, describe: 'Seconds in all; no limit if only --graphs is given' },
  iterations: {
    ...OPTIONS.iterations,
    max: 1e12,
    default: 30_000,
    describe: 'Work for each graph and setting, at first',
  },
  seed: OPTIONS.seed,
} as const satisfies Record<string, OptionSpec>;
