import type { Literal } from '../core/program.js';
import { SCALAR_TIME } from '../ir/cost.js';
import { bodyRoots, type Port, type Routine, sizeOfPort, usedArguments } from '../ir/routine.js';
import { accessor, type Keyword, type Parameter, type Scalar, type Shape } from '../ir/trace.js';
import { BRACES, braced, comment, type Dialect, indent, listed } from './dialect.js';
import { TEST } from './finite-test.js';
import { type InterpreterSyntax, interpreter } from './interpreter.js';
import { identifier, Names, reserve, temporariesIn } from './names.js';
import { SHARED, Temporaries, Writer } from './writer.js';

const KEYWORDS = `
  arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield Math Array Float64Array Infinity NaN`;
/** V8 does not optimize a function of many more statements. */
const LONGEST_PART = 1200;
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
  const { parameters, ports, weights = [], pattern, fallback } = routine;
  const type = (text: string) => (typed ? `: ${text}` : '');
  const names = new Names(reserve(`${KEYWORDS} Boolean Number`, routine));
  const own = parameters.map(({ name }) => names.claim(name));
  const { exported, inner, passed } = signatures(routine, own, type);

  const used = usedArguments(routine);
  const texts = [
    ...argumentTexts(routine, own),
    ...weights.map((weight, i) => [weight, `+weights[${i}]`] as const),
  ].filter(([x]) => used.has(x));
  const isLocal = texts.length <= MOST_LOCALS;
  /** Puts ahead of some statements the arguments and temporaries that they mention. */
  const declared = (lines: readonly string[]) => {
    const mentioned = new Set(isLocal ? lines.flatMap((line) => line.match(/\bt\d+a\b/g) ?? []) : []);
    const loads = texts.flatMap(([, text], i) => (mentioned.has(`t${i}a`) ? `const t${i}a = ${text};` : []));
    const temporaries = (['', 'c'] as const).flatMap((suffix) => {
      const names = temporariesIn(lines, suffix).map((name) => name + type(suffix ? 'boolean' : 'number'));
      return names.length > 0 ? listed('let ', names, ';') : [];
    });
    return [...loads, ...temporaries, ...lines];
  };
  const helpers: string[][] = [];
  /** Makes statements a function of their own, and returns its call. */
  const outlined = (name: string, body: readonly string[]) => {
    helpers.push(['', ...braced(`function ${name}(${inner.join(', ')})`, declared(body))]);
    return [`${name}(${passed.join(', ')});`];
  };

  const dialect = dialectOf(routine, own, (index, body) => outlined(`oja_part${index}`, body));
  const operands = texts.map(([x, text], i) => [x, isLocal ? `t${i}a` : text] as const);
  const writer = new Writer(routine.ir, dialect, SCALAR_TIME, operands);
  // With the test in a variable, V8 would put off its sums, and keep all their terms until the end.
  const test = `${SHARED}[0]`;
  const fast = filling(routine, writer, type).map((line) => line.replaceAll(TEST, test));
  // Left inside, the fallback would slow the fast code down, though it is not run.
  const careful =
    fallback && interpreter(routine, dialect, syntaxOf(type), (x) => writer.operand(x), new Temporaries());
  const tested = careful
    ? [`${test} = 0;`, ...fast, ...dialect.when(`!Number.isFinite(${test})`, outlined('oja_careful', careful))]
    : fast;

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
    ...(helpers.length > 0 ? [`const ${SHARED} = new Float64Array(${writer.temporaries.shared.count});`, ''] : []),
    ...braced(`export default function ${name}(${exported.join(', ')})${returned}`, [
      ...declared(tested),
      `return { ${ports.map((port) => port.name).join(', ')} };`,
    ]),
    ...helpers.flat(),
    '',
  ].join('\n');
}

/** Declares the ports and fills them. Short code ends with array literals, which are faster than stores. */
function filling({ ir, ports, scalar, vector }: Routine, writer: Writer, type: Annotate): string[] {
  const declaration = (port: Port) => `const ${port.name}${type(typeOfPort(port))} = `;
  const size = ports.reduce((sum, port) => sum + sizeOfPort(port), 0);
  if (vector || size > LONGEST_PART || ir.live(bodyRoots(scalar)).length > LONGEST_PART)
    return [...ports.flatMap((port) => zeros(declaration(port), port)), ...writer.body(scalar, vector)];

  const { stores, watched } = scalar.once;
  const results = stores.map(({ value }) => value);
  const statements = writer.body({ ...scalar, once: { stores: [], watched } }, [], results);
  const literals = ports.flatMap((port) => {
    const { rows, length } = port;
    const texts = new Array<string>(sizeOfPort(port)).fill('0');
    for (const store of stores) if (store.port === port) texts[store.position] = writer.operand(store.value);
    const rowOf = (_: unknown, row: number) => `[${texts.slice(row * length, (row + 1) * length).join(', ')}]`;
    return listed(
      `${declaration(port)}[`,
      rows === undefined ? texts : Array.from({ length: Number(rows) }, rowOf),
      '];',
    );
  });
  return [...statements, ...literals];
}

function dialectOf(routine: Routine, names: readonly string[], part: Dialect['part']): Dialect {
  const plain = routine.scalars.filter((scalar) => !isOptional(routine, scalar));
  const asGiven = new Map(plain.map((scalar) => [scalar.literal, pathTo(scalar, names)]));
  return {
    ...BRACES,
    language: 'js',
    parts: { longestWhole: LONGEST_PART, length: LONGEST_PART },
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
    part,
  };
}

/** The annotation for a type, which in JavaScript is empty. */
type Annotate = (type: string) => string;

function syntaxOf(type: Annotate): InterpreterSyntax {
  return {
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
}

/** The parameters of the exported function, those of the functions that it calls, and what it passes to them. */
function signatures(routine: Routine, names: readonly string[], type: Annotate) {
  const { parameters, scalars, ports, weights, vector } = routine;
  const partsOf = parameters.map((): Scalar[] => []);
  for (const scalar of scalars) partsOf[scalar.parameter].push(scalar);
  const isLoose = (part: Scalar) =>
    isOptional(routine, part) && (part.path.length > 0 || typeof part.preset !== 'number' || part.cases || part.isFlag);
  const types = parameters.map(({ shape }, index) => type(partsOf[index].some(isLoose) ? 'any' : typeOf(shape)));

  const firstOmissible = omissibleFrom(routine);
  const declare = ({ rest }: Parameter, index: number) => {
    const preset = partsOf[index].find(({ path }) => path.length === 0)?.preset;
    if (preset !== undefined) return `${names[index]}${types[index]} = ${source(preset)}`;
    if (rest) return `${vector || weights ? '' : '...'}${names[index]}${types[index]}`;
    const isOmissible = index >= firstOmissible && !vector && types[index] !== '';
    return `${names[index]}${isOmissible ? '?' : ''}${types[index]}`;
  };
  const vectors = vector ? [`vectors${type('readonly ArrayLike<number>[]')}`] : [];
  const weighted = `weights${type('ArrayLike<number>')}`;
  const inner = [
    ...names.map((name, index) => name + types[index]),
    ...vectors,
    ...(weights ? [weighted] : []),
    ...ports.map((port) => port.name + type(typeOfPort(port))),
  ];
  return {
    exported: [
      ...parameters.map(declare),
      ...vectors,
      ...(weights ? [`${weighted} = ${filled(weights.length, 1)}`] : []),
    ],
    inner,
    passed: inner.map((declaration) => declaration.split(':')[0]),
  };
}

const typeOfPort = ({ rows }: Port) => (rows === undefined ? 'number[]' : 'number[][]');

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
