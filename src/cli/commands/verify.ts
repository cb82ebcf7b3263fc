import { READ_OPTIONS, type ReadOptions } from '../../formats/options.js';
import { type Command, JSON_OPTION, pickOptions } from '../command.js';
import { emit } from '../output.js';

interface VerifyArguments extends ReadOptions {
  file: string;
  solution: string;
  subtraction?: boolean;
  certificate?: string;
  json?: boolean;
}

const UNCHECKED = 'The lower bound was not checked, nor was any claim to be optimal: that takes --certificate.';

export const verify: Command<VerifyArguments> = {
  usage: 'verify <file> <solution>',
  describe: 'Check a solution, whoever made it',
  positionals: { file: 'The instance', solution: 'The solution, in JSON; - for standard input' },
  options: {
    ...pickOptions('subtraction'),
    certificate: { type: 'string', file: 'read', describe: 'Check the lower bound too, against this proof' },
    ...READ_OPTIONS,
    json: JSON_OPTION,
  },
  examples: [
    ['oja verify instances/papers/lion.json solution.json', 'Exit with status 1 if it is wrong'],
    ['oja verify instances/papers/lion.json solution.json --certificate lion.proof', 'Or if its bound is unproven'],
  ],
  async run(args, oja) {
    const instance = await oja.readInstance(args.file, args);
    const certificate = args.certificate === undefined ? undefined : oja.readLines(args.certificate);
    const verification = oja.verify(instance, await oja.readJson(args.solution), { ...args, certificate });
    const { summary, certifiedBound } = verification;
    if (args.json) return emit(oja.formatJson({ correct: true, boundChecked: Boolean(certificate), ...verification }));
    await emit(`correct: ${summary}\n${certificate ? `certified: the lower bound ${certifiedBound}` : UNCHECKED}`);
  },
};
