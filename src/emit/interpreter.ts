// Prints the fallback of a routine: its tables, and a loop that runs them with one case for each rule.
import { OPERATION_COUNT } from '../ir/cost.js';
import type { Fallback, Port, Routine } from '../ir/routine.js';
import type { Dialect } from './dialect.js';
import { spell, type Temporaries, TURN, Writer } from './writer.js';

/** What the interpreter needs of a language beyond its dialect. */
export interface InterpreterSyntax {
  table(name: string, items: readonly number[]): string[];
  /** An array of numbers that begins with these. */
  array(name: string, first: readonly string[], length: number): string[];
  declare(type: 'integer' | 'number', name: string, value: string): string;
  cases(subject: string, bodies: readonly (readonly string[])[]): string[];
  choose(condition: string, then: string, otherwise: string): string;
  /** Narrows an array of points to those that need the fallback. */
  narrowed?(text: string): string;
  /** The same for an element that is written. */
  target?(element: string): string;
}

const [VALUE, SLOPE, STEPS, ROW, NEXT, INDEX] = ['value', 'slope', 'steps', 'row', 'next', 'k'].map(
  (name) => `oja_${name}`,
);

/** `operand` has the text of an argument or a constant. */
export function interpreter(
  routine: Routine,
  dialect: Dialect,
  syntax: InterpreterSyntax,
  operand: (literal: number) => string,
  temporaries: Temporaries,
): string[] {
  const { start, slots, rules, steps, plain, port, references, seeded, directions } = routine.fallback as Fallback;
  const { assign, count, when } = dialect;
  const { narrowed = (text) => text, target = (text) => text } = syntax;
  const [one, zero] = [1, 0].map((value) => dialect.variable?.(dialect.number(value)) ?? dialect.number(value));
  const read = (array: string, reference: string) => `${array}[${reference} >> 1] * (1 - 2 * (${reference} & 1))`;
  const element = (of: Port, row: string | undefined, index: string) => target(dialect.element(of, row, index));

  // A step is its rule, its slot and its operands. Short ones are padded, so that all read alike.
  const width = steps.reduce((most, step) => Math.max(most, step.length), 3);
  const operands = Array.from({ length: width - 2 }, (_, i) => i);
  const cases = rules.map((rule) => {
    const names = rule.operands.flatMap((x, i) => [[x, `oja_x${i}`] as const, [rule.slopes[i], `oja_d${i}`] as const]);
    const writer = new Writer(rule.ir, dialect, OPERATION_COUNT, names, temporaries);
    const lines = writer.block({ stores: [], watched: [] }, [rule.value, rule.slope]);
    const text = (x: number) => (rule.ir.numberAt(x) === 0 ? zero : writer.operand(x));
    return [
      ...lines,
      assign(`${VALUE}[${STEPS}[${ROW} + 1]]`, text(rule.value)),
      assign(`${SLOPE}[${STEPS}[${ROW} + 1]]`, text(rule.slope)),
    ];
  });
  if (steps.some(([rule]) => rule === rules.length)) {
    cases.push([assign(NEXT, syntax.choose(dialect.any('oja_x0 > 0'), NEXT, `${width} * ${STEPS}[${ROW} + 1]`))]);
  }
  const used = cases.flat().join(' ');
  const loads = operands.flatMap((i) =>
    [
      [`oja_x${i}`, VALUE],
      [`oja_d${i}`, SLOPE],
    ]
      .filter(([name]) => used.includes(name))
      .map(([name, array]) => syntax.declare('number', name, read(array, `${STEPS}[${ROW} + ${i + 2}]`))),
  );
  const run = [
    syntax.declare('integer', NEXT, '0'),
    ...dialect.repeat(`${NEXT} < ${width * steps.length}`, [
      syntax.declare('integer', ROW, NEXT),
      ...loads,
      assign(NEXT, `${NEXT} + ${width}`),
      ...syntax.cases(`${STEPS}[${ROW}]`, cases),
    ]),
  ];

  const slope = read(SLOPE, `oja_results[${INDEX}]`);
  const vectors: Port = { name: 'vectors', rows: 'vectors', length: seeded };
  const [turns, seed, fill] =
    directions.kind === 'vectors'
      ? [
          dialect.vectorCount,
          narrowed(dialect.element(vectors, TURN, INDEX)),
          [assign(element(port, TURN, INDEX), slope)],
        ]
      : directions.kind === 'units'
        ? [
            seeded,
            syntax.choose(`${INDEX} == ${TURN}`, one, zero),
            directions.fill.map((line) =>
              assign(line === 'row' ? element(port, TURN, INDEX) : element(port, INDEX, TURN), slope),
            ),
          ]
        : [
            directions.count,
            syntax.choose(`oja_colours[${INDEX}] == ${TURN}`, one, zero),
            when(`oja_owners[${INDEX}] == ${TURN}`, [assign(element(port, undefined, INDEX), slope)]),
          ];
  // The plain results are the same in every turn. One more turn gives them even if there is no direction.
  let offset = references.length;
  const fillPlain = plain.flatMap((own) => {
    offset += own.references.length;
    const reference = `oja_results[${offset - own.references.length} + ${INDEX}]`;
    return count(INDEX, own.references.length, [assign(element(own.port, undefined, INDEX), read(VALUE, reference))]);
  });
  const isLast = `${TURN} == ${turns}`;
  return [
    ...(steps.length > 0
      ? syntax.table(
          STEPS,
          steps.flatMap((step) => [...step, ...new Array(width - step.length).fill(0)]),
        )
      : []),
    ...syntax.table('oja_results', [...references, ...plain.flatMap((own) => own.references)]),
    ...(directions.kind === 'colours'
      ? [...syntax.table('oja_colours', directions.ofSlot), ...syntax.table('oja_owners', directions.ofPosition)]
      : []),
    ...syntax.array(
      VALUE,
      start.map((x) => narrowed(routine.ir.type(x) === 'condition' ? signOf(dialect, operand(x)) : operand(x))),
      slots,
    ),
    ...syntax.array(SLOPE, [], slots),
    ...count(TURN, `${turns} + 1`, [
      ...count(INDEX, seeded, [assign(`${SLOPE}[${INDEX}]`, syntax.choose(isLast, zero, seed))]),
      ...(steps.length > 0 ? run : []),
      ...when(isLast, fillPlain, count(INDEX, references.length, fill)),
    ]),
  ];
}

function signOf(dialect: Dialect, condition: string): string {
  return spell(dialect, 'select', [condition, dialect.number(1), `-${dialect.number(1)}`]);
}
