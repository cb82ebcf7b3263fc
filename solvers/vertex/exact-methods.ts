import type { Method } from '../method.js';
import { annealOrder } from './anneal.js';

export const EXACT_VERTEX_METHODS: readonly Method[] = [
  { name: 'auto', within: 'vertex', kind: 'search', summary: 'Annealing from the best greedy rule', run: annealOrder },
];
