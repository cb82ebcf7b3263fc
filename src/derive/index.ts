export { type Derivation, type DeriveOptions, derive, type LinearizeOptions, linearizeSource } from './derive.js';
export type { Language, Mode } from './options.js';
export type { RoutineCost } from './routine.js';
export { SOURCE_LIMITS } from './source/limits.js';
export type { Sizes } from './source/signature.js';
