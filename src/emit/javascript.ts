import type { Literal } from '../core/program.js';
import { SCALAR_TIME } from '../ir/cost.js';
import { type Port, type Routine, usedArguments } from '../ir/routine.js';
import { accessor, type Keyword, type Parameter, type Scalar, type Shape } from '../ir/trace.js';
import { BRACES, braced, comment, type Dialect, indent, listed } from './dialect.js';
import { type InterpreterSyntax, interpreter } from './interpreter.js';
import { identifier, Names, reserve, temporariesIn } from './names.js';
import { SHARED, TEST, Writer } from './writer.js';

const KEYWORDS = `
  arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield Math Array Float64Array Infinity NaN`;
/** V8 does not optimize a function of many more statements. */
const LONGEST_PART = 2500;
/** A larger array of zeros is not spelled out. */
const MOST_ZEROS = 10_000;
/** With more arguments than this, each is read where it is used. */
const MOST_LOCALS = 500;

const source = (value: Keyword | number) =>
  typeof value === 'string'
    ? JSON.stringify(value).replace(/[<\u2028\u2029]/g, escaped)
    : Object.is(value, -0)
      ? '-0'
      : String(value);
const escaped = (letter: string) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A module whose default export takes the arguments of the source. `typed` makes it TypeScript. */
export function printJavaScript(routine: Routine, typed: boolean): string {
  const { parameters, scalars, ports, weights, vector, pattern, fallback } = routine;
  const type = (text: string) => (typed ? `: ${text}` : '');
  const declare = (lines: readonly string[]) =>
    (['', 'c'] as const).flatMap((suffix) => {
      const names = temporariesIn(lines, suffix).map((name) => name + type(suffix ? 'boolean' : 'number'));
      return names.length > 0 ? listed('let ', names, ';') : [];
    });
  const names = new Names(reserve(`${KEYWORDS} Boolean Number`, routine));
  const own = parameters.map(({ name }) => names.claim(name));
  const asGiven = new Map(
    scalars.filter((scalar) => !isOptional(routine, scalar)).map((scalar) => [scalar.literal, pathTo(scalar, own)]),
  );
  const parts: string[] = [];
  const dialect: Dialect = {
    ...BRACES,
    language: 'js',
    longestPart: LONGEST_PART,
    truth: 'Boolean(1)',
    number: String,
    call: (name, operands) => `Math.${name}(${operands.join(', ')})`,
    // As a number, null would equal 0, and no string would equal itself.
    special(ir, operation, texts) {
      if (ir !== routine.ir || ir.opcode(operation) !== '==') return undefined;
      const [left, right] = ir.operands(operation).map((x, i) => asGiven.get(x) ?? texts[i]);
      return `${left} == ${right}`;
    },
    assign: (target, value) => `${target} = ${target.startsWith(SHARED) ? `+(${value})` : value};`,
    element: ({ name }, row, index) => `${name}${row === undefined ? '' : `[${row}]`}[${index}]`,
    count: (index, limit, body) => braced(`for (let ${index} = 0; ${index} < ${limit}; ${index}++)`, body),
    vectorCount: 'vectors.length',
    part(index, body) {
      parts.push(...braced(`function oja_part${index}()`, [...declare(body), ...body]));
      return [`oja_part${index}();`];
    },
  };
  const syntax: InterpreterSyntax = {
    table: (name, items) => listed(`const ${name}${type('number[]')} = [`, items, '];', ','),
    array: (name, first, length) => [
      `const ${name} = new Float64Array(${length});`,
      ...(first.length > 0 ? listed(`${name}.set([`, first, ']);') : []),
    ],
    declare: (_, name, value) => `let ${name}${type('number')} = ${value};`,
    cases: (subject, bodies) =>
      braced(
        `switch (${subject})`,
        bodies.flatMap((body, i) => [`case ${i}:`, ...indent([...body, 'break;'])]),
      ),
    choose: (condition, then, otherwise) => `${condition} ? ${then} : ${otherwise}`,
  };

  const used = usedArguments(routine);
  const texts = [
    ...argumentTexts(routine, own),
    ...(weights ?? []).map((weight, i) => [weight, `weights[${i}]`] as const),
  ].filter(([x]) => used.has(x));
  const isLocal = texts.length <= MOST_LOCALS;
  const loads = isLocal ? texts.map(([, text], i) => `const t${i}a = ${text};`) : [];
  const writer = new Writer(
    routine.ir,
    dialect,
    SCALAR_TIME,
    texts.map(([x, text], i) => [x, isLocal ? `t${i}a` : text]),
  );
  const fast = writer.body(routine.scalar, vector);
  const careful = fallback
    ? dialect.when(
        `!Number.isFinite(${writer.test})`,
        interpreter(routine, dialect, syntax, (x) => writer.operand(x), writer.temporaries),
      )
    : [];

  const presets = new Map(
    scalars
      .filter(({ path, preset }) => path.length === 0 && preset !== undefined)
      .map((s) => [s.parameter, source(s.preset)]),
  );
  const declareParameter = ({ shape, rest }: Parameter, index: number) => {
    const parts = scalars.filter(({ parameter }) => parameter === index);
    const isLoose = parts.some(
      (part) =>
        isOptional(routine, part) &&
        (part.path.length > 0 || typeof part.preset !== 'number' || part.cases || part.isFlag),
    );
    const isOmissible = index >= omissibleFrom(routine) && !presets.has(index) && !vector && !rest;
    const annotation = typed ? `${isOmissible ? '?' : ''}: ${isLoose ? 'any' : typeOf(shape)}` : '';
    return `${rest && !vector && !weights ? '...' : ''}${own[index]}${annotation}${presets.has(index) ? ` = ${presets.get(index)}` : ''}`;
  };
  const signature = [
    ...parameters.map(declareParameter),
    ...(vector ? [`vectors${type('readonly ArrayLike<number>[]')}`] : []),
    ...(weights ? [`weights${type('ArrayLike<number>')} = ${filled(weights.length, 1)}`] : []),
  ];
  const typeOfPort = ({ rows }: Port) => (rows === undefined ? 'number[]' : 'number[][]');
  const name = identifier(routine.name) + routine.suffix.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
  const returned = type(`{ ${ports.map((port) => `${port.name}: ${typeOfPort(port)}`).join('; ')} }`);
  return [
    ...comment('//', routine.notes),
    ...(pattern
      ? [
          'export const pattern = {',
          ...indent(Object.entries(pattern).flatMap(([key, items]) => listed(`${key}: [`, items, '],'))),
          '};',
          '',
        ]
      : []),
    ...braced(`export default function ${name}(${signature.join(', ')})${returned}`, [
      ...ports.flatMap((port) => zeros(`const ${port.name}${type(typeOfPort(port))} = `, port)),
      ...loads,
      ...(parts.length > 0
        ? [`const ${SHARED} = new Float64Array(${writer.temporaries.shared.count});`]
        : fallback
          ? [`let ${TEST} = 0;`]
          : []),
      ...declare([...fast, ...careful]),
      ...fast,
      ...careful,
      `return { ${ports.map((port) => port.name).join(', ')} };`,
      ...parts,
    ]),
    '',
  ].join('\n');
}

