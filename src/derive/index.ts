import type * as pipeline from './derive.js';

export { SOURCE_LIMITS } from '../frontend/js/limits.js';
export type { Sizes } from '../frontend/js/signature.js';
export { TAPE_LIMITS } from '../frontend/tape/tensor.js';
export type { Precision } from '../ir/routine.js';
export { type ArgumentValues, type Assigned, parseArgumentValues } from './arguments.js';
export type { Derivation, DeriveOptions, LinearizeOptions } from './derive.js';
export type { DeriveMode, DeriveMode as Mode, Language, MatrixLayout } from './options.js';
export type { RoutineCost } from './report.js';

// These load on first use, so that solving a graph does not wait for the front ends and the printers.

/** Writes code for the values and the derivatives of a function. */
export const derive: typeof pipeline.derive = async (...args) => (await import('./derive.js')).derive(...args);

/** The linearized graph of a function. */
export const linearizeSource: typeof pipeline.linearizeSource = async (...args) =>
  (await import('./derive.js')).linearizeSource(...args);
