import type { Ending, Search } from '../../../src/core/search.js';
import { solveIlp } from '../../ilp/solve.js';
import { inStages, inTurns, type PatternProblem, type PatternStage, type PatternTask } from '../../support/kernel.js';
import type { Allotment } from '../../support/turns.js';
import { greedyFoolingSet, rankBound } from './bounds.js';
import { branchOnCells } from './branch.js';
import { flipBicliques } from './flips.js';
import { searchFoolingSet } from './fooling.js';
import { bicliqueModel } from './ilp.js';
import { bicliqueKernel } from './kernel.js';
import { packLines } from './packing.js';
import { offerPartition, type Partition } from './partition.js';

export type { Biclique, Partition } from './partition.js';

// Each is a share of the budget, and the most iterations for one part. What they take delays the proof.
const QUICK_BOUND: Allotment = [0.5, 2_000_000];
const WARM_UP: Allotment = [0.1, 20_000];
const FIRST_PROOF: Allotment = [0.5, 50_000];
const FOOLING: Allotment = [0.3, 100_000];

const BICLIQUE: PatternProblem<Partition> = {
  kernel: bicliqueKernel,
  start(part, search) {
    packLines(part, search);
    const { budget, incumbent } = search;
    incumbent.raise(greedyFoolingSet(part, budget.portion(...QUICK_BOUND)).length);
    if (!incumbent.settled) incumbent.raise(rankBound(part, budget.portion(...QUICK_BOUND)));
  },
  sizeOf: ({ length }) => length,
};

/** The rank is a poor guide where a fooling set is much larger, so a search that takes long looks for one. */
async function prove(part: PatternTask, search: Search<Partition>): Promise<Ending> {
  branchOnCells(part, search.phase(...FIRST_PROOF));
  if (search.spend(0)) search.incumbent.raise((await searchFoolingSet(part, search.fork(...FOOLING))).length);
  return branchOnCells(part, search);
}

const warmUp: PatternStage<Partition> = [flipBicliques, ...WARM_UP];

export const greedyBicliques = inStages(BICLIQUE);
export const searchBicliques = inStages(BICLIQUE, [flipBicliques, 1]);
export const proveBicliques = inStages(BICLIQUE, warmUp, [prove, 1]);
export const bicliqueIlp = inStages(BICLIQUE, warmUp, [
  (part, search) =>
    solveIlp(part.engine ?? 'highs', search, bicliqueModel(part), (found) => offerPartition(search, found)),
  1,
]);
export const autoBicliques = inTurns(BICLIQUE, flipBicliques, prove);
