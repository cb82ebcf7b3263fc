import type { Objective } from './options.js';

export interface Cost {
  /** Divisions, where they are allowed, count here. */
  readonly multiplications: number;
  readonly additions: number;
  readonly total: number;
}

/** What a search minimizes: `count`, and among equal counts `tie`. */
export interface Score {
  readonly count: number;
  readonly tie: number;
}

export function costOf(multiplications: number, additions: number): Cost {
  return { multiplications, additions, total: multiplications + additions };
}

export function scoreOf(cost: Cost, minimize: Objective): Score {
  return { count: cost[minimize], tie: minimize === 'multiplications' ? cost.additions : cost.multiplications };
}

/** The inverse of `scoreOf`. */
export function costOfScore({ count, tie }: Score, minimize: Objective): Cost {
  if (minimize === 'multiplications') return costOf(count, tie);
  return costOf(tie, minimize === 'additions' ? count : count - tie);
}

export function isBetter(score: Score, than: Score | undefined): boolean {
  return than === undefined || score.count < than.count || (score.count === than.count && score.tie < than.tie);
}

/** What a multiplication and an addition each add to the minimized count. */
export function weightsOf(minimize: Objective): { multiplication: number; addition: number } {
  return { multiplication: minimize === 'additions' ? 0 : 1, addition: minimize === 'multiplications' ? 0 : 1 };
}
