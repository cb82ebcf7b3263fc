import type { BlockClaim } from '../core/block-solution.js';
import type { Cost } from '../core/cost.js';
import { CheckError, InputError, quote } from '../core/errors.js';
import { countAt, type Fields, fieldsAt, listAt, namesAt, rowsAt } from '../core/fields.js';
import { OBJECTIVES, OPTIONS } from '../core/options.js';
import { defer, type Rows } from '../core/rows.js';
import type { Claim, Entry, Sequence, Statement } from '../core/solution.js';
import type { GraphData } from '../instance/graph.js';
import type { RemainderClaim } from './remainder.js';

// Solutions may have been written by anyone. Only their form is checked here.

const OPERATORS = ['+', '-', '*', '/'];

export function parseClaim(data: unknown): Claim {
  const fields = fieldsAt(data, 'a solution');
  const common = commonAt(fields);
  const program = rowsAt(fields, 'program');
  const jacobian = listAt(fields.jacobian, 'jacobian').map(entryAt);
  const claim = {
    ...common,
    minimize: choiceAt(fields.minimize, 'minimize', OPTIONS.minimize.choices),
    within: choiceAt(fields.within, 'within', OPTIONS.within.choices),
    subtraction: fields.subtraction === true,
    cost: costAt(fields.cost),
    withoutRefill: optional(fields.withoutRefill, (value) => boundAt(fieldsAt(value, 'withoutRefill'))),
    sequence: optional(fields.sequence, (value) => listAt(value, 'sequence') as Sequence),
    built: fields.built !== false || program.length + jacobian.length > 0,
    program: [],
    jacobian,
  };
  return withProgram(claim, program, statementAt);
}

export function parseBlockClaim(data: unknown): BlockClaim {
  const fields = fieldsAt(data, 'a solution');
  checkFormat(fields);
  const { problem = 'blocks' } = fields;
  if (problem !== 'blocks') throw new InputError(`the solution is for the problem ${quote(problem)}, not for blocks`);
  const cost = fieldsAt(fields.cost, 'cost');
  const processors = optional(fields.processors, (value) => countAt(value, 'processors'));
  const isScheduled = processors !== undefined;
  const claim: BlockClaim = {
    problem,
    within: choiceAt(fields.within, 'within', ['program', 'face'] as const),
    tape: optional(fields.tape, (value) => countAt(value, 'tape')),
    cost: {
      total: countAt(cost.total, 'cost.total'),
      ...(isScheduled && { makespan: countAt(cost.makespan, 'cost.makespan') }),
    },
    processors,
    schedule: isScheduled ? listAt(fields.schedule, 'schedule').map(slotAt) : undefined,
    ...boundAt(fields),
    program: [],
    jacobian: listAt(fields.jacobian, 'jacobian').map(entryAt),
  };
  return withProgram(claim, rowsAt(fields, 'program'), fourPartsAt);
}

export function parseRemainderClaim(data: unknown): RemainderClaim {
  const fields = fieldsAt(data, 'a solution');
  const vectors = optional(fields.vectors, (value) => fieldsAt(value, 'vectors'));
  const claim = {
    ...commonAt(fields),
    program: [],
    within: optional(fields.within, (value) => choiceAt(value, 'within', ['vertex'] as const)),
    sequence: optional(fields.sequence, (value) => namesAt(value, 'sequence')),
    division: fields.division !== false,
    nonUnitEdges: countAt(fields.nonUnitEdges, 'nonUnitEdges'),
    cost: optional(fields.cost, costAt),
    vectors: vectors && {
      count: countAt(vectors.count, 'vectors.count'),
      multiplications: countAt(vectors.multiplications, 'vectors.multiplications'),
    },
    remainder: fieldsAt(fields.remainder, 'remainder') as unknown as GraphData,
  };
  return withProgram(claim, rowsAt(fields, 'program'), statementAt);
}

/** The statements of a long program are checked as they are read. */
function withProgram<Parsed extends object>(
  claim: Parsed,
  rows: Rows<unknown>,
  read: (row: unknown, index: number) => unknown,
): Parsed {
  const slice = (start: number, end: number) => rows.slice(start, end).map((row, i) => read(row, start + i));
  defer(claim, 'program', { rows: { length: rows.length, slice }, kind: 'list' });
  return claim;
}

function checkFormat({ format }: Fields): void {
  if ((format ?? 1) !== 1) throw new InputError(`the solution has format ${quote(format)}, not 1`);
}

function commonAt(fields: Fields) {
  checkFormat(fields);
  const labels = fieldsAt(fields.labels ?? {}, 'labels');
  for (const name in labels) if (!Number.isInteger(labels[name])) countAt(labels[name], `labels[${quote(name)}]`);
  return {
    problem: choiceAt(fields.problem, 'problem', OPTIONS.problem.choices),
    ...boundAt(fields),
    labels: labels as Readonly<Record<string, number>>,
  };
}

function optional<Value>(value: unknown, read: (value: unknown) => Value): Value | undefined {
  return value === undefined ? undefined : read(value);
}

function costAt(value: unknown): Cost {
  const fields = fieldsAt(value, 'cost');
  const [total, multiplications, additions] = OBJECTIVES.map((key) => countAt(fields[key], `cost.${key}`));
  return { multiplications, additions, total };
}

function fourPartsAt(data: unknown, index: number): readonly string[] {
  const parts = rowAt(data, 'program', index);
  if (parts.length === 4) return parts;
  throw new InputError(`program[${index}] must be [target, operator, operand, operand], not ${quote(data)}`);
}

function statementAt(data: unknown, index: number): Statement {
  const parts = fourPartsAt(data, index);
  if (!OPERATORS.includes(parts[1])) throw new CheckError(`program[${index}]: ${quote(parts[1])} is not an operator`);
  return parts as Statement;
}

function entryAt(data: unknown, index: number): Entry {
  const parts = rowAt(data, 'jacobian', index);
  if (parts.length === 3) return parts as Entry;
  throw new InputError(`jacobian[${index}] must be [output, input, operand], not ${quote(data)}`);
}

function slotAt(data: unknown, index: number): [processor: number, start: number] {
  const [processor, start] = listAt(data, `schedule[${index}]`);
  return [countAt(processor, `schedule[${index}][0]`), countAt(start, `schedule[${index}][1]`)];
}

/** A row that is all names, as nearly all are, is not copied. */
function rowAt(data: unknown, list: string, index: number): readonly string[] {
  const isPlain = Array.isArray(data) && data.every((part) => typeof part === 'string' && part !== '');
  return isPlain ? data : namesAt(data, `${list}[${index}]`);
}

/** The first choice is the default. */
function choiceAt<Choice extends string>(value: unknown, place: string, choices: readonly Choice[]): Choice {
  if (value === undefined) return choices[0];
  if (choices.includes(value as Choice)) return value as Choice;
  throw new InputError(`${place} must be one of ${choices.join(', ')}, not ${quote(value)}`);
}

function boundAt({ lowerBound, optimal }: Fields) {
  if (lowerBound === undefined) return { lowerBound: 0, optimal: false };
  return { lowerBound: countAt(lowerBound, 'lowerBound'), optimal: optimal === true };
}
