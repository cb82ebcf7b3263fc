// The function for many points. The scalar code runs on vectors of points, as wide as the processor has them. A vector
// with a point that fails the test goes through the plain function, as all do where there are no vector types.
import { countOperations, VECTOR_TIME } from '../../ir/cost.js';
import { bodyRoots, type Port, type Routine, type Store, sizeOfPort } from '../../ir/routine.js';
import { braced, comment } from '../dialect.js';
import { TEST } from '../finite-test.js';
import { Writer } from '../writer.js';
import { batchDialect, declarations, interpreterSyntax } from './dialects.js';
import { NATIVE_VECTORS, type Prelude } from './prelude.js';
import { argumentTexts } from './signature.js';
import { zeroRuns } from './zeros.js';

/**
 * Rows that lie a multiple of so many bytes apart compete for a few sets of the cache. Code with fewer than so many
 * operations for each store then waits for memory, and gains by filling a tile of points in a buffer first.
 */
const CROWDING = { bytes: 1024, operations: 15 };
/** The lines of the cache in a row of a tile, and in all rows. The buffer must fit on a stack of 128 KB. */
const TILE_LINES = { leastRow: 2, mostRow: 9, all: 1600 };
const LINE_BYTES = 64;

/** `isSplit` says that the code is too long for one function. */
export function batchFunction(routine: Routine, name: string, prelude: Prelude, isSplit: boolean): string[] {
  const printer = new BatchPrinter(routine, name, prelude);
  const onVectors = () => prelude.within(NATIVE_VECTORS, () => printer.onVectors());
  return [
    '',
    ...comment('//', ['The same for count points. In every array, number k of point p is at k times count, plus p.']),
    ...braced(`void ${name}_batch(int count, ${printer.parameters})`, [
      ...(isSplit ? [] : ['#ifdef OJA_VECTORS', ...onVectors(), '#endif']),
      ...printer.oneByOne('0', 'count'),
    ]),
  ];
}

/** The call for the vector of points that begins at `first`. It is true if one of them fails the test. */
type VectorCall = (first: string, stride: string, output: (port: Port) => string) => string;

class BatchPrinter {
  /** Those after the count. */
  readonly parameters: string;
  private readonly inputs: readonly Port[];
  /** The stores that differ from point to point. The other rows are filled beforehand. */
  private readonly varying: readonly Store[];

  /** `name` is that of the plain function. */
  constructor(
    private readonly routine: Routine,
    private readonly name: string,
    private readonly prelude: Prelude,
  ) {
    const { ir, scalars, weights, vector, ports, scalar } = routine;
    this.inputs = [
      { name: 'arguments', length: scalars.length },
      ...(weights ? [{ name: 'weights', length: weights.length }] : []),
      ...(vector ? [{ name: 'vectors', rows: 'vectors' as const, length: vector.length }] : []),
    ];
    this.parameters = [
      ...this.inputs.map((port) => `${port.rows ? 'int vector_count, ' : ''}const ${prelude.real} *${port.name}`),
      ...ports.map((port) => `${prelude.real} *${port.name}`),
    ].join(', ');
    this.varying = scalar.once.stores.filter(({ value }) => ir.numberAt(value) === undefined);
  }

  /** Returns from the function, unless there are too few points for a vector. */
  onVectors(): string[] {
    const { width } = this.prelude.vectors('native');
    const call = this.defineLanes();
    return braced(`if (count >= ${width} && OJA_VECTORS)`, [
      ...this.constants(),
      ...this.inTiles(call, width),
      ...this.inPlace(call, width),
    ]);
  }

  /** Gathers each point, calls the plain function, and scatters the results. */
  oneByOne(begin: string, end: string): string[] {
    const { inputs } = this;
    const { parameters, scalars, ports, vector } = this.routine;
    const each = (port: Port, assignment: (own: string, shared: string) => string) => {
      const [guard, row] = port.rows === 'vectors' ? ['if (v < vector_count) ', `(v * ${port.length} + k)`] : ['', 'k'];
      const statement = assignment(`own_${port.name}[k]`, `${port.name}[${row} * count + p]`);
      return `${guard}for (long k = 0; k < ${sizeOfPort(port)}; k++) ${statement};`;
    };
    const firsts = new Map(scalars.map(({ parameter }, index) => [parameter, index] as const).reverse());
    const passed = [
      ...parameters.map(({ shape }, i) =>
        shape === 'number' ? `own_arguments[${firsts.get(i)}]` : `own_arguments + ${firsts.get(i) ?? 0}`,
      ),
      ...[...inputs.slice(1), ...ports].map(
        (port) => `${port.name === 'vectors' ? 'v < vector_count, ' : ''}own_${port.name}`,
      ),
    ];
    const arrays = [...inputs, ...ports].map(
      (port) => `own_${port.name}[${sizeOfPort(port) || 1}]${inputs.includes(port) ? ' = {0}' : ''}`,
    );
    const loop = braced(`for (long p = ${begin}; p < ${end}; p++)`, [
      `${this.prelude.real} ${arrays.join(', ')};`,
      ...inputs.map((port) => each(port, (own, shared) => `${own} = ${shared}`)),
      ...(scalars.length === 0 ? ['(void)own_arguments;'] : []),
      `${this.name}(${passed.join(', ')});`,
      ...ports.map((port) => each(port, (own, shared) => `${shared} = ${own}`)),
    ]);
    // The products are computed vector by vector. With none, there are still the values.
    return vector ? braced('for (long v = 0; v == 0 || v < vector_count; v++)', loop) : loop;
  }

