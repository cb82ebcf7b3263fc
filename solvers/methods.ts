import { EDGE_METHODS } from './edge/methods.js';
import { COMBINATORIAL_METHODS } from './ensemble/methods.js';
import { FACE_METHODS } from './face/methods.js';
import type { Method } from './method.js';
import { PROGRAM_METHODS } from './program/methods.js';
import { SYNTHESIS_METHODS } from './synthesis/methods.js';
import { EXACT_VERTEX_METHODS } from './vertex/exact-methods.js';
import { VERTEX_METHODS } from './vertex/methods.js';

export const METHODS: readonly Method[] = [
  ...VERTEX_METHODS,
  ...EXACT_VERTEX_METHODS,
  ...EDGE_METHODS,
  ...FACE_METHODS,
  ...PROGRAM_METHODS,
  ...SYNTHESIS_METHODS,
  ...COMBINATORIAL_METHODS,
];
