import type { Ending, Search } from '../../src/core/search.js';
import { branchAndBound } from '../elimination/branch.js';
import type { Task } from '../space.js';
import { annealEdges } from './anneal.js';
import { EdgePosition, MAX_VERTICES } from './position.js';
import type { EdgeSequence } from './space.js';

/** Past so many intermediates `auto` gives a proof only a short try. */
const PROVABLE = 12;
const SHORT_TRY = 300_000;

/** A good first sequence prunes more than it costs. */
export function branchOnEdges(task: Task, search: Search<EdgeSequence>): Ending {
  annealEdges(task, search.phase(0.2, 2000 * task.dag.from.length));
  return prove(task, search);
}

export function searchAndProveEdges(task: Task, search: Search<EdgeSequence>): Ending {
  const ending = annealEdges(task, search);
  if (search.thread > 0) return ending;
  if (task.dag.intermediates.length <= PROVABLE) return prove(task, search);
  prove(task, search.phase(1, SHORT_TRY));
  return ending;
}

function prove(task: Task, search: Search<EdgeSequence>): Ending {
  if (!search.spend(0)) return;
  if (task.dag.size > MAX_VERTICES) return 'memory';
  const position = new EdgePosition(task, search);
  return branchAndBound(position, search, task.memory, position.counted);
}
