// The function for many points. The scalar code runs on vectors of points, as wide as the processor has them. A vector
// with a point that fails the test goes through the plain function, as all do where there are no vector types.
import { countOperations, VECTOR_TIME } from '../../ir/cost.js';
import { bodyRoots, type Port, type Routine, type Store } from '../../ir/routine.js';
import { braced, comment } from '../dialect.js';
import { TEST, Writer } from '../writer.js';
import { batchDialect, declarations, interpreterSyntax } from './dialects.js';
import { NATIVE_VECTORS, type Prelude, type VectorType } from './prelude.js';
import { argumentTexts } from './signature.js';
import { zeroRuns } from './zeros.js';

/**
 * Rows that lie a multiple of so many bytes apart compete for a few sets of the cache. Code with fewer than so many
 * operations for each store then waits for memory, and gains by filling a tile of points in a buffer first.
 */
const CROWDING = { bytes: 1024, operations: 7 };
/** The bytes of a row of a tile, and of all rows. The buffer must fit on every stack. */
const TILE_BYTES = { leastRow: 128, mostRow: 256, all: 65_536 };

/** `isSplit` says that the code is too long for one function. */
export function batchFunction(routine: Routine, name: string, prelude: Prelude, isSplit: boolean): string[] {
  const { scalars, weights, vector, ports } = routine;
  const inputs: Port[] = [
    { name: 'arguments', length: scalars.length },
    ...(weights ? [{ name: 'weights', length: weights.length }] : []),
    ...(vector ? [{ name: 'vectors', rows: 'vectors' as const, length: vector.length }] : []),
  ];
  const declared = [
    ...inputs.map((port) => `${port.rows ? 'int vector_count, ' : ''}const ${prelude.real} *${port.name}`),
    ...ports.map((port) => `${prelude.real} *${port.name}`),
  ];
  const oneByOne = (begin: string, end: string) => pointByPoint(routine, name, prelude.real, inputs, begin, end);
  const onVectors = () =>
    prelude.within(NATIVE_VECTORS, () => vectorByVector(routine, prelude, inputs, declared, oneByOne));
  return [
    '',
    ...comment('//', ['The same for count points. In every array, number k of point p is at k times count, plus p.']),
    ...braced(`void ${name}_batch(int count, ${declared.join(', ')})`, [
      ...(isSplit ? [] : ['#ifdef OJA_VECTORS', ...onVectors(), '#endif']),
      ...oneByOne('0', 'count'),
    ]),
  ];
}

const sizeOf = ({ rows, length }: Port) => (typeof rows === 'number' ? rows : 1) * length;

/** Returns from the function, unless there are too few points for a vector. */
function vectorByVector(
  routine: Routine,
  prelude: Prelude,
  inputs: readonly Port[],
  declared: readonly string[],
  oneByOne: (begin: string, end: string) => string[],
): string[] {
  const { ir, ports, scalar, vector } = routine;
  const vectors = prelude.vectors('native');
  const { width } = vectors;
  const isConstant = ({ value }: Store) => ir.numberAt(value) !== undefined;
  const varying = scalar.once.stores.filter((store) => !isConstant(store));
  const lanes = lanesFunction(routine, prelude, vectors, inputs, declared, varying);
  const call = (point: string, stride: string, outputs: readonly string[]) => {
    const passed = inputs.map((port) => `${port.rows ? 'vector_count, ' : ''}${port.name} + ${point}`);
    return `${lanes}(count, ${stride}, ${[...passed, ...outputs].join(', ')})`;
  };
  const fill = (port: Port, begin: number, end: number, value: number) =>
    `${vectors.helper('fill')}(${port.name} + ${begin}L * count, ${end - begin}L * count, ${prelude.signed(value)});`;

  // Vectors overlap at both ends, so that any count works, and those between them are aligned if all rows can be.
  const last = ports[ports.length - 1].name;
  const direct = braced('for (long first = 0;;)', [
    ...braced(
      `if (${call(
        'first',
        'count',
        ports.map((port) => `${port.name} + first`),
      )})`,
      oneByOne('first', `first + ${width}`),
    ),
    `if (first == count - ${width}) return;`,
    `first += ${width} - (count % ${width} ? 0 : (long)((__UINTPTR_TYPE__)(${last} + first) % OJA_BYTES / sizeof *${last}));`,
    `if (first > count - ${width}) first = count - ${width};`,
  ]);

  const rows = ports.reduce((sum, port) => sum + sizeOf(port), 0);
  const rowBytes = Math.min(TILE_BYTES.mostRow, 2 ** Math.floor(Math.log2(TILE_BYTES.all / rows)));
  const isLight = countOperations(ir, bodyRoots(scalar)).total < CROWDING.operations * varying.length;
  const tiled = () => {
    const tile = rowBytes / prelude.bytes;
    const copies = ports.flatMap((port) => {
      const positions = varying.filter((store) => store.port === port).map(({ position }) => position);
      if (positions.length === 0) return [];
      const table = `${port.name}_rows`;
      return [
        ...interpreterSyntax(prelude.real).table(
          table,
          positions.sort((a, b) => a - b),
        ),
        `for (int k = 0; k < ${positions.length}; k++) __builtin_memcpy(${port.name} + (long)${table}[k] * count + first, ${port.name}_tile + ${table}[k] * ${tile}, ${rowBytes});`,
      ];
    });
    const buffers = ports.map((port) => `${port.name}_tile[${(sizeOf(port) || 1) * tile}]`);
    return braced(`if (count % ${CROWDING.bytes / prelude.bytes} == 0)`, [
      ...braced(`for (long first = 0; first < count; first += ${tile})`, [
        `__attribute__((aligned(64))) ${prelude.real} ${buffers.join(', ')};`,
        'int fails = 0;',
        `for (int i = 0; i < ${tile}; i += ${width}) fails |= ${call(
          'first + i',
          `${tile}`,
          ports.map((port) => `${port.name}_tile + i`),
        )};`,
        ...copies,
        ...braced('if (fails)', oneByOne('first', `first + ${tile}`)),
      ]),
      'return;',
    ]);
  };

  return braced(`if (count >= ${width} && OJA_VECTORS)`, [
    ...zeroRuns(ir, scalar.once, ports).map(({ port, begin, end }) => fill(port, begin, end, 0)),
    ...scalar.once.stores
      .filter(isConstant)
      .map(({ port, position, value }) => fill(port, position, position + 1, ir.numberAt(value) as number)),
    ...(isLight && !vector && rowBytes >= TILE_BYTES.leastRow ? tiled() : []),
    ...direct,
  ]);
}

