import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import type { ScarcityOptions } from '../../index.js';
import { SCARCITY_OPTIONS } from '../../scarcity/options.js';
import { type Command, JSON_OPTION, OUT_OPTION, pickOptions } from '../command.js';
import { elapsed, interactively } from '../interactive.js';
import { emit } from '../output.js';
import { scarcityText } from '../scarcity-text.js';

interface ScarcityArguments extends ScarcityOptions, ReadOptions {
  file: string;
  json?: boolean;
  out?: string;
}

export const scarcity: Command<ScarcityArguments> = {
  usage: 'scarcity <file>',
  describe: 'Find a graph with the same Jacobian and few non-unit edges, for cheap products with vectors',
  positionals: { file: 'A graph or a function; - for standard input' },
  options: {
    ...SCARCITY_OPTIONS,
    ...pickOptions('problem', 'method', 'time', 'iterations', 'memory', 'seed', 'threads'),
    ...READ_OPTIONS,
    json: JSON_OPTION,
    out: OUT_OPTION,
  },
  examples: [
    ['oja scarcity instances/papers/scarce.json', 'The fewest non-unit edges'],
    ['oja scarcity instances/papers/scarce.json --vectors 8', 'The fewest multiplications for eight vectors'],
    ['oja scarcity instances/papers/scarce.json --within vertex', 'The fewest that vertex eliminations leave'],
  ],
  async run(args, oja) {
    const instance = await oja.readInstance(args.file, args);
    const solution = await interactively((controls) =>
      oja.scarcity(instance, { ...args, ...controls, elapsed: elapsed() }),
    );
    await emit(args.json ? oja.jsonPieces(solution) : scarcityText(solution), args.out);
  },
};
