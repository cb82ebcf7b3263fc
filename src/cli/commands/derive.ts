import { InputError } from '../../core/errors.js';
import { DERIVE_OPTIONS, LANGUAGES, type Language } from '../../derive/options.js';
import { functionOptions, READ_OPTIONS } from '../../formats/options.js';
import type { DeriveOptions } from '../../index.js';
import { SCARCITY_OPTIONS } from '../../scarcity/options.js';
import { type Command, OUT_OPTION, pickOptions } from '../command.js';
import { interactively } from '../interactive.js';
import { emit } from '../output.js';

interface DeriveArguments extends Omit<DeriveOptions, 'to' | 'wrt' | 'fix' | 'at'> {
  file: string;
  to?: Language | 'graph';
  export?: string;
  wrt?: string;
  size?: string[];
  fix?: string[];
  at?: string[];
  json?: boolean;
  out?: string;
}

const FOR_CODE = ['layout', 'minimize', 'batch', 'precision', 'order'] as const;

const { time, threads, ...search } = pickOptions('time', 'iterations', 'seed', 'threads');

export const derive: Command<DeriveArguments> = {
  usage: 'derive <file>',
  describe: 'Write code for the values and the Jacobian or Hessian of a function',
  positionals: { file: 'A JavaScript or TypeScript module that exports the function, or a tape; - for standard input' },
  options: {
    ...DERIVE_OPTIONS,
    to: {
      ...DERIVE_OPTIONS.to,
      choices: [...LANGUAGES, 'graph'],
      describe: 'The language of the code, or the graph itself',
    },
    export: READ_OPTIONS.export,
    wrt: READ_OPTIONS.wrt,
    size: READ_OPTIONS.size,
    fix: { type: 'string', repeatable: true, describe: 'Take the derivative at this value only: d=0, or d=0,0,1' },
    at: { type: 'string', repeatable: true, describe: 'A typical value, near which the self-check looks: T=300' },
    ...SCARCITY_OPTIONS,
    time: { ...time, default: undefined, describe: 'Search for so many seconds, and not for a fixed amount of work' },
    ...search,
    threads: { ...threads, describe: 'Threads to search on; by default two' },
    json: { type: 'boolean', describe: 'Print the operation counts instead of the code' },
    out: OUT_OPTION,
  },
  examples: [
    ['oja derive instances/kernels/roe-flux.js --to c', 'C code for the flux and its Jacobian'],
    ['oja derive instances/models/tetrahedron.js --mode hessian --layout csc', 'The lower triangle of a Hessian'],
    ['oja derive instances/kernels/reprojection.js --wrt px,py,pz --json', 'The counts, with the camera held fixed'],
    ['oja derive instances/kernels/arm.js --mode adjoint --vectors 2', 'Code for two products Jᵀ·w'],
  ],
  async run({ file, to, export: name, wrt, size, fix = [], at = [], json, out, ...settings }, oja) {
    const misfit = FOR_CODE.find((key) => to === 'graph' && settings[key] !== undefined);
    if (misfit) throw new InputError(`--${misfit} is about code: leave it out with --to graph`);
    const source = await oja.readText(file);
    const options = {
      ...settings,
      file: file === '-' ? 'standard input' : file,
      ...functionOptions({ export: name, wrt, size }),
      fix: oja.parseArgumentValues(fix, 'fix'),
      at: oja.parseArgumentValues(at, 'at'),
      onWarning: (message: string) => console.error(`oja: ${message}`),
    };
    if (to === 'graph') return emit(oja.formatJson(oja.graphData(await oja.linearizeSource(source, options))), out);
    const { code, ...counts } = await interactively((controls) => oja.derive(source, { ...options, ...controls, to }));
    if (counts.checkedPoints === 0)
      console.error('oja: the code is unchecked: the function is not finite at any point tried; name one with --at');
    await emit(json ? oja.formatJson(counts) : code, out);
  },
};
