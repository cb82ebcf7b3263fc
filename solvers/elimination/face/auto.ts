import type { Ending, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { eliminationBound, MAX_BOUNDED_EDGES } from '../bounds/elimination.js';
import { annealFaces } from './anneal.js';
import { branchOnFaces } from './exact.js';
import type { Faces } from './space.js';

/** The iterations for each edge that the first, short search gets. */
const WARM_UP = 3000;
/** Past so many edges `auto` gives branch and bound only a short try. */
const PROVABLE = 40;
const SHORT_TRY = 300_000;

/** A short search and the bound at the root settle most graphs, so the tree comes last. */
export function proveFaces(task: Task, search: Search<Faces>): Ending {
  warmUp(task, search);
  return search.spend(0) ? branchOnFaces(task, search) : undefined;
}

export function searchAndProveFaces(task: Task, search: Search<Faces>): Ending {
  const edges = task.dag.from.length;
  if (search.thread > 0 || edges > MAX_BOUNDED_EDGES) return annealFaces(task, search);
  warmUp(task, search);
  if (!search.spend(0)) return;
  const ending = annealFaces(task, search.phase(edges <= PROVABLE ? 0.4 : 1));
  if (!search.spend(0)) return;
  if (edges <= PROVABLE) return branchOnFaces(task, search);
  branchOnFaces(task, search.phase(1, SHORT_TRY));
  return ending;
}

function warmUp(task: Task, search: Search<Faces>): void {
  const { budget, incumbent } = search;
  annealFaces(task, search.phase(0.2, WARM_UP * task.dag.from.length));
  if (search.spend(0)) incumbent.raise(eliminationBound(task, budget.portion(0.35), incumbent.cutoff));
}
