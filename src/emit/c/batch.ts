// The function for many points. The scalar code runs on vectors of points, as wide as the processor has them. Where the
// test fails, where there are fewer points than lanes, and without vector types, each point goes through the plain function.
import { VECTOR_TIME } from '../../ir/cost.js';
import { type Port, type Routine, usedArguments } from '../../ir/routine.js';
import { braced, comment } from '../dialect.js';
import { TEST, Writer } from '../writer.js';
import { batchDialect, declarations } from './dialects.js';
import { type Prelude, VECTORS } from './prelude.js';
import { argumentTexts, type CSignature } from './signature.js';
import { zeroRuns } from './zeros.js';

/** `inLanes` is false for code so long that it has been cut up. */
export function batchFunction(routine: Routine, { name }: CSignature, prelude: Prelude, inLanes: boolean): string[] {
  const { ir, scalars, weights, vector, ports } = routine;
  const { real } = prelude;
  const inputs: Port[] = [
    { name: 'arguments', length: scalars.length },
    ...(weights ? [{ name: 'weights', length: weights.length }] : []),
    ...(vector ? [{ name: 'vectors', rows: 'vectors' as const, length: vector.length }] : []),
  ];
  const listOf = (spell: (array: string, isInput: boolean) => string, count: string) =>
    [
      ...inputs.flatMap((port) => [...(port.rows ? [count] : []), spell(port.name, true)]),
      ...ports.map((port) => spell(port.name, false)),
    ].join(', ');
  const declared = listOf((array, isInput) => `${isInput ? 'const ' : ''}${real} *${array}`, 'int vector_count');
  const discard = [...inputs, ...ports].map((port) => `(void)${port.name};`).join(' ');

  const vectors = prelude.vectors('native');
  const lanes = () => {
    const dialect = batchDialect(prelude, vectors, 'count');
    const used = usedArguments(routine);
    const texts = [
      ...argumentTexts(routine, scalars, (i) => dialect.element(inputs[0], undefined, i)),
      ...(weights ?? []).map((weight, i) => [weight, dialect.element(inputs[1], undefined, i)] as const),
    ].filter(([argument]) => used.has(argument));
    const body = new Writer(
      ir,
      dialect,
      VECTOR_TIME,
      texts.map(([argument], i) => [argument, `t${i}a`]),
    ).body(routine.scalar, vector);
    const mentioned = new Set(body.flatMap((line) => line.match(/\bt\d+a\b/g) ?? []));
    const loads = texts
      .map(([x, text], i) => `const ${ir.type(x) === 'number' ? vectors.type : vectors.mask} t${i}a = ${text};`)
      .filter((_, i) => mentioned.has(`t${i}a`));
    return braced(`static ${prelude.outlined()} int ${name}_lanes(long count, ${declared})`, [
      ...loads,
      ...declarations(body, vectors.type, vectors.mask),
      `${vectors.type} ${TEST} = {0};`,
      `(void)count; ${discard}`,
      ...body,
      `return !${vectors.helper('any')}(${TEST} * 0 != 0);`,
    ]);
  };
  const attempt = [
    `#if ${VECTORS}`,
    ...braced(`if (count >= ${vectors.width})`, [
      '// The last vector may overlap the one before.',
      `if (p > count - ${vectors.width}) p = count - ${vectors.width};`,
      `end = p + ${vectors.width};`,
      `if (${name}_lanes(count, ${listOf((array) => `${array} + p`, 'vector_count')})) p = end;`,
    ]),
    '#endif',
  ];
  const zeros = zeroRuns(ir, routine.scalar.once, ports).map(
    ({ port, begin, end }) => `for (long k = ${begin}L * count; k < ${end}L * count; k++) ${port.name}[k] = 0;`,
  );
  return [
    '',
    ...(inLanes ? [`#if ${VECTORS}`, ...lanes(), '#endif', ''] : []),
    ...comment('//', ['The same for count points. In every array, number k of point p is at k times count, plus p.']),
    ...braced(`void ${name}_batch(int count, ${declared})`, [
      discard,
      ...(inLanes ? zeros : []),
      ...braced('for (long p = 0; p < count;)', [
        'long end = count;',
        ...(inLanes ? attempt : []),
        ...braced('for (; p < end; p++)', onePoint(routine, name, real, inputs)),
      ]),
    ]),
  ];
}

/** Gathers the point p, calls the plain function, and scatters the results. */
function onePoint(
  { parameters, scalars, ports, vector }: Routine,
  name: string,
  real: string,
  inputs: readonly Port[],
): string[] {
  const sizeOf = ({ rows, length }: Port) => (typeof rows === 'number' ? rows : 1) * length;
  const copy = (port: Port, assignment: (own: string, shared: string) => string) => {
    const position = port.rows === 'vectors' ? `(v * ${port.length} + k)` : 'k';
    const loop = `for (long k = 0; k < ${sizeOf(port)}; k++) ${assignment(`own_${port.name}[k]`, `${port.name}[${position} * count + p]`)};`;
    return port.rows === 'vectors' ? `if (v < vector_count) ${loop}` : loop;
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
  const lines = [
    `${real} ${[...inputs, ...ports].map((port) => `own_${port.name}[${sizeOf(port) || 1}]${inputs.includes(port) ? ' = {0}' : ''}`).join(', ')};`,
    ...(scalars.length === 0 ? ['(void)own_arguments;'] : []),
    ...inputs.map((port) => copy(port, (own, shared) => `${own} = ${shared}`)),
    `${name}(${passed.join(', ')});`,
    ...ports.map((port) => copy(port, (own, shared) => `${shared} = ${own}`)),
  ];
  return vector ? braced('for (long v = 0; v == 0 || v < vector_count; v++)', lines) : lines;
}
