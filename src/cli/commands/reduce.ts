import { REDUCTION_OPTIONS, REDUCTIONS, type ReductionName } from '../../../reductions/catalogue.js';
import { CheckError, InputError } from '../../core/errors.js';
import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import type {
  BicliqueWitness,
  Claim,
  Instance,
  Reduction,
  ReductionCheck,
  ReductionCheckOptions,
  Variant,
} from '../../index.js';
import { type Command, JSON_OPTION, type Library, OUT_OPTION, pickOptions } from '../command.js';
import { interactively } from '../interactive.js';
import { emit, table } from '../output.js';

interface ReduceArguments extends ReadOptions, ReductionCheckOptions {
  name: ReductionName;
  file: string;
  variant?: Variant;
  order?: number;
  partition?: string;
  side?: 'rows' | 'columns';
  atMost?: number;
  forward?: string;
  back?: string;
  check?: boolean;
  json?: boolean;
  out?: string;
}

export const reduce: Command<ReduceArguments> = {
  usage: 'reduce <name> <file>',
  describe: 'Run one of the NP-hardness reductions, map solutions across it, or check it',
  positionals: { name: Object.keys(REDUCTIONS).join(', '), file: 'The instance to reduce; - for standard input' },
  options: {
    ...REDUCTION_OPTIONS,
    partition: {
      type: 'string',
      file: 'read',
      describe: 'For biclique-ensemble: the solution to fix; by default the best found',
    },
    side: { type: 'string', choices: ['rows', 'columns'], describe: 'For biclique-ensemble: print only this ensemble' },
    atMost: { ...pickOptions('atMost').atMost, describe: 'Also report the budget that this one becomes' },
    forward: { type: 'string', file: 'read', describe: 'Map this solution of the instance to the reduced instance' },
    back: { type: 'string', file: 'read', describe: 'Map this solution of the reduced instance back' },
    check: { type: 'boolean', describe: 'Solve both sides exactly and compare their optima' },
    minimize: { ...pickOptions('minimize').minimize, default: undefined, describe: 'The count that --check compares' },
    ...pickOptions('time', 'iterations', 'memory', 'seed', 'threads'),
    from: READ_OPTIONS.from,
    json: JSON_OPTION,
    out: OUT_OPTION,
  },
  examples: [
    ['oja reduce ensemble-oja instances/papers/ensemble.json --variant nonlinear', 'Print the graph'],
    ['oja reduce biclique-soja1 instances/papers/biclique.json --check', 'Show that the optima correspond'],
  ],
  async run(args, oja) {
    const modes = (['check', 'forward', 'back', 'side'] as const).filter((mode) => args[mode]);
    if (modes.length > 1) throw new InputError(`--${modes[0]} and --${modes[1]} exclude each other`);
    const instance = await oja.readInstance(args.file, args);
    const reduction = oja.reduce(args.name, instance, { ...args, partition: await partitionOf(instance, args, oja) });
    if (args.atMost !== undefined)
      console.error(`at most ${args.atMost} becomes at most ${reduction.budget(args.atMost)}`);
    if (!args.check) return emit(oja.formatJson(await resultOf(reduction, args, oja)), args.out);

    const check = await interactively((controls) => oja.checkReduction(reduction, { ...args, ...controls }));
    await emit(args.json ? oja.formatJson(check) : checkText(check), args.out);
    if (check.outcome === 'refuted') throw new CheckError('the two sides contradict each other');
    if (check.outcome === 'unproven') throw new CheckError('a side was not solved exactly within the limits');
  },
};

async function partitionOf(
  instance: Instance,
  args: ReduceArguments,
  oja: Library,
): Promise<BicliqueWitness | undefined> {
  if (args.partition !== undefined) return (await oja.readJson(args.partition)) as BicliqueWitness;
  if (args.name !== 'biclique-ensemble' || instance.kind !== 'biclique') return undefined;
  if (args.forward || args.back) throw new InputError('to map a solution, name its multiplications with --partition');
  const { time, iterations, memory, seed, threads } = args;
  return (await oja.solve(instance, { time, iterations, memory, seed, threads })) as BicliqueWitness;
}

async function resultOf(reduction: Reduction, { forward, back, side }: ReduceArguments, oja: Library): Promise<object> {
  const file = forward ?? back;
  if (file) return { format: 1, ...reduction[forward ? 'forward' : 'back']((await oja.readJson(file)) as Claim) };
  const instance = side ? reduction.sides?.[side] : reduction.instance;
  if (!instance) throw new InputError('--side is for biclique-ensemble');
  return oja.instanceData(instance);
}

function checkText({ name, variant, offset, source, target, outcome }: ReductionCheck): string {
  const rows = Object.entries({ source, reduced: target }).map(([side, { count, lowerBound, mapped }]) => [
    side,
    count,
    lowerBound,
    mapped,
  ]);
  return [
    `${name}, ${variant}: K becomes K ${offset < 0 ? '-' : '+'} ${Math.abs(offset)}`,
    table([['side', 'found', 'lower bound', 'mapped across'], ...rows]),
    outcome === 'confirmed' ? 'confirmed: the optima correspond' : outcome,
  ].join('\n');
}
