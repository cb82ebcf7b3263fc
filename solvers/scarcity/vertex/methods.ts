import type { Ending, Search } from '../../../src/core/search.js';
import { growingRounds, searchAndProve } from '../../support/turns.js';
import type { Remainder, ScarcityTask } from '../task.js';
import { annealSets } from './anneal.js';
import { DollSearch } from './dolls.js';

/** The first, short search: its share of the budget and its iterations for each edge. A good set prunes the proof. */
const WARM_UP = { share: 0.2, perEdge: 200 };
/** In iterations. Graphs of twenty intermediates are proven in the first turn. */
const FIRST_TURN = 50_000;
const SEARCH_PER_PROOF = 1;

export function branchOnSets(task: ScarcityTask, search: Search<Remainder>): Ending {
  warmUp(task, search);
  return new DollSearch(task.dag).advance(search);
}

export function searchAndProveSets(task: ScarcityTask, search: Search<Remainder>): Promise<Ending> {
  const dolls = new DollSearch(task.dag);
  return searchAndProve(search, {
    warmUp: () => warmUp(task, search),
    improve: (turn) => annealSets(task, turn),
    prove: (turn) => dolls.advance(turn),
    rounds: growingRounds(FIRST_TURN, SEARCH_PER_PROOF),
  });
}

function warmUp(task: ScarcityTask, search: Search<Remainder>): void {
  annealSets(task, search.phase(WARM_UP.share, WARM_UP.perEdge * task.dag.from.length));
}
