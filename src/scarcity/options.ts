import type { OptionSpec } from '../core/options.js';

/** The options that scarcity adds to those of `solve`. */
export const SCARCITY_OPTIONS = {
  within: {
    type: 'string',
    choices: ['vertex'],
    describe: 'Only eliminate whole vertices (Minimum Edge Count); by default any transformation goes',
  },
  vectors: {
    type: 'number',
    min: 1,
    max: 1_000_000_000,
    describe: 'Minimize the multiplications for so many vectors, preaccumulation included',
  },
  division: { type: 'boolean', default: false, describe: 'Allow reroutings and normalizations, which divide' },
} as const satisfies Record<string, OptionSpec>;
