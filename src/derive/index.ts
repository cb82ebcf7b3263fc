export { SOURCE_LIMITS } from '../frontend/js/limits.js';
export type { Sizes } from '../frontend/js/signature.js';
export { TAPE_LIMITS } from '../frontend/tape/tensor.js';
export type { Precision } from '../ir/routine.js';
export { type ArgumentValues, type Assigned, parseArgumentValues } from './arguments.js';
export { type Derivation, type DeriveOptions, derive, type LinearizeOptions, linearizeSource } from './derive.js';
export type { DeriveMode, DeriveMode as Mode, Language, MatrixLayout } from './options.js';
export type { RoutineCost } from './report.js';
