import type { Method } from '../../solvers/method.js';
import type { Task } from '../../solvers/space.js';
import { costOfScore, isBetter } from '../core/cost.js';
import type { Settings, SpaceName } from '../core/options.js';
import { bestBaseline, type Found, textbookOrder } from './baselines.js';
import { isTooLong, leaveTime, longestProgram } from './finish.js';
import { findMethod } from './methods.js';
import { type Controls, type Outcome, run, settledBy } from './runner.js';
import { liftedTo } from './start.js';

/** A search beyond vertex orders goes over its program several times, so it waits for one so many times shorter. */
const PASSES = 4;
/** Without their program, so many times more operations can be written as faces in the same time. */
const SEQUENCE_PER_PROGRAM = 4;

/** What a method for graphs is given. */
export interface GraphSearch {
  readonly task: Task;
  readonly asked: SpaceName;
  readonly settings: Settings;
  readonly controls: Controls;
  /** When the time limit began, on the clock of `now`. */
  readonly started: number;
  readonly entries: number;
  /** It holds in the space that is asked. */
  readonly lowerBound: number;
}

export interface GraphOutcome extends Omit<Outcome<unknown>, 'best'> {
  readonly best: Found;
  /** The name of the method that ran last. */
  readonly method: string;
}

/**
 * Runs a method, from a start if there is one. Only a vertex order can be found, counted and written without its program,
 * and every space holds the orders. So while the program is too long, a search looks for a better order instead.
 */
export async function searchGraph(method: Method, search: GraphSearch, start?: Found): Promise<GraphOutcome> {
  const { task, asked, settings, entries } = search;
  const { name } = method;
  // A mode is counted in less time than a thread takes to start.
  const mode = (name === 'forward' || name === 'reverse') && textbookOrder(task, name);
  if (mode) {
    const stopped = settledBy(mode.count, search.lowerBound, settings.atMost) ?? 'finished';
    return { best: { ...mode, space: 'vertex' }, lowerBound: search.lowerBound, method: name, stopped };
  }
  if (method.kind === 'greedy') return applyGreedyRule(method, search);
  const baseline = bestBaseline(task, asked);
  const floor = start && isBetter(start, baseline) ? start : baseline;
  if (asked === 'vertex' || (floor && !isTooLong(floor, entries, asked, settings))) {
    return runFrom(method, search, () => floor, start);
  }
  const overOrders = findMethod('auto', ['vertex']);
  const atMost = Math.max(0, Math.floor((longestProgram(asked, settings) - entries) / PASSES));
  const scout = await runFrom(overOrders, { ...search, settings: { ...settings, atMost } }, () => floor, start);
  if (scout.stopped !== 'decided' && scout.stopped !== 'finished') return scout;
  const next = isTooLong(scout.best, entries, asked, settings) ? overOrders : method;
  return runFrom(next, search, () => scout.best, scout.best);
}

/** A sequence of faces has a step for every product, so it can be too long for the time even without its program. */
async function applyGreedyRule(method: Method, search: GraphSearch): Promise<GraphOutcome> {
  const { task, settings } = search;
  const fallback = () => bestBaseline(task, 'vertex');
  const outcome = await runFrom(method, search, fallback);
  const { total } = costOfScore(outcome.best, task.minimize);
  const isLate = settings.time < Infinity && total > SEQUENCE_PER_PROGRAM * longestProgram('face', settings);
  const order = outcome.best.space === 'face' && isLate && fallback();
  return order ? { ...outcome, best: order, stopped: 'time' } : outcome;
}

async function runFrom(
  method: Method,
  { task, asked, settings, controls, started, lowerBound }: GraphSearch,
  fallback: () => Found | undefined,
  given?: Found,
): Promise<GraphOutcome> {
  const space = method.within as SpaceName;
  const size = task.dag.from.length;
  const start = given && [space, 'vertex'].includes(given.space) ? liftedTo(space, given, task) : undefined;
  const provesPart = space !== asked || !task.refill;
  const times = leaveTime(started, size, asked, settings);
  const outcome = await run(
    { method, task, size, ...times, lowerBound, provesPart, fallback, start },
    settings,
    controls,
  );
  return {
    ...outcome,
    // The fallback comes back as it is, with its own space.
    best: { space, ...outcome.best },
    partBound: space === asked ? outcome.partBound : undefined,
    method: method.name,
  };
}
