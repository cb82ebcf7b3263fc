export { type DeriveOptions, derive, type LinearizeOptions, linearizeSource } from './derive.js';
export { SOURCE_LIMITS } from './source/limits.js';
