import type { Method } from '../method.js';
import { autoProgram, searchPrograms } from './auto.js';
import { annealDerivative } from './derivative.js';

export const PROGRAM_METHODS: readonly Method[] = [
  { name: 'auto', within: 'program', kind: 'search', summary: 'Search and proof together', run: autoProgram },
  {
    name: 'anneal',
    within: 'program',
    kind: 'search',
    summary: 'Rewrites the program itself, from many eliminations',
    run: searchPrograms,
  },
  {
    name: 'anneal',
    within: 'function',
    kind: 'search',
    summary: 'The same over the values of a function, for oja derive',
    run: annealDerivative,
  },
];
