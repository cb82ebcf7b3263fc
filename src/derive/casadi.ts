// `--to casadi`: the values, the sparse Jacobian and the sparse Hessian of one function, in CasADi's order of numbers.
import { InputError } from '../core/errors.js';
import { type CasadiEntry, type CasadiMatrix, printCasadi } from '../emit/casadi.js';
import type { TapeTrace } from '../frontend/tape/read.js';
import type { Tensor } from '../frontend/tape/tensor.js';
import type { Routine } from '../ir/routine.js';
import type { Scalar, Shape, Trace } from '../ir/trace.js';
import { chooseColumns } from './arguments.js';

/** Of `--time`. The Hessian is several times as long as the Jacobian. */
const JACOBIAN_SHARE = 1 / 3;

interface CasadiOptions {
  readonly wrt?: readonly string[];
  readonly time?: number;
  readonly order?: number;
}

/** What is to differ from the user's options in one routine. */
type RoutineChoice = CasadiOptions & { readonly mode?: 'hessian'; readonly iterations?: number };

/** Returns what `plan` says of the Jacobian, and the code. */
export async function deriveForCasadi<Plan extends { routine: Routine }>(
  given: Trace | TapeTrace,
  { wrt, time, order = 2 }: CasadiOptions,
  plan: (trace: Trace, choice: RoutineChoice) => Promise<Plan>,
): Promise<Plan & { code: string }> {
  const flag = given.scalars.find(({ isFlag }) => isFlag);
  if (flag) throw new InputError(`--to casadi: ${flag.name} is a flag, and CasADi passes only numbers`);
  const tensors = 'inputs' in given ? given : tensorsOf(given);
  const scalars = inCasadiOrder(tensors.inputs, given.scalars);
  const trace = { ...given, scalars, values: inCasadiOrder(tensors.outputs, given.values) };
  const active = new Set(chooseColumns(trace, wrt));
  const places = [...scalars.keys()].filter((place) => active.has(scalars[place]));
  const share = (part: number) => time && time * (order === 1 ? 1 : part);

  const values = await plan(trace, { wrt: [], time: undefined, iterations: 0 });
  const first = await plan(trace, { time: share(JACOBIAN_SHARE) });
  const second = order === 1 ? undefined : await plan(trace, { mode: 'hessian', time: share(1 - JACOBIAN_SHARE) });
  const plain = { ...values.routine, suffix: 'values', notes: [] };
  const code = printCasadi({
    name: trace.name,
    inputs: tensors.inputs.map(matrixOf),
    outputs: tensors.outputs.map(matrixOf),
    defaults: defaultsOf(given),
    routines: [plain, first.routine, ...(second ? [second.routine] : [])].map((own) => flattened(own, scalars)),
    jacobian: entriesOf(first.routine, places, [...trace.values.keys()]),
    hessian: second && entriesOf(second.routine, places, places),
  });
  return { ...first, code };
}

/** A JavaScript function has one output. An argument is a matrix if it has rows of one length, and else a vector. */
function tensorsOf({ parameters, values }: Trace): Pick<TapeTrace, 'inputs' | 'outputs'> {
  const countOf = (shape: Shape): number =>
    shape === 'number' ? 1 : [...shape.values()].reduce((sum, part) => sum + countOf(part), 0);
  const tensor = (name: string, count: number, rows = count): Tensor => ({
    ...{ name, count, layout: 'row-major' },
    shape: rows === count ? [count] : [rows, count / rows],
  });
  const isMatrix = (shape: Shape): shape is Shape[] =>
    Array.isArray(shape) && shape.every((row) => Array.isArray(row) && countOf(row) === countOf(shape[0]));
  return {
    inputs: parameters.map(({ name, shape }) =>
      tensor(name, countOf(shape), isMatrix(shape) ? shape.length : undefined),
    ),
    outputs: [tensor('values', values.length)],
  };
}

/** The axes after the first count as columns. */
function matrixOf({ name, shape: [rows = 1, ...others], pattern, count }: Tensor): CasadiMatrix {
  const elements = pattern
    ? columnsOf(pattern.pointers).map((column, i) => column * rows + pattern.indices[i])
    : Array.from({ length: count }, (_, i) => i);
  return { name, rows, columns: others.reduce((a, b) => a * b, 1), elements };
}

/** CasADi goes down the columns of each matrix. */
function inCasadiOrder<Item>(tensors: readonly Tensor[], items: readonly Item[]): Item[] {
  let end = 0;
  return tensors.flatMap((tensor) => {
    const own = items.slice(end, end + tensor.count);
    end += tensor.count;
    const { rows, columns } = matrixOf(tensor);
    return tensor.layout === 'row-major' ? own.map((_, i) => own[(i % rows) * columns + Math.floor(i / rows)]) : own;
  });
}

/** CasADi has one default for all numbers of an input. */
function defaultsOf({ parameters, scalars }: Trace): number[] {
  const presets = parameters.map(() => new Set<Scalar['preset']>());
  for (const { parameter, preset } of scalars) presets[parameter].add(preset);
  return presets.map(([preset, ...others]) => (typeof preset === 'number' && others.length === 0 ? preset : 0));
}

/** With all arguments in one array. */
function flattened(routine: Routine, scalars: readonly Scalar[]): Routine {
  return {
    ...routine,
    parameters: [{ name: 'x', shape: scalars.map(() => 'number'), rest: false }],
    scalars: scalars.map((scalar, i) => ({ ...scalar, parameter: 0, path: [i] })),
    optionals: routine.optionals?.map((optional) => ({ ...optional, parameter: 0 })),
  };
}

function entriesOf({ pattern }: Routine, columns: readonly number[], rows: readonly number[]): CasadiEntry[] {
  const { pointers = [], indices = [] } = pattern ?? {};
  return columnsOf(pointers).map((column, source) => ({ row: rows[indices[source]], column: columns[column], source }));
}

/** The column of each nonzero. */
function columnsOf(pointers: readonly number[]): number[] {
  return pointers.slice(1).flatMap((end, column) => new Array<number>(end - pointers[column]).fill(column));
}
