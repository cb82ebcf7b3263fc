// C in the calling convention of `casadi.external`, around the routines for the values, the Jacobian and the Hessian.
// CasADi finds a derivative by its name: `jac_f` and `adj1_f` are the Jacobian and the adjoint of `f`. It takes the
// Hessian of a Lagrangian from `jac_adj1_f`, and Jacobians of Jacobians from `jac_jac_f`. Each of them copies its
// arguments to the work array, has the routines write there, and hands out the blocks that were asked for.
import type { Routine } from '../ir/routine.js';
import { printC } from './c/print.js';
import { isTakenInC } from './c/signature.js';
import { CASADI_RUNTIME, MOST_DIRECTIONS } from './casadi-runtime.js';
import { braced, comment, decimal, listed } from './dialect.js';
import { identifier } from './names.js';

/** `jac_jac_f` keeps a Hessian for each value. If they hold more numbers than this, it is left out. */
const MOST_SECOND_DERIVATIVES = 100_000;

/** An input or an output. */
export interface CasadiMatrix {
  readonly name: string;
  readonly rows: number;
  readonly columns: number;
  /** Where each nonzero is, counting down the columns. They rise. */
  readonly elements: readonly number[];
}

/** A nonzero of a derivative. Its row and column count the nonzeros of all outputs, or of all inputs. */
export interface CasadiEntry {
  readonly row: number;
  readonly column: number;
  /** Its place among what the routine stores. */
  readonly source: number;
}

export interface CasadiFunction {
  readonly name: string;
  readonly inputs: readonly CasadiMatrix[];
  readonly outputs: readonly CasadiMatrix[];
  readonly defaults: readonly number[];
  /** Each takes the nonzeros of all inputs as one array. */
  readonly routines: readonly Routine[];
  readonly jacobian: readonly CasadiEntry[];
  /** The lower triangle. */
  readonly hessian?: readonly CasadiEntry[];
}

/** The part of a derivative that belongs to one output and one input, with rows and columns counted within them. */
interface CasadiBlock {
  readonly output: number;
  readonly input: number;
  /** Its number among the outputs of a `jac_` function. */
  readonly index: number;
  readonly entries: CasadiEntry[];
}

interface CasadiSignature {
  readonly name: string;
  readonly inputs: readonly CasadiMatrix[];
  readonly outputs: readonly CasadiMatrix[];
}

/** Statements, and the nonzeros that they leave in the work array. */
type CasadiStage = readonly [statements: readonly string[], entries: readonly CasadiEntry[]];

const sizeOf = (matrices: readonly CasadiMatrix[]) => matrices.reduce((sum, { elements }) => sum + elements.length, 0);
const renamed = (prefix: string, matrices: readonly CasadiMatrix[]) =>
  matrices.map((matrix) => ({ ...matrix, name: prefix + matrix.name }));
/** A derivative is offered the function's results too. It takes none of their numbers. */
const withResults = ({ inputs, outputs }: CasadiSignature) => [
  ...inputs,
  ...renamed('out_', outputs).map((matrix) => ({ ...matrix, elements: [] })),
];
const transposed = ({ row, column, source }: CasadiEntry) => ({ row: column, column: row, source });

