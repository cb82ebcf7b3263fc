import { type Literal, MULTIPLY, nodeOf, type Program } from '../../src/core/program.js';
import type { Candidate } from '../../src/core/search.js';
import type { Algebra } from '../program/anneal/algebra.js';
import { Circuit } from '../program/anneal/circuit.js';
import { rankingPrices } from '../program/anneal/prices.js';
import type { SweepDirection } from '../program/anneal/sweep-program.js';
import type { Task } from '../space.js';

/** What is left of the price of a sum that is fused with a product. */
const FUSED_SUM = 0.25;
/** The price of copying a number to all lanes. */
const SPREAD = 0.7;
/** What a value is. A number times a constant vector is scaled as a number, until a sum needs the vector. */
const [NUMBER, CONSTANT_VECTOR, MULTIPLE, VECTOR] = [0, 1, 2, 3];

/** The Jacobian of a function. The leaves are all that the function computes, so the Jacobian can reuse any of it. */
export interface DerivativeTask extends Task {
  readonly algebra: Algebra;
  /** What a leaf costs if the program uses it, in statements. */
  readonly leafPrice: Float64Array;
  /** Marks the reciprocals that are not computed in any case. If a single product uses one, that product divides instead. */
  readonly isReciprocal: Uint8Array;
  /** The leaf that computes each leaf. It differs for one that only stands for another way to write a value. */
  readonly actual: Int32Array;
  /** The value of each leaf that is a constant, and NaN for the others. */
  readonly constants: Float64Array;
  /** A folded constant must lie between this and its reciprocal. */
  readonly largestConstant: number;
  /** The operations that are done whatever the search finds. */
  readonly given: number;
  readonly fuses: boolean;
  /** For a Hessian: the mirror image of each vertex, or -1. Of two entries that mirror each other, one is enough. */
  readonly mirror?: Int32Array;
  /** For a search in lanes: their number, the direction to try first, and that in which neighbours are stored together. */
  readonly lanes?: { readonly width: number; readonly direction: SweepDirection; readonly contiguous?: SweepDirection };
}

/** The entry for the output `row` and the input `column` is a root of a program, or a lane of one. */
export interface RootEntry {
  readonly row: number;
  readonly column: number;
  readonly root: number;
  readonly lane?: number;
}

export interface DerivativeProgram {
  readonly program: Program;
  readonly entries: readonly RootEntry[];
  /** The leaves past those of the task are unit vectors, with their 1 in these lanes. */
  readonly seeds: readonly number[];
}

/** Where a search begins. All its programs have the roots of the first. */
export interface Starts {
  readonly first: DerivativeProgram;
  start(iterations: number): Program;
  /** If the programs have more leaves than the task. */
  readonly algebra?: Algebra;
}

/** The program with each value computed once, and nothing that its roots do not need. */
export function merged(program: Program, algebra: Algebra): Program {
  const circuit = new Circuit(algebra, rankingPrices('total'), program.operator.length + 1);
  circuit.load(program);
  return circuit.extract();
}

/** Marks the reciprocals that are better written as a division. */
export function divisors({ leaves, operator, left, right, roots }: Program, isReciprocal: Uint8Array): Uint8Array {
  const weight = new Int32Array(leaves + operator.length);
  for (const root of roots) weight[nodeOf(root)] += 2;
  for (let i = 0; i < operator.length; i++) {
    weight[nodeOf(left[i])] += operator[i] === MULTIPLY ? 1 : 2;
    weight[nodeOf(right[i])] += operator[i] === MULTIPLY ? 1 : 2;
  }
  return isReciprocal.map((marked, leaf) => Number(marked === 1 && weight[leaf] === 1));
}

/** Prices a program, and replaces each alias in it by the leaf that computes it. */
export function rate(task: DerivativeTask, written: Program, seeds: readonly number[] = []): Candidate<Program> {
  const { actual, leafPrice } = task;
  const isUsed = new Uint8Array(actual.length);
  const resolve = (literal: Literal) => {
    if (nodeOf(literal) >= actual.length) return literal;
    isUsed[actual[nodeOf(literal)]] = 1;
    return 2 * actual[nodeOf(literal)] + (literal & 1);
  };
  const [left, right, roots] = [written.left, written.right, written.roots].map((literals) => literals.map(resolve));
  const program = { ...written, left, right, roots };

  let count = task.given + statementPrice(task, program, seeds);
  const divides = divisors(program, task.isReciprocal);
  for (let leaf = 0; leaf < actual.length; leaf++) if (isUsed[leaf]) count += leafPrice[leaf] - divides[leaf];
  return { witness: program, count, tie: 0 };
}

/** A statement on constants is folded, and so free. A fold that leaves the range spoils the program. */
function statementPrice(
  { constants, largestConstant, fuses }: DerivativeTask,
  program: Program,
  seeds: readonly number[],
): number {
  const { leaves, operator, left, right, roots } = program;
  const size = leaves + operator.length;
  const folded = new Float64Array(size).fill(Number.NaN);
  folded.set(constants);
  const forms = new Uint8Array(size).fill(CONSTANT_VECTOR, constants.length, constants.length + seeds.length);
  const uses = new Int32Array(size);
  if (fuses) for (const literals of [left, right, roots]) for (const literal of literals) uses[nodeOf(literal)]++;
  const isSpread = new Int32Array(size);

  const at = (literal: Literal) => (literal & 1 ? -1 : 1) * folded[nodeOf(literal)];
  const inRange = (value: number) => Math.abs(value) >= 1 / largestConstant && Math.abs(value) <= largestConstant;
  const isFusable = (node: number) => uses[node] === 1 && operator[node - leaves] === MULTIPLY;
  const spread = (node: number) => (isSpread[node]++ || !Number.isNaN(folded[node]) ? 0 : SPREAD);
  const asVector = (node: number) => (forms[node] === MULTIPLE && !isSpread[node] ? 1 + spread(node) : 0);
  let price = 0;
  for (let i = 0; i < operator.length; i++) {
    const [a, b, p, q] = [at(left[i]), at(right[i]), nodeOf(left[i]), nodeOf(right[i])];
    const value = operator[i] === MULTIPLY ? a * b : a + b;
    let form = Math.max(forms[p], forms[q]);
    folded[leaves + i] = value;
    if (!Number.isNaN(value)) {
      if (operator[i] === MULTIPLY && inRange(a) && inRange(b) && !inRange(value)) price += operator.length;
    } else if (operator[i] === MULTIPLY) {
      const scalar = forms[p] ? q : p;
      const isConstant = !Number.isNaN(folded[scalar]);
      if (form === NUMBER || form === VECTOR || (form === MULTIPLE && !isConstant)) price++;
      if (form === VECTOR) price += spread(scalar);
      if (form === CONSTANT_VECTOR && !isConstant) form = MULTIPLE;
    } else if (form !== CONSTANT_VECTOR) {
      price += (isFusable(p) || isFusable(q) ? FUSED_SUM : 1) + asVector(p) + asVector(q);
      if (form === MULTIPLE) form = VECTOR;
    }
    forms[leaves + i] = form;
  }
  return price;
}