/** Defines the function for one vector of points, which says whether one of them fails the test. */
function lanesFunction(
  routine: Routine,
  prelude: Prelude,
  vectors: VectorType,
  inputs: readonly Port[],
  declared: readonly string[],
  stores: readonly Store[],
): string {
  const { ir, scalars, weights = [], vector, ports, scalar } = routine;
  const dialect = batchDialect(prelude, vectors, ports);
  const texts = [
    ...argumentTexts(routine, scalars, (i) => dialect.element(inputs[0], undefined, i)),
    ...weights.map((weight, i) => [weight, dialect.element(inputs[1], undefined, i)] as const),
  ];
  const body = new Writer(ir, dialect, VECTOR_TIME, texts).body(
    { ...scalar, once: { ...scalar.once, stores } },
    vector,
  );
  const names = ['count', 'stride', ...[...inputs, ...ports].map(({ name }) => name)];
  const marks = `OJA_WIDE ${prelude.macro('OJA_OUTLINED')}`;
  return prelude.private('lanes', (name) =>
    braced(`static ${marks} int ${name}(long count, long stride, ${declared.join(', ')})`, [
      ...declarations(body, vectors.type, vectors.mask),
      `${vectors.type} ${TEST} = {0};`,
      `${names.map((parameter) => `(void)${parameter}`).join(', ')};`,
      ...body,
      `return ${vectors.helper('any')}(${TEST} * 0 != 0);`,
    ]),
  );
}

/** Gathers each point, calls the plain function, and scatters the results. */
function pointByPoint(
  { parameters, scalars, ports, vector }: Routine,
  name: string,
  real: string,
  inputs: readonly Port[],
  begin: string,
  end: string,
): string[] {
  const each = (port: Port, assignment: (own: string, shared: string) => string) => {
    const [guard, row] = port.rows === 'vectors' ? ['if (v < vector_count) ', `(v * ${port.length} + k)`] : ['', 'k'];
    const statement = assignment(`own_${port.name}[k]`, `${port.name}[${row} * count + p]`);
    return `${guard}for (long k = 0; k < ${sizeOf(port)}; k++) ${statement};`;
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
    (port) => `own_${port.name}[${sizeOf(port) || 1}]${inputs.includes(port) ? ' = {0}' : ''}`,
  );
  const loop = braced(`for (long p = ${begin}; p < ${end}; p++)`, [
    `${real} ${arrays.join(', ')};`,
    ...inputs.map((port) => each(port, (own, shared) => `${own} = ${shared}`)),
    ...(scalars.length === 0 ? ['(void)own_arguments;'] : []),
    `${name}(${passed.join(', ')});`,
    ...ports.map((port) => each(port, (own, shared) => `${shared} = ${own}`)),
  ]);
  // The products are computed vector by vector. With none, there are still the values.
  return vector ? braced('for (long v = 0; v == 0 || v < vector_count; v++)', loop) : loop;
}
