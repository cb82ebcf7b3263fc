import { Console } from 'node:console';
import type { Argv, CommandModule } from 'yargs';
import { checkOption, flagOf, OPTIONS, type OptionSpec, type Settings } from '../core/options.js';
import type * as api from '../index.js';

export type Library = typeof api;

export type CommandOption = OptionSpec & {
  /** It arrives as a list. */
  readonly repeatable?: boolean;
  /** It names a file. One that is `written` is checked before the command runs, and may be none that is `read`. */
  readonly file?: 'read' | 'written';
};

/** A command is declared without the library, which is loaded only to run it. That keeps `--help` quick. */
export interface Command<Arguments> {
  /** In the notation of yargs: `solve <file>`. */
  readonly usage: string;
  readonly describe: string;
  readonly positionals?: Readonly<Record<string, string>>;
  /** By their camel-case names. */
  readonly options?: Readonly<Record<string, CommandOption>>;
  readonly examples: readonly (readonly [command: string, meaning: string])[];
  run(args: Arguments, oja: Library): void | Promise<void>;
}

export const JSON_OPTION = { type: 'boolean', describe: 'Print JSON' } as const;
export const OUT_OPTION = { type: 'string', file: 'written', describe: 'Write the result to this file' } as const;

/** The arguments that name an input in every command that has them. A method may be a user's module. */
const INPUTS = ['file', 'more', 'folder', 'solution', 'method', 'first', 'second'];

/** Some rows of the table of options. */
export function pickOptions<Key extends keyof Settings>(...keys: Key[]): Pick<typeof OPTIONS, Key> {
  return Object.fromEntries(keys.map((key) => [key, OPTIONS[key]])) as Pick<typeof OPTIONS, Key>;
}

export function toYargs<Arguments>(command: Command<Arguments>, showsHelp: boolean): CommandModule {
  return {
    command: command.usage,
    describe: command.describe,
    builder: (parser) => declare(parser, command, showsHelp),
    handler: async (args) => {
      const options = Object.entries(command.options ?? {});
      const marked = (use: CommandOption['file']) => options.filter(([, { file }]) => file === use).map(([key]) => key);
      const named = (keys: string[]) => keys.flatMap((key) => args[key] ?? []) as string[];
      const { checkDestinations } = await import('./destination.js');
      // The files that a function imports are known only once it is read.
      const onFiles = (inputs: readonly string[]) => checkDestinations(named(marked('written')), inputs);
      await onFiles(named([...INPUTS, ...marked('read')]));
      // What a user's rule logs must not mix with the result.
      globalThis.console = new Console(process.stderr);
      process.once('exit', failUnfinished);
      try {
        await command.run({ ...args, onFiles } as Arguments, await import('../index.js'));
      } finally {
        process.off('exit', failUnfinished);
      }
    },
  };
}

/** A user's rule can end the process, which must not pass for success. */
function failUnfinished(status: number): void {
  if (status !== 0) return;
  console.error('oja: the process was ended before the command had finished');
  process.exitCode = 1;
}

function declare(parser: Argv, { positionals = {}, options = {}, examples }: Command<never>, showsHelp: boolean): Argv {
  for (const [name, describe] of Object.entries(positionals)) {
    // Without nargs, yargs reads a lone "-" as an empty string.
    parser.positional(name, { type: 'string', describe }).nargs(name, 1);
  }
  for (const [key, spec] of Object.entries(options)) {
    // yargs lets "abc" through as NaN, so numbers arrive as text and are checked here. Defaults are the library's.
    const parse = (given: unknown) => {
      const isNumber = spec.type === 'number' && String(given).trim() !== '' && !Number.isNaN(Number(given));
      const value = isNumber ? Number(given) : given;
      checkOption(key, spec, value);
      return value;
    };
    const choices = spec.type === 'string' && spec.choices ? ` (${spec.choices.join(', ')})` : '';
    parser.option(flagOf(key), {
      type: spec.type === 'boolean' ? 'boolean' : 'string',
      hidden: !showsHelp,
      requiresArg: spec.type !== 'boolean',
      describe: spec.describe + choices + (spec.default ? `. Default: ${spec.default}` : ''),
      coerce: (given: unknown) => (spec.repeatable ? [given].flat().map(parse) : parse([given].flat().at(-1))),
    });
  }
  for (const [line, meaning] of showsHelp ? examples : []) parser.example(line, meaning);
  return parser;
}
