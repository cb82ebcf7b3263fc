import type { Ending, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { eliminationBound } from '../bounds/elimination.js';
import { branchAndBound } from '../graph/branch.js';
import { annealEdges, EdgeAnnealer } from './anneal.js';
import { EdgePosition, MAX_VERTICES } from './position.js';
import type { EdgeSequence } from './space.js';

/** Past so many intermediates `auto` gives branch and bound only a short try. */
const PROVABLE = 12;
const SHORT_TRY = 300_000;
const FIRST_SEARCH_PER_EDGE = 3000;

/** A good first sequence prunes more than it costs. */
export function branchOnEdges(task: Task, search: Search<EdgeSequence>): Ending {
  annealEdges(task, search.phase(0.2, FIRST_SEARCH_PER_EDGE * task.dag.from.length));
  raiseBound(task, search);
  return branch(task, search);
}

/** All threads search. The first also tries to prove what it has. */
export function searchAndProveEdges(task: Task, search: Search<EdgeSequence>): Ending {
  const annealer = new EdgeAnnealer(task, search);
  if (search.thread > 0) return annealer.run(search);
  annealer.run(search.phase(0.1));
  raiseBound(task, search);
  const ending = annealer.run(search);
  if (task.dag.intermediates.length <= PROVABLE) return branch(task, search);
  branch(task, search.phase(1, SHORT_TRY));
  return ending;
}

function raiseBound(task: Task, search: Search<EdgeSequence>): void {
  const { incumbent, budget } = search;
  if (search.spend(0)) incumbent.raise(eliminationBound(task, budget.portion(0.4), incumbent.cutoff));
}

function branch(task: Task, search: Search<EdgeSequence>): Ending {
  if (!search.spend(0)) return;
  if (task.dag.size > MAX_VERTICES) return 'memory';
  const position = new EdgePosition(task, search);
  return branchAndBound(position, search, task.memory, position.counted);
}
