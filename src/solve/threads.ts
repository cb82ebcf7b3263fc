import { Worker } from 'node:worker_threads';
import { now } from '../core/budget.js';
import { InputError } from '../core/errors.js';
import type { Incumbent, StopReason } from '../core/search.js';
import { builtPath } from './built.js';
import { deadlineFor, type Job, type JobReport } from './job.js';

/** How long threads have, once told to stop, to hand in what they hold. */
const GRACE_MS = 250;
const WATCH_MS = 20;
/** If threads end for different reasons, the first of these is what ended the run. */
const REASONS: readonly StopReason[] = ['time', 'iterations', 'memory', 'finished', 'stalled', 'interrupted'];

/** Runs a job on worker threads and merges what they find into the incumbent. If they are late, it calls `fallBack`. */
export async function runThreads<Witness>(
  job: Job,
  incumbent: Incumbent<Witness>,
  fallBack: () => void,
  signal: AbortSignal | undefined,
): Promise<StopReason> {
  const interrupt = new Int32Array(new SharedArrayBuffer(4));
  const deadline = job.deadline ?? Infinity;
  // Without a deadline a run must repeat exactly, so no thread may cut another short or win a tie by being early.
  const racing = deadline < Infinity;
  const finds = new Array<JobReport<Witness>['best']>(job.threads);
  const endings = new Array<StopReason | undefined>(job.threads).fill(undefined);
  const workers = endings.map(
    (_, thread) =>
      new Worker(builtPath('src/solve/worker.js'), { workerData: { ...job, thread, interrupt }, execArgv: [] }),
  );

  let watch: NodeJS.Timeout | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      let giveUpAt = deadline + GRACE_MS;
      const stop = () => {
        if (Atomics.exchange(interrupt, 0, 1) === 0) giveUpAt = Math.min(giveUpAt, now() + GRACE_MS);
      };
      watch = setInterval(() => {
        if (signal?.aborted) stop();
        // Threads that have nothing as good as the fallback have not set time aside for finishing it.
        const isOwn = finds.some((find) => find && find.count === incumbent.best?.count);
        const due = isOwn ? giveUpAt : Math.min(giveUpAt, deadlineFor(job, incumbent.best) + GRACE_MS);
        if (now() < due) return;
        fallBack();
        if (incumbent.best) resolve();
      }, WATCH_MS);
      workers.forEach((worker, thread) => {
        worker.on('error', (error) => reject(error.name === 'InputError' ? new InputError(error.message) : error));
        worker.on('message', ({ best, lowerBound, stopped }: JobReport<Witness>) => {
          finds[thread] = best ?? finds[thread];
          endings[thread] = stopped;
          if (best) incumbent.offer(best.witness, best);
          incumbent.raise(lowerBound);
          if (racing && incumbent.settled) stop();
          if (endings.every(Boolean)) resolve();
        });
      });
    });
  } finally {
    clearInterval(watch);
    for (const worker of workers) void worker.removeAllListeners('message').terminate();
  }

  const { best } = incumbent;
  incumbent.best = finds.find((find) => find?.count === best?.count && find?.tie === best?.tie) ?? best;
  if (signal?.aborted) return 'interrupted';
  return REASONS.find((reason) => endings.some((ending) => (ending ?? 'time') === reason)) as StopReason;
}
