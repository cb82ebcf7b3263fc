import type { Method } from '../method.js';
import { annealOrder } from './anneal.js';
import { markowitz } from './greedy.js';
import { forward, reverse } from './modes.js';

export const VERTEX_METHODS: readonly Method[] = [
  { name: 'forward', within: 'vertex', kind: 'greedy', summary: 'In topological order', run: forward },
  { name: 'reverse', within: 'vertex', kind: 'greedy', summary: 'Against topological order', run: reverse },
  { name: 'markowitz', within: 'vertex', kind: 'greedy', summary: 'The cheapest vertex first', run: markowitz },
  { name: 'anneal', within: 'vertex', kind: 'search', summary: 'Simulated annealing over orders', run: annealOrder },
];
