// The first pass. It folds what the source multiplies by 0 or adds 0 to, and tells the later passes where a value has a
// better derivative than its operations suggest.
import { type Literal, ONE } from '../core/program.js';
import { rewritten } from '../ir/copy.js';
import type { Ir, Opcode } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';
import { dependents } from '../ir/routine.js';
import { smootherFormula } from './smooth.js';

/** These give the same result for 0 and -0. */
const SIGN_BLIND = new Set<Opcode>(['abs', 'hypot', 'exp', 'log', 'log2', 'log10', 'cos', 'cosh', 'acos', 'acosh']);

export interface Simplification {
  /** Nothing is folded, and the values are the source's whatever the arguments are. */
  readonly exact?: boolean;
  /** The derivative is wanted at a root's zero in particular, which is worth a few operations. */
  readonly atZero?: boolean;
}

/** What the folding took to be finite is left in `ir.assumed`. */
export function simplify(
  ir: Ir,
  roots: readonly Literal[],
  seeds: readonly Literal[],
  { exact, atZero }: Simplification,
): Literal[] {
  const operations = ir.live(roots);
  const active = dependents(ir, operations, seeds);
  const signMatters = signSensitive(ir, operations);
  const simplified = rewritten(ir, roots, (operator, operands, original, { source }) => {
    const isOuter = source === ir;
    if (isOuter) ir.exact = exact || signMatters.has(original);
    // A tie goes to the first operand. If that is the passive one, sqrt(max(0, x)) has a finite slope at 0.
    if (operator === 'min' || operator === 'max') {
      const isPassive = (x: Literal) => (isOuter ? !active.has(x & ~1) : source.numberAt(x) !== undefined);
      if (isPassive(source.operands(original)[1])) operands.reverse();
    }
    const y = ir.apply(operator, ...operands);
    if (isOuter && active.has(original)) assumeInRange(ir, y);
    if (operator === 'pow' && ir.numberAt(operands[1]) === undefined) return variablePower(ir, y, operands);
    const formula = smootherFormula(ir, y & ~1, atZero);
    return formula === undefined ? y : ir.apply('like', y & ~1, formula) ^ (y & 1);
  });
  ir.exact = false;
  return simplified;
}

/**
 * The partials of an angle and of a logistic function divide by a square, as does the curvature of a softplus. If that
 * overflows they come out as 0, which no test of the results would notice.
 */
function assumeInRange(ir: Ir, y: Literal): void {
  const [opcode, [a, b]] = [ir.opcode(y), ir.operands(y)];
  const isExponential = (x: Literal) => ['exp', 'expm1', 'cosh', 'sinh'].includes(ir.opcode(x));
  if (opcode === 'atan2') ir.assumed.push(ir.add(ir.multiply(a, a), ir.multiply(b, b)));
  const divisor = opcode === '/' ? b : opcode === 'log' || opcode === 'log1p' ? a : ONE;
  const terms = ir.opcode(divisor) === '+' ? ir.operands(divisor) : [divisor];
  // Rate laws often divide by an exponential that large, and the search cancels it against its own slope.
  if (opcode === '/' && ir.opcode(b) === 'exp') return;
  if (terms.some(isExponential)) ir.assumed.push(ir.multiply(divisor, divisor));
}

/**
 * Folding may change the sign of a zero. In atan2 that is the difference between π and -π, and in a divisor that between
 * the two infinities. Any divisor but one that folds to zero has a partial that calls on the fallback there.
 */
function signSensitive(ir: Ir, operations: readonly Literal[]): Set<Literal> {
  const zeros = new Set([ZERO]);
  const vanishes = (x: Literal) => zeros.has(x & ~1);
  const sensitive = new Set<Literal>();
  for (const operation of operations) {
    const [opcode, [a, b]] = [ir.opcode(operation), ir.operands(operation)];
    if (opcode === '*' && (vanishes(a) || vanishes(b))) zeros.add(operation);
    if (opcode === '+' && ((vanishes(a) && vanishes(b)) || a === (b ^ 1))) zeros.add(operation);
    if (opcode === '/' && vanishes(b)) sensitive.add(b & ~1);
  }
  for (const operation of operations.toReversed()) {
    const [opcode, operands] = [ir.opcode(operation), ir.operands(operation)];
    const isBlind =
      SIGN_BLIND.has(opcode) || ir.type(operation) === 'condition' || (opcode === '*' && operands[0] === operands[1]);
    if (opcode === 'atan2' || (!isBlind && sensitive.has(operation))) for (const x of operands) sensitive.add(x & ~1);
  }
  return sensitive;
}

/** In JavaScript alone, ±1 to a power that is not finite is NaN. */
function variablePower(ir: Ir, y: Literal, [base, exponent]: readonly Literal[]): Literal {
  if (!ir.exact) {
    ir.assumed.push(exponent);
    return y;
  }
  const isBounded = ir.apply('<', ir.apply('abs', exponent), ir.constant(Infinity));
  return ir.select(ir.and(ir.apply('==', ir.apply('abs', base), ONE), isBounded ^ 1), ir.constant(Number.NaN), y);
}
