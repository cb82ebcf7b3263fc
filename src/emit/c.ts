import { CALLS, isSmallPower } from '../derive/operations.js';
import { type Jacobian, type Routine, usedArguments } from '../derive/routine.js';
import { header, plain } from './header.js';
import { identifier, Names, reserve } from './names.js';
import { BRACES, type Dialect, decimal, indent, pairwise, Writer } from './writer.js';

const RESERVED = reserve(`
  auto break case char const continue default do double else enum extern float for goto if inline int long register
  restrict return short signed sizeof static struct switch typedef union unsigned void volatile while asm typeof bool
  true false alignas alignof constexpr nullptr static_assert thread_local linux unix errno math_errhandling NAN INFINITY
  MAXFLOAT HUGE\\w* M_\\w+ FP_\\w+ MATH_\\w+ NULL EOF BUFSIZ stdin stdout stderr I complex
  fabs fmod count ${CALLS.join(' ')}`);

function call(name: string, operands: string[]): string {
  const [a, b] = operands;
  switch (name) {
    case 'pow':
      return isSmallPower(Number(b)) ? power(a, Number(b)) : `pow(${a}, ${b})`;
    case 'sign':
      return `(${a} > 0.0) - (${a} < 0.0)`;
    case 'round':
      // Halves go up, as in JavaScript.
      return `ceil(${a}) - (ceil(${a}) - 0.5 > ${a})`;
    case 'min':
    case 'max':
      // Unlike fmin and fmax, this is one instruction.
      return `${a} ${name === 'min' ? '<' : '>'} ${b} ? ${a} : ${b}`;
    default:
      return pairwise(name === 'abs' ? 'fabs' : name === '%' ? 'fmod' : name, operands);
  }
}

/** By repeated squaring. The compiler computes equal factors once. */
function power(base: string, exponent: number): string {
  if (exponent < 0) return `1.0 / ${power(base, -exponent)}`;
  if (exponent === 1) return base;
  const half = power(base, exponent >> 1);
  return `(${half} * ${half}${exponent & 1 ? ` * ${base}` : ''})`;
}

/** A C99 function that allocates nothing. An array or object among the arguments becomes a flat array. */
export function emitC(routine: Routine): string {
  const { expressions, parameters, scalars, values, columns, derivative } = routine;
  const dialect: Dialect = {
    ...BRACES,
    equals: '==',
    number: (value) => decimal(value, 'INFINITY', 'NAN'),
    call,
    lower: (base, exponent, higher) => `isnormal(${higher}) ? ${higher} / ${base} : pow(${base}, ${exponent})`,
    define: (index, expression, isCondition) => [
      `t${index}`,
      `const ${isCondition ? 'int' : 'double'} t${index} = ${expression};`,
    ],
    loop: (body, results) => {
      const length = derivative.mode === 'tangent' ? columns.length : values.length;
      const stores = results.map((result, index) => `products[${index}] = ${result};`);
      const head = `for (; count > 0; count--, vectors += ${length}, products += ${results.length}) {`;
      return [head, ...indent([...body, ...stores]), '}'];
    },
    seed: (index) => `vectors[${index}]`,
  };
  const writer = new Writer(expressions, dialect);
  const names = new Names(RESERVED);
  const notes: string[] = [];
  const unused: string[] = [];
  const used = usedArguments(routine);
  const inputs = parameters.map((parameter, index) => {
    const name = names.claim(parameter.name);
    const parts = scalars.filter((scalar) => scalar.parameter === index);
    const isNumber = parameter.shape === 'number';
    for (const [i, { literal }] of parts.entries()) writer.name(literal, isNumber ? name : `${name}[${i}]`);
    if (!parts.some(({ literal }) => used.has(literal))) unused.push(`(void)${name};`);
    if (parts.some(({ path }) => path.length > 1 || typeof path[0] === 'string')) {
      notes.push(plain(`${name} holds ${parts.map((part) => part.name).join(', ')}.`));
    }
    return isNumber ? `double ${name}` : `const double ${name}[${parts.length || ''}]`;
  });

  const output = (name: string, length: number) => `double ${name}[restrict${length > 0 ? ` ${length}` : ''}]`;
  const isJacobian = derivative.mode === 'jacobian';
  const others = isJacobian
    ? [output('values', values.length), output('jacobian', values.length * columns.length)]
    : ['int count', 'const double *vectors', output('values', values.length), output('products', 0)];
  notes.push(
    isJacobian ? 'jacobian is filled row by row.' : 'vectors holds count vectors in a row, and products gets as many.',
  );
  if (isJacobian && values.length * columns.length === 0) unused.push('(void)jacobian;');
  const body = isJacobian
    ? jacobian(routine, derivative, writer)
    : [...writer.statements(values, (index, value) => `values[${index}] = ${value};`), ...writer.products(derivative)];
  return [
    ...[...header(routine), ...notes, 'The outputs must not overlap the inputs.'].map((line) => `// ${line}`),
    '#include <math.h>',
    '',
    `void ${identifier(routine.name)}_${derivative.mode}(${[...inputs, ...others].join(', ')}) {`,
    ...indent([...unused, ...body]),
    '}\n',
  ].join('\n');
}

function jacobian({ values, columns }: Routine, { entries }: Jacobian, writer: Writer): string[] {
  const size = values.length * columns.length;
  const positions = entries.map(({ row, column }) => row * columns.length + column);
  const targets = [...values.map((_, index) => `values[${index}]`), ...positions.map((index) => `jacobian[${index}]`)];
  const roots = [...values, ...entries.map(({ value }) => value)];
  const zeros = [...positions, size].flatMap((end, i) => {
    const start = i === 0 ? 0 : positions[i - 1] + 1;
    if (end - start > 8) return [`for (long k = ${start}; k < ${end}; k++) jacobian[k] = 0.0;`];
    return Array.from({ length: end - start }, (_, offset) => `jacobian[${start + offset}] = 0.0;`);
  });
  return [...writer.statements(roots, (index, operand) => `${targets[index]} = ${operand};`), ...zeros];
}
