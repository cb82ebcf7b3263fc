import type { Ending, Search } from '../../../src/core/search.js';
import { raiseByTerms } from '../../entries/monotone.js';
import type { Task } from '../../space.js';
import { annealProgram, startProgram } from '../anneal/anneal.js';
import type { Accumulation } from '../space.js';
import { synthesize } from '../synthesis/index.js';

/**
 * The searches before and after the bound: a share of the budget, and the most iterations for each statement. The first
 * is brief, because the bound often meets it. The second gives synthesis a count to stop at.
 */
const WARM_UP = { before: { share: 0.05, cap: 200 }, after: { share: 0.15, cap: 3000 } };
/** The most that the bound takes. Where it meets the search there is nothing left to synthesize. */
const BOUND_SHARE = 0.2;
/** So short a program is mostly proven within this share and cap, sooner than the annealer could warm up. */
const TINY = { statements: 32, share: 0.1, cap: 5000 };

export function proveIfTiny(task: Task, search: Search<Accumulation>): void {
  const statements = startProgram(task, search).program.operator.length;
  if (statements <= TINY.statements) synthesize(task, search.phase(TINY.share, TINY.cap));
}

export function provePrograms(task: Task, search: Search<Accumulation>): Ending {
  proveIfTiny(task, search);
  const statements = startProgram(task, search).program.operator.length;
  if (!task.subtraction && search.spend(0)) {
    const { before, after } = WARM_UP;
    annealProgram(task, search.phase(before.share, before.cap * statements));
    raiseByTerms(task, search.phase(BOUND_SHARE));
    annealProgram(task, search.phase(after.share, after.cap * statements));
  }
  return synthesize(task, search);
}
