import { annealBlocks, autoBlocks, forwardBlocks, proveBlocks, reverseBlocks } from './blocks/index.js';
import {
  autoBicliques,
  bicliqueIlp,
  greedyBicliques,
  proveBicliques,
  searchBicliques,
} from './combinatorial/biclique/index.js';
import {
  autoEnsemble,
  ensembleIlp,
  greedyEnsemble,
  proveEnsemble,
  searchEnsemble,
} from './combinatorial/ensemble/index.js';
import {
  autoVertexCover,
  greedyVertexCover,
  proveVertexCover,
  searchVertexCover,
  vertexCoverIlp,
} from './combinatorial/vertex-cover/index.js';
import { annealDerivative } from './derivative/anneal.js';
import { annealEdges } from './elimination/edge/anneal.js';
import { branchOnEdges, searchAndProveEdges } from './elimination/edge/exact.js';
import { fillInEdges, markowitzEdges } from './elimination/edge/greedy.js';
import { annealFaces } from './elimination/face/anneal.js';
import { proveFaces, searchAndProveFaces } from './elimination/face/auto.js';
import { fillInFaces, markowitzFaces } from './elimination/face/greedy.js';
import { annealOrder } from './elimination/vertex/anneal.js';
import { autoOrder } from './elimination/vertex/auto.js';
import { proveOrder } from './elimination/vertex/exact/branch-and-bound.js';
import { orderByIlp } from './elimination/vertex/exact/ilp.js';
import { greedy } from './elimination/vertex/greedy.js';
import { forward, reverse } from './elimination/vertex/modes.js';
import { LOOK_AHEAD, LOWEST_FILL, MARKOWITZ, RELATIVE_MARKOWITZ } from './elimination/vertex/rules.js';
import type { Domain, Method } from './method.js';
import { autoProgram, searchPrograms } from './program/search/auto.js';
import { provePrograms } from './program/search/prove.js';
import { annealRemainders } from './scarcity/anneal.js';
import { branchOnRemainders } from './scarcity/exact.js';
import { lyonsUtke } from './scarcity/lyons-utke.js';
import { annealSets } from './scarcity/vertex/anneal.js';
import { branchOnSets, searchAndProveSets } from './scarcity/vertex/methods.js';

type Row = readonly [name: string, kind: Method['kind'], run: Method['run'], summary: string];

const TABLE: Readonly<Record<Domain, readonly Row[]>> = {
  program: [
    ['auto', 'search', autoProgram, 'Search and proof together'],
    ['anneal', 'search', searchPrograms, 'Rewrites the program itself, from many eliminations'],
    ['branch-and-bound', 'exact', provePrograms, 'Exact synthesis, for small instances'],
  ],
  face: [
    ['auto', 'search', searchAndProveFaces, 'Annealing and proof in turns'],
    ['markowitz', 'greedy', markowitzFaces, 'Absorbed faces, cheapest edges'],
    ['lowest-fill', 'greedy', fillInFaces, 'Absorbed faces, then least fill'],
    ['anneal', 'search', annealFaces, 'Annealing from the best edge sequence'],
    ['branch-and-bound', 'exact', proveFaces, 'All sequences, pruned'],
  ],
  edge: [
    ['auto', 'search', searchAndProveEdges, 'Annealing, then a proof'],
    ['markowitz', 'greedy', markowitzEdges, 'The cheapest edge first'],
    ['lowest-fill', 'greedy', fillInEdges, 'The edge that adds the fewest edges'],
    ['anneal', 'search', annealEdges, 'Annealing from the best vertex order'],
    ['branch-and-bound', 'exact', branchOnEdges, 'All sequences, pruned'],
  ],
  vertex: [
    ['auto', 'search', autoOrder, 'Annealing and branch and bound, until they meet'],
    ['forward', 'greedy', forward, 'In topological order'],
    ['reverse', 'greedy', reverse, 'Against topological order'],
    ['markowitz', 'greedy', greedy(MARKOWITZ), 'The cheapest vertex first'],
    ['relative-markowitz', 'greedy', greedy(RELATIVE_MARKOWITZ), 'The cheapest compared with its cost as the last'],
    ['lowest-fill', 'greedy', greedy(LOWEST_FILL), 'The vertex that fills in the fewest edges'],
    ['look-ahead', 'greedy', greedy(LOOK_AHEAD), 'The cheapest, with what it adds to the cost of its neighbours'],
    ['anneal', 'search', annealOrder, 'Simulated annealing over orders'],
    ['branch-and-bound', 'exact', proveOrder, 'Reductions, separator and Lagrangian bounds'],
    ['ilp', 'exact', orderByIlp, 'An integer program over the order of each pair'],
  ],
  blocks: [
    ['auto', 'search', autoBlocks, 'Dynamic programming on a chain; otherwise annealing and proof in turns'],
    ['forward', 'greedy', forwardBlocks, 'In topological order, each step in its cheapest way'],
    ['reverse', 'greedy', reverseBlocks, 'Against topological order'],
    ['anneal', 'search', annealBlocks, 'Annealing over vertex orders, and then over programs'],
    ['branch-and-bound', 'exact', proveBlocks, 'On the shapes of products, with a Lagrangian bound'],
  ],
  ensemble: [
    ['auto', 'search', autoEnsemble, 'Search and proof in turns'],
    ['greedy', 'greedy', greedyEnsemble, 'The most frequent pair first'],
    ['anneal', 'search', searchEnsemble, 'Rebuilds a few sets at a time'],
    ['branch-and-bound', 'exact', proveEnsemble, 'On shared subsets'],
    ['ilp', 'exact', ensembleIlp, 'A flow for each set'],
  ],
  biclique: [
    ['auto', 'search', autoBicliques, 'Search and proof in turns'],
    ['greedy', 'greedy', greedyBicliques, 'Packs rows or columns'],
    ['anneal', 'search', searchBicliques, 'Flips pairs of bicliques'],
    ['branch-and-bound', 'exact', proveBicliques, 'Bounded by rank'],
    ['ilp', 'exact', bicliqueIlp, 'Set partitioning'],
  ],
  'vertex-cover': [
    ['auto', 'search', autoVertexCover, 'Search and proof in turns'],
    ['greedy', 'greedy', greedyVertexCover, 'Lowest degree out'],
    ['anneal', 'search', searchVertexCover, 'Swaps vertices'],
    ['branch-and-bound', 'exact', proveVertexCover, 'On vertices'],
    ['ilp', 'exact', vertexCoverIlp, 'An inequality for each edge'],
  ],
  scarcity: [
    ['auto', 'search', annealRemainders, 'The same as anneal'],
    ['lyons-utke', 'greedy', lyonsUtke, 'The heuristic of Lyons and Utke'],
    ['anneal', 'search', annealRemainders, 'Annealing over transformations'],
    ['branch-and-bound', 'exact', branchOnRemainders, 'All edge eliminations'],
  ],
  'edge-count': [
    ['auto', 'search', searchAndProveSets, 'Scarcity within vertex: annealing and proof in turns'],
    ['anneal', 'search', annealSets, 'Annealing over the set of eliminated vertices'],
    ['branch-and-bound', 'exact', branchOnSets, 'All sets of vertices, by Russian doll search'],
  ],
  function: [['anneal', 'search', annealDerivative, 'Rewrites the Jacobian over the values of a function']],
};

export const METHODS: readonly Method[] = Object.entries(TABLE).flatMap(([within, rows]) =>
  rows.map(([name, kind, run, summary]) => ({ name, within: within as Domain, kind, summary, run })),
);
