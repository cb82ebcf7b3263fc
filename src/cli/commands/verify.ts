import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import { type Command, pickOptions } from '../command.js';
import { emit } from '../output.js';

export const verify: Command<ReadOptions & { file: string; solution: string; subtraction?: boolean }> = {
  usage: 'verify <file> <solution>',
  describe: 'Check a solution, whoever made it',
  positionals: { file: 'The instance', solution: 'The solution, in JSON; - for standard input' },
  options: { ...pickOptions('subtraction'), ...READ_OPTIONS },
  examples: [['oja verify instances/papers/lion.json solution.json', 'Exit with status 1 if it is wrong']],
  async run(args, oja) {
    const instance = await oja.readInstance(args.file, args);
    const { summary } = oja.verify(instance, await oja.readJson(args.solution), args);
    await emit(`correct: ${summary}`);
  },
};
