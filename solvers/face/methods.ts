import type { Method } from '../method.js';
import { annealFaces } from './anneal.js';
import { proveFaces, searchAndProveFaces } from './auto.js';
import { fillInFaces, markowitzFaces } from './greedy.js';

export const FACE_METHODS: readonly Method[] = [
  { name: 'auto', within: 'face', kind: 'search', summary: 'Annealing and proof in turns', run: searchAndProveFaces },
  { name: 'markowitz', within: 'face', kind: 'greedy', summary: 'Absorbed faces, cheapest edges', run: markowitzFaces },
  { name: 'fill-in', within: 'face', kind: 'greedy', summary: 'Absorbed faces, then least fill', run: fillInFaces },
  {
    name: 'anneal',
    within: 'face',
    kind: 'search',
    summary: 'Annealing from the best edge sequence',
    run: annealFaces,
  },
  { name: 'branch-and-bound', within: 'face', kind: 'exact', summary: 'All sequences, pruned', run: proveFaces },
];
