import type { Naming } from '../instance/dag.js';
import { freshNames } from '../instance/label.js';
import type { Cost } from './cost.js';
import type { Objective, Problem, SpaceName } from './options.js';
import { ADD, type Literal, MULTIPLY, nodeOf, type Program } from './program.js';
import type { StopReason } from './search.js';

export type Operator = '+' | '-' | '*' | '/';
export type Statement = readonly [target: string, operator: Operator, left: string, right: string];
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

/** Spells out the statements of a program and the operands that hold its roots. */
export function writeProgram(program: Program, naming: Naming): { statements: Statement[]; roots: string[] } {
  const names = [...naming.leaves];
  const fresh = freshNames('t', (name) => naming.reserved.has(name));
  const operand = (literal: Literal) => (literal & 1 ? `-${names[nodeOf(literal)]}` : names[nodeOf(literal)]);
  const statements = Array.from(program.operator, (operator, index): Statement => {
    const target = fresh();
    names.push(target);
    const [left, right] = [program.left[index], program.right[index]];
    if (operator !== ADD) return [target, operator === MULTIPLY ? '*' : '/', operand(left), operand(right)];
    if (right & 1) return [target, '-', operand(left), operand(right ^ 1)];
    if (left & 1) return [target, '-', operand(right), operand(left ^ 1)];
    return [target, '+', operand(left), operand(right)];
  });
  return { statements, roots: Array.from(program.roots, operand) };
}
