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
}

export interface Assignment {
  readonly method: Method;
  readonly task: unknown;
  /** The number of edges, or the like. It decides whether threads are worth starting. */
  readonly size: number;
  readonly lowerBound: number;
  readonly deadline: number;
  readonly reserve?: Reserve;
}

export interface Outcome<Witness> {
  readonly best: Candidate<Witness>;
  readonly lowerBound: number;
  readonly stopped: StopReason;
}

/** Up to this size a search is first tried without threads, for so many iterations. It usually ends there. */
const SMALL = 48;
const TRIAL_ITERATIONS = 400_000;
/** Up to this size a greedy rule is done before a thread could start. */
const INSTANT = 2000;

/** Runs a method of any domain within the limits, and says why it stopped. */
export async function run<Witness>(
  { method, task, size, lowerBound, deadline, reserve }: Assignment,
  { atMost, seed, iterations, threads }: Settings,
  { signal, onProgress }: Controls,
): Promise<Outcome<Witness>> {
  const incumbent = new Incumbent<Witness>(atMost, (state) =>
    onProgress?.({ count: state.best?.count, lowerBound: state.lowerBound }),
  );
  incumbent.raise(lowerBound);
  const job: Job = {
    method: method.name,
    within: method.within,
    task,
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

  let stopped: StopReason | undefined;
  if (method.kind === 'search' && size <= SMALL) {
    stopped = await runHere({ threads: 1, iterations: Math.min(iterations, TRIAL_ITERATIONS) });
    if (stopped === 'iterations' && iterations > TRIAL_ITERATIONS && !incumbent.settled) stopped = undefined;
  }
  const mayBlock = (!signal && !onProgress) || (method.kind === 'greedy' && size <= INSTANT);
  const rest = { ...job, lowerBound: incumbent.lowerBound };
  stopped ??= await (job.threads === 1 && mayBlock ? runHere(rest) : runThreads(rest, incumbent, signal));

  const { best } = incumbent;
  if (!best) throw new Error(`the method ${method.name} returned nothing`);
  if (incumbent.settled) stopped = incumbent.lowerBound >= best.count ? 'proven' : 'decided';
  return { best, lowerBound: incumbent.lowerBound, stopped };
}
