// The search keeps to identities that cannot cost accuracy. This pass then allows all that hold: the source's sums are
// opened, terms may cancel, and sine and cosine lie on the unit circle. A rewrite is kept only if it is as accurate as
// before at sample points, among them some where the arguments are tiny, far apart in size, or nearly equal.
import { CONSTANT, SCALAR } from '../../solvers/program/anneal/algebra.js';
import { shortenProgram } from '../../solvers/program/anneal/shorten.js';
import { add, invert, multiply, negate, PRIME, randomResidue, subtract } from '../../solvers/support/modular.js';
import type { Budget } from '../core/budget.js';
import { ADD, type Literal, literalOf, MULTIPLY, nodeOf, ONE, ProgramBuilder } from '../core/program.js';
import { Random } from '../core/random.js';
import { countOperations } from '../ir/cost.js';
import { evaluator } from '../ir/evaluate.js';
import type { Ir } from '../ir/ir.js';
import type { Point } from '../ir/trace.js';
import { express } from './express.js';
import type { LinearGraph, MatrixEntry } from './graph.js';

/** A longer program would not get through one round. */
const LONGEST = 30_000;
/** The further samples, each as a change to the arguments at a typical point. `draw` is uniform between -1 and 1. */
const STRAINS: readonly ((typical: number, first: number, draw: number) => number)[] = [
  (typical) => typical * 1e-4,
  (typical, _, draw) => typical * 10 ** (3 * draw),
  (typical, _, draw) => typical * 10 ** (3 * draw),
  (_, first, draw) => first * (1 + 1e-6 * draw),
];

export function shorten(
  { ir, values, symmetry }: LinearGraph,
  entries: MatrixEntry[],
  points: readonly Point[],
  budget: Budget,
): MatrixEntry[] {
  const roots = entries.map(({ value }) => value);
  const operations = ir.live([...values, ...roots]);
  if (points.length === 0 || operations.length > LONGEST) return entries;
  const isArithmetic = (x: Literal) => ir.opcode(x) === '+' || ir.opcode(x) === '*';
  const given = new Set(ir.live([...values, ...operations.filter((x) => !isArithmetic(x))]));
  const open = new Set(operations.filter((x) => !given.has(x)));
  const mentioned = [ONE, ...roots, ...operations.flatMap((x) => [x, ...ir.operands(x)])].map((x) => x & ~1);
  const leaves = [...new Set(mentioned)]
    .filter((x) => !open.has(x) && ir.type(x) === 'number' && ir.opcode(x) !== 'loop')
    .sort((a, b) => a - b);

  const builder = new ProgramBuilder(leaves.length);
  const literals = new Map(leaves.map((leaf, index) => [leaf, literalOf(index)]));
  const literalFor = (x: Literal) => (literals.get(x & ~1) as Literal) ^ (x & 1);
  for (const x of open) {
    const [left, right] = ir.operands(x).map(literalFor);
    literals.set(x, builder.apply(ir.opcode(x) === '+' ? ADD : MULTIPLY, left, right));
  }
  const random = new Random(1);
  const [first, second] = [0, 1].map(() => residuesOf(ir, leaves, random));
  const tier = Uint8Array.from(leaves, (x) => (ir.numberAt(x) === undefined ? SCALAR : CONSTANT));
  const algebra = { first, second, tier, cancels: true, acyclic: false, products: [] };

  const evaluate = evaluator(ir, leaves);
  const draw = () => 2 * random.fraction() - 1;
  const numbers = (point: Point) => [...point].filter(([argument]) => ir.type(argument) === 'number');
  const strained = STRAINS.map((strain, i) => {
    const point = points[i % points.length];
    return new Map([
      ...point,
      ...numbers(point).map(([x, typical], _, all) => [x, strain(typical, all[0][1], draw())] as const),
    ]);
  });
  // It takes all of the function's own points to reach each side of its branches.
  const samples = [...points, ...strained].map((point) => {
    const at = evaluate([...point, ...(symmetry?.weights ?? []).map((weight) => [weight, draw()] as const)]);
    return Float64Array.from(leaves, (leaf) => at(leaf));
  });

  const shorter = express(ir, shortenProgram(builder.build(roots.map(literalFor)), algebra, samples, budget), leaves);
  const [before, after] = [roots, shorter].map((results) => countOperations(ir, [...values, ...results]).total);
  return after < before ? entries.map((entry, i) => ({ ...entry, value: shorter[i] })) : entries;
}

/** The leaves at a random point modulo the prime, related as the real ones are. */
function residuesOf(ir: Ir, leaves: readonly Literal[], random: Random): Int32Array {
  const residues = new Map<number, number>();
  const at = (x: Literal) => (x & 1 ? negate : Number)(residues.get(nodeOf(x)) as number);
  const halfTangents = new Map<number, number>();
  const residueOf = (leaf: Literal): number => {
    const [opcode, [a, b], constant] = [ir.opcode(leaf), ir.operands(leaf), ir.numberAt(leaf)];
    if (Number.isFinite(constant)) return residueOfDouble(constant as number);
    if (opcode === '+') return add(at(a), at(b));
    if (opcode === '*') return multiply(at(a), at(b));
    if (opcode === '/' && at(b) !== 0) return multiply(at(a), invert(at(b)));
    if (opcode !== 'sin' && opcode !== 'cos') return randomResidue(random);
    if (!halfTangents.has(a)) halfTangents.set(a, randomResidue(random));
    const t = halfTangents.get(a) as number;
    return multiply(opcode === 'sin' ? add(t, t) : subtract(1, multiply(t, t)), invert(add(1, multiply(t, t)) || 1));
  };
  return Int32Array.from(leaves, (leaf) => residues.set(nodeOf(leaf), residueOf(leaf)).get(nodeOf(leaf)) as number);
}

/** A double is a whole number times a power of two. */
function residueOfDouble(value: number): number {
  let [whole, scale] = [value, 1];
  for (const half = invert(2); !Number.isInteger(whole); whole *= 2) scale = multiply(scale, half);
  return multiply(whole % PRIME, scale);
}
