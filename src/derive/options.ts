import type { OptionSpec } from '../core/options.js';

// The command spreads these options, so this file imports nothing heavy.

export const LANGUAGES = ['js', 'ts', 'c', 'python', 'casadi'] as const;
export const MODES = ['jacobian', 'tangent', 'adjoint', 'hessian', 'hessian-vector'] as const;
export const LAYOUTS = ['row-major', 'column-major', 'csc', 'csr'] as const;

export type Language = (typeof LANGUAGES)[number];
export type DeriveMode = (typeof MODES)[number];
export type MatrixLayout = (typeof LAYOUTS)[number];

export const DERIVE_OPTIONS = {
  to: { type: 'string', choices: LANGUAGES, default: 'js', describe: 'The language of the code' },
  mode: {
    type: 'string',
    choices: MODES,
    default: 'jacobian',
    describe: 'Compute J, J·v or Jᵀ·w; or the Hessian H of a weighted sum of the values, or H·v',
  },
  layout: { type: 'string', choices: LAYOUTS, default: 'row-major', describe: 'How the matrix is stored' },
  minimize: {
    type: 'string',
    choices: ['time', 'operations'],
    describe: 'For C: the estimated time, with vector lanes (the default), or the operations of plain scalar code',
  },
  batch: { type: 'boolean', default: false, describe: 'For C: add a function for many points at once' },
  precision: { type: 'string', choices: ['double', 'single'], default: 'double', describe: 'For C and Python' },
  order: { type: 'number', min: 1, max: 2, describe: 'For CasADi: 1 leaves out the Hessian' },
} as const satisfies Record<string, OptionSpec>;
