import type { Ending, Search } from '../../../src/core/search.js';
import { raiseByTerms } from '../../entries/monotone.js';
import type { Task } from '../../space.js';
import { annealProgram, startProgram } from '../anneal/anneal.js';
import type { Accumulation } from '../space.js';
import { synthesize } from '../synthesis/index.js';

/** A short search before the proof: a share of the budget, and the most iterations for each statement. */
const WARM_UP = { share: 0.15, cap: 3000 };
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
    annealProgram(task, search.phase(WARM_UP.share, WARM_UP.cap * statements));
    raiseByTerms(task, search.phase(BOUND_SHARE));
  }
  return synthesize(task, search);
}
