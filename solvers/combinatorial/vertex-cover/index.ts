import { solveIlp } from '../../ilp/solve.js';
import { inStages, inTurns, type PatternProblem, type PatternStage } from '../../support/kernel.js';
import { cliqueBound } from './bound.js';
import { branchOnVertices } from './branch.js';
import { type Cover, offerCover } from './cover.js';
import { greedyCover } from './greedy.js';
import { coverModel } from './ilp.js';
import { coverKernel } from './kernel.js';
import { swapVertices } from './swaps.js';

export type { Cover } from './cover.js';

/** A short search before a proof, which a good cover prunes: a share of the budget, and iterations for one part. */
const WARM_UP: PatternStage<Cover> = [swapVertices, 0.1, 5000];

const VERTEX_COVER: PatternProblem<Cover> = {
  kernel: coverKernel,
  start(part, search) {
    offerCover(search, greedyCover(part));
    search.incumbent.raise(cliqueBound(part));
  },
  sizeOf: ({ length }) => length,
};

export const greedyVertexCover = inStages(VERTEX_COVER);
export const searchVertexCover = inStages(VERTEX_COVER, [swapVertices, 1]);
export const proveVertexCover = inStages(VERTEX_COVER, WARM_UP, [branchOnVertices, 1]);
export const vertexCoverIlp = inStages(VERTEX_COVER, WARM_UP, [
  (part, search) => solveIlp(part.engine ?? 'highs', search, coverModel(part), (cover) => offerCover(search, cover)),
  1,
]);
export const autoVertexCover = inTurns(VERTEX_COVER, swapVertices, branchOnVertices);
