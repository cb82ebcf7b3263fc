import { solveIlp } from '../ilp/solve.js';
import { inStages, type PatternProblem, type Stage } from '../support/kernel.js';
import { foolingBound, rankBound } from './bounds.js';
import { branchOnCells } from './branch.js';
import { flipBicliques } from './flips.js';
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

const warmUp: Stage<Partition> = [flipBicliques, 0.1, 20_000];

export const greedyBicliques = inStages(BICLIQUE);
export const searchBicliques = inStages(BICLIQUE, [flipBicliques, 1]);
export const proveBicliques = inStages(BICLIQUE, warmUp, [branchOnCells, 1]);
export const bicliqueIlp = inStages(BICLIQUE, warmUp, [
  (part, search) =>
    solveIlp(part.engine ?? 'highs', search, bicliqueModel(part), (found) => offerPartition(search, found)),
  1,
]);
export const autoBicliques = inStages(
  BICLIQUE,
  warmUp,
  [branchOnCells, 0.05, 200_000],
  [flipBicliques, 0.15],
  [branchOnCells, 0.9],
  [flipBicliques, 1],
);
