import { autoBicliques, bicliqueIlp, greedyBicliques, proveBicliques, searchBicliques } from '../biclique/index.js';
import type { Method } from '../method.js';
import {
  autoVertexCover,
  greedyVertexCover,
  proveVertexCover,
  searchVertexCover,
  vertexCoverIlp,
} from '../vertex-cover/index.js';
import { autoEnsemble, ensembleIlp, greedyEnsemble, proveEnsemble, searchEnsemble } from './index.js';

export const COMBINATORIAL_METHODS: readonly Method[] = [
  { name: 'auto', within: 'ensemble', kind: 'search', summary: 'Search and proof in turns', run: autoEnsemble },
  { name: 'greedy', within: 'ensemble', kind: 'greedy', summary: 'The most frequent pair first', run: greedyEnsemble },
  { name: 'anneal', within: 'ensemble', kind: 'search', summary: 'Rebuilds a few sets at a time', run: searchEnsemble },
  { name: 'branch-and-bound', within: 'ensemble', kind: 'exact', summary: 'On shared subsets', run: proveEnsemble },
  { name: 'ilp', within: 'ensemble', kind: 'exact', summary: 'A flow for each set', run: ensembleIlp },
  { name: 'auto', within: 'biclique', kind: 'search', summary: 'Search and proof in turns', run: autoBicliques },
  { name: 'greedy', within: 'biclique', kind: 'greedy', summary: 'Packs rows or columns', run: greedyBicliques },
  { name: 'anneal', within: 'biclique', kind: 'search', summary: 'Flips pairs of bicliques', run: searchBicliques },
  { name: 'branch-and-bound', within: 'biclique', kind: 'exact', summary: 'Bounded by rank', run: proveBicliques },
  { name: 'ilp', within: 'biclique', kind: 'exact', summary: 'Set partitioning', run: bicliqueIlp },
  { name: 'auto', within: 'vertex-cover', kind: 'search', summary: 'Search and proof in turns', run: autoVertexCover },
  { name: 'greedy', within: 'vertex-cover', kind: 'greedy', summary: 'Lowest degree out', run: greedyVertexCover },
  { name: 'anneal', within: 'vertex-cover', kind: 'search', summary: 'Swaps vertices', run: searchVertexCover },
  { name: 'branch-and-bound', within: 'vertex-cover', kind: 'exact', summary: 'On vertices', run: proveVertexCover },
  { name: 'ilp', within: 'vertex-cover', kind: 'exact', summary: 'An inequality for each edge', run: vertexCoverIlp },
];
