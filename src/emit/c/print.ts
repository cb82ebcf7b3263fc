// A C99 function that allocates nothing and is valid C++ as well. An array or object among the arguments is a flat array.
import { SCALAR_TIME } from '../../ir/cost.js';
import type { Body, Routine, WideBody } from '../../ir/routine.js';
import { braced, comment, type Dialect } from '../dialect.js';
import { interpreter } from '../interpreter.js';
import { SHARED, TEST, Temporaries, VECTOR_TEST, Writer } from '../writer.js';
import { batchFunction } from './batch.js';
import { declarations, interpreterSyntax, scalarDialect, wideDialect } from './dialects.js';
import { Prelude, withLanes } from './prelude.js';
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
  /** A function with the parameters of the routine, and the statement that calls it. */
  const inner = (stem: string, marks: string, body: readonly string[], more?: string) => {
    const parameters = [...declared, ...(more ? [`${real} *${more}`] : [])].join(', ');
    const own = prelude.private(stem, (called) =>
      braced(`static ${marks} void ${called}(${parameters})`, [...signature.discard(body), ...body]),
    );
    return `${own}(${[...passed, ...(more ? [more] : [])].join(', ')});`;
  };

  const scalar: Dialect = {
    ...scalarDialect(prelude),
    longestPart: LONGEST_PART,
    part: (_, body) => [inner('part', prelude.macro('OJA_OUTLINED'), [...declarations(body, real), ...body], SHARED)],
  };
  const writer = new Writer(ir, scalar, SCALAR_TIME, texts);
  const careful =
    fallback && interpreter(routine, scalar, interpreterSyntax(real), (x) => writer.operand(x), new Temporaries());
  const why =
    '// Something is infinite or NaN. Forward mode, in which a zero stops that, decides whether it has to be.';
  const mend =
    careful && inner('careful', prelude.macro('OJA_RARE'), [why, ...declarations(careful, real), ...careful]);
  const zeros = ({ once }: Body) =>
    zeroRuns(ir, once, ports).map(({ port, begin, end }) =>
      end - begin > LONGEST_ZEROS
        ? `for (long oja_k = ${begin}; oja_k < ${end}; oja_k++) ${port.name}[oja_k] = 0;`
        : `${Array.from({ length: end - begin }, (_, i) => `${port.name}[${begin + i}] = `).join('')}0;`,
    );
  const tested = (test: string, lines: readonly string[]) =>
    mend ? [`${test === TEST ? `${real} ` : ''}${test} = 0;`, ...lines, `if (!isfinite(${test})) ${mend}`] : lines;

  const statements = writer.body(routine.scalar, vector);
  const isSplit = writer.test !== TEST;
  const plain = [
    ...declarations(statements, real),
    ...(isSplit ? [`${real} ${SHARED}[${writer.temporaries.shared.count}];`] : []),
    ...tested(writer.test, [...zeros(routine.scalar), ...statements]),
  ];

  const widely = (body: WideBody, index: number) => {
    const { model } = body;
    const vectors = prelude.vectors(model.lanes);
    const lines = new Writer(ir, wideDialect(prelude, vectors), model, texts).body(body, vector);
    const all = lines.some((line) => line.includes(VECTOR_TEST))
      ? [
          `${vectors.type} ${VECTOR_TEST} = {0};`,
          ...lines,
          `if (${vectors.helper('any')}(${VECTOR_TEST} * 0 != 0)) ${TEST} = NAN;`,
        ]
      : lines;
    const condition = withLanes(index === wide.length - 1 ? '>=' : '==', model.lanes);
    const call = prelude.within(condition, () =>
      inner('wide', 'OJA_WIDE', [
        ...declarations(lines, real, 'int', vectors.type),
        ...tested(TEST, [...zeros(body), ...all]),
      ]),
    );
    return { condition, call };
  };
  const main = braced(
    `void ${name}(${declared.join(', ')})`,
    dispatch(wide.map(widely), [...signature.discard(plain), ...plain]),
  );
  const batch = routine.batch ? batchFunction(routine, name, prelude, isSplit) : [];
  const lines = [
    ...comment('//', [...routine.notes, ...signature.notes, 'The outputs must not overlap the inputs.']),
    '#include <math.h>',
    '',
    ...prelude.lines(),
    ...Object.entries(pattern ?? {}).flatMap(([key, items]) => signature.table(key, items)),
    ...main,
    ...batch,
  ];
  return `${lines.join('\n').replace(/^ +#/gm, '#')}\n`;
}

/** Calls the body for the widest vectors. The plain code is compiled only if a processor may lack them. */
function dispatch(wide: readonly { condition: string; call: string }[], plain: readonly string[]): readonly string[] {
  if (wide.length === 0) return plain;
  const [{ condition, call }] = wide;
  return [
    ...wide.flatMap((body, i) => [`#${i > 0 ? 'elif' : 'if'} ${body.condition} && !defined OJA_ASKS`, body.call]),
    '#else',
    `#if ${condition}`,
    ...braced('if (OJA_VECTORS)', [call, 'return;']),
    '#endif',
    ...plain,
    '#endif',
  ];
}
