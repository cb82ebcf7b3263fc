import type { OptionSpec } from '../core/options.js';

// The command spreads these options, so this file imports nothing heavy.

export const DRAW_OPTIONS = {
  view: {
    type: 'string',
    choices: ['graph', 'dual', 'comparability', 'program', 'steps'],
    default: 'graph',
    describe: 'What to draw',
  },
  to: { type: 'string', choices: ['svg', 'dot', 'tikz'], describe: 'The format; by default that of --out, or svg' },
} as const satisfies Record<string, OptionSpec>;

export type View = (typeof DRAW_OPTIONS.view.choices)[number];
export type PictureFormat = (typeof DRAW_OPTIONS.to.choices)[number];

export function pictureFormatOf(file: string): PictureFormat {
  return /\.(dot|gv)$/i.test(file) ? 'dot' : /\.(tex|tikz|pgf)$/i.test(file) ? 'tikz' : 'svg';
}