export function printCasadi(model: CasadiFunction): string {
  const { inputs, outputs } = model;
  const stem = identifier(model.name);
  const f = { name: isTakenInC(stem) ? `${stem}_f` : stem, inputs, outputs };
  const [n, m] = [sizeOf(inputs), sizeOf(outputs)];
  // The work array holds the inputs, then these.
  const [weights, values, gradient, jacobianAt] = [n, n + m, n + 2 * m, 2 * (n + m)];
  const hessianAt = jacobianAt + model.jacobian.length;
  const moved = (entries: readonly CasadiEntry[], by: number) => entries.map((x) => ({ ...x, source: x.source + by }));
  const jacobian = moved(model.jacobian, jacobianAt);
  const triangle = moved(model.hessian ?? [], hessianAt);
  const hessian = [...triangle, ...triangle.filter(({ row, column }) => row !== column).map(transposed)];
  const file = new CasadiFile(f.name, hessianAt + triangle.length);

  const load = copies(inputs, (i, at, count) => `oja_copy(w + ${at}, arg[${i}], ${count});`);
  const fillJacobian = [`${stem}_jacobian(w, w + ${values}, w + ${jacobianAt});`];
  const fillHessian = (to: string) => `${stem}_hessian(w, w + ${weights}, w + ${values}, w + ${gradient}, w + ${to});`;
  const store = copies(outputs, (i, at, count) => `oja_copy(res[${i}], w + ${values + at}, ${count});`);
  file.define(f, [...load, `${stem}_values(w, w + ${values}, w + ${jacobianAt});`, ...store]);
  const first = file.defineJacobian(f, load, [[fillJacobian, jacobian]]);
  file.defineForward(f, load, [[fillJacobian, jacobian]]);

  const seedsAt = inputs.length + outputs.length;
  const adjoint = {
    name: `adj1_${f.name}`,
    inputs: [...withResults(f), ...renamed('adj_', outputs)],
    outputs: renamed('adj_', inputs),
  };
  const byWeights: CasadiStage = [fillJacobian, jacobian.map(transposed).map((x) => ({ ...x, column: n + x.column }))];
  file.define(adjoint, [...load, ...file.products(adjoint, [byWeights], 0, '1')]);

  if (model.hessian) {
    const weigh = copies(outputs, (i, at, count) => `oja_copy(w + ${weights + at}, arg[${seedsAt + i}], ${count});`);
    const stages: CasadiStage[] = [[[...weigh, fillHessian(`${hessianAt}`)], hessian], byWeights];
    file.defineJacobian(adjoint, load, stages);
    file.defineForward(adjoint, load, stages);
  }
  if (model.hessian && m * triangle.length <= MOST_SECOND_DERIVATIVES) {
    const each = braced(`for (int i = 0; i < ${m}; i++)`, [
      `for (int j = 0; j < ${m}; j++) w[${weights} + j] = i == j;`,
      fillHessian(`${hessianAt} + i * ${triangle.length}`),
    ]);
    const entries = secondDerivatives(blocksOf(f, jacobian), jacobian, hessian, triangle.length);
    file.defineJacobian(first, load, [[each, entries]], hessianAt + m * triangle.length);
  }

  const number = (x: number) => (x < 0 ? '-' : '') + decimal(Math.abs(x), 'INFINITY', 'NAN');
  const defaults = file.table('double', model.defaults.map(number));
  return [
    ...comment('//', [`For casadi.external, under the name "${f.name}". Compile it into a shared library.`]),
    '',
    ...model.routines.map((routine) => printC({ ...routine, pattern: undefined })),
    CASADI_RUNTIME,
    ...file.lines(),
    `OJA_EXPORT double ${f.name}_default_in(casadi_int i) { return ${defaults}[i]; }`,
    '',
  ].join('\n');
}

/** A statement for each matrix that has nonzeros. */
function copies(matrices: readonly CasadiMatrix[], copy: (index: number, at: number, count: number) => string) {
  let at = 0;
  return matrices.flatMap(({ elements: { length } }, i) => {
    at += length;
    return length > 0 ? [copy(i, at - length, length)] : [];
  });
}

/** The blocks that have nonzeros, in CasADi's order, each by columns. */
function blocksOf({ inputs, outputs }: CasadiSignature, entries: readonly CasadiEntry[]): CasadiBlock[] {
  const [rows, columns] = [outputs, inputs].map((matrices) =>
    matrices.flatMap(({ elements }, matrix) => elements.map((_, nonzero) => [matrix, nonzero])),
  );
  const blocks = new Map<number, CasadiBlock>();
  for (const entry of entries.toSorted((a, b) => a.column - b.column || a.row - b.row)) {
    const [[output, row], [input, column]] = [rows[entry.row], columns[entry.column]];
    const index = output * inputs.length + input;
    const block = blocks.get(index) ?? { output, input, index, entries: [] };
    blocks.set(index, block);
    block.entries.push({ row, column, source: entry.source });
  }
  return [...blocks.values()].sort((a, b) => a.index - b.index);
}

