import { writeSections } from '../../solvers/certifiers.js';
import type { Domain } from '../../solvers/method.js';
import { Budget, type BudgetLimits } from '../core/budget.js';
import type { Objective } from '../core/options.js';
import { provenBy } from '../core/proof.js';

/** The writing of a certificate, as plain data for a thread. */
export interface ProofJob extends BudgetLimits {
  readonly within: Domain;
  readonly task: { readonly minimize?: Objective };
  readonly target: number;
}

export interface WrittenProof {
  readonly bound: number;
  readonly lines: readonly string[];
}

export async function runProofJob(job: ProofJob): Promise<WrittenProof> {
  const sections = await writeSections(job.within, job.task, new Budget(job), job.target);
  const lines = sections.flatMap(({ rule, count, bound, lines }) => [['section', rule, count, bound], ...lines]);
  return { bound: provenBy(sections, job.task.minimize ?? 'total'), lines: lines.map((line) => JSON.stringify(line)) };
}
