import { solveIlp } from '../../ilp/solve.js';
import { inStages, inTurns, type PatternProblem, type PatternStage } from '../../support/kernel.js';
import type { Allotment } from '../../support/turns.js';
import { sizeBound } from './bound.js';
import { branchOnSubsets } from './branch.js';
import { joinFrequentPairs } from './greedy.js';
import { ensembleModel } from './ilp.js';
import { ensembleKernel } from './kernel.js';
import { rebuildSets } from './rebuild.js';
import { offerUnions, type Unions } from './unions.js';

export { EMPTY, type Unions } from './unions.js';

// Each is a share of the budget, and the most iterations for one part. What they take delays the proof.
const QUICK_BOUND: Allotment = [0.2, 500_000];
const WARM_UP: Allotment = [0.1, 30_000];

const ENSEMBLE: PatternProblem<Unions> = {
  kernel: ensembleKernel,
  start(part, search) {
    // Each set is the result of a union of its own, and it takes n − 1 unions to connect n elements.
    search.incumbent.raise(Math.max(part.rows.length, part.width - 1));
    joinFrequentPairs(part, search);
    search.incumbent.raise(sizeBound(part, search.budget.portion(...QUICK_BOUND)));
  },
  sizeOf: ({ left }) => left.length,
};

const warmUp: PatternStage<Unions> = [rebuildSets, ...WARM_UP];

export const greedyEnsemble = inStages(ENSEMBLE);
export const searchEnsemble = inStages(ENSEMBLE, [rebuildSets, 1]);
export const proveEnsemble = inStages(ENSEMBLE, warmUp, [branchOnSubsets, 1]);
export const ensembleIlp = inStages(ENSEMBLE, warmUp, [
  (part, search) =>
    solveIlp(part.engine ?? 'highs', search, ensembleModel(part), (unions) => offerUnions(search, unions)),
  1,
]);
export const autoEnsemble = inTurns(ENSEMBLE, rebuildSets, branchOnSubsets);
