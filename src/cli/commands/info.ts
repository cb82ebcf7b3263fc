import { flagOf } from '../../core/options.js';
import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import { type Command, JSON_OPTION } from '../command.js';
import { emit, table } from '../output.js';

export const info: Command<ReadOptions & { file: string; json?: boolean }> = {
  usage: 'info <file>',
  describe: 'Show the size, sparsity, paths, unit edges and repeated labels of an instance',
  positionals: { file: 'An instance or a function; - for standard input' },
  options: { ...READ_OPTIONS, json: JSON_OPTION },
  examples: [['oja info instances/papers/bat.json', 'Describe the bat']],
  async run({ file, json, ...options }, oja) {
    const facts = oja.instanceInfo(await oja.readInstance(file, options));
    if (json) return emit(oja.formatJson(facts));
    const rows = Object.entries(facts)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => [
        flagOf(key).replaceAll('-', ' '),
        key === 'density' ? `${Number((100 * value).toPrecision(3))}%` : value,
      ]);
    await emit(table(rows, 'left'));
  },
};
