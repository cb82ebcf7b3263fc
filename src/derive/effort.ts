// How long the searches of one derivation run. By default the budget is a fixed amount of work in a fixed number of
// streams, so the code is the same on every machine. Threads only decide how many streams run at once.
import type { Domain } from '../../solvers/method.js';
import { Budget, now } from '../core/budget.js';
import { resolveSettings, type Settings } from '../core/options.js';
import type { Candidate } from '../core/search.js';
import { findMethod } from '../solve/methods.js';
import { type Controls, run } from '../solve/runner.js';

/** The iterations of each stream, which take about five seconds. */
const DEFAULT_ITERATIONS = 5_000_000;
const DEFAULT_STREAMS = 2;
/** Below these, starting a thread takes longer than the search. */
const LEAST_FOR_THREADS = { edges: 24, iterations: 100_000 };

export type EffortOptions = Partial<Pick<Settings, 'time' | 'iterations' | 'seed' | 'threads'>> & Controls;

export class Effort {
  readonly seed: number;
  /** For the whole derivation. */
  readonly iterations: number;
  private readonly settings: Settings;
  private readonly streams: number;
  private readonly deadline: number;

  constructor(private readonly options: EffortOptions) {
    const { time, iterations, seed, threads } = options;
    const isDefault = time === undefined && iterations === undefined;
    this.settings = resolveSettings({ time, seed, threads, iterations: isDefault ? DEFAULT_ITERATIONS : iterations });
    this.streams = (isDefault ? undefined : threads) ?? DEFAULT_STREAMS;
    this.deadline = now() + 1000 * this.settings.time;
    this.seed = this.settings.seed;
    this.iterations = this.settings.iterations;
  }

  /** The budget of a pass on this thread, for a share of the work. `left` is the share not yet used. */
  budget(share: number, left: number): Budget {
    return new Budget({ iterations: share * this.iterations, deadline: this.endOf(share, left) });
  }

  private endOf(share: number, left: number): number {
    return this.options.signal?.aborted ? now() : now() + (share / left) * (this.deadline - now());
  }

  /** Runs the search of a domain in each stream, for a share of the work. `left` is the share not yet used. */
  async search<Witness>(
    domain: Domain,
    taskFor: (stream: number) => unknown,
    { size, lowerBound = 0, share = 1, left = 1 }: { size: number; lowerBound?: number; share?: number; left?: number },
  ): Promise<Candidate<Witness>[]> {
    const { settings, streams, options } = this;
    const method = findMethod('anneal', [domain]);
    const iterations = Math.floor(share * settings.iterations);
    const isParallel =
      settings.threads > 1 &&
      streams > 1 &&
      size >= LEAST_FOR_THREADS.edges &&
      iterations >= LEAST_FOR_THREADS.iterations;
    const end = this.endOf(share, left);
    const start = async (stream: number) => {
      const deadline = isParallel ? end : now() + (end - now()) / (streams - stream);
      // With a signal the runner leaves the calling thread free.
      const signal = options.signal ?? (isParallel ? new AbortController().signal : undefined);
      const own = { ...settings, iterations, threads: 1, seed: settings.seed + stream * 2 ** 32 };
      const assignment = { method, task: taskFor(stream), size, lowerBound, deadline };
      return (
        await run<Witness>(assignment, own, { signal, onProgress: stream === 0 ? options.onProgress : undefined })
      ).best;
    };
    const running: Promise<Candidate<Witness>>[] = [];
    for (let stream = 0; stream < streams; stream++) {
      running.push(start(stream));
      if (!isParallel) await running[stream];
    }
    return Promise.all(running);
  }
}
