import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import type { ExportOptions } from '../../index.js';
import { type Command, OUT_OPTION, pickOptions } from '../command.js';
import { emit } from '../output.js';

export const exportModel: Command<ReadOptions & ExportOptions & { file: string; out?: string }> = {
  usage: 'export <file>',
  describe: 'Print the integer program of an instance as an LP file, for another solver',
  positionals: { file: 'An instance or a function; - for standard input' },
  options: { ...pickOptions('problem', 'minimize'), ...READ_OPTIONS, out: OUT_OPTION },
  examples: [['oja export instances/papers/bat.json --out bat.lp', 'Save the model of the best vertex order']],
  async run({ file, out, ...options }, oja) {
    await emit(oja.exportModel(await oja.readInstance(file, options), options), out);
  },
};
