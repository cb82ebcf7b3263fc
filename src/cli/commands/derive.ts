import { DERIVE_OPTIONS, LANGUAGES, type Language } from '../../derive/options.js';
import { functionOptions, READ_OPTIONS } from '../../formats/options.js';
import type { DeriveOptions } from '../../index.js';
import { SCARCITY_OPTIONS } from '../../scarcity/options.js';
import { type Command, OUT_OPTION, pickOptions } from '../command.js';
import { interactively } from '../interactive.js';
import { emit } from '../output.js';

interface Arguments extends Omit<DeriveOptions, 'to' | 'wrt'> {
  file: string;
  to?: Language | 'graph';
  wrt?: string;
  size?: string[];
  json?: boolean;
  out?: string;
}

export const derive: Command<Arguments> = {
  usage: 'derive <file>',
  describe: 'Write code for the values and the Jacobian of a function',
  positionals: { file: 'A JavaScript or TypeScript module whose default export is the function; - for standard input' },
  options: {
    ...DERIVE_OPTIONS,
    to: {
      ...DERIVE_OPTIONS.to,
      choices: [...LANGUAGES, 'graph'],
      describe: 'The language of the code, or the graph itself',
    },
    wrt: READ_OPTIONS.wrt,
    size: READ_OPTIONS.size,
    ...SCARCITY_OPTIONS,
    ...pickOptions('time', 'iterations', 'seed', 'threads'),
    json: { type: 'boolean', describe: 'Print the operation counts instead of the code' },
    out: OUT_OPTION,
  },
  examples: [
    ['oja derive instances/kernels/roe-flux.js --to c', 'C code for the flux and its Jacobian'],
    ['oja derive instances/kernels/reprojection.js --wrt px,py,pz --json', 'The counts, with the camera held fixed'],
    ['oja derive instances/kernels/arm.js --mode adjoint --vectors 2', 'Code for two products Jᵀ·w'],
  ],
  async run({ file, to, wrt, size, json, out, ...settings }, oja) {
    const source = await oja.readText(file);
    const reading = { file: file === '-' ? 'standard input' : file, ...functionOptions({ wrt, size }) };
    if (to === 'graph') return emit(oja.formatJson(oja.graphData(await oja.linearizeSource(source, reading))), out);
    const { code, ...counts } = await interactively((controls) =>
      oja.derive(source, { ...settings, ...reading, ...controls, to }),
    );
    if (counts.checkedPoints === 0)
      console.error('oja: the code is unchecked: the function is not finite at any point tried');
    await emit(json ? oja.formatJson(counts) : code, out);
  },
};
