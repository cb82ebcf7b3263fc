import type { Ending, Search } from '../../../src/core/search.js';
import { solveIlp } from '../../ilp/solve.js';
import { inStages, inTurns, type PatternProblem, type PatternTask, type Stage } from '../../support/kernel.js';
import { foolingBound, rankBound } from './bounds.js';
import { branchOnCells } from './branch.js';
import { flipBicliques } from './flips.js';
import { searchFoolingSet } from './fooling.js';
import { bicliqueModel } from './ilp.js';
import { bicliqueKernel } from './kernel.js';
import { packLines } from './packing.js';
import { offerPartition, type Partition } from './partition.js';

export type { Biclique, Partition } from './partition.js';

const BICLIQUE: PatternProblem<Partition> = {
  kernel: bicliqueKernel,
  start(part, search) {
    packLines(part, search);
    for (const bound of [foolingBound, rankBound]) search.incumbent.raise(bound(part, search.phase(0.5, 2_000_000)));
  },
  sizeOf: ({ length }) => length,
};

/** The rank is a poor guide where a fooling set is much larger, so a search that takes long looks for one. */
async function prove(part: PatternTask, search: Search<Partition>): Promise<Ending> {
  branchOnCells(part, search.phase(0.5, 50_000));
  if (search.spend(0)) await searchFoolingSet(part, search.phase(0.3, 100_000));
  return branchOnCells(part, search);
}

const warmUp: Stage<Partition> = [flipBicliques, 0.1, 20_000];

export const greedyBicliques = inStages(BICLIQUE);
export const searchBicliques = inStages(BICLIQUE, [flipBicliques, 1]);
export const proveBicliques = inStages(BICLIQUE, warmUp, [prove, 1]);
export const bicliqueIlp = inStages(BICLIQUE, warmUp, [
  (part, search) =>
    solveIlp(part.engine ?? 'highs', search, bicliqueModel(part), (found) => offerPartition(search, found)),
  1,
]);
export const autoBicliques = inTurns(BICLIQUE, flipBicliques, prove);
