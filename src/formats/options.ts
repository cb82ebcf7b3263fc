import { extname } from 'node:path';
import type { OptionSpec } from '../core/options.js';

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
  sets: ['.sets'],
  function: ['.js', '.mjs', '.ts', '.mts'],
} as const satisfies Record<string, readonly string[]>;

export type Format = keyof typeof FORMATS;
export type WritableFormat = Exclude<Format, 'function'>;

const NAMES = Object.keys(FORMATS) as Format[];

export interface ReadOptions {
  readonly from?: Format;
  /** The arguments of a function to differentiate by, separated by commas. */
  readonly wrt?: string;
}

export const READ_OPTIONS = {
  from: { type: 'string', choices: NAMES, describe: 'The format of the input, if its name or content does not tell' },
  wrt: { type: 'string', describe: 'For a function: the arguments to differentiate by, separated by commas' },
} as const satisfies Record<keyof ReadOptions, OptionSpec>;

export const TO_OPTION = {
  type: 'string',
  choices: NAMES.filter((format) => format !== 'function'),
  describe: 'The format to write; by default that of --out, or json',
} as const satisfies OptionSpec;

/** The format that the extension of a file stands for, if any. */
export function formatOfFile(file: string): Format | undefined {
  const extension = extname(file).toLowerCase();
  return NAMES.find((format) => (FORMATS[format] as readonly string[]).includes(extension));
}
