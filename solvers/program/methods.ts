import type { Method } from '../method.js';
import { annealProgram } from './anneal.js';
import { autoProgram } from './auto.js';

export const PROGRAM_METHODS: readonly Method[] = [
  { name: 'auto', within: 'program', kind: 'search', summary: 'Search and proof together', run: autoProgram },
  {
    name: 'anneal',
    within: 'program',
    kind: 'search',
    summary: 'Rewrites the program itself, from many eliminations',
    run: annealProgram,
  },
];
