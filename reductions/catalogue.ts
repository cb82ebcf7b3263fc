import type { OptionSpec } from '../src/core/options.js';

// The command line is made from these tables, so this file imports nothing heavy.

/**
 * Each reduction: the kind of instance that it starts from, and its variants. Where one side is a graph, how it is read
 * and the counts for which the reduction holds. The first of each list is the default.
 */
export const REDUCTIONS = {
  'ensemble-oja': {
    source: 'ensemble',
    variants: ['diagonal', 'nonlinear', 'gradient', 'column', 'tangent', 'adjoint', 'derivative', 'permutations'],
    problem: 'oja',
    objectives: ['total', 'multiplications'],
  },
  'ensemble-soja1': {
    source: 'ensemble',
    variants: ['tangent', 'gradient', 'tangent-binary', 'gradient-binary'],
    problem: 'soja1',
    objectives: ['total', 'additions'],
  },
  'biclique-soja1': {
    source: 'biclique',
    variants: ['scalar', 'binary'],
    problem: 'soja1',
    objectives: ['multiplications'],
  },
  'biclique-ensemble': { source: 'biclique', variants: ['operands'], problem: 'soja1', objectives: ['additions'] },
  'vertex-cover-ensemble': { source: 'vertex-cover', variants: ['triples'], problem: undefined, objectives: ['total'] },
} as const;

export type ReductionName = keyof typeof REDUCTIONS;
export type Variant<Name extends ReductionName = ReductionName> = (typeof REDUCTIONS)[Name]['variants'][number];

const VARIANT_LISTS = Object.entries(REDUCTIONS)
  .filter(([, { variants }]) => variants.length > 1)
  .map(([name, { variants }]) => `${name}: ${variants.join(', ')}`);

export const REDUCTION_OPTIONS = {
  variant: { type: 'string', describe: `By default the first. ${VARIANT_LISTS.join('; ')}` },
  order: { type: 'number', min: 1, max: 1000, default: 2, describe: 'For the variant derivative: its order' },
} as const satisfies Record<string, OptionSpec>;
