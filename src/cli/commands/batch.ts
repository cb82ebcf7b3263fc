import { CheckError } from '../../core/errors.js';
import type { OptionSpec } from '../../core/options.js';
import { BATCH_OPTIONS, JOB_OPTIONS } from '../../experiments/options.js';
import { READ_OPTIONS } from '../../formats/options.js';
import type { BatchOptions, BatchTally, ResultRow } from '../../index.js';
import type { Command } from '../command.js';

const REPEATABLE = Object.entries<OptionSpec>(JOB_OPTIONS).map(([key, spec]) => [
  key,
  { ...spec, repeatable: spec.type !== 'boolean' },
]);

const OPTIONS = {
  out: { type: 'string', describe: 'The CSV file of results, which is created or resumed' },
  ...BATCH_OPTIONS,
  allow: { type: 'string', repeatable: true, describe: 'Let the experiment file run this module as a method' },
  ...Object.fromEntries(REPEATABLE),
  ...READ_OPTIONS,
};

export const batch: Command<BatchOptions & { file: string; more: string[] }> = {
  usage: 'batch <file> [more..]',
  describe: 'Run many instances with many settings, a row for each; run again, it does only what is missing',
  positionals: {
    file: 'An instance, a folder or an experiment file; - for standard input',
    more: 'More instances and folders',
  },
  options: OPTIONS,
  examples: [
    ['oja batch instances/papers --method auto --method anneal --out runs.csv', 'A repeated option runs each value'],
    ['oja batch experiment.json --shard 2/8 --out shard-2.csv', 'An eighth of an experiment'],
  ],
  async run(args, oja) {
    const { SingleBar } = await import('cli-progress');
    const bar = new SingleBar({
      format: '{bar} {value}/{total} jobs, {failed} failed',
      clearOnComplete: true,
      linewrap: true,
    });
    let firstFailure: ResultRow | undefined;
    const onProgress = ({ jobs, skipped, ran, failed }: BatchTally, row?: ResultRow) => {
      if (row && row.status !== 'ok') firstFailure ??= row;
      if (skipped + ran === 1) bar.start(jobs, 1, { failed });
      else bar.update(skipped + ran, { failed });
    };
    const given = Object.fromEntries(Object.entries(args).filter(([key]) => key in OPTIONS));
    const running = oja.batch([args.file, ...args.more], { ...given, out: args.out, onProgress });
    const { jobs, skipped, ran, failed, failedBefore } = await running.finally(() => bar.stop());
    console.error(`${args.out}: ${jobs} jobs, ${skipped} done before, ${ran} run, ${failed} failed`);
    if (firstFailure)
      throw new CheckError(`the first job to fail was ${firstFailure.instance}: ${firstFailure.message}`);
    if (failedBefore > 0)
      throw new CheckError(`${failedBefore} jobs failed before: delete their rows to run them again`);
  },
};
