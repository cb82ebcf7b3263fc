import { type DerivativeProgram, divisors } from '../../solvers/derivative/task.js';
import { ADD, DIVIDE, type Literal, nodeOf, ONE, type Program } from '../core/program.js';
import type { Ir } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';

/** A constant vector may be scaled as long as its lanes stay between this and its reciprocal, in any precision. */
const LARGEST_LANE = 2 ** 60;

/** A number times a vector of constants. Scaling that takes one scalar operation, or none. */
interface Multiple {
  readonly factor: Literal;
  readonly lanes: readonly number[];
}

/** A number, a vector, or a multiple that has not been needed as a vector. */
type Operand = Literal | Multiple;

/** Writes a scalar program as code and returns its roots. */
export function express(ir: Ir, program: Program, leaves: readonly Literal[]): Literal[] {
  return expressOperands(ir, program, leaves) as Literal[];
}

/** Writes what the search has found as code, and returns the value of each of its entries. */
export function expressEntries(
  ir: Ir,
  { program, entries, seeds }: DerivativeProgram,
  leaves: readonly Literal[],
  isReciprocal: Uint8Array,
  width: number,
): Literal[] {
  const units = seeds.map((lane) => ({
    factor: ONE,
    lanes: Array.from({ length: width }, (_, i) => Number(i === lane)),
  }));
  const roots = expressOperands(ir, program, [...leaves, ...units], divisors(program, isReciprocal));
  return entries.map(({ root, lane }) => {
    const operand = roots[root];
    if (lane === undefined) return operand as Literal;
    const isScalar = typeof operand !== 'number' && (nodeOf(operand.factor) === 0 || soleLane(operand) >= 0);
    return isScalar ? laneOf(ir, operand, lane) : ir.lane(whole(ir, operand), lane);
  });
}

const soleLane = ({ lanes }: Multiple) => (lanes.filter(Boolean).length === 1 ? lanes.findIndex(Boolean) : -1);
const laneOf = (ir: Ir, { factor, lanes }: Multiple, lane: number) =>
  lanes[lane] ? ir.multiply(factor, ir.constant(lanes[lane])) : ZERO;

/** As a product with a constant vector, a multiple fuses with the sum that takes it. Moving it into a lane costs more. */
function whole(ir: Ir, operand: Operand): Literal {
  if (typeof operand === 'number') return operand;
  const sign = Math.sign(operand.lanes.find(Boolean) ?? 1);
  return (
    ir.multiply(operand.factor, ir.pack(operand.lanes.map((lane) => ir.constant(sign * lane || 0)))) ^ Number(sign < 0)
  );
}

function add(ir: Ir, a: Operand, b: Operand): Operand {
  if (typeof a === 'number' || typeof b === 'number') return ir.add(whole(ir, a), whole(ir, b));
  const sign = (a.factor ^ b.factor) & 1 ? -1 : 1;
  if (nodeOf(a.factor) === nodeOf(b.factor))
    return { factor: a.factor, lanes: a.lanes.map((lane, i) => lane + sign * b.lanes[i]) };
  const lane = soleLane(a);
  if (lane < 0 || lane !== soleLane(b)) return ir.add(whole(ir, a), whole(ir, b));
  if (Math.abs(a.lanes[lane]) === Math.abs(b.lanes[lane]))
    return { ...a, factor: ir.add(a.factor, b.factor ^ Number(a.lanes[lane] !== b.lanes[lane])) };
  return { factor: ir.add(laneOf(ir, a, lane), laneOf(ir, b, lane)), lanes: a.lanes.map((x) => Number(x !== 0)) };
}

/** A product with a reciprocal that is marked in `divides` becomes a quotient. */
function expressOperands(ir: Ir, program: Program, leaves: readonly Operand[], divides?: Uint8Array): Operand[] {
  const operands = [...leaves];
  const read = (literal: Literal): Operand => {
    const operand = operands[nodeOf(literal)];
    return typeof operand === 'number'
      ? operand ^ (literal & 1)
      : { ...operand, factor: operand.factor ^ (literal & 1) };
  };
  const multiply = (left: Literal, right: Literal): Operand => {
    const [operand, factor] = [read(left), read(right) as Literal];
    const scaled = (x: Literal) =>
      divides?.[nodeOf(right)] ? ir.divide(x, ir.operands(factor)[1] ^ (factor & 1)) : ir.multiply(x, factor);
    if (typeof operand === 'number') return scaled(operand);
    const lanes = operand.lanes.map((lane) => lane * (ir.numberAt(factor) ?? Number.NaN));
    const fits = lanes.every(
      (lane, i) => operand.lanes[i] === 0 || Math.abs(Math.log2(Math.abs(lane))) < Math.log2(LARGEST_LANE),
    );
    return fits && !lanes.some(Number.isNaN) ? { ...operand, lanes } : { ...operand, factor: scaled(operand.factor) };
  };
  for (const [i, operator] of program.operator.entries()) {
    const [left, right] = [program.left[i], program.right[i]];
    const isSwapped = divides?.[nodeOf(left)] || typeof operands[nodeOf(right)] !== 'number';
    if (operator === ADD) operands.push(add(ir, read(left), read(right)));
    else if (operator === DIVIDE) operands.push(ir.divide(read(left) as Literal, read(right) as Literal));
    else operands.push(isSwapped ? multiply(right, left) : multiply(left, right));
  }
  return Array.from(program.roots, read);
}
