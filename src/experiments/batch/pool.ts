import { pathToFileURL } from 'node:url';
import { builtPath } from '../../solve/built.js';
import type { Finding } from '../results/row.js';
import type { PoolWork } from './worker.js';

export interface WorkerPool {
  /** Never rejects: a failure is a finding. A thread that is killed or dies is replaced. */
  run(work: PoolWork, timeout: number): Promise<Finding>;
  close(): Promise<void>;
}

/** The longest delay of a timer, in milliseconds. */
const LONGEST_DELAY = 2 ** 31 - 1;

/** Give it no more jobs at a time than it has workers, or their time runs out in the queue. */
export async function openPool(workers: number, heap: number): Promise<WorkerPool> {
  const { Piscina } = await import('piscina');
  const pool = new Piscina<PoolWork, Finding>({
    filename: pathToFileURL(builtPath('src/experiments/batch/worker.js')).href,
    minThreads: 0,
    maxThreads: workers,
    idleTimeout: 60_000,
    execArgv: [],
    recordTiming: false,
    resourceLimits: { maxOldGenerationSizeMb: heap },
  });
  // A thread that dies with a job rejects that job. One that dies idle has lost nothing.
  pool.on('error', () => {});

  async function run(work: PoolWork, timeout: number): Promise<Finding> {
    const started = performance.now();
    const watchdog = new AbortController();
    const timer = setTimeout(() => watchdog.abort(), Math.min(1000 * timeout, LONGEST_DELAY));
    try {
      return await pool.run(work, { signal: watchdog.signal });
    } catch (error) {
      const seconds = Math.round(performance.now() - started) / 1000;
      if (watchdog.signal.aborted) return { status: 'timeout', seconds, message: `killed after ${timeout} s` };
      return failure(error as Error, seconds);
    } finally {
      clearTimeout(timer);
    }
  }
  return { run, close: () => pool.destroy() };
}

export function failure({ code, message }: NodeJS.ErrnoException, seconds = 0): Finding {
  const isMemory = code === 'ERR_WORKER_OUT_OF_MEMORY' || /allocation failed/i.test(message);
  return { status: isMemory ? 'memory' : 'error', seconds, message: message.slice(0, 500) };
}
