import { type Command, JSON_OPTION } from '../command.js';
import { emit, table } from '../output.js';

export const methods: Command<{ json?: boolean }> = {
  usage: 'methods',
  describe: 'List the methods of each space and problem',
  options: { json: JSON_OPTION },
  examples: [['oja methods', 'Show what --method takes']],
  run({ json }, oja) {
    const list = oja.listMethods();
    const rows = list.map(({ name, within, kind, summary }) => [name, within, kind, summary]);
    return emit(json ? oja.formatJson(list) : table([['method', 'within', 'kind', 'summary'], ...rows], 'left'));
  },
};
