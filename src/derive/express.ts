import { type DerivativeProgram, divisors } from '../../solvers/derivative/task.js';
import { ADD, DIVIDE, type Literal, nodeOf, ONE, type Program } from '../core/program.js';
import { type Ir, isZero, LANES } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';

/** A number or a vector; or the lanes of a vector, for as long as scalar operations will do. */
type Term = Literal | readonly Literal[];

/** Writes a scalar program as code and returns its roots. */
export function express(ir: Ir, program: Program, leaves: readonly Literal[]): Literal[] {
  return expressTerms(ir, program, leaves) as Literal[];
}

/** Writes what the search has found as code, and returns the value of each of its entries. */
export function expressEntries(
  ir: Ir,
  { program, entries, seeds }: DerivativeProgram,
  leaves: readonly Literal[],
  isReciprocal: Uint8Array,
): Literal[] {
  const units = seeds.map((lane) => Array.from({ length: LANES }, (_, i) => (i === lane ? ONE : ZERO)));
  const roots = expressTerms(ir, program, [...leaves, ...units], divisors(program, isReciprocal));
  return entries.map(({ root, lane }) => {
    const term = roots[root];
    if (lane === undefined) return term as Literal;
    return typeof term === 'number' ? ir.lane(term, lane) : term[lane];
  });
}

/** A product with a reciprocal that is marked in `divides` becomes a quotient. */
function expressTerms(ir: Ir, program: Program, leaves: readonly Term[], divides?: Uint8Array): Term[] {
  const terms = [...leaves];
  const read = (literal: Literal): Term => {
    const term = terms[nodeOf(literal)];
    return typeof term === 'number'
      ? term ^ (literal & 1)
      : term.map((lane) => (isZero(lane) ? ZERO : lane ^ (literal & 1)));
  };
  const whole = (term: Term) => (typeof term === 'number' ? term : packed(ir, term));
  const variableLanes = (lanes: readonly Literal[]) => lanes.filter((lane) => ir.numberAt(lane) === undefined).length;
  const filledLanes = (lanes: readonly Literal[]) => lanes.filter((lane) => !isZero(lane)).length;

  const add = (a: Term, b: Term): Term => {
    if (typeof a === 'number' || typeof b === 'number') return ir.add(whole(a), whole(b));
    const sums = a.filter((lane, i) => !isZero(lane) && !isZero(b[i]) && variableLanes([lane, b[i]]) > 0).length;
    return sums <= 1 ? a.map((lane, i) => ir.add(lane, b[i])) : ir.add(whole(a), whole(b));
  };
  const scale = (term: Term, factor: Literal, by: (lane: Literal) => Literal): Term => {
    if (typeof term === 'number') return by(term);
    const isCheap = (ir.numberAt(factor) === undefined ? filledLanes(term) : variableLanes(term)) <= 1;
    return isCheap ? term.map((lane) => (isZero(lane) ? ZERO : by(lane))) : by(whole(term));
  };
  const multiply = (left: Literal, right: Literal): Term => {
    const factor = read(right) as Literal;
    const divisor = divides?.[nodeOf(right)] ? ir.operands(factor)[1] ^ (factor & 1) : undefined;
    return scale(read(left), factor, (x) => (divisor === undefined ? ir.multiply(x, factor) : ir.divide(x, divisor)));
  };
  for (const [i, operator] of program.operator.entries()) {
    const [left, right] = [program.left[i], program.right[i]];
    const isSwapped = divides?.[nodeOf(left)] || typeof terms[nodeOf(right)] !== 'number';
    if (operator === ADD) terms.push(add(read(left), read(right)));
    else if (operator === DIVIDE) terms.push(ir.divide(whole(read(left)), whole(read(right))));
    else terms.push(isSwapped ? multiply(right, left) : multiply(left, right));
  }
  return Array.from(program.roots, read);
}

/** A change of sign is free in a sum or a product, but not in a lane. So most lanes are kept positive. */
function packed(ir: Ir, lanes: readonly Literal[]): Literal {
  const variables = lanes.filter((lane) => ir.numberAt(lane) === undefined);
  const sign = Number(2 * variables.filter((lane) => lane & 1).length > variables.length);
  return ir.pack(lanes.map((lane) => (isZero(lane) ? ZERO : lane ^ sign))) ^ sign;
}
