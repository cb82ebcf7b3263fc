// The front end for tapes: straight-line functions as JSON, which other tools export. See docs/formats.md.
import { InputError, quote } from '../../core/errors.js';
import { distinctNamesAt, type Fields, fieldsAt, listAt, nameAt } from '../../core/fields.js';
import { parseJson } from '../../core/json.js';
import { checkLimit } from '../../core/limits.js';
import type { Literal } from '../../core/program.js';
import { Ir } from '../../ir/ir.js';
import { FALSE } from '../../ir/operators.js';
import { accessor, type Parameter, type Scalar, type Shape, type Trace } from '../../ir/trace.js';
import { converted, TAPE_OPERATIONS } from './operations.js';
import { TAPE_LIMITS, type Tensor, tensorAt } from './tensor.js';

const VERSION = 1;
const TENSOR_FIELDS = ['name', 'shape', 'layout', 'pointers', 'indices'];
/** What JSON cannot spell as a number, or what many of its writers lose. */
const WORDS = ['Infinity', '-Infinity', 'NaN', '-0'];

export interface TapeTrace extends Trace {
  /** One for each parameter. */
  readonly inputs: readonly Tensor[];
  /** They share out the values, in order. */
  readonly outputs: readonly Tensor[];
}

/** Tells a tape from a module and from an instance. */
export function isTape(text: string): boolean {
  return /^\s*\{\s*"/.test(text) && /"operations"\s*:\s*\[/.test(text) && /"tape"\s*:/.test(text);
}

export function readTape(text: string): TapeTrace {
  const tape = fieldsAt(parseJson(text.replace(/^\ufeff/, '')), 'a tape');
  if (tape.tape === undefined)
    throw new InputError(`this JSON is not a function: a tape has the field "tape": ${VERSION}`);
  if (tape.tape !== VERSION) throw new InputError(`"tape" must be the version ${VERSION}, not ${quote(tape.tape)}`);
  checkKeys(tape, ['tape', 'name', 'inputs', 'operations', 'outputs'], 'the tape');
  const [inputs, outputs] = [tensorsAt(tape, 'inputs', 'default'), tensorsAt(tape, 'outputs', 'values')];
  const operations = listAt(tape.operations, 'operations');
  checkLimit(operations.length, TAPE_LIMITS.operations, 'operations');

  const ir = new Ir(true);
  const scalars: Scalar[] = [];
  const parameters = inputs.map(({ tensor: { name, shape, layout, count }, extra }, parameter): Parameter => {
    const preset = extra === undefined ? {} : { preset: numberAt(extra, `inputs[${parameter}].default`) };
    const axes = layout === 'row-major' ? shape : [count];
    const declare = (path: readonly number[]): Shape => {
      if (path.length < axes.length) return Array.from({ length: axes[path.length] }, (_, i) => declare([...path, i]));
      const spelled = name + path.map(accessor).join('');
      scalars.push({ name: spelled, parameter, path, literal: ir.argument(), aliases: [], ...preset });
      return 'number';
    };
    return { name, shape: declare([]), rest: false };
  });

  const known = scalars.map(({ literal }) => literal);
  const valueAt = (number: unknown, wanted: string, place: string): Literal => {
    if (typeof number === 'number' && number in known) return converted(ir, known[number], wanted);
    throw new InputError(`${place}: ${quote(number)} is not the number of one of the ${known.length} values before it`);
  };
  for (const [index, operation] of operations.entries()) {
    const place = `operations[${index}]`;
    const [name, ...operands] = listAt(operation, place);
    const rule = TAPE_OPERATIONS.get(name);
    if (!rule && name !== 'constant') throw new InputError(`${place}: unknown operation ${quote(name)}`);
    const arity = rule?.takes.length ?? 1;
    if (operands.length !== arity)
      throw new InputError(`${place}: ${name} takes ${arity} operand${arity > 1 ? 's' : ''}, not ${operands.length}`);
    known.push(
      rule
        ? rule.apply(ir, ...operands.map((operand, i) => valueAt(operand, rule.takes[i], place)))
        : ir.constant(numberAt(operands[0], place)),
    );
  }
  const values = outputs.flatMap(({ tensor: { count }, extra }, index) => {
    const place = `outputs[${index}].values`;
    const numbers = listAt(extra, place);
    if (numbers.length !== count) throw new InputError(`${place} has ${numbers.length} numbers, its shape ${count}`);
    return numbers.map((number) => valueAt(number, 'n', place));
  });
  return {
    ...{ name: nameAt(tape.name ?? 'f', 'name'), parameters, scalars, ir, values, throws: FALSE },
    inputs: inputs.map(({ tensor }) => tensor),
    outputs: outputs.map(({ tensor }) => tensor),
  };
}

/** The inputs or the outputs, each with the one field that only they have. */
function tensorsAt(tape: Fields, key: string, extra: string): { tensor: Tensor; extra: unknown }[] {
  let total = 0;
  const found = listAt(tape[key], key).map((item, i) => {
    const fields = fieldsAt(item, `${key}[${i}]`);
    checkKeys(fields, [...TENSOR_FIELDS, extra], `${key}[${i}]`);
    const tensor = tensorAt(fields, `${key}[${i}]`);
    total += tensor.layout === 'csc' ? tensor.count : tensor.shape.reduce((all, length) => all * (length || 1), 1);
    checkLimit(total, TAPE_LIMITS.numbers, `numbers in the ${key}`);
    return { tensor, extra: fields[extra] };
  });
  distinctNamesAt(
    found.map(({ tensor }) => tensor.name),
    key,
  );
  return found;
}

/** A misspelled field would change the function unnoticed. */
function checkKeys(fields: Fields, known: readonly string[], place: string): void {
  const key = Object.keys(fields).find((own) => !known.includes(own) && !own.startsWith('_'));
  if (key !== undefined)
    throw new InputError(`unknown field ${quote(key)} in ${place}: use ${known.join(', ')}, or start a note with "_"`);
}

function numberAt(value: unknown, place: string): number {
  if (typeof value === 'number' || WORDS.includes(value as string)) return Number(value);
  throw new InputError(`${place}: ${quote(value)} is not a number, or one of ${quote(WORDS)}`);
}
