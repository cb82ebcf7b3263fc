import type { MergeOptions } from '../../index.js';
import type { Command } from '../command.js';

export const merge: Command<MergeOptions & { files: string[] }> = {
  usage: 'merge <files..>',
  describe: 'Join the results of shards, and check that no row is missing or repeated',
  positionals: { files: 'Results files of "oja batch"' },
  options: {
    out: { type: 'string', describe: 'The results file to create or add to; without it, the rows are printed' },
    partial: { type: 'boolean', describe: 'Merge although rows are missing or repeated' },
  },
  examples: [['oja merge shard-*.csv --out runs.csv', 'One file from all shards']],
  async run({ files, out, partial }, oja) {
    const file = out === '-' ? undefined : out;
    const { rows, missing, repeated } = await oja.mergeResults(files, { out: file, partial });
    if (file === undefined) process.stdout.write(await oja.formatResults(rows));
    console.error(`${rows.length} rows, ${missing} missing, ${repeated} repeated`);
  },
};
