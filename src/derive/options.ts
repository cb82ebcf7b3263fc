import type { OptionSpec } from '../core/options.js';

// The command spreads these options, so this file imports nothing heavy.

export const LANGUAGES = ['js', 'ts', 'c', 'python'] as const;
export const MODES = ['jacobian', 'tangent', 'adjoint'] as const;

export type Language = (typeof LANGUAGES)[number];
export type Mode = (typeof MODES)[number];

export const DERIVE_OPTIONS = {
  to: { type: 'string', choices: LANGUAGES, default: 'js', describe: 'The language of the code' },
  mode: {
    type: 'string',
    choices: MODES,
    default: 'jacobian',
    describe: 'Compute J, the products J·v, or the products Jᵀ·w',
  },
} as const satisfies Record<string, OptionSpec>;
