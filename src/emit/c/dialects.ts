// C in three dialects: on numbers; on numbers and vectors of one point; and on vectors of points, for batches.
import type { Literal } from '../../core/program.js';
import type { Ir } from '../../ir/ir.js';
import type { Operator } from '../../ir/operators.js';
import type { Port } from '../../ir/routine.js';
import { BRACES, braced, type Dialect, indent, listed, pairwise, positionOf } from '../dialect.js';
import type { InterpreterSyntax } from '../interpreter.js';
import { temporariesIn } from '../names.js';
import { spell } from '../writer.js';
import type { Prelude, VectorType } from './prelude.js';

/** Compilers know these on vectors, with a number on either side. */
const NATIVE = new Set<string>(['+', '*', '/', '<', '<=', '==', 'like']);

export function scalarDialect(prelude: Prelude): Dialect {
  const isSingle = prelude.real === 'float';
  const suffix = isSingle ? 'f' : '';
  return {
    ...BRACES,
    language: 'c',
    multipliesPowers: true,
    isNarrow: isSingle,
    truth: '1',
    number: (value) => prelude.number(value),
    call: (name, operands) => pairwise(name + suffix, operands),
    adapt: (template) =>
      template.replace(/\b(?!is|signbit)([a-z]\w+)\(/g, `$1${suffix}(`).replace(/\d\.\d+/g, `$&${suffix}`),
    rounded: (product) => `${prelude.macro('OJA_R')}(${product})`,
    element: (port, row, index) => `${port.name}[${positionOf(port, row, index)}]`,
    count: (index, limit, body) => braced(`for (long ${index} = 0; ${index} < ${limit}; ${index}++)`, body),
    vectorCount: 'count',
  };
}

/** The call of a helper on vectors, with each number among its operands copied to all lanes. */
function vectorCall(
  scalar: Dialect,
  vectors: VectorType,
  operator: Operator,
  operands: readonly string[],
  isVector: (index: number) => boolean,
): string {
  const texts = operands.map((text, i) => (isVector(i) ? text : `${vectors.helper('all')}(${text})`));
  if (operator === 'hypot') return pairwise(vectors.helper(operator), texts);
  return `${vectors.operator(operator, operands.length, (lanes) => spell(scalar, operator, lanes))}(${texts.join(', ')})`;
}

function sineAndCosine(vectors: VectorType, angle: string, sine?: string, cosine?: string): string[] {
  const results = [sine && `${sine} = oja_pair.sine;`, cosine && `${cosine} = oja_pair.cosine;`].filter(Boolean);
  return [`{ const ${vectors.helper('pair')} oja_pair = ${vectors.helper('sincos')}(${angle}); ${results.join(' ')} }`];
}

export function wideDialect(prelude: Prelude, vectors: VectorType): Dialect {
  const scalar = scalarDialect(prelude);
  return {
    ...scalar,
    special(ir: Ir, operation: Literal, texts) {
      const [opcode, operands] = [ir.opcode(operation), ir.operands(operation)];
      if (opcode === 'pack') return `${vectors.helper('of')}(${texts.join(', ')})`;
      if (opcode === 'lane') return `${texts[0]}[${ir.index(operation)}]`;
      if (opcode === 'shuffle') return `${vectors.helper('pick')}(${[...texts, ...ir.picks(operation)].join(', ')})`;
      if (ir.type(operation) !== 'vector' || NATIVE.has(opcode)) return undefined;
      return vectorCall(scalar, vectors, opcode as Operator, texts, (i) => ir.type(operands[i]) === 'vector');
    },
    sineAndCosine: (ir, angle, ...texts) =>
      ir.type(angle) === 'vector' ? sineAndCosine(vectors, ...texts) : undefined,
    // The last group overlaps the one before.
    inGroups(index, size, body, otherwise) {
      const loop = braced(`for (long oja_group = 0; oja_group < count; oja_group += ${size})`, [
        `const long ${index} = oja_group < count - ${size} ? oja_group : count - ${size};`,
        ...body,
      ]);
      return scalar.when(`count >= ${size}`, loop, otherwise);
    },
    storeVector: (element, value) => `*(${vectors.helper('loose')} *)&${element} = ${value};`,
  };
}

/** The rows of the `outputs` lie `stride` apart, and those of the inputs `count`. */
export function batchDialect(prelude: Prelude, vectors: VectorType, outputs: readonly Port[]): Dialect {
  const scalar = scalarDialect(prelude);
  return {
    ...scalar,
    isMasked: true,
    not: '~',
    truth: `(${vectors.helper('all')}(0) == 0)`,
    special(ir, operation, texts) {
      const [opcode, operands] = [ir.opcode(operation), ir.operands(operation)];
      if (opcode === 'and') return texts.join(' & ');
      return NATIVE.has(opcode)
        ? undefined
        : vectorCall(scalar, vectors, opcode as Operator, texts, (i) => ir.numberAt(operands[i]) === undefined);
    },
    sineAndCosine: (_ir, _angle, ...texts) => sineAndCosine(vectors, ...texts),
    variable: (constant) => `${vectors.helper('all')}(${constant})`,
    any: (condition) => `${vectors.helper('any')}(${condition})`,
    element(port, row, index) {
      const [qualifier, stride] = outputs.includes(port) ? ['', 'stride'] : ['const ', 'count'];
      const address = `${port.name} + (${positionOf(port, row, index)}) * ${stride}`;
      return `(*(${qualifier}${vectors.helper('loose')} *)(${address}))`;
    },
    vectorCount: 'vector_count',
  };
}

/** Declares the temporaries that some code sets. */
export function declarations(lines: readonly string[], number: string, condition = 'int', vector = ''): string[] {
  return (
    [
      [number, ''],
      [condition, 'c'],
      [vector, 'v'],
    ] as const
  ).flatMap(([type, suffix]) => {
    const names = temporariesIn(lines, suffix);
    return names.length > 0 ? listed(`${type} `, names, ';') : [];
  });
}

export function interpreterSyntax(real: string): InterpreterSyntax {
  return {
    table(name, items) {
      const largest = items.reduce((a, b) => Math.max(a, b), 0);
      const type = largest < 2 ** 8 ? 'unsigned char' : largest < 2 ** 16 ? 'unsigned short' : 'int';
      return listed(`static const ${type} ${name}[] = {`, items.length > 0 ? items : [0], '};', ',');
    },
    array: (name, first, length) =>
      listed(
        `${real} ${name}[${length}] = {`,
        first.length > 0 ? first.map((x) => (x.includes('?') ? `(${real})(${x})` : x)) : [0],
        '};',
      ),
    declare: (type, name, value) => `${type === 'integer' ? 'long' : `const ${real}`} ${name} = ${value};`,
    cases: (subject, bodies) =>
      braced(
        `switch (${subject})`,
        bodies.flatMap((body, i) => [`case ${i}:`, ...indent([...body, 'break;'])]),
      ),
    choose: (condition, then, otherwise) => `${condition} ? ${then} : ${otherwise}`,
  };
}