  private defineLanes(): VectorCall {
    const { routine, prelude, inputs } = this;
    const { ir, scalars, weights = [], vector, ports, scalar } = routine;
    const vectors = prelude.vectors('native');
    const dialect = batchDialect(prelude, vectors, ports);
    const texts = [
      ...argumentTexts(routine, scalars, (i) => dialect.element(inputs[0], undefined, i)),
      ...weights.map((weight, i) => [weight, dialect.element(inputs[1], undefined, i)] as const),
    ];
    const once = { ...scalar.once, stores: this.varying };
    const body = new Writer(ir, dialect, VECTOR_TIME, texts).body({ ...scalar, once }, vector);
    const names = ['count', 'stride', ...[...inputs, ...ports].map(({ name }) => name)];
    const marks = `OJA_WIDE ${prelude.macro('OJA_OUTLINED')}`;
    const lanes = prelude.private('lanes', (name) =>
      braced(`static ${marks} int ${name}(long count, long stride, ${this.parameters})`, [
        ...declarations(body, vectors.type, vectors.mask),
        `${vectors.type} ${TEST} = {0};`,
        `${names.map((parameter) => `(void)${parameter}`).join(', ')};`,
        ...body,
        `return ${vectors.helper('any')}(${TEST} * 0 != 0);`,
      ]),
    );
    return (first, stride, output) => {
      const passed = inputs.map((port) => `${port.rows ? 'vector_count, ' : ''}${port.name} + ${first}`);
      return `${lanes}(count, ${stride}, ${[...passed, ...ports.map(output)].join(', ')})`;
    };
  }

  private constants(): string[] {
    const { prelude } = this;
    const { ir, scalar, ports } = this.routine;
    const fill = (port: Port, begin: number, end: number, value: number) => {
      const passed = [`${port.name} + ${begin}L * count`, `${end - begin}L * count`, prelude.signed(value)];
      return `${prelude.vectors('native').helper('fill')}(${passed.join(', ')});`;
    };
    return [
      ...zeroRuns(ir, scalar.once, ports).map(({ port, begin, end }) => fill(port, begin, end, 0)),
      ...scalar.once.stores.flatMap(({ port, position, value }) => {
        const constant = ir.numberAt(value);
        return constant === undefined ? [] : fill(port, position, position + 1, constant);
      }),
    ];
  }

  /** Vectors overlap at both ends, so that any count works, and those between them are aligned if all rows can be. */
  private inPlace(call: VectorCall, width: string): string[] {
    const { name } = this.routine.ports.at(-1) as Port;
    const fails = call('first', 'count', (port) => `${port.name} + first`);
    const misalignment = `(long)((__UINTPTR_TYPE__)(${name} + first) % OJA_BYTES / sizeof *${name})`;
    return braced('for (long first = 0;;)', [
      ...braced(`if (${fails})`, this.oneByOne('first', `first + ${width}`)),
      `if (first == count - ${width}) return;`,
      `first += ${width} - (count % ${width} ? 0 : ${misalignment});`,
      `if (first > count - ${width}) first = count - ${width};`,
    ]);
  }

  /** For the counts that crowd the cache, if the code is light enough to gain. */
  private inTiles(call: VectorCall, width: string): string[] {
    const { varying } = this;
    const { ir, ports, scalar, vector } = this.routine;
    const { real, bytes } = this.prelude;
    const rows = ports.reduce((sum, port) => sum + sizeOfPort(port), 0);
    const lines = Math.min(TILE_LINES.mostRow, Math.floor(TILE_LINES.all / rows));
    const isLight = countOperations(ir, bodyRoots(scalar)).total < CROWDING.operations * varying.length;
    if (!isLight || vector || lines < TILE_LINES.leastRow) return [];

    const tile = (lines * LINE_BYTES) / bytes;
    const copies = ports.flatMap((port) => {
      const positions = varying.filter((store) => store.port === port).map(({ position }) => position);
      if (positions.length === 0) return [];
      positions.sort((a, b) => a - b);
      const table = `${port.name}_rows`;
      const to = `${port.name} + (long)${table}[k] * count + first`;
      const from = `${port.name}_tile + ${table}[k] * ${tile}`;
      return [
        ...interpreterSyntax(real).table(table, positions),
        `for (int k = 0; k < ${positions.length}; k++) ${this.prelude.vectors('native').helper('copy')}(${to}, ${from}, size);`,
      ];
    });
    const buffers = ports.map((port) => `${port.name}_tile[${(sizeOfPort(port) || 1) * tile}]`);
    const fails = call('first + i', `${tile}`, (port) => `${port.name}_tile + i`);
    const loop = braced(`for (long first = 0; first < count; first += ${tile})`, [
      `__attribute__((aligned(${LINE_BYTES}))) ${real} ${buffers.join(', ')};`,
      `const long size = count - first < ${tile} ? count - first : ${tile};`,
      'int fails = 0;',
      `for (int i = 0; i < size; i += ${width}) fails |= ${fails};`,
      ...copies,
      ...braced('if (fails)', this.oneByOne('first', 'first + size')),
    ]);
    return braced(`if (count % ${CROWDING.bytes / bytes} == 0)`, [...loop, 'return;']);
  }
}
