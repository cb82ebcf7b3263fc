import { READ_OPTIONS, type ReadOptions, TO_OPTION, type WritableFormat } from '../../formats/options.js';
import { type Command, OUT_OPTION } from '../command.js';
import { emit } from '../output.js';

interface ConvertArguments extends ReadOptions {
  file: string;
  to?: WritableFormat;
  out?: string;
}

export const convert: Command<ConvertArguments> = {
  usage: 'convert <file>',
  describe: 'Write an instance in another format',
  positionals: { file: 'An instance or a function; - for standard input' },
  options: { ...READ_OPTIONS, to: TO_OPTION, out: OUT_OPTION },
  examples: [
    ['oja convert instances/papers/lion.json --to dot', 'Print the lion for Graphviz'],
    ['oja convert edges.csv --out graph.graphml', 'Take both formats from the extensions'],
  ],
  async run({ file, to, out, ...options }, oja) {
    const instance = await oja.readInstance(file, options);
    const format = to ?? (oja.formatOfFile(out ?? '') as WritableFormat | undefined) ?? 'json';
    await emit(await oja.formatInstance(instance, format), out);
  },
};
