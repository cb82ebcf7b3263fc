import { solveIlp } from '../../ilp/solve.js';
import { inStages, inTurns, type PatternProblem, type Stage } from '../../support/kernel.js';
import { sizeBound } from './bound.js';
import { branchOnSubsets } from './branch.js';
import { joinFrequentPairs } from './greedy.js';
import { ensembleModel } from './ilp.js';
import { ensembleKernel } from './kernel.js';
import { rebuildSets } from './rebuild.js';
import { offerUnions, type Unions } from './unions.js';

export { EMPTY, type Unions } from './unions.js';

const ENSEMBLE: PatternProblem<Unions> = {
  kernel: ensembleKernel,
  start(part, search) {
    // Each set is the result of a union of its own, and it takes n − 1 unions to connect n elements.
    search.incumbent.raise(Math.max(part.rows.length, part.width - 1));
    joinFrequentPairs(part, search);
    search.incumbent.raise(sizeBound(part, search.budget.portion(0.2, 500_000)));
  },
  sizeOf: ({ left }) => left.length,
};

const warmUp: Stage<Unions> = [rebuildSets, 0.1, 30_000];

export const greedyEnsemble = inStages(ENSEMBLE);
export const searchEnsemble = inStages(ENSEMBLE, [rebuildSets, 1]);
export const proveEnsemble = inStages(ENSEMBLE, warmUp, [branchOnSubsets, 1]);
export const ensembleIlp = inStages(ENSEMBLE, warmUp, [
  (part, search) =>
    solveIlp(part.engine ?? 'highs', search, ensembleModel(part), (unions) => offerUnions(search, unions)),
  1,
]);
export const autoEnsemble = inTurns(ENSEMBLE, rebuildSets, branchOnSubsets);
