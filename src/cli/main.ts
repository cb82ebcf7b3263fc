#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import yargs from 'yargs';
import { hideBin } from 'yargs/helpers';
import { CheckError, InputError } from '../core/errors.js';
import { VERSION } from '../core/version.js';
import { plainArguments } from './arguments.js';
import { toYargs } from './command.js';
import { COMMANDS } from './commands.js';

// By default V8 lets the heap grow fourfold between collections, which on a large graph is hundreds of megabytes.
setFlagsFromString('--heap-growing-percent=60');

// yargs lays out the help on every run, which takes a fifth of a short command's time. Unless it is asked for, it is bare.
const showsHelp = process.argv.some((argument) => /^(-h|(--)?help)(=|$)/.test(argument));

try {
  await yargs(plainArguments(hideBin(process.argv), COMMANDS))
    .scriptName('oja')
    .version(VERSION)
    .usage('oja <command>\n\nFinds short, verified programs that accumulate a Jacobian.')
    .command(COMMANDS.map((command) => toYargs(command, showsHelp)))
    .example('oja solve instances/papers/lion.json', 'Solve a graph')
    .demandCommand(1, 'name a command: "oja --help" lists them')
    .strict()
    .detectLocale(false)
    .parserConfiguration({ 'dot-notation': false, 'parse-numbers': false, 'parse-positional-numbers': false })
    .alias('help', 'h')
    .wrap(showsHelp ? Math.min(120, process.stdout.columns ?? 120) : null)
    .fail((message, error) => {
      // Only the parser's own complaints come with a message.
      throw message ? new InputError(message) : error;
    })
    .parseAsync();
} catch (error) {
  const isSystemError = error instanceof Error && 'syscall' in error;
  if (!(error instanceof InputError || error instanceof CheckError || isSystemError)) throw error;
  console.error(`oja: ${error.message}`);
  process.exitCode = error instanceof CheckError ? 1 : 2;
}
// A user's rule may have left a timer or a socket open.
process.stderr.write('', () => process.exit());
