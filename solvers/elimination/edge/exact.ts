import type { Ending, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { searchAndProve } from '../../support/turns.js';
import { raiseEliminationBound } from '../bounds/elimination.js';
import { branchAndBound } from '../graph/branch.js';
import { annealEdges, edgeAnnealer } from './anneal.js';
import { EdgePosition, MAX_VERTICES } from './position.js';
import type { EdgeSequence } from './space.js';

/** Past so many intermediates a proof is unlikely, and branch and bound gets only a short try, in iterations. */
const PROVABLE = 12;
const SHORT_TRY = 300_000;
/** Annealing comes before the bound, which needs a good sequence to aim at. What both take, the tree lacks. */
const SHARES = { firstSearch: 0.1, warmUp: 0.2, bound: 0.4 };
const FIRST_SEARCH_PER_EDGE = 3000;

/** A good first sequence prunes more than it costs. */
export function branchOnEdges(task: Task, search: Search<EdgeSequence>): Ending {
  annealEdges(task, search.phase(SHARES.warmUp, FIRST_SEARCH_PER_EDGE * task.dag.from.length));
  raiseBound(task, search);
  return branch(task, search);
}

export function searchAndProveEdges(task: Task, search: Search<EdgeSequence>): Promise<Ending> {
  const annealer = edgeAnnealer(task, search);
  return searchAndProve(search, {
    warmUp() {
      annealer.run(search.phase(SHARES.firstSearch));
      raiseBound(task, search);
    },
    improve: (turn) => annealer.run(turn),
    prove: (turn) => branch(task, turn),
    rounds: [{ improve: [1] }],
    patience: task.dag.intermediates.length <= PROVABLE ? Infinity : SHORT_TRY,
  });
}

function raiseBound(task: Task, search: Search<EdgeSequence>): void {
  if (search.spend(0)) raiseEliminationBound(task, search.phase(SHARES.bound));
}

function branch(task: Task, search: Search<EdgeSequence>): Ending {
  if (!search.spend(0)) return;
  if (task.dag.size > MAX_VERTICES) return 'memory';
  const position = new EdgePosition(task, search);
  return branchAndBound(position, search, task.memory, position.counted);
}
