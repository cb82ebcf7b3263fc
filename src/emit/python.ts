import type { Routine } from '../derive/routine.js';
import { header } from './header.js';
import { identifier, Names, reserve } from './names.js';
import { type Dialect, decimal, indent, pairwise, Writer } from './writer.js';

const RESERVED = reserve(`
  False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield np shape len zip float`);
const RENAMED = new Map(Object.entries({ pow: 'power', min: 'minimum', max: 'maximum', '%': 'fmod' }));
const STEP = '    ';

const DIALECT: Omit<Dialect, 'loop'> = {
  not: '~',
  and: '&',
  equals: '==',
  number: (value) => decimal(value, 'np.inf', 'np.nan'),
  call: (name, operands) => {
    const [a] = operands;
    // Halves go up, as in JavaScript.
    if (name === 'round') return `np.ceil(${a}) - (np.ceil(${a}) - 0.5 > ${a})`;
    return pairwise(`np.${RENAMED.get(name) ?? name.replace(/^a(?=sin|cos|tan)/, 'arc')}`, operands);
  },
  select: (condition, then, otherwise) => `np.where(${condition}, ${then}, ${otherwise})`,
  define: (index, expression) => [`t${index}`, `t${index} = ${expression}`],
  seed: (index) => `vector[${index}]`,
  branch: (condition, then, otherwise) => [
    `if np.all(${condition}):`,
    ...indent(then, STEP),
    'else:',
    ...indent(otherwise, STEP),
  ],
};

/** A function on NumPy. Any number may be an array of them, whose axes come last in the results. */
export function emitPython(routine: Routine): string {
  const { expressions, parameters, scalars, values, columns, derivative } = routine;
  const loop: Dialect['loop'] = (body, results) => [
    'for vector, product in zip(vectors, products):',
    ...indent(
      [
        ...body,
        ...results.map((result, index) => `product[${index}] = ${result}`),
        ...(results.length > 0 ? [] : ['pass']),
      ],
      STEP,
    ),
  ];
  const writer = new Writer(expressions, { ...DIALECT, loop });
  const names = new Names(RESERVED);
  const own = parameters.map(({ name }) => names.claim(name));
  const locals = scalars.map(({ name, parameter, path }) => (path.length === 0 ? own[parameter] : names.claim(name)));
  const loads = scalars.map(({ literal, parameter, path }, index) => {
    writer.name(literal, locals[index]);
    const steps = path.map((key) => `[${JSON.stringify(key)}]`).join('');
    return `${locals[index]} = np.asarray(${own[parameter]}${steps}, dtype=float)`;
  });

  const isJacobian = derivative.mode === 'jacobian';
  const zeros = (name: string, ...sizes: (number | string)[]) => `${name} = np.zeros((${sizes.join(', ')}, *shape))`;
  const entries = isJacobian ? derivative.entries : [];
  const targets = [
    ...values.map((_, index) => `values[${index}]`),
    ...entries.map(({ row, column }) => `jacobian[${row}, ${column}]`),
  ];
  const roots = [...values, ...entries.map(({ value }) => value)];
  const body = [
    ...loads,
    `shape = np.broadcast_shapes(*{t.shape for t in [${locals.join(', ')}]})`,
    zeros('values', values.length),
    isJacobian
      ? zeros('jacobian', values.length, columns.length)
      : zeros('products', 'len(vectors)', derivative.mode === 'tangent' ? values.length : columns.length),
    ...writer.statements(roots, (index, operand) => `${targets[index]} = ${operand}`),
    ...(isJacobian ? [] : writer.products(derivative)),
    `return values, ${isJacobian ? 'jacobian' : 'products'}`,
  ];
  const hasBranches = expressions.nodes.some(({ operator }) => operator === 'select' || operator === 'and');
  return [
    ...header(routine).map((line) => `# ${line}`),
    'import numpy as np\n\n',
    ...(hasBranches ? ['@np.errstate(all="ignore")  # both sides of a branch are computed'] : []),
    `def ${identifier(routine.name)}_${derivative.mode}(${(isJacobian ? signature(routine, own) : [...own, 'vectors']).join(', ')}):`,
    ...indent(body, STEP),
    '',
  ].join('\n');
}

/** Python allows defaults only after the last argument that has none. */
function signature({ parameters, scalars }: Routine, names: readonly string[]): string[] {
  const presets = new Map(
    scalars.filter(({ path }) => path.length === 0).map(({ parameter, preset }) => [parameter, preset]),
  );
  const required = parameters.findLastIndex((_, index) => !Number.isFinite(presets.get(index)));
  return names.map((name, index) =>
    parameters[index].rest ? `*${name}` : index > required ? `${name}=${presets.get(index)}` : name,
  );
}
