import type { Budget } from './budget.js';
import type { Objective } from './options.js';

/** A line of a certificate: a keyword and its arguments. Numbers are whole. */
export type ProofLine = readonly [keyword: string, ...items: unknown[]];

/** One argument of a certificate: by this rule of the checker, these lines prove that the count is at least `bound`. */
export interface ProofSection {
  readonly rule: string;
  readonly count: Objective;
  readonly bound: number;
  readonly lines: readonly ProofLine[];
}

/**
 * Writes proofs once a search has ended. It stops when they reach `target` on the minimized count, and if the budget
 * ends first it returns what it has proven by then.
 */
export type Certifier<Task> = (task: Task, budget: Budget, target: number) => ProofSection[] | Promise<ProofSection[]>;

/** What sections prove together. The total is at least the multiplications plus the additions. */
export function provenBy(sections: readonly Pick<ProofSection, 'count' | 'bound'>[], minimize: Objective): number {
  const best = (count: Objective) => Math.max(0, ...sections.filter((s) => s.count === count).map((s) => s.bound));
  return minimize === 'total' ? Math.max(best('total'), best('multiplications') + best('additions')) : best(minimize);
}
