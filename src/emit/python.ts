import type { Literal } from '../core/program.js';
import { OPERATION_COUNT } from '../ir/cost.js';
import { type Routine, usedArguments } from '../ir/routine.js';
import type { Keyword, Scalar } from '../ir/trace.js';
import { comment, type Dialect, decimal, indent, listed, pairwise, positionOf } from './dialect.js';
import { TEST } from './finite-test.js';
import { type InterpreterSyntax, interpreter } from './interpreter.js';
import { identifier, Names, reserve } from './names.js';
import { Writer } from './writer.js';

const KEYWORDS = `
  False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield np shape len zip float`;
const STEP = '    ';
/** Marks the points that need the fallback. */
const SPOILED = 'oja_spoiled';

/** The operators that the module `math` has under the same name. */
const IN_MATH = /^(sqrt|pow|hypot|exp|expm1|log(1p|2|10)?|a?(sin|cos|tan)h?|atan2)$/;

const LOOK_UP = `def oja_part(whole, path, preset=None):
    """What an argument holds at a path, or the preset if that is missing."""
    try:
        for key in path:
            whole = whole[key]
    except (LookupError, TypeError):
        return preset
    return preset if whole is None else whole

`;

const suite = (head: string, body: readonly string[]) => [
  `${head}:`,
  ...indent(body.length > 0 ? body : ['pass'], STEP),
];
const number = (value: number) => decimal(value, 'np.inf', 'np.nan');

function source(value: Keyword | number): string {
  if (typeof value === 'number')
    return Number.isFinite(value) ? String(value) : `${value < 0 ? '-' : ''}${number(Math.abs(value))}`;
  return typeof value === 'string'
    ? JSON.stringify(value)
    : value === true
      ? 'True'
      : value === false
        ? 'False'
        : 'None';
}

function arrayDialect(type: 'np.float32' | 'np.float64'): Dialect {
  return {
    language: 'python',
    isMasked: true,
    isNarrow: type === 'np.float32',
    truth: 'np.True_',
    not: '~',
    number,
    call: (name, operands) =>
      pairwise(`np.${name === 'pow' ? 'power' : name.replace(/^a(?=sin|cos|tan)/, 'arc')}`, operands),
    variable: (constant) => `${type}(${constant})`,
    any: (condition) => `np.any(${condition})`,
    assign: (target, value) => `${target} = ${value}`,
    element: ({ name }, row, index) => `${name}[${row === undefined ? '' : `${row}, `}${index}]`,
    when: (condition, then, otherwise) => [
      ...suite(`if ${condition}`, then),
      ...(otherwise ? suite('else', otherwise) : []),
    ],
    repeat: (condition, body) => suite(`while ${condition}`, body),
    count: (index, limit, body) => suite(`for ${index} in oja_range(${limit})`, body),
    vectorCount: 'len(vectors)',
  };
}

/** Python's own numbers are several times as fast as NumPy's. Where those turn infinite or NaN, these may raise an error. */
const POINT_DIALECT: Dialect = {
  ...arrayDialect('np.float64'),
  isMasked: false,
  truth: 'True',
  not: 'not ',
  variable: undefined,
  any: (condition) => condition,
  special(ir, operation, operands) {
    const [opcode, [a, b, c]] = [ir.opcode(operation), operands];
    if (IN_MATH.test(opcode)) return `oja_math.${opcode}(${operands.join(', ')})`;
    if (opcode === 'select') return `${b} if ${a} else ${c}`;
    if (opcode === 'and') return `${a} and ${b}`;
    if (opcode === 'abs') return `oja_math.fabs(${a})`;
    if (opcode === 'lower') return `oja_math.pow(${a}, ${b})`;
    if (opcode === 'sign') return `1.0 if ${a} > 0 else -1.0 if ${a} < 0 else ${a}`;
    if (opcode !== 'min' && opcode !== 'max') return undefined;
    const beats = opcode === 'min' ? '<' : '>';
    return `${a} if ${a} ${beats} ${b} else ${b} if ${b} ${beats} ${a} else np.${opcode}imum(${a}, ${b})`;
  },
  element: (port, row, index) =>
    port.name === 'vectors' ? `vectors[${row}][${index}]` : `${port.name}[${positionOf(port, row, index)}]`,
};

