export { SOURCE_LIMITS } from '../frontend/js/limits.js';
export type { Sizes } from '../frontend/js/signature.js';
export { type Derivation, type DeriveOptions, derive, type LinearizeOptions, linearizeSource } from './derive.js';
export type { Language, Mode } from './options.js';
export type { RoutineCost } from './routine.js';
