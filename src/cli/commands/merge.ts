import type { MergeOptions } from '../../index.js';
import type { Command } from '../command.js';
import { emit } from '../output.js';

export const merge: Command<MergeOptions & { file: string; more: string[] }> = {
  usage: 'merge <file> [more..]',
  describe: 'Join the results of shards, and check that no row is missing or repeated',
  positionals: { file: 'A results file of "oja batch"; - for standard input', more: 'More of them' },
  options: {
    out: { type: 'string', describe: 'The results file to create or add to; without it, the rows are printed' },
    partial: { type: 'boolean', describe: 'Merge although rows are missing or repeated' },
  },
  examples: [['oja merge shard-*.csv --out runs.csv', 'One file from all shards']],
  async run({ file, more, out, partial }, oja) {
    const target = out === '-' ? undefined : out;
    const { rows, missing, repeated } = await oja.mergeResults([file, ...more], { out: target, partial });
    if (target === undefined) await emit(await oja.formatResults(rows));
    console.error(`${rows.length} rows, ${missing} missing, ${repeated} repeated`);
  },
};
