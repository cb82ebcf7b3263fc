import { realpath } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { RuleElimination, type RuleSpace, type UserRules } from '../../solvers/elimination/rule/elimination.js';
import type { Task } from '../../solvers/space.js';
import { now } from '../core/budget.js';
import { scoreOf } from '../core/cost.js';
import { InputError, quote } from '../core/errors.js';
import { inFile } from '../core/files.js';
import { type Settings, SPACES } from '../core/options.js';
import type { Naming } from '../instance/dag.js';
import type { Found } from './baselines.js';
import { INTERRUPTED, loadWatched, TIMED_OUT, watched } from './watchdog.js';

// A user's own rule is their code, and runs with their rights. It is loaded only for a `method` that the caller gives.

export interface LoadedRule {
  readonly name: string;
  readonly rules: UserRules;
  readonly space: RuleSpace;
}

/** In seconds. A rule has `time`, but no less than the first; without a time limit it has the second for each step. */
const LEAST_TIME = 1;
const LONGEST_STEP = 20;
/** How long a rule runs before signals get their turn. */
const SLICE_MS = 50;

export function isRuleFile(method: string): boolean {
  return /\.m?js$/i.test(method);
}

/**
 * The rule that the options name, if any. Of several in one module it takes the finest that `within` holds, and without
 * `within` the coarsest.
 */
export async function loadRule(
  given: UserRules | UserRules['vertex'],
  settings: Settings,
): Promise<LoadedRule | undefined> {
  const { method, within, refill, time } = settings;
  if (!given && !isRuleFile(method)) return undefined;
  const name = given ? 'rule' : method;
  const rules =
    typeof given === 'function' ? { vertex: given } : (given ?? (await inFile(name, () => importRules(name, time))));
  const spaces = within ? SPACES.slice(Math.max(1, SPACES.indexOf(within))) : SPACES.slice(1).reverse();
  const space = (spaces as RuleSpace[]).find((kind) => typeof rules[kind] === 'function');
  if (!space) {
    const exports = spaces.map((kind) => (kind === 'vertex' ? 'default' : kind));
    throw new InputError(`${name}: a rule must export a function as ${exports.join(' or ')}`);
  }
  if (!refill && space !== 'vertex')
    throw new InputError(`${name}: --no-refill does not apply to a rule for ${space}s`);
  return { name, rules, space };
}

/** A rule that fails has no result: to finish its work by another rule would credit it with that one's count. */
export async function applyUserRule(
  { name, rules, space }: LoadedRule,
  task: Task,
  naming: Naming,
  time: number,
  signal?: AbortSignal,
): Promise<Found> {
  const elimination = new RuleElimination(task.dag, naming.vertices, rules, space);
  const deadline = now() + 1000 * Math.max(time, LEAST_TIME);
  const slice = () => {
    for (const end = now() + SLICE_MS; now() < end; ) if (!elimination.advance()) return false;
    return true;
  };
  try {
    while (watched(slice, time === Infinity ? LONGEST_STEP : (deadline - now()) / 1000)) {
      await setImmediate();
      if (signal?.aborted) throw new InputError('it was interrupted');
    }
  } catch (error) {
    const { subject } = elimination;
    const step = typeof subject === 'object' ? [subject.source, subject.pivot, subject.target] : [subject];
    const place = [...new Set(step)].map(quote).join(' → ');
    throw new InputError(`${name} failed at the ${space} ${place}: ${causeOf(error, time)}`);
  }
  const { witness, cost } = elimination.result;
  return { space, witness, ...scoreOf(cost, task.minimize) };
}

async function importRules(file: string, time: number): Promise<UserRules> {
  const path = await realpath(file);
  const seconds = Math.min(LONGEST_STEP, Math.max(time, LEAST_TIME));
  try {
    const module = await loadWatched(path, seconds);
    const { default: vertex = module, ...named } = Object(module);
    return { vertex, ...named };
  } catch (error) {
    throw new InputError(`the rule cannot be loaded: ${causeOf(error, seconds)}`);
  }
}

function causeOf(error: unknown, time: number): string {
  const { code, message = quote(error), stack = '' } = Object(error);
  if (code === INTERRUPTED) return 'it was interrupted';
  if (code === TIMED_OUT) {
    return time === Infinity
      ? `one step took ${LONGEST_STEP} s`
      : `it did not finish in ${Math.max(time, LEAST_TIME)} s`;
  }
  const [, place] = error instanceof InputError ? [] : (/^ +at .*?([^/\\(]+\.m?js:\d+)/m.exec(stack) ?? []);
  return `${String(message).split('\n')[0]}${place ? ` (${place})` : ''}`;
}