/**
 * The function for a single point, and the statements that try it. It writes into flat views of the arrays, and tells
 * whether all is well.
 */
function onePoint(routine: Routine, name: string, locals: ReadonlyMap<Literal, string>) {
  const { ir, scalar, vector, ports } = routine;
  const outputs = ports.map((port) => port.name);
  const parameters = [...locals.values(), ...(vector ? ['vectors'] : []), ...outputs];
  const passed = [
    '*[t.item() for t in oja_given]',
    ...(vector ? ['vectors.tolist()'] : []),
    ...outputs.map((output) => `${output}.ravel().data`),
  ];
  const body = new Writer(ir, POINT_DIALECT, OPERATION_COUNT, locals).body(scalar, vector);
  const definition = [
    ...listed(`def ${name}(`, parameters, '):'),
    ...indent(
      [
        ...suite('try', [`${TEST} = 0.0`, ...body, `return oja_math.isfinite(${TEST})`]),
        ...suite('except (ArithmeticError, ValueError)', ['return False']),
      ],
      STEP,
    ),
    '\n',
  ];
  return {
    definition,
    attempt: suite(`if not shape and ${name}(${passed.join(', ')})`, [`return ${outputs.join(', ')}`]),
  };
}

/** A function on NumPy. Any number may be an array of them, whose axes come last in the results. */
export function printPython(routine: Routine): string {
  const { ir, parameters, scalars, ports, weights, vector, pattern, fallback } = routine;
  const type = routine.precision === 'single' ? 'np.float32' : 'np.float64';
  const dialect = arrayDialect(type);
  const syntax: InterpreterSyntax = {
    table: (name, items) => listed(`${name} = [`, items, ']', ','),
    array: (name, first, length) => listed(`${name} = [`, first, `] + [${type}(0)] * ${length - first.length}`),
    declare: (_, name, value) => `${name} = ${value}`,
    cases: (subject, bodies) =>
      bodies.flatMap((body, i) => suite(`${i === 0 ? 'if' : 'elif'} ${subject} == ${i}`, body)),
    choose: (condition, then, otherwise) => `${then} if ${condition} else ${otherwise}`,
    narrowed: (text) => `np.broadcast_to(${text}, shape)[${SPOILED}]`,
    target: (element) => `${element.slice(0, -1)}, ...][${SPOILED}]`,
  };

  const names = new Names(reserve(KEYWORDS, routine));
  const own = parameters.map(({ name }) => names.claim(name));
  const used = usedArguments(routine);
  const loads: string[] = [];
  const locals = new Map<Literal, string>();
  const load = (argument: Literal, text: string) => {
    const name = locals.set(argument, `t${locals.size}a`).get(argument);
    loads.push(`${name} = np.asarray(${text}, dtype=${ir.type(argument) === 'number' ? type : 'np.bool_'})`);
  };
  const isLoose = ({ parameter, preset, cases, truth }: Scalar) =>
    preset !== undefined ||
    !!cases?.length ||
    truth !== undefined ||
    !!routine.optionals?.some((holder) => holder.parameter === parameter);
  const lookUp = ({ parameter, path }: Pick<Scalar, 'parameter' | 'path'>, preset?: Scalar['preset']) =>
    `oja_part(${own[parameter]}, [${path.map(source).join(', ')}], ${source(preset)})`;
  for (const scalar of scalars) {
    const { literal, parameter, path, preset, cases = [], truth, isFlag } = scalar;
    const given = isLoose(scalar)
      ? lookUp(scalar, preset)
      : own[parameter] + path.map((key) => `[${source(key)}]`).join('');
    const words = cases.filter(({ keyword }) => typeof keyword === 'string');
    if (used.has(literal) || !(isFlag || truth !== undefined || words.length > 0))
      load(literal, words.length > 0 ? `np.nan if np.asarray(${given}).dtype.kind == "U" else ${given}` : given);
    for (const { keyword, flag } of cases)
      load(
        flag,
        keyword === null || keyword === undefined
          ? `${given} is None`
          : `np.asarray(${given}, dtype=np.object_) == ${source(keyword)}`,
      );
    if (truth !== undefined)
      load(truth, `np.asarray(${given}, dtype=np.object_).astype(np.bool_) & (${given} == ${given})`);
  }
  for (const holder of routine.optionals ?? []) load(holder.flag, `${lookUp(holder)} is None`);
  for (const [i, weight] of (weights ?? []).entries()) load(weight, `1 if weights is None else weights[${i}]`);

  const writer = new Writer(ir, dialect, OPERATION_COUNT, locals);
  const fast = writer.body(routine.scalar, vector);
  const operand = (x: Literal) => (ir.numberAt(x) === undefined ? writer.operand(x) : `${type}(${writer.operand(x)})`);
  const careful = fallback
    ? [
        `${SPOILED} = np.broadcast_to(~np.isfinite(${TEST}), shape)`,
        ...dialect.when(dialect.any(SPOILED), interpreter(routine, dialect, syntax, operand, writer.temporaries)),
      ]
    : [];
  const sizes = (rows: number | 'vectors' | undefined) =>
    rows === undefined ? '' : `${rows === 'vectors' ? dialect.vectorCount : rows}, `;
  const name = `${identifier(routine.name)}_${routine.suffix}`;
  const point = routine.precision === 'double' ? onePoint(routine, `oja_${name}_at_point`, locals) : undefined;
  const body = [
    ...loads,
    ...(vector ? [`vectors = np.asarray(vectors, dtype=${type})`] : []),
    ...listed('oja_given = [', [...locals.values()], ']'),
    'oja_shapes = {t.shape for t in oja_given}',
    'shape = oja_shapes.pop() if len(oja_shapes) == 1 else np.broadcast_shapes(*oja_shapes)',
    ...ports.map(({ name, rows, length }) => `${name} = np.zeros((${sizes(rows)}${length}, *shape), dtype=${type})`),
    ...(point?.attempt ?? []),
    ...(fallback ? [`${TEST} = 0.0`] : []),
    ...fast,
    ...careful,
    `return ${ports.map(({ name }) => name).join(', ')}`,
  ];
  return [
    ...comment('#', routine.notes),
    ...(point ? ['import math as oja_math', ''] : []),
    'import numpy as np',
    '',
    // An argument may be called `range`.
    'oja_range = range',
    ...(pattern
      ? [
          'pattern = {',
          ...indent(
            Object.entries(pattern).flatMap(([key, items]) => listed(`"${key}": np.array([`, items, '], dtype=int),')),
            STEP,
          ),
          '}',
        ]
      : []),
    '\n',
    ...(loads.some((line) => line.includes('oja_part(')) ? [LOOK_UP] : []),
    ...(point?.definition ?? []),
    '@np.errstate(all="ignore")  # both sides of a branch are computed',
    ...suite(`def ${name}(${signature(routine, own, isLoose).join(', ')})`, body),
    '',
  ].join('\n');
}

/** After the first default, Python wants one for every argument. */
function signature(
  { parameters, scalars, weights, vector }: Routine,
  names: readonly string[],
  isLoose: (scalar: Scalar) => boolean,
): string[] {
  const required = new Set(scalars.filter((scalar) => !isLoose(scalar)).map(({ parameter }) => parameter));
  const optional = scalars.find(({ parameter }) => !required.has(parameter))?.parameter ?? Infinity;
  const presets = new Map(
    scalars.filter(({ path }) => path.length === 0).map(({ parameter, preset }) => [parameter, preset]),
  );
  const declare = (name: string, index: number) =>
    parameters[index].rest && !vector && !weights
      ? `*${name}`
      : index >= optional
        ? `${name}=${source(presets.get(index))}`
        : name;
  return [
    ...names.map(declare),
    ...(vector ? [optional < Infinity ? 'vectors=()' : 'vectors'] : []),
    ...(weights ? ['weights=None'] : []),
  ];
}
