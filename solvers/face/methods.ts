import type { Method } from '../method.js';
import { annealFaces } from './anneal.js';

export const FACE_METHODS: readonly Method[] = [
  { name: 'anneal', within: 'face', kind: 'search', summary: 'Anneals the best edge sequence', run: annealFaces },
];
