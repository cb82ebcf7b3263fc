import type { Method } from '../method.js';
import { annealRemainders } from '../scarcity/anneal.js';
import { branchOnRemainders } from '../scarcity/exact.js';
import { lyonsUtke } from '../scarcity/lyons-utke.js';
import { annealEdges } from './anneal.js';
import { branchOnEdges, searchAndProveEdges } from './exact.js';
import { fillInEdges, markowitzEdges } from './greedy.js';

export const EDGE_METHODS: readonly Method[] = [
  { name: 'auto', within: 'edge', kind: 'search', summary: 'Annealing, then a proof', run: searchAndProveEdges },
  { name: 'markowitz', within: 'edge', kind: 'greedy', summary: 'The cheapest edge first', run: markowitzEdges },
  { name: 'fill-in', within: 'edge', kind: 'greedy', summary: 'The edge that adds the fewest edges', run: fillInEdges },
  { name: 'anneal', within: 'edge', kind: 'search', summary: 'Annealing from the best vertex order', run: annealEdges },
  { name: 'branch-and-bound', within: 'edge', kind: 'exact', summary: 'All sequences, pruned', run: branchOnEdges },
  { name: 'auto', within: 'scarcity', kind: 'search', summary: 'The same as anneal', run: annealRemainders },
  {
    name: 'lyons-utke',
    within: 'scarcity',
    kind: 'greedy',
    summary: 'The heuristic of Lyons and Utke',
    run: lyonsUtke,
  },
  {
    name: 'anneal',
    within: 'scarcity',
    kind: 'search',
    summary: 'Annealing over transformations',
    run: annealRemainders,
  },
  {
    name: 'branch-and-bound',
    within: 'scarcity',
    kind: 'exact',
    summary: 'All edge eliminations',
    run: branchOnRemainders,
  },
];
