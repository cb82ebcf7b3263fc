import { DRAW_OPTIONS, pictureFormatOf } from '../../draw/options.js';
import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import type { DrawOptions } from '../../index.js';
import { type Command, OUT_OPTION, pickOptions } from '../command.js';
import { emit } from '../output.js';

interface DrawArguments extends ReadOptions, Omit<DrawOptions, 'solution'> {
  file: string;
  solution?: string;
  out?: string;
}

export const draw: Command<DrawArguments> = {
  usage: 'draw <file>',
  describe: 'Draw an instance, its dual or path comparability graph, a program or an elimination',
  positionals: { file: 'An instance or a function; - for standard input' },
  options: {
    ...DRAW_OPTIONS,
    solution: { type: 'string', describe: 'The solution to draw; by default a short search finds one' },
    ...pickOptions('problem', 'within', 'method'),
    ...READ_OPTIONS,
    out: OUT_OPTION,
  },
  examples: [
    ['oja draw instances/papers/lion.json --out lion.svg', 'The lion'],
    [
      'oja draw instances/papers/lion.json --view steps --within edge --out steps.tex',
      'An edge elimination, for a paper',
    ],
  ],
  async run({ file, out, ...args }, oja) {
    const instance = await oja.readInstance(file, args);
    const solution = args.solution === undefined ? undefined : await oja.readJson(args.solution);
    const to = args.to ?? pictureFormatOf(out ?? '');
    await emit(await oja.draw(instance, { ...args, to, solution }), out);
  },
};
