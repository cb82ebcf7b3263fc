import { extname } from 'node:path';
import { InputError, quote } from '../core/errors.js';
import type { OptionSpec } from '../core/options.js';
import type { LinearizeOptions } from '../derive/index.js';

// Commands spread these options, so this file imports nothing heavy.

/** Each format with its extensions. */
export const FORMATS = {
  json: ['.json'],
  graphology: [],
  dot: ['.dot', '.gv'],
  graphml: ['.graphml', '.xml'],
  csv: ['.csv'],
  tsv: ['.tsv'],
  text: ['.txt', '.edges', '.edgelist'],
  matrix: ['.matrix'],
  mtx: ['.mtx'],
  sets: ['.sets'],
  chain: ['.chain'],
  function: ['.js', '.mjs', '.cjs', '.ts', '.mts', '.cts'],
} as const satisfies Record<string, readonly string[]>;

export type Format = keyof typeof FORMATS;
export type WritableFormat = Exclude<Format, 'function' | 'mtx'>;

const NAMES = Object.keys(FORMATS) as Format[];

export interface ReadOptions {
  readonly from?: Format;
  /** Settles what the labels on the edges are, where they look like something other than partials. */
  readonly labels?: 'partials' | 'none';
  /** The function to take from a module, such as `invert` or `default.forward`. */
  readonly export?: string;
  /** The arguments of a function to differentiate by, separated by commas. */
  readonly wrt?: string;
  /** The lengths of a function's array arguments, as in `p=3,F=3x3`. */
  readonly size?: string | readonly string[];
  readonly onFiles?: LinearizeOptions['onFiles'];
}

export const READ_OPTIONS = {
  from: { type: 'string', choices: NAMES, describe: 'The format of the input, if its name or content does not tell' },
  labels: { type: 'string', choices: ['partials', 'none'], describe: 'Believe or pass over the labels of the edges' },
  export: { type: 'string', describe: 'For a function: the export to take, such as invert or default.forward' },
  wrt: { type: 'string', describe: 'For a function: the arguments to differentiate by, separated by commas' },
  size: { type: 'string', repeatable: true, describe: 'For a function: the length of an array argument, p=3 or F=3x3' },
} as const satisfies Record<Exclude<keyof ReadOptions, 'onFiles'>, OptionSpec & { repeatable?: true }>;

/** The options for a function, as its front end takes them. */
export function functionOptions(options: ReadOptions): Pick<LinearizeOptions, 'exportName' | 'wrt' | 'sizes'> {
  const { export: exportName, wrt, size = [] } = options;
  const items = (text: string) => text.split(',').map((item) => item.trim());
  const sizes = [size]
    .flat()
    .flatMap(items)
    .map((text) => {
      const [, name, lengths] = /^(.+)=(\d+(?:x\d+)*)$/.exec(text) ?? [];
      if (!name) throw new InputError(`--size must look like p=3 or F=3x3, not ${quote(text)}`);
      return [name, lengths.split('x').map(Number)];
    });
  return { exportName, wrt: wrt === undefined ? undefined : items(wrt), sizes: Object.fromEntries(sizes) };
}

export const TO_OPTION = {
  type: 'string',
  choices: NAMES.filter((format) => format !== 'function' && format !== 'mtx'),
  describe: 'The format to write; by default that of --out, or json',
} as const satisfies OptionSpec;

/** The format that the extension of a file stands for, if any. */
export function formatOfFile(file: string): Format | undefined {
  const extension = extname(file).toLowerCase();
  return NAMES.find((format) => (FORMATS[format] as readonly string[]).includes(extension));
}