function filled(length: number, value: number): string {
  return length > MOST_ZEROS ? `new Array(${length}).fill(${value})` : `[${new Array(length).fill(value).join(', ')}]`;
}

function zeros(start: string, { rows, length }: Port): string[] {
  const row = filled(length, 0);
  if (rows === undefined) return [`${start}${row};`];
  if (rows === 'vectors') return [`${start}vectors.map(() => ${row});`];
  return rows * length > MOST_ZEROS
    ? [`${start}Array.from({ length: ${rows} }, () => ${row});`]
    : listed(`${start}[`, new Array(rows).fill(row), '];');
}

/** Whether a scalar may be missing, or be something other than a number. */
function isOptional({ optionals = [] }: Routine, { parameter, preset, cases, truth, isFlag }: Scalar): boolean {
  return (
    preset !== undefined ||
    !!cases?.length ||
    truth !== undefined ||
    !!isFlag ||
    optionals.some((holder) => holder.parameter === parameter)
  );
}

/** The first of the parameters that may be left out at the end. */
function omissibleFrom(routine: Routine): number {
  return routine.scalars.reduce(
    (from, scalar) => (isOptional(routine, scalar) ? from : Math.max(from, scalar.parameter + 1)),
    0,
  );
}

const pathTo = ({ parameter, path }: Scalar, names: readonly string[]) =>
  names[parameter] + path.map(accessor).join('');

function argumentTexts(routine: Routine, names: readonly string[]): (readonly [Literal, string])[] {
  const loosely = ({ parameter, path }: Pick<Scalar, 'parameter' | 'path'>) =>
    names[parameter] + path.map((key) => `?.${accessor(key).replace(/^\./, '')}`).join('');
  const ofScalar = (scalar: Scalar): (readonly [Literal, string])[] => {
    const { literal, path, preset, cases = [], truth } = scalar;
    if (!isOptional(routine, scalar)) return [[literal, `+${pathTo(scalar, names)}`]];
    const plain = loosely(scalar);
    const given =
      preset === undefined || path.length === 0 ? plain : `(${plain} === undefined ? ${source(preset)} : ${plain})`;
    return [
      [literal, `Number(${given})`],
      ...cases.map(({ keyword, flag }) => [flag, `(${given} === ${source(keyword)})`] as const),
      ...(truth === undefined ? [] : [[truth, `Boolean(${given})`] as const]),
    ];
  };
  return [
    ...routine.scalars.flatMap(ofScalar),
    ...(routine.optionals ?? []).map((holder) => [holder.flag, `(${loosely(holder)} == null)`] as const),
  ];
}

function typeOf(shape: Shape): string {
  if (shape === 'number') return shape;
  if ('get' in shape) return `{ ${[...shape].map(([key, part]) => `${source(key)}: ${typeOf(part)}`).join('; ')} }`;
  const parts = shape.map(typeOf);
  return parts.every((part) => part === parts[0])
    ? `ArrayLike<${parts[0] ?? 'number'}>`
    : `readonly [${parts.join(', ')}]`;
}
