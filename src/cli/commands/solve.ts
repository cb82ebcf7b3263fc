import { InputError } from '../../core/errors.js';
import { OPTIONS, type Settings } from '../../core/options.js';
import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import type { BlockInstance, GraphInstance } from '../../index.js';
import { blockSummary, planText } from '../block-text.js';
import { saveCertificate } from '../certificate.js';
import { type Command, JSON_OPTION, OUT_OPTION } from '../command.js';
import { elapsed, interactively } from '../interactive.js';
import { emit } from '../output.js';
import { solutionText, summaryText } from '../solution-text.js';
import { witnessText } from '../witness-text.js';

interface SolveArguments extends Partial<Settings>, ReadOptions {
  file: string;
  order?: string;
  start?: string;
  certificate?: string;
  json?: boolean;
  out?: string;
}

export const solve: Command<SolveArguments> = {
  usage: 'solve <file>',
  describe: 'Find a short program for the Jacobian of a graph, or solve one of the other problems',
  positionals: { file: 'An instance or a function; - for standard input' },
  options: {
    ...OPTIONS,
    order: {
      type: 'string',
      describe: 'A vertex order, with commas: replayed, or with --method the start of the search',
    },
    start: { type: 'string', file: 'read', describe: 'Search on from the solution in this file' },
    certificate: { ...OUT_OPTION, describe: 'Save a proof of the lower bound, which may take as long again' },
    ...READ_OPTIONS,
    json: JSON_OPTION,
    out: { ...OUT_OPTION, describe: 'Save the solution as JSON, and print only its counts' },
  },
  examples: [
    ['oja solve instances/papers/lion.json', 'The shortest program for the lion'],
    ['oja solve instances/papers/bat.json --within edge --minimize multiplications', 'Its best edge elimination'],
    ['oja solve graph.json --method my-rule.mjs', 'Eliminate the vertex that your function scores lowest'],
  ],
  async run({ file, json, out, certificate, ...args }, oja) {
    if (certificate === '-') throw new InputError('--certificate needs a file, as standard output has the solution');
    if (certificate && args.processors) throw new InputError('a makespan cannot be certified: leave out --processors');
    const instance = await oja.readInstance(file, args);
    const order = args.order?.split(',').map((name) => name.trim());
    const start = args.start === undefined ? undefined : await oja.readJson(args.start);
    // The baselines are counted first, within the time limit. With a start, they wait for its problem and count.
    const baselinesFor = (settings: Partial<Settings>) => oja.baselines(instance as GraphInstance, settings);
    const early = instance.kind === 'graph' && !json && start === undefined ? baselinesFor(args) : undefined;
    const found = await interactively((controls) =>
      oja.solve(instance, { ...args, ...controls, order, start, elapsed: elapsed() }),
    );
    const solution = certificate === undefined ? found : await saveCertificate(oja, instance, found, args, certificate);
    if (json || out) await emit(oja.jsonPieces(solution), out);
    if (json || out === '-') return;
    if (solution.problem === 'blocks') {
      const blocks = instance as BlockInstance;
      const summary = blockSummary(solution, oja.blockBaselines(blocks, args));
      return emit(out ? summary : planText(blocks, solution, summary));
    }
    if ('size' in solution) return emit(witnessText(solution));
    const baselines = early ?? baselinesFor({ problem: solution.problem, minimize: solution.minimize });
    await emit((out ? summaryText : solutionText)(solution, baselines, oja.labelCounts(instance as GraphInstance)));
  },
};
