import { OPTIONS } from '../../core/options.js';
import { FAMILIES } from '../../generators/families.js';
import type { Family } from '../../generators/family.js';
import { type Command, OUT_OPTION } from '../command.js';
import { emit, table } from '../output.js';

const families = Object.entries<Family>(FAMILIES);

// Families that share a parameter differ in its default and its least value, which the library checks.
const PARAMETERS = Object.fromEntries(
  families.flatMap(([, { parameters }]) =>
    Object.entries(parameters).map(([key, spec]) => {
      const users = families.filter(([, family]) => key in family.parameters).map(([name]) => name);
      return [key, { ...spec, min: 0, default: undefined, describe: `${spec.describe} (${users.join(', ')})` }];
    }),
  ),
);

export const generate: Command<{ family?: string; out?: string } & Record<string, string | number | undefined>> = {
  usage: 'generate [family]',
  describe: 'Make an instance of a seeded family',
  positionals: { family: 'Leave it out to list the families with their parameters and defaults' },
  options: { ...PARAMETERS, seed: OPTIONS.seed, out: OUT_OPTION },
  examples: [
    ['oja generate program --intermediates 30 --units 0.3 --seed 7', 'A random program with unit edges'],
    ['oja generate stencil --rows 2 --columns 2 --steps 5 | oja solve -', 'Solve a stencil evolution'],
  ],
  run(args, oja) {
    if (args.family === undefined) return emit(listFamilies());
    const options = Object.fromEntries([...Object.keys(PARAMETERS), 'seed'].map((key) => [key, args[key]]));
    return emit(oja.formatJson(oja.generateData(args.family, options)), args.out);
  },
};

function listFamilies(): string {
  const defaults = ({ parameters }: Family) =>
    Object.entries(parameters).map(([key, spec]) => `--${key} ${spec.default}`);
  const rows = families.flatMap(([name, family]) => [
    [name, family.summary],
    ['', defaults(family).join(' ')],
  ]);
  return table(rows, 'left');
}