/** A value has a second derivative by two inputs only if it depends on both, and the Hessian of all values has one. */
function secondDerivatives(
  blocks: readonly CasadiBlock[],
  jacobian: readonly CasadiEntry[],
  hessian: readonly CasadiEntry[],
  stride: number,
): CasadiEntry[] {
  const depends = new Set(jacobian.map(({ row, column }) => `${row} ${column}`));
  const bySource = new Map(jacobian.map((entry) => [entry.source, entry]));
  const inRow: CasadiEntry[][] = [];
  for (const entry of hessian) {
    inRow[entry.row] ??= [];
    inRow[entry.row].push(entry);
  }
  return blocks
    .flatMap(({ entries }) => entries.map(({ source }) => bySource.get(source) as CasadiEntry))
    .flatMap((first, row) =>
      (inRow[first.column] ?? [])
        .filter(({ column }) => depends.has(`${first.row} ${column}`))
        .map(({ column, source }) => ({ row, column, source: source + first.row * stride })),
    );
}

/** Where each of some sorted columns begins, and where the last ends. */
function pointersOf(columns: readonly number[], count: number): number[] {
  const pointers = new Array<number>(count + 1).fill(0);
  for (const column of columns) pointers[column + 1]++;
  for (let column = 0; column < count; column++) pointers[column + 1] += pointers[column];
  return pointers;
}

class CasadiFile {
  private readonly tables = new Map<string, string>();
  private readonly declarations: string[] = [];
  private readonly functions: string[] = [];

  constructor(
    private readonly prefix: string,
    private readonly work: number,
  ) {}

  lines(): string[] {
    return [...this.declarations, '', ...this.functions];
  }

  /** The name of a constant array. Equal arrays are one. */
  table(type: string, items: readonly (number | string)[]): string {
    const key = `${type} ${items}`;
    const known = this.tables.get(key);
    if (known) return known;
    const name = `oja_${this.prefix}_${this.tables.size}`;
    this.tables.set(key, name);
    this.declarations.push(listed(`static ${type} const ${name}[] = {`, items.length ? items : [0], '};').join('\n'));
    return name;
  }

  define({ name, inputs, outputs }: CasadiSignature, body: readonly string[], work = this.work): void {
    const all = [...inputs, ...outputs];
    const names = this.table(
      'const char *',
      all.map((matrix) => quoted(matrix.name)),
    );
    const facts = [name, inputs.length, outputs.length, work, names, this.sparsities(all)];
    this.functions.push(`OJA_DESCRIBE(${facts.join(', ')})`);
    this.add(`OJA_FUNCTION(${name})`, ['(void)arg, (void)res, (void)iw, (void)w, (void)mem;', ...body]);
  }

  /** A stage runs only if one of its blocks is wanted. */
  defineJacobian(f: CasadiSignature, load: readonly string[], stages: readonly CasadiStage[], work?: number) {
    const entries = new Map<number, readonly CasadiEntry[]>();
    const body = stages.flatMap(([fill, own]) => {
      const blocks = blocksOf(f, own);
      const gathers = blocks.map((block) => {
        entries.set(block.index, block.entries);
        return `oja_gather(res[${block.index}], w, ${this.column(block, 'source')}, ${block.entries.length});`;
      });
      const isWanted = blocks.map(({ index }) => `res[${index}]`).join(' || ');
      return blocks.length > 0 ? braced(`if (${isWanted})`, [...fill, ...gathers]) : [];
    });
    const outputs = f.outputs.flatMap((y, output) =>
      f.inputs.map((x, input): CasadiMatrix => {
        const [rows, own] = [y.rows * y.columns, entries.get(output * f.inputs.length + input) ?? []];
        const elements = own.map(({ row, column }) => x.elements[column] * rows + y.elements[row]);
        return { name: `jac_${y.name}_${x.name}`, rows, columns: x.rows * x.columns, elements };
      }),
    );
    const jacobian = { name: `jac_${f.name}`, inputs: withResults(f), outputs };
    this.define(jacobian, [...load, ...body], work);
    return jacobian;
  }

