import { availableParallelism } from 'node:os';
import { InputError, quote } from './errors.js';

export const PROBLEMS = ['oja', 'soja1', 'soja'] as const;
export const OBJECTIVES = ['total', 'multiplications', 'additions'] as const;
export const SPACES = ['program', 'face', 'edge', 'vertex'] as const;
export const ENGINES = ['highs', 'javascript-lp-solver'] as const;

export type Problem = (typeof PROBLEMS)[number];
export type Objective = (typeof OBJECTIVES)[number];
export type SpaceName = (typeof SPACES)[number];
export type Engine = (typeof ENGINES)[number];

/** The options of a run with the defaults filled in. `OPTIONS` says what each means. */
export interface Settings {
  readonly problem: Problem;
  readonly minimize: Objective;
  readonly within?: SpaceName;
  readonly method: string;
  readonly subtraction: boolean;
  readonly refill: boolean;
  readonly atMost?: number;
  readonly tape?: number;
  readonly processors?: number;
  readonly time: number;
  readonly iterations: number;
  readonly memory: number;
  readonly seed: number;
  readonly threads: number;
  readonly engine: Engine;
}

export type OptionSpec = { readonly describe: string; readonly default?: string | number | boolean } & (
  | { readonly type: 'string'; readonly choices?: readonly string[] }
  | { readonly type: 'boolean' }
  | { readonly type: 'number'; readonly min: number; readonly max: number; readonly fractional?: boolean }
);

const LARGEST = Number.MAX_SAFE_INTEGER;

/** The one table of options. The library checks against it and the command line is made from it. */
export const OPTIONS = {
  problem: {
    type: 'string',
    choices: PROBLEMS,
    default: 'oja',
    describe: 'oja uses all that the labels say, soja1 only the unit edges, soja nothing',
  },
  minimize: { type: 'string', choices: OBJECTIVES, default: 'total', describe: 'The count to minimize' },
  within: {
    type: 'string',
    choices: SPACES,
    describe: 'The space to search: program, unless the method implies another',
  },
  method: {
    type: 'string',
    default: 'auto',
    describe: 'One of those that "oja methods" lists, or your own rule in a .js or .mjs file',
  },
  subtraction: { type: 'boolean', default: false, describe: 'Allow terms that cancel' },
  refill: {
    type: 'boolean',
    default: true,
    describe: 'Allow an eliminated edge or face to return (--no-refill forbids it)',
  },
  atMost: { type: 'number', min: 0, max: LARGEST, describe: 'Only decide whether this count can be met' },
  tape: { type: 'number', min: 0, max: LARGEST, describe: 'For a block graph: use no adjoint whose tape is larger' },
  processors: {
    type: 'number',
    min: 1,
    max: 1_000_000,
    describe: 'For a block graph: minimize the makespan on so many',
  },
  time: {
    type: 'number',
    min: 0,
    max: 1_000_000,
    fractional: true,
    default: 10,
    describe: 'Seconds, at most; no limit if only --iterations is given',
  },
  iterations: {
    type: 'number',
    min: 0,
    max: LARGEST,
    describe: 'Work for each thread, about a million a second; makes a run repeatable',
  },
  memory: {
    type: 'number',
    min: 1,
    max: 1_000_000,
    default: 512,
    describe: 'Megabytes for the tables of an exact method',
  },
  seed: { type: 'number', min: 0, max: LARGEST, default: 1, describe: 'Seed of the random choices' },
  threads: { type: 'number', min: 1, max: 256, describe: 'Threads to search on; by default one for each core' },
  engine: { type: 'string', choices: ENGINES, default: 'highs', describe: 'The solver behind --method ilp' },
} as const satisfies Record<keyof Settings, OptionSpec>;

/** Checks the options that a table has, and fills in its defaults. */
export function resolveOptions(table: Readonly<Record<string, OptionSpec>>, options: object): Record<string, unknown> {
  const resolved: Record<string, unknown> = {};
  for (const [key, spec] of Object.entries(table)) {
    const value = Reflect.get(options, key);
    if (value !== undefined) checkOption(key, spec, value);
    resolved[key] = value ?? spec.default;
  }
  return resolved;
}

export function resolveSettings(options: Partial<Settings>): Settings {
  const settings = resolveOptions(OPTIONS, options);
  if (options.iterations !== undefined && options.time === undefined) settings.time = Infinity;
  settings.iterations ??= Infinity;
  settings.threads ??= availableParallelism();
  return settings as unknown as Settings;
}

export function flagOf(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function checkOption(key: string, spec: OptionSpec, value: unknown): void {
  const wanted = unmetDemand(spec, value);
  if (wanted) throw new InputError(`--${flagOf(key)} must be ${wanted}, not ${quote(value)}`);
}

function unmetDemand(spec: OptionSpec, value: unknown): string | false {
  switch (spec.type) {
    case 'boolean':
      return typeof value !== 'boolean' && 'true or false';
    case 'string':
      if (spec.choices) return !spec.choices.includes(value as string) && `one of ${spec.choices.join(', ')}`;
      return typeof value !== 'string' && 'a name';
    case 'number': {
      const inRange = typeof value === 'number' && value >= spec.min && value <= spec.max;
      const range = spec.max === LARGEST ? `of at least ${spec.min}` : `from ${spec.min} to ${spec.max}`;
      if (spec.fractional) return !inRange && `a number ${range}`;
      return !(inRange && Number.isInteger(value)) && `a whole number ${range}`;
    }
  }
}
