// A root, a norm and an absolute value have no slope at 0, but what is even in them has: k r r, (r / s)², cos r, r sin r.
// Such a value gets a second formula, in the radicand, for its derivatives.
import { type Literal, ONE } from '../core/program.js';
import type { Ir, Opcode } from '../ir/ir.js';
import { ZERO } from '../ir/operators.js';

/** A root is looked for so many operations deep. */
const DEPTH = 4;
/** The c of each function that begins as x + c x³. */
const CUBIC_TERMS: Partial<Record<Opcode, number>> = {
  sin: -1 / 6,
  sinh: 1 / 6,
  tan: 1 / 3,
  tanh: -1 / 3,
  asin: 1 / 6,
  asinh: -1 / 6,
  atan: -1 / 3,
  atanh: 1 / 3,
};

/** A value as a root times a cofactor. Past a function of `CUBIC_TERMS` that holds only next to the root's zero. */
interface RootMultiple {
  readonly root: Literal;
  readonly cofactor: Literal;
}

/**
 * `y` is not negated. Without `atZero`, a root gets only the formulas that cost nothing. That is enough, since its
 * infinite slope calls on the fallback, which has the others.
 */
export function smootherFormula(ir: Ir, y: Literal, atZero = false): Literal | undefined {
  return ofPower(ir, y) ?? ofProduct(ir, y, atZero) ?? ofCosine(ir, y, atZero);
}

export function isRoot(ir: Ir, x: Literal): boolean {
  const opcode = ir.opcode(x);
  return opcode === 'sqrt' || opcode === 'hypot' || (opcode === 'pow' && ir.numberAt(ir.operands(x)[1]) === 0.5);
}

/** What a root, a norm or an absolute value is the root of. */
export function radicand(ir: Ir, root: Literal): Literal {
  const [opcode, operands] = [ir.opcode(root), ir.operands(root)];
  if (opcode === 'sqrt' || opcode === 'pow') return operands[0];
  return operands.map((x) => ir.multiply(x, x)).reduce((a, b) => ir.add(a, b));
}

/** Under a power of 2 or more, the infinite slope of a root at 0 cancels. So do the signs in |x|² and log |x|. */
function ofPower(ir: Ir, y: Literal): Literal | undefined {
  const [opcode, [x, other]] = [ir.opcode(y), ir.operands(y)];
  const exponent = opcode === '*' && x === other ? 2 : opcode === 'pow' ? (ir.numberAt(other) ?? 0) : 0;
  if ((opcode !== 'log' && exponent < 2) || x & 1) return undefined;
  if (ir.opcode(x) === 'abs') {
    const [signed] = ir.operands(x);
    if (opcode === 'log') return ir.apply('log', signed);
    return exponent % 2 === 0 ? ir.power(signed, ir.constant(exponent)) : undefined;
  }
  return opcode !== 'log' && isRoot(ir, x) ? ir.power(radicand(ir, x), ir.constant(exponent / 2)) : undefined;
}

/** Two multiples of one root. */
function ofProduct(ir: Ir, y: Literal, atZero: boolean): Literal | undefined {
  if (ir.opcode(y) !== '*') return undefined;
  const [lefts, rights] = ir.operands(y).map((factor) => multiples(ir, factor, atZero));
  for (const { root, cofactor } of lefts) {
    const right = rights.find((multiple) => multiple.root === root);
    if (!right) continue;
    const formula = ir.multiply(radicand(ir, root), ir.multiply(cofactor, right.cofactor));
    return atZero ? ir.select(ir.apply('==', root, ZERO), formula, y) : formula;
  }
  return undefined;
}

/** Where the root is 0, the series of the cosine stands in. */
function ofCosine(ir: Ir, y: Literal, atZero: boolean): Literal | undefined {
  const opcode = ir.opcode(y);
  const [angle] = opcode === 'cos' || opcode === 'cosh' ? multiples(ir, ir.operands(y)[0], atZero) : [];
  if (!angle) return undefined;
  const u = squareOf(ir, angle);
  const half = ir.multiply(u, ir.constant(opcode === 'cos' ? -0.5 : 0.5));
  const series = ir.add(half, ir.divide(ir.multiply(u, u), ir.constant(24)));
  return ir.select(ir.apply('==', angle.root, ZERO), series, y);
}

function squareOf(ir: Ir, { root, cofactor }: RootMultiple): Literal {
  return ir.multiply(radicand(ir, root), ir.multiply(cofactor, cofactor));
}

function multiples(ir: Ir, value: Literal, atZero: boolean, depth = DEPTH): RootMultiple[] {
  const [opcode, [a, b]] = [ir.opcode(value), ir.operands(value)];
  const sign = value & 1;
  if (opcode === 'abs' || (atZero && isRoot(ir, value))) return [{ root: value & ~1, cofactor: ONE ^ sign }];
  if (depth === 0) return [];
  const through = (operand: Literal, outer: (inner: RootMultiple) => Literal) =>
    multiples(ir, operand, atZero, depth - 1).map((inner) => ({ ...inner, cofactor: outer(inner) ^ sign }));
  const times = (factor: Literal) => (inner: RootMultiple) => ir.multiply(inner.cofactor, factor);
  if (opcode === '*') return [...through(a, times(b)), ...through(b, times(a))];
  if (opcode === '/') return through(a, ({ cofactor }) => ir.divide(cofactor, b));
  const cubic = atZero ? CUBIC_TERMS[opcode] : undefined;
  if (cubic === undefined) return [];
  const bend = (inner: RootMultiple) => ir.add(ONE, ir.multiply(ir.constant(cubic), squareOf(ir, inner)));
  return through(a, (inner) => ir.multiply(inner.cofactor, bend(inner)));
}
