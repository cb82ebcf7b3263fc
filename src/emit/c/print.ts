// A C99 function that allocates nothing and is valid C++ as well. An array or object among the arguments is a flat array.
import { SCALAR_TIME, VECTOR_TIME } from '../../ir/cost.js';
import { LANES } from '../../ir/ir.js';
import type { Body, Routine } from '../../ir/routine.js';
import { braced, comment } from '../dialect.js';
import { interpreter } from '../interpreter.js';
import { SHARED, TEST, Temporaries, VECTOR_TEST, Writer } from '../writer.js';
import { batchFunction } from './batch.js';
import { declarations, interpreterSyntax, scalarDialect, wideDialect } from './dialects.js';
import { Prelude, WIDE } from './prelude.js';
import { signatureOf } from './signature.js';
import { zeroRuns } from './zeros.js';

/** A compiler's time grows faster than the length of a function, so one of more statements is cut up. */
const LONGEST_PART = 12_000;
/** A longer run of zeros is stored by a loop. */
const LONGEST_ZEROS = 8;

export function printC(routine: Routine): string {
  const { ir, ports, vector, pattern, fallback, wide } = routine;
  const prelude = new Prelude(routine.precision);
  const { real } = prelude;
  const signature = signatureOf(routine, real);
  const { name, declared, passed, texts } = signature;
  const discard = passed.map((parameter) => `(void)${parameter};`).join(' ');

  const parts: string[] = [];
  const scalar = {
    ...scalarDialect(prelude),
    longestPart: LONGEST_PART,
    part(index: number, body: readonly string[]) {
      const head = `static ${prelude.outlined()} void ${name}_part${index}(${[...declared, `${real} *${SHARED}`].join(', ')})`;
      parts.push(...braced(head, [...declarations(body, real), discard, ...body]), '');
      return [`${name}_part${index}(${[...passed, SHARED].join(', ')});`];
    },
  };
  const zeros = ({ once }: Body) =>
    zeroRuns(ir, once, ports).flatMap(({ port, begin, end }) =>
      end - begin > LONGEST_ZEROS
        ? [`for (long oja_k = ${begin}; oja_k < ${end}; oja_k++) ${port.name}[oja_k] = 0;`]
        : [`${Array.from({ length: end - begin }, (_, i) => `${port.name}[${begin + i}] = `).join('')}0;`],
    );
  const writer = new Writer(ir, scalar, SCALAR_TIME, texts);
  const plain = writer.body(routine.scalar, vector);
  const shared =
    parts.length > 0 ? [`${real} ${SHARED}[${writer.temporaries.shared.count}];`, `${SHARED}[0] = 0;`] : [];
  let fast = [
    ...declarations(plain, real),
    ...shared,
    ...zeros(routine.scalar),
    ...plain,
    ...(parts.length > 0 && fallback ? [`${TEST} = ${writer.test};`] : []),
  ];

  if (wide) {
    const vectors = prelude.vectors(LANES);
    const lines = new Writer(ir, wideDialect(prelude, vectors), VECTOR_TIME, texts).body(wide, vector);
    const tests = lines.some((line) => line.includes(VECTOR_TEST));
    const sum = `${TEST} += (${VECTOR_TEST}[0] + ${VECTOR_TEST}[1]) + (${VECTOR_TEST}[2] + ${VECTOR_TEST}[3]);`;
    const start = [
      ...declarations(lines, real, 'int', vectors.type),
      ...(tests ? [`${vectors.type} ${VECTOR_TEST} = {0};`] : []),
    ];
    fast = [`#if ${WIDE}`, ...start, ...zeros(wide), ...lines, ...(tests ? [sum] : []), '#else', ...fast, '#endif'];
  }
  const careful =
    fallback &&
    interpreter(routine, scalarDialect(prelude), interpreterSyntax(real), (x) => writer.operand(x), new Temporaries());
  const main = braced(`void ${name}(${declared.join(', ')})`, [
    ...(signature.unused.length > 0 ? [signature.unused.map((parameter) => `(void)${parameter};`).join(' ')] : []),
    ...(careful ? [`${real} ${TEST} = 0;`, ...braced('', fast)] : fast),
    ...(careful
      ? [
          '// Something is infinite or NaN: forward mode, in which a zero stops that, decides whether it has to be.',
          ...braced(`if (${prelude.rarely()}(!isfinite(${TEST})))`, [...declarations(careful, real), ...careful]),
        ]
      : []),
  ]);
  const batch = routine.batch ? batchFunction(routine, signature, prelude, parts.length === 0) : [];
  const tables = Object.entries(pattern ?? {}).flatMap(([key, items]) => signature.table(key, items));
  return [
    ...comment('//', [...routine.notes, ...signature.notes, 'The outputs must not overlap the inputs.']),
    '#include <math.h>',
    '',
    ...prelude.lines(),
    ...tables,
    ...parts,
    ...main,
    ...batch,
    '',
  ]
    .join('\n')
    .replace(/^ +#/gm, '#');
}