  /** `fwd1_f` to `fwd64_f`, which share one function. */
  defineForward(f: CasadiSignature, load: readonly string[], stages: readonly CasadiStage[]): void {
    const given = withResults(f);
    const all = [...given, ...f.inputs, ...f.outputs];
    const longest = all.reduce((most, { columns, elements }) => Math.max(most, columns + elements.length), 0);
    this.functions.push(
      '#ifdef OJA_FORWARD',
      `static casadi_int oja_wide_${f.name}[${3 + MOST_DIRECTIONS * longest}];`,
    );
    this.add(`OJA_SHARED int oja_forward_${f.name}(const double **arg, double **res, double *w, int count)`, [
      '(void)arg, (void)res, (void)w, (void)count;',
      ...load,
      ...this.products(f, stages, given.length, 'count'),
    ]);
    const facts = [f.name, given.length, given.length + f.inputs.length, f.outputs.length, this.work];
    this.functions.push(`OJA_EVERY_FORWARD(${[...facts, this.sparsities(all)].join(', ')})`, '#endif', '');
  }

  /** The Jacobian of `f` times `count` seeds for each input, which begin at the argument `seedsAt`. */
  products(f: CasadiSignature, stages: readonly CasadiStage[], seedsAt: number, count: string): string[] {
    const clear = copies(f.outputs, (i, _, length) => `oja_copy(res[${i}], 0, ${count} * ${length});`);
    const sums = stages.flatMap(([fill, entries]) => {
      const tests = new Set<string>();
      const calls = blocksOf(f, entries).map((block) => {
        const [rows, columns] = [f.outputs[block.output].elements.length, f.inputs[block.input].elements.length];
        const seeds = `arg[${seedsAt + block.input}]`;
        tests.add(`oja_any(${seeds}, ${count} * ${columns})`);
        const pointers = this.table(
          'int',
          pointersOf(
            block.entries.map(({ column }) => column),
            columns,
          ),
        );
        const tables = [pointers, this.column(block, 'row'), this.column(block, 'source')];
        return `oja_multiply(res[${block.output}], ${[rows, seeds, columns, count, 'w', ...tables].join(', ')});`;
      });
      return calls.length > 0 ? braced(`if (${[...tests].join(' || ')})`, [...fill, ...calls]) : [];
    });
    return [...clear, ...sums];
  }

  private add(head: string, body: readonly string[]): void {
    this.functions.push(braced(head, [...body, 'return 0;']).join('\n'), '');
  }

  private column({ entries }: CasadiBlock, key: keyof CasadiEntry): string {
    return this.table(
      'int',
      entries.map((entry) => entry[key]),
    );
  }

  /** CasADi's form of a pattern: the numbers of rows and columns, the pointers of the columns, and the rows. */
  private sparsities(matrices: readonly CasadiMatrix[]): string {
    const patterns = matrices.map(({ rows, columns, elements }) => {
      const pointers = pointersOf(
        elements.map((element) => Math.floor(element / rows)),
        columns,
      );
      return this.table('casadi_int', [rows, columns, ...pointers, ...elements.map((element) => element % rows)]);
    });
    return this.table('const casadi_int *', patterns);
  }
}

/** A string of C, in which nothing but plain letters stands for itself. */
function quoted(text: string): string {
  const bytes = Buffer.from(text).toString('latin1');
  return `"${bytes.replace(/\W/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)}"`;
}
