import type { Method } from '../../solvers/method.js';
import type { Settings } from '../core/options.js';
import { type Candidate, Incumbent, type StopReason } from '../core/search.js';
import { type Job, type Reserve, runJob } from './job.js';
import { runThreads } from './threads.js';

export interface Progress {
  /** The minimized count of the best witness so far. */
  readonly count: number | undefined;
  readonly lowerBound: number;
}

/** How a caller follows and ends a run. With either of these, long work stays off the calling thread. */
export interface Controls {
  /** Ends the run with the best result so far. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  /** Seconds of `time` that are gone already, such as for reading the instance. The search keeps at least half. */
  readonly elapsed?: number;
}

/** When the time limit began, on the clock of `now`. */
export function startOf(called: number, time: number, { elapsed = 0 }: Controls): number {
  return called - 1000 * Math.min(elapsed, time / 2);
}

export interface Assignment {
  readonly method: Method;
  readonly task: unknown;
  /** The number of edges, or the like. It decides whether threads are worth starting. */
  readonly size: number;
  readonly lowerBound: number;
  readonly deadline: number;
  readonly reserve?: Reserve;
  /** The method's proofs hold for a part of the space only, such as the sequences without refill. */
  readonly provesPart?: boolean;
  /**
   * A result that is at hand, which comes back as it is. A search returns nothing worse, and a greedy rule returns it
   * only if the time ends before the rule does.
   */
  readonly fallback?: () => Candidate<unknown> | undefined;
  /** A witness in the method's own space to search from. */
  readonly start?: Candidate<unknown>;
}

export interface Outcome<Witness> {
  readonly best: Candidate<Witness>;
  /** It holds in the whole space. */
  readonly lowerBound: number;
  /** Under `provesPart`, the bound in that part. */
  readonly partBound?: number;
  readonly stopped: StopReason;
}

/** Up to this size a search is first tried without threads, for so many iterations. It usually ends there. */
const SMALL = 48;
const TRIAL_ITERATIONS = 400_000;
/** Up to this size a greedy rule is done before a thread could start. */
const INSTANT = 2000;
/** Past this size one step of a method can outlast the time limit, so it runs on a thread that can be ended. */
const UNWIELDY = 20_000;

/** Runs a method of any domain within the limits, and says why it stopped. */
export async function run<Witness>(
  { method, task, size, lowerBound, deadline, reserve, provesPart, fallback, start }: Assignment,
  { atMost, seed, iterations, threads }: Settings,
  { signal, onProgress }: Controls,
): Promise<Outcome<Witness>> {
  const wholeBound = (): number => (provesPart ? lowerBound : incumbent.lowerBound);
  const report = (): void => onProgress?.({ count: incumbent.best?.count, lowerBound: wholeBound() });
  const incumbent = new Incumbent<Witness>(atMost, report);
  incumbent.raise(lowerBound);
  const fallBack = () => {
    incumbent.best ??= fallback?.() as Candidate<Witness> | undefined;
    report();
  };
  if (method.kind !== 'greedy') fallBack();
  const job: Job = {
    method: method.name,
    within: method.within,
    task,
    start,
    lowerBound,
    atMost,
    seed,
    deadline,
    reserve,
    iterations,
    thread: 0,
    threads: method.kind === 'search' ? threads : 1,
  };
  const runHere = (changes: Partial<Job>) =>
    runJob<Witness>({ ...job, ...changes }, (state) => {
      if (state.best) incumbent.offer(state.best.witness, state.best);
      incumbent.raise(state.lowerBound);
    });

  // On a small graph the method still runs, as it may break the tie better.
  let stopped: StopReason | undefined = incumbent.settled && size > INSTANT ? 'finished' : undefined;
  if (method.kind === 'search' && size <= SMALL) {
    stopped = await runHere({ threads: 1, iterations: Math.min(iterations, TRIAL_ITERATIONS) });
    if (stopped === 'iterations' && iterations > TRIAL_ITERATIONS && !incumbent.settled) stopped = undefined;
  }
  const isWatched = signal || onProgress || (size > UNWIELDY && deadline < Infinity);
  const mayBlock = !isWatched || (method.kind === 'greedy' && size <= INSTANT);
  const rest = { ...job, lowerBound: incumbent.lowerBound };
  stopped ??= await (job.threads === 1 && mayBlock ? runHere(rest) : runThreads(rest, incumbent, fallBack, signal));

  const { best } = incumbent;
  if (!best) throw new Error(`the method ${method.name} returned nothing`);
  const inPart = settledBy(best.count, incumbent.lowerBound, atMost);
  stopped = (inPart === 'proven' && wholeBound() < best.count ? 'finished' : inPart) ?? stopped;
  return { best, lowerBound: wholeBound(), partBound: provesPart ? incumbent.lowerBound : undefined, stopped };
}

/** The reason for stopping that a count and a bound give, if they leave nothing to do. */
export function settledBy(count: number, lowerBound: number, atMost?: number): 'proven' | 'decided' | undefined {
  if (lowerBound >= count) return 'proven';
  return atMost !== undefined && (count <= atMost || lowerBound > atMost) ? 'decided' : undefined;
}
