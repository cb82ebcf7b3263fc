import type { ReductionName, Variant } from '../../../reductions/index.js';
import { InputError, quote } from '../../core/errors.js';
import { checkOption, flagOf, type OptionSpec, resolveSettings, type Settings } from '../../core/options.js';
import type { ReadOptions } from '../../formats/options.js';
import { findMethod, listMethods } from '../../solve/methods.js';
import { isRuleFile } from '../../solve/rule.js';
import { JOB_OPTIONS } from '../options.js';
import type { Grid } from './experiment.js';

/** The options of one job. `JOB_OPTIONS` says what each means. */
export interface JobOptions extends Partial<Settings> {
  readonly scarcity?: boolean;
  readonly vectors?: number;
  readonly division?: boolean;
  readonly reduction?: ReductionName;
  readonly variant?: Variant;
  readonly timeout?: number;
}

/** The options of a job, checked, with what its row says of them. */
export interface JobSetting {
  readonly given: JobOptions & ReadOptions;
  readonly method: string;
  readonly seed: number;
  readonly threads: number;
  /** The other options as words `key=value`. Defaults are spelled out, so a later release cannot change a row's sense. */
  readonly options: string;
  /** Seconds until the job is killed. */
  readonly timeout: number;
}

const DOMAINS = [...new Set(listMethods().map(({ within }) => within))];

export function settingOf(grid: Grid, reading: ReadOptions): JobSetting {
  const given = { threads: JOB_OPTIONS.threads.default, ...checked(grid), ...reading };
  const { method, seed, ...settings } = resolveSettings(given);
  if (given.scarcity || !isRuleFile(method))
    findMethod(method, given.scarcity ? [given.within === 'vertex' ? 'edge-count' : 'scarcity'] : DOMAINS);
  const { scarcity, vectors, division, reduction, variant, timeout = 10 + 2 * settings.time } = given;
  const task = { scarcity, vectors, division, reduction, variant, timeout: given.timeout };
  const options = Object.entries({ ...settings, ...task, ...reading })
    .filter(([key, value]) => value !== undefined && value !== Infinity && (value !== false || key === 'refill'))
    .map(([key, value]) => `${flagOf(key)}=${String(value).replace(/\s/g, '')}`)
    .join(' ');
  return { given, method, seed, threads: settings.threads, options, timeout };
}

function checked(grid: Grid): JobOptions {
  const specs = new Map(Object.entries<OptionSpec>(JOB_OPTIONS));
  for (const [key, value] of Object.entries(grid)) {
    const spec = specs.get(key);
    if (!spec) throw new InputError(`unknown option ${quote(key)}: use ${[...specs.keys()].join(', ')}`);
    checkOption(key, spec, value);
  }
  if ((grid.vectors || grid.division) && !grid.scarcity)
    throw new InputError('--vectors and --division need --scarcity');
  if (grid.variant && !grid.reduction) throw new InputError('--variant needs --reduction');
  if (grid.scarcity && grid.reduction) throw new InputError('a job is either --scarcity or a --reduction');
  return grid;
}
