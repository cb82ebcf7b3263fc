import { solveIlp } from '../ilp/solve.js';
import { inStages, type PatternProblem } from '../support/kernel.js';
import { branchOnVertices, cliqueBound, offerCover } from './branch.js';
import { greedyCover } from './greedy.js';
import { coverModel } from './ilp.js';
import { type Cover, coverKernel } from './kernel.js';

export type { Cover } from './kernel.js';

const VERTEX_COVER: PatternProblem<Cover> = {
  kernel: coverKernel,
  start(part, search) {
    offerCover(search, greedyCover(part));
    search.incumbent.raise(cliqueBound(part));
  },
  sizeOf: ({ length }) => length,
};

export const greedyVertexCover = inStages(VERTEX_COVER);
export const proveVertexCover = inStages(VERTEX_COVER, [branchOnVertices, 1]);
export const vertexCoverIlp = inStages(VERTEX_COVER, [
  (part, search) => solveIlp(part.engine ?? 'highs', search, coverModel(part), (cover) => offerCover(search, cover)),
  1,
]);
