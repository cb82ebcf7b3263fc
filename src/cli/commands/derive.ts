import type { Settings } from '../../core/options.js';
import { type Command, JSON_OPTION, pickOptions } from '../command.js';
import { interactively } from '../interactive.js';
import { emit } from '../output.js';

export const derive: Command<{ file: string } & Partial<Settings>> = {
  usage: 'derive <file>',
  describe: 'Write code for the value and the Jacobian of a function',
  positionals: { file: 'A JavaScript or TypeScript module; - for standard input' },
  options: { ...pickOptions('time', 'iterations', 'seed', 'threads'), json: JSON_OPTION },
  examples: [['oja derive instances/kernels/roe-flux.js --json', 'Count the operations']],
  async run(args, oja) {
    const source = await oja.readText(args.file);
    await emit(oja.formatJson(await interactively((controls) => oja.derive(source, { ...args, ...controls }))));
  },
};
