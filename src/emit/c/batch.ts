// The function for many points. The scalar code runs on vectors of points, as wide as the processor has them. It works
// on a tile of points at a time, in buffers that stay in the first cache: the caller's rows may lie so that they all
// compete for one set of it. A point that fails the test goes through the plain function, as all do without vector types.
import type { Literal } from '../../core/program.js';
import { VECTOR_TIME } from '../../ir/cost.js';
import type { Block, Port, Routine, Store } from '../../ir/routine.js';
import { braced, comment } from '../dialect.js';
import { TEST, Writer } from '../writer.js';
import { batchDialect, declarations, interpreterSyntax } from './dialects.js';
import { NATIVE_VECTORS, type Prelude } from './prelude.js';
import { argumentTexts } from './signature.js';
import { zeroRuns } from './zeros.js';

/** The bytes of a row of a tile, which holds whole vectors and whole lines of the cache, and of all its rows if they fit. */
const TILE_BYTES = { leastRow: 64, mostRow: 256, all: 24_576 };
/** With more rows, the buffers would not fit on every stack. */
const MOST_ROWS = 8192;

/** `isSplit` says that the code is too long for one function. */
export function batchFunction(routine: Routine, name: string, prelude: Prelude, isSplit: boolean): string[] {
  const { scalars, weights, vector, ports } = routine;
  const { real } = prelude;
  const inputs: Port[] = [
    { name: 'arguments', length: scalars.length },
    ...(weights ? [{ name: 'weights', length: weights.length }] : []),
    ...(vector ? [{ name: 'vectors', rows: 'vectors' as const, length: vector.length }] : []),
  ];
  const declared = [
    ...inputs.map((port) => `${port.rows ? 'int vector_count, ' : ''}const ${real} *${port.name}`),
    ...ports.map((port) => `${real} *${port.name}`),
  ];
  // The products are computed vector by vector. With none, there are still the values.
  const eachVector = (lines: string[]) =>
    vector ? braced('for (long v = 0; v == 0 || v < vector_count; v++)', lines) : lines;
  const point = onePoint(routine, name, real, inputs);
  const plain = eachVector(braced('for (long p = 0; p < count; p++)', point));
  const isTiled = !isSplit && scalars.length + routine.scalar.once.stores.length <= MOST_ROWS;
  const tiled = () => prelude.within(NATIVE_VECTORS, () => tiles(routine, prelude, inputs, point, eachVector));
  return [
    '',
    ...comment('//', ['The same for count points. In every array, number k of point p is at k times count, plus p.']),
    ...braced(
      `void ${name}_batch(int count, ${declared.join(', ')})`,
      isTiled ? ['#ifdef OJA_VECTORS', ...tiled(), '#else', ...plain, '#endif'] : plain,
    ),
  ];
}

/** The caller's row k of a port, and a statement that is done only if there is such a row. */
const rowOf = ({ name, rows, length }: Port, k: string) =>
  `${name} + ${rows === 'vectors' ? `(v * ${length} + ${k})` : k} * count`;
const ifPresent = ({ rows }: Port, statement: string) =>
  rows === 'vectors' ? `if (v < vector_count) ${statement}` : statement;

