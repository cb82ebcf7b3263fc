import type { Domain } from '../../solvers/method.js';
import { Budget, type BudgetLimits } from '../core/budget.js';
import type { Score } from '../core/cost.js';
import { Random } from '../core/random.js';
import { type Candidate, Incumbent, Search, type StopReason } from '../core/search.js';
import { findMethod } from './methods.js';

/** The milliseconds that finishing a result takes for each unit of its score, and at most. The search leaves them over. */
export interface Reserve extends Score {
  readonly most: number;
  /** A result that would take longer than this is not built at all. */
  readonly hopeless?: number;
}

/** The work of one thread, as plain data. */
export interface Job extends BudgetLimits {
  readonly method: string;
  readonly within: Domain;
  readonly task: unknown;
  readonly start?: Candidate<unknown>;
  readonly lowerBound: number;
  readonly atMost?: number;
  readonly reserve?: Reserve;
  readonly seed: number;
  readonly thread: number;
  readonly threads: number;
}

/** Where a job stands. The last report has the reason for stopping. */
export interface JobReport<Witness> {
  readonly best: Candidate<Witness> | undefined;
  readonly lowerBound: number;
  readonly stopped?: StopReason;
}

/** When a search that holds a result of this score has to end. */
export function deadlineFor({ deadline = Infinity, reserve }: Job, best: Score | undefined): number {
  if (!best || !reserve) return deadline;
  const needed = reserve.count * best.count + reserve.tie * best.tie;
  return needed > (reserve.hopeless ?? Infinity) ? deadline : deadline - Math.min(reserve.most, needed);
}

export async function runJob<Witness>(job: Job, report: (state: JobReport<Witness>) => void): Promise<StopReason> {
  const budget = new Budget(job);
  const incumbent = new Incumbent<Witness>(job.atMost, ({ best, lowerBound }) => {
    budget.deadline = deadlineFor(job, best);
    report({ best, lowerBound });
  });
  incumbent.lowerBound = job.lowerBound;
  if (job.start) incumbent.startFrom(job.start as Candidate<Witness>);
  const search = new Search(budget, new Random(job.seed, job.thread), incumbent, job.thread, job.threads);
  const { run, kind } = findMethod(job.method, [job.within]);
  const ending = await run(job.task, search);
  // The end of a portion can be the end of the whole, which has not noticed yet.
  if (kind !== 'greedy') budget.spend(0);
  return ending || budget.exhausted || (kind === 'search' ? 'stalled' : 'finished');
}
