import type { Search } from '../../src/core/search.js';
import type { Task } from '../space.js';
import { synthesize } from '../synthesis/index.js';
import { annealProgram, startProgram } from './anneal.js';
import { patienceFor } from './evolve.js';
import type { Accumulation } from './space.js';

/** Exact synthesis has no hope on a longer program. */
const PROVABLE = 400;
const FIRST_PROOF = 100_000;

/** Anneals, and on the first thread also tries for a proof: briefly at first, and at length once the search has stalled. */
export function autoProgram(task: Task, search: Search<Accumulation>): void {
  const length = () => startProgram(task, search).program.operator.length;
  const proves = length() <= 4 * PROVABLE && search.thread === 0;
  if (proves) {
    annealProgram(task, search.phase(0.05, 200 * length()));
    if (length() <= PROVABLE) synthesize(task, search.phase(0.1, FIRST_PROOF));
  }
  if (search.spend(0)) annealProgram(task, search);
  if (proves && length() <= PROVABLE) synthesize(task, search.phase(1, patienceFor(length())));
}
