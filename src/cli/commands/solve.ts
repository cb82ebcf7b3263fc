import { OPTIONS, type Settings } from '../../core/options.js';
import { type Command, JSON_OPTION, OUT_OPTION } from '../command.js';
import { interactively } from '../interactive.js';
import { emit } from '../output.js';

interface Arguments extends Partial<Settings> {
  file: string;
  order?: string;
  json?: boolean;
  out?: string;
}

export const solve: Command<Arguments> = {
  usage: 'solve <file>',
  describe: 'Find a short program for the Jacobian of a graph, or solve one of the other problems',
  positionals: { file: 'An instance or a function; - for standard input' },
  options: {
    ...OPTIONS,
    order: { type: 'string', describe: 'Replay this vertex order: names separated by commas' },
    json: JSON_OPTION,
    out: OUT_OPTION,
  },
  examples: [['oja solve instances/papers/lion.json', 'The shortest program found for the lion']],
  async run({ file, order, out, ...settings }, oja) {
    const instance = await oja.readInstance(file);
    const solution = await interactively((controls) =>
      oja.solve(instance, { ...settings, ...controls, order: order?.split(',') }),
    );
    await emit(oja.formatJson(solution), out);
  },
};
