import type { Ending, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { searchAndProve } from '../../support/turns.js';
import { MAX_BOUNDED_EDGES, raiseEliminationBound } from '../bounds/elimination.js';
import { annealFaces } from './anneal.js';
import { branchOnFaces } from './exact.js';
import type { Faces } from './space.js';

/** The iterations for each edge that the first, short search gets. */
const WARM_UP = 3000;
/** The most that this search and the bound take of the budget. */
const SHARES = { warmUp: 0.2, bound: 0.35 };
/** Past so many edges `auto` gives branch and bound only a short try. */
const PROVABLE = 40;
const SHORT_TRY = 300_000;
/** The share of the budget for annealing where a proof is in reach. */
const SEARCH_BEFORE_PROOF = 0.4;

/** A short search and the bound at the root settle most graphs, so the tree comes last. */
export function proveFaces(task: Task, search: Search<Faces>): Ending {
  warmUp(task, search);
  return search.spend(0) ? branchOnFaces(task, search) : undefined;
}

export async function searchAndProveFaces(task: Task, search: Search<Faces>): Promise<Ending> {
  const edges = task.dag.from.length;
  if (edges > MAX_BOUNDED_EDGES) return annealFaces(task, search);
  return searchAndProve(search, {
    warmUp: () => warmUp(task, search),
    improve: (turn) => annealFaces(task, turn),
    prove: (turn) => branchOnFaces(task, turn),
    rounds: [{ improve: [edges <= PROVABLE ? SEARCH_BEFORE_PROOF : 1] }],
    patience: edges <= PROVABLE ? Infinity : SHORT_TRY,
  });
}

function warmUp(task: Task, search: Search<Faces>): void {
  annealFaces(task, search.phase(SHARES.warmUp, WARM_UP * task.dag.from.length));
  if (search.spend(0)) raiseEliminationBound(task, search.phase(SHARES.bound));
}
