import type { Jacobian, Routine } from '../derive/routine.js';
import { accessor, type Parameter, type Shape } from '../derive/trace.js';
import { header } from './header.js';
import { identifier, Names, reserve } from './names.js';
import { BRACES, type Dialect, indent, Writer } from './writer.js';

const RESERVED = reserve(`
  arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof var void while with yield Math Array Float64Array Infinity NaN`);
/** Variables live on the stack. With more expressions than this they would overflow it, so they go in an array. */
const MOST_VARIABLES = 30_000;
/** A Jacobian with more entries is not spelled out with all its zeros. */
const MOST_ENTRIES = 10_000;

/** A module whose default export takes the arguments of the source. `typed` makes it TypeScript. */
export function emitJavaScript(routine: Routine, typed: boolean): string {
  const { expressions, parameters, scalars, values, derivative } = routine;
  const type = (text: string) => (typed ? `: ${text}` : '');
  const isLarge = expressions.nodes.length > MOST_VARIABLES;
  const dialect: Dialect = {
    ...BRACES,
    equals: '===',
    number: String,
    call: (name, operands) => (name === '%' ? operands.join(' % ') : `Math.${name}(${operands.join(', ')})`),
    define: (index, expression, isCondition) =>
      isLarge
        ? [`t[${index}]`, `t[${index}] = ${isCondition ? `+(${expression})` : expression};`]
        : [`t${index}`, `const t${index} = ${expression};`],
    loop: (body, results) => [
      'for (const vector of vectors) {',
      ...indent([...body, `products.push([${results.join(', ')}]);`]),
      '}',
    ],
  };
  const writer = new Writer(expressions, dialect);
  const names = new Names(RESERVED);
  const own = parameters.map(({ name }) => names.claim(name));
  for (const { literal, parameter, path, preset } of scalars) {
    const steps = path.map(accessor);
    const optional = steps.map((step) => `?.${step.replace(/^\./, '')}`).join('');
    const hasPreset = preset !== undefined && path.length > 0;
    writer.name(literal, hasPreset ? `(${own[parameter]}${optional} ?? ${preset})` : own[parameter] + steps.join(''));
  }

  const isJacobian = derivative.mode === 'jacobian';
  const declare = ({ shape, rest }: Parameter, index: number) => {
    const preset = shape === 'number' ? scalars.find(({ parameter }) => parameter === index)?.preset : undefined;
    return `${rest && isJacobian ? '...' : ''}${own[index]}${type(typeOf(shape))}${preset === undefined ? '' : ` = ${preset}`}`;
  };
  const signature = [
    ...parameters.map(declare),
    ...(isJacobian ? [] : [`vectors${type('readonly ArrayLike<number>[]')}`]),
  ];
  const result = isJacobian ? 'jacobian' : 'products';
  const body = isJacobian
    ? jacobian(routine, derivative, writer, type)
    : [...writer.statements(values), `const products${type('number[][]')} = [];`, ...writer.products(derivative)];
  const name = identifier(routine.name) + derivative.mode.replace(/^./, (letter) => letter.toUpperCase());
  return [
    ...header(routine).map((line) => `// ${line}`),
    `export default function ${name}(${signature.join(', ')})${type(`{ values: number[]; ${result}: number[][] }`)} {`,
    ...(isLarge ? [`  const t = new Float64Array(${2 * expressions.nodes.length});`] : []),
    ...indent(body),
    `  return { values: [${values.map((value) => writer.operand(value)).join(', ')}], ${result} };`,
    '}\n',
  ].join('\n');
}

function jacobian(
  { values, columns }: Routine,
  { entries }: Jacobian,
  writer: Writer,
  type: (text: string) => string,
): string[] {
  const statements = writer.statements([...values, ...entries.map(({ value }) => value)]);
  const start = `const jacobian${type('number[][]')} =`;
  if (values.length * columns.length > MOST_ENTRIES) {
    return [
      ...statements,
      `${start} Array.from({ length: ${values.length} }, () => new Array(${columns.length}).fill(0));`,
      ...entries.map(({ row, column, value }) => `jacobian[${row}][${column}] = ${writer.operand(value)};`),
    ];
  }
  const rows = values.map(() => columns.map(() => '0'));
  for (const { row, column, value } of entries) rows[row][column] = writer.operand(value);
  return [...statements, `${start} [`, ...indent(rows.map((row) => `[${row.join(', ')}],`)), '];'];
}

function typeOf(shape: Shape): string {
  if (shape === 'number') return shape;
  if ('get' in shape)
    return `{ ${[...shape].map(([key, part]) => `${JSON.stringify(key)}: ${typeOf(part)}`).join('; ')} }`;
  const parts = shape.map(typeOf);
  return parts.every((part) => part === parts[0])
    ? `ArrayLike<${parts[0] ?? 'number'}>`
    : `readonly [${parts.join(', ')}]`;
}
