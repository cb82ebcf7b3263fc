import type { Cost } from './cost.js';
import type { Objective, Problem, SpaceName } from './options.js';
import { ADD, type Literal, MULTIPLY, nodeOf, type Program } from './program.js';
import { type Rows, rowsOf } from './rows.js';
import type { StopReason } from './search.js';

export type Statement = readonly [target: string, operator: '+' | '-' | '*' | '/', left: string, right: string];
export type Entry = readonly [output: string, input: string, operand: string];

export type VertexStep = string;
export type EdgeStep = readonly [direction: 'front' | 'back', from: string, to: string];
/** An arc between two numbered nodes of the dual graph. */
export type FaceStep = readonly [first: number, second: number];
export type Sequence = readonly VertexStep[] | readonly EdgeStep[] | readonly FaceStep[];

/** What every result says of its quality and of the run behind it. */
export interface Verdict {
  /** No witness in the whole space has a smaller count. */
  readonly lowerBound: number;
  readonly optimal: boolean;
  /** The count less the lower bound. */
  readonly gap: number;
  /** The answer to `atMost`, if it was asked. */
  readonly decision?: { readonly atMost: number; readonly answer: 'yes' | 'no' | 'unknown' };
  readonly method: string;
  readonly stopped: StopReason;
}

/** The part of a solution that can be checked, whoever made it. */
export interface Claim extends Partial<Pick<Verdict, 'lowerBound' | 'optimal'>> {
  readonly problem: Problem;
  readonly minimize: Objective;
  readonly within: SpaceName;
  /** Terms may cancel. */
  readonly subtraction?: boolean;
  /** Present if refill was forbidden: the bound among the sequences without it. */
  readonly withoutRefill?: Pick<Verdict, 'lowerBound' | 'optimal'>;
  readonly cost: Cost;
  /** The names that the solver gave to edges, each with the index of its edge. */
  readonly labels?: Readonly<Record<string, number>>;
  readonly sequence?: Sequence;
  /** False if the program was too long to build in time: `sequence` was counted and `program` and `jacobian` are empty. */
  readonly built?: boolean;
  readonly program: readonly Statement[];
  readonly jacobian: readonly Entry[];
}

export type Solution = { readonly format: 1 } & Claim & Verdict;

export function verdictOf(count: number, lowerBound: number, atMost?: number): Omit<Verdict, 'method' | 'stopped'> {
  const verdict = { lowerBound, optimal: count === lowerBound, gap: count - lowerBound };
  if (atMost === undefined) return verdict;
  return { ...verdict, decision: { atMost, answer: count <= atMost ? 'yes' : lowerBound > atMost ? 'no' : 'unknown' } };
}

/** The names that a program is written in. */
export interface LeafNames {
  readonly leaves: readonly string[];
  /** The labels that look like the targets `t1`, `t2`, …, which must pass over them. */
  readonly reserved: ReadonlySet<string>;
}

/** The statements of a program by name, and the name of any operand. */
export function spellProgram(
  { leaves, operator, left, right }: Program,
  names: LeafNames,
): { statements: Rows<Statement>; operand: (literal: Literal) => string } {
  const numbers = new Int32Array(operator.length);
  for (let index = 0, number = 1; index < numbers.length; index++, number++) {
    while (names.reserved.size > 0 && names.reserved.has(`t${number}`)) number++;
    numbers[index] = number;
  }
  const nameOf = (node: number) => (node < leaves ? names.leaves[node] : `t${numbers[node - leaves]}`);
  const operand = (literal: Literal) => (literal & 1 ? `-${nameOf(nodeOf(literal))}` : nameOf(nodeOf(literal)));
  const statements = rowsOf(operator.length, (index): Statement => {
    const target = nameOf(leaves + index);
    const a = left[index];
    const b = right[index];
    if (operator[index] !== ADD) return [target, operator[index] === MULTIPLY ? '*' : '/', operand(a), operand(b)];
    if (b & 1) return [target, '-', operand(a), operand(b ^ 1)];
    if (a & 1) return [target, '-', operand(b), operand(a ^ 1)];
    return [target, '+', operand(a), operand(b)];
  });
  return { statements, operand };
}
