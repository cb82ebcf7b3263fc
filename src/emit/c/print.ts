// A C99 function that allocates nothing and is valid C++ as well. An array or object among the arguments is a flat array.
import { SCALAR_TIME } from '../../ir/cost.js';
import type { Body, Routine, WideBody } from '../../ir/routine.js';
import { braced, comment, type Dialect } from '../dialect.js';
import { TEST, VECTOR_TEST } from '../finite-test.js';
import { interpreter } from '../interpreter.js';
import { SHARED, Temporaries, Writer } from '../writer.js';
import { batchFunction } from './batch.js';
import { declarations, interpreterSyntax, scalarDialect, wideDialect } from './dialects.js';
import { Prelude, withLanes } from './prelude.js';
import { type CSignature, signatureOf } from './signature.js';
import { zeroRuns } from './zeros.js';

/** A compiler's time grows faster than the length of a function, so a long one is cut up. */
const PARTS = { longestWhole: 12_000, length: 1000 };
/** A longer run of zeros is stored by a loop. */
const LONGEST_ZEROS = 8;

/** The statement that calls a wide body, and the condition under which it is compiled. */
interface WideCall {
  readonly condition: string;
  readonly call: string;
}

export function printC(routine: Routine): string {
  return new CPrinter(routine).file();
}

class CPrinter {
  private readonly prelude: Prelude;
  private readonly signature: CSignature;
  private readonly writer: Writer;
  /** The call of the fallback. */
  private readonly mend?: string;

  constructor(private readonly routine: Routine) {
    const prelude = new Prelude(routine.precision);
    const { real } = prelude;
    this.prelude = prelude;
    this.signature = signatureOf(routine, real);
    const dialect: Dialect = {
      ...scalarDialect(prelude),
      parts: PARTS,
      part: (_, body) => [
        this.inner('part', prelude.macro('OJA_OUTLINED'), [...declarations(body, real), ...body], [SHARED]),
      ],
    };
    this.writer = new Writer(routine.ir, dialect, SCALAR_TIME, this.signature.texts);
    if (routine.fallback) this.mend = this.fallback(dialect);
  }

  file(): string {
    const { routine, prelude, signature } = this;
    const plain = this.plain();
    const wide = routine.wide.map((body) => this.wide(body));
    const main = braced(`void ${signature.name}(${signature.declared.join(', ')})`, dispatch(wide, plain));
    const batch = routine.batch ? batchFunction(routine, signature.name, prelude, this.writer.isSplit) : [];
    const lines = [
      ...comment('//', [...routine.notes, ...signature.notes, 'The outputs must not overlap the inputs.']),
      '#include <math.h>',
      '',
      ...prelude.lines(),
      ...Object.entries(routine.pattern ?? {}).flatMap(([key, items]) => signature.table(key, items)),
      ...main,
      ...batch,
    ];
    return `${lines.join('\n').replace(/^ +#/gm, '#')}\n`;
  }

  private plain(): string[] {
    const { routine, writer } = this;
    const { real } = this.prelude;
    const statements = writer.body(routine.scalar, routine.vector);
    const lines = [
      ...declarations(statements, real),
      ...(writer.isSplit ? [`${real} ${SHARED}[${writer.temporaries.shared.count}];`] : []),
      ...this.tested(writer.test, [...this.zeros(routine.scalar), ...statements]),
    ];
    return [...this.signature.discard(lines), ...lines];
  }

  private wide(body: WideBody): WideCall {
    const { routine, prelude } = this;
    const { model } = body;
    const vectors = prelude.vectors(model.lanes);
    const writer = new Writer(routine.ir, wideDialect(prelude, vectors), model, this.signature.texts);
    const statements = writer.body(body, routine.vector);
    if (statements.some((line) => line.includes(VECTOR_TEST))) {
      statements.unshift(`${vectors.type} ${VECTOR_TEST} = {0};`);
      statements.push(`if (${vectors.helper('any')}(${VECTOR_TEST} * 0 != 0)) ${TEST} = NAN;`);
    }
    const lines = [
      ...declarations(statements, prelude.real, 'int', vectors.type),
      ...this.tested(TEST, [...this.zeros(body), ...statements]),
    ];
    const condition = withLanes(body === routine.wide.at(-1) ? '>=' : '==', model.lanes);
    return { condition, call: prelude.within(condition, () => this.inner('wide', 'OJA_WIDE', lines)) };
  }

  private fallback(dialect: Dialect): string {
    const { prelude } = this;
    const syntax = interpreterSyntax(prelude.real);
    const lines = interpreter(this.routine, dialect, syntax, (x) => this.writer.operand(x), new Temporaries());
    return this.inner('careful', prelude.macro('OJA_RARE'), [
      '// Something is infinite or NaN. Forward mode, in which a zero stops that, decides whether it has to be.',
      ...declarations(lines, prelude.real),
      ...lines,
    ]);
  }

  private tested(test: string, lines: readonly string[]): readonly string[] {
    if (!this.mend) return lines;
    const declaration = test === TEST ? `${this.prelude.real} ${test}` : test;
    return [`${declaration} = 0;`, ...lines, `if (!isfinite(${test})) ${this.mend}`];
  }

  private zeros({ once }: Body): string[] {
    return zeroRuns(this.routine.ir, once, this.routine.ports).map(({ port, begin, end }) =>
      end - begin > LONGEST_ZEROS
        ? `for (long oja_k = ${begin}; oja_k < ${end}; oja_k++) ${port.name}[oja_k] = 0;`
        : `${Array.from({ length: end - begin }, (_, i) => `${port.name}[${begin + i}] = `).join('')}0;`,
    );
  }

  /** Defines a function with the parameters of the routine and further `arrays`, and returns the statement that calls it. */
  private inner(stem: string, marks: string, body: readonly string[], arrays: readonly string[] = []): string {
    const { prelude, signature } = this;
    const parameters = [...signature.declared, ...arrays.map((array) => `${prelude.real} *${array}`)];
    const name = prelude.private(stem, (own) =>
      braced(`static ${marks} void ${own}(${parameters.join(', ')})`, [...signature.discard(body), ...body]),
    );
    return `${name}(${[...signature.passed, ...arrays].join(', ')});`;
  }
}

/** Calls the body for the widest vectors. The plain code is compiled only if a processor may lack them. */
function dispatch(wide: readonly WideCall[], plain: readonly string[]): readonly string[] {
  if (wide.length === 0) return plain;
  const [narrowest] = wide;
  return [
    ...wide.flatMap(({ condition, call }, i) => [`#${i > 0 ? 'elif' : 'if'} ${condition} && !defined OJA_ASKS`, call]),
    '#else',
    `#if ${narrowest.condition}`,
    ...braced('if (OJA_VECTORS)', [narrowest.call, 'return;']),
    '#endif',
    ...plain,
    '#endif',
  ];
}
