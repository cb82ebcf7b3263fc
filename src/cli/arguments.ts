import { InputError, quote } from '../core/errors.js';
import { flagOf } from '../core/options.js';
import type { Command } from './command.js';

const YES = /^(true|yes|on|1)$/i;
const NO = /^(false|no|off|0)$/i;

/** Rewrites what yargs misreads without a word: it takes `--switch=yes` for false, and drops all that follows `--`. */
export function plainArguments(words: readonly string[], commands: readonly Command<never>[]): string[] {
  const options = commands.flatMap((command) => Object.entries(command.options ?? {}));
  const switches = new Set(options.filter(([, { type }]) => type === 'boolean').map(([key]) => flagOf(key)));
  const withTruth = (word: string) => {
    const [, flag = '', value] = /^--([^=]+)=(.*)$/s.exec(word) ?? [];
    if (!switches.has(flagOf(flag))) return word;
    if (!YES.test(value) && !NO.test(value))
      throw new InputError(`--${flag} must be true or false, not ${quote(value)}`);
    return `--${flag}=${YES.test(value)}`;
  };
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  return [...words.slice(0, end).map(withTruth), ...words.slice(end + 1).map((word) => word.replace(/^-(?=.)/, './-'))];
}