function tiles(
  routine: Routine,
  prelude: Prelude,
  inputs: readonly Port[],
  point: readonly string[],
  eachVector: (lines: string[]) => string[],
): string[] {
  const { ir, scalars, weights = [], vector, ports, scalar } = routine;
  const { real } = prelude;
  const vectors = prelude.vectors('native');
  const { width } = vectors;

  // Each value that varies gets one row of the buffer, however often it is stored.
  const buffer: Port = { name: 'out', length: 0 };
  const isConstant = ({ value }: Store) => ir.numberAt(value) !== undefined;
  const varying = scalar.once.stores.filter((store) => !isConstant(store));
  const rowFor = new Map([...new Set(varying.map(({ value }) => value))].map((value, row) => [value, row]));
  const buffered = (block: Block, stores: [Literal, number][]) => ({
    ...block,
    stores: stores.map(([value, position]) => ({ port: buffer, position, value })),
  });
  const sweeps = scalar.sweeps.map((block) =>
    buffered(
      block,
      block.stores.map(({ value, position }) => [value, rowFor.size + position]),
    ),
  );
  const copies = [
    ...varying.map((store) => ({ ...store, row: rowFor.get(store.value) as number })),
    ...(scalar.sweeps[0]?.stores ?? []).map((store) => ({ ...store, row: rowFor.size + store.position })),
  ];
  const firsts = inputs.map((_, i) => inputs.slice(0, i).reduce((sum, { length }) => sum + length, 0));
  const [rowsIn, rowsOut] = [
    inputs.reduce((sum, { length }) => sum + length, 0),
    rowFor.size + (sweeps[0]?.stores.length ?? 0),
  ];
  const rowBytes = Math.min(
    TILE_BYTES.mostRow,
    Math.max(TILE_BYTES.leastRow, 2 ** Math.floor(Math.log2(TILE_BYTES.all / (rowsIn + rowsOut)))),
  );
  const tile = rowBytes / (real === 'double' ? 8 : 4);

  const element = (port: Port, index: number) => {
    const input = inputs.findIndex(({ name }) => name === port.name);
    return `${input < 0 ? 'out' : 'in'}[${index + (firsts[input] ?? 0)} * ${rowBytes} / OJA_BYTES]`;
  };
  const dialect = batchDialect(prelude, vectors, element);
  const texts = [
    ...argumentTexts(routine, scalars, (i) => element(inputs[0], i)),
    ...weights.map((weight, i) => [weight, element(inputs[1], i)] as const),
  ];
  const body = new Writer(ir, dialect, VECTOR_TIME, texts).body(
    { ...scalar, once: buffered(scalar.once, [...rowFor]), sweeps },
    vector,
  );
  const lanes = prelude.private('lanes', (name) =>
    braced(`static ${prelude.macro('OJA_OUTLINED')} int ${name}(const ${vectors.type} *in, ${vectors.type} *out)`, [
      ...declarations(body, vectors.type, vectors.mask),
      `${vectors.type} ${TEST} = {0};`,
      '(void)in, (void)out;',
      ...body,
      `return ${vectors.helper('any')}(${TEST} * 0 != 0);`,
    ]),
  );

  const { table } = interpreterSyntax(real);
  const fill = (port: Port, begin: number, end: number, value: number) =>
    `${vectors.helper('fill')}(${rowOf(port, `${begin}L`)}, ${end - begin}L * count, ${value < 0 ? '-' : ''}${prelude.number(Math.abs(value))});`;
  const written = ports
    .map((port) => ({ port, own: copies.filter((copy) => copy.port === port).sort((a, b) => a.position - b.position) }))
    .filter(({ own }) => own.length > 0);
  const copy = vectors.helper('copy');
  return [
    `${vectors.type} in[${rowsIn || 1}][${rowBytes} / OJA_BYTES]${vector ? ' = {{{0}}}' : ''}, out[${rowsOut || 1}][${rowBytes} / OJA_BYTES];`,
    ...written.flatMap(({ port, own }) =>
      table(
        `${port.name}_rows`,
        own.flatMap(({ position, row }) => [position, row]),
      ),
    ),
    ...zeroRuns(ir, scalar.once, ports).map(({ port, begin, end }) => fill(port, begin, end, 0)),
    ...scalar.once.stores
      .filter(isConstant)
      .map(({ port, position, value }) => fill(port, position, position + 1, ir.numberAt(value) as number)),
    ...eachVector(
      braced(`for (long first = 0; first < count; first += ${tile})`, [
        `const int size = count - first < ${tile} ? (int)(count - first) : ${tile};`,
        `int failed[${tile} / ${width}];`,
        ...inputs.map((port, i) =>
          ifPresent(
            port,
            `for (long k = 0; k < ${port.length}; k++) ${vectors.helper('load')}(in[${firsts[i]} + k], ${rowOf(port, 'k')} + first, size);`,
          ),
        ),
        `for (int i = 0; i * ${width} < size; i++) failed[i] = ${lanes}(in[0] + i, out[0] + i);`,
        ...written.map(({ port, own }) =>
          ifPresent(
            port,
            `for (long k = 0; k < ${2 * own.length}; k += 2) ${copy}(${rowOf(port, `(long)${port.name}_rows[k]`)} + first, out[${port.name}_rows[k + 1]], size);`,
          ),
        ),
        ...braced(`for (long p = first; p < first + size; p++) if (failed[(p - first) / ${width}])`, point),
      ]),
    ),
  ];
}

/** Gathers the point p, calls the plain function, and scatters the results. */
function onePoint(
  { parameters, scalars, ports }: Routine,
  name: string,
  real: string,
  inputs: readonly Port[],
): string[] {
  const sizeOf = ({ rows, length }: Port) => (typeof rows === 'number' ? rows : 1) * length;
  const each = (port: Port, assignment: (own: string, shared: string) => string) =>
    ifPresent(
      port,
      `for (long k = 0; k < ${sizeOf(port)}; k++) ${assignment(`own_${port.name}[k]`, `(${rowOf(port, 'k')})[p]`)};`,
    );
  const firsts = new Map(scalars.map(({ parameter }, index) => [parameter, index] as const).reverse());
  const passed = [
    ...parameters.map(({ shape }, i) =>
      shape === 'number' ? `own_arguments[${firsts.get(i)}]` : `own_arguments + ${firsts.get(i) ?? 0}`,
    ),
    ...[...inputs.slice(1), ...ports].map(
      (port) => `${port.name === 'vectors' ? 'v < vector_count, ' : ''}own_${port.name}`,
    ),
  ];
  return [
    `${real} ${[...inputs, ...ports].map((port) => `own_${port.name}[${sizeOf(port) || 1}]${inputs.includes(port) ? ' = {0}' : ''}`).join(', ')};`,
    ...inputs.map((port) => each(port, (own, shared) => `${own} = ${shared}`)),
    ...(scalars.length === 0 ? ['(void)own_arguments;'] : []),
    `${name}(${passed.join(', ')});`,
    ...ports.map((port) => each(port, (own, shared) => `${shared} = ${own}`)),
  ];
}
