import { type Literal, MULTIPLY, nodeOf, type Program } from '../../../src/core/program.js';
import type { Candidate, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import type { Accumulation } from '../space.js';
import type { Algebra } from './algebra.js';
import { evolve } from './evolve.js';
import { greedyStart, variedStarts } from './starts.js';

/** What a leaf costs if the program uses it. */
export const GIVEN = 0;
export const ON_DEMAND = 1;
/** One operation, or none if a single product uses it, since that product can divide instead. */
export const RECIPROCAL = 2;

/** The Jacobian of a function. The leaves are all that the function computes, so the Jacobian can reuse any of it. */
export interface DerivativeTask extends Task {
  readonly algebra: Algebra;
  readonly leafCost: Uint8Array;
  /** The leaf that computes each leaf. It differs for one that only stands for another way to write a value. */
  readonly actual: Int32Array;
  /** The value of each leaf that is a constant, and NaN for the others. */
  readonly constants: Float64Array;
  /** The operations that are done whatever the search finds. */
  readonly given: number;
}

/** Anneals a Jacobian over the function's own values, with constants folded. */
export function annealDerivative(task: DerivativeTask, search: Search<Accumulation>): void {
  const { minimize, algebra } = task;
  const start = greedyStart(task, search);
  const witness = (program: Program) => ({ ...start, program });
  const first = rate(task, start.program);
  search.incumbent.offer(witness(first.witness), first);
  const landscape = { minimize, algebra, witness, start: variedStarts(task, algebra, search) };
  evolve({ ...landscape, rate: (program) => rate(task, program) }, first.witness, search);
}

/** Marks the reciprocals that are better written as a division. */
export function divisors({ leaves, operator, left, right, roots }: Program, leafCost: Uint8Array): Uint8Array {
  const weight = new Int32Array(leaves + operator.length);
  for (const root of roots) weight[nodeOf(root)] += 2;
  for (let i = 0; i < operator.length; i++) {
    weight[nodeOf(left[i])] += operator[i] === MULTIPLY ? 1 : 2;
    weight[nodeOf(right[i])] += operator[i] === MULTIPLY ? 1 : 2;
  }
  return leafCost.map((cost, leaf) => Number(cost === RECIPROCAL && weight[leaf] === 1));
}

function rate({ constants, actual, leafCost, given }: DerivativeTask, written: Program): Candidate<Program> {
  const { leaves, operator } = written;
  const isUsed = new Uint8Array(leaves);
  const resolve = (literal: Literal) => {
    if (nodeOf(literal) >= leaves) return literal;
    isUsed[actual[nodeOf(literal)]] = 1;
    return 2 * actual[nodeOf(literal)] + (literal & 1);
  };
  const [left, right, roots] = [written.left, written.right, written.roots].map((literals) => literals.map(resolve));
  const program = { leaves, operator, left, right, roots };

  let count = given;
  const divides = divisors(program, leafCost);
  for (let leaf = 0; leaf < leaves; leaf++) if (isUsed[leaf] && leafCost[leaf] !== GIVEN && !divides[leaf]) count++;
  return { witness: program, count: count + statementCost(program, constants), tie: 0 };
}

/** A statement on constants is folded, and so free. A fold that leaves the range of doubles spoils the program. */
function statementCost({ leaves, operator, left, right }: Program, constants: Float64Array): number {
  const folded = new Float64Array(leaves + operator.length);
  folded.set(constants);
  const at = (literal: Literal) => (literal & 1 ? -1 : 1) * folded[nodeOf(literal)];
  let cost = 0;
  for (let i = 0; i < operator.length; i++) {
    const [a, b] = [at(left[i]), at(right[i])];
    const value = operator[i] === MULTIPLY ? a * b : a + b;
    folded[leaves + i] = value;
    if (Number.isNaN(value)) cost++;
    else if (operator[i] === MULTIPLY && isNormal(a) && isNormal(b) && !isNormal(value)) cost += operator.length;
  }
  return cost;
}

const isNormal = (value: number) => Math.abs(value) >= 2 ** -1022 && Math.abs(value) < Infinity;
