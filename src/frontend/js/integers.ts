// The bitwise operators on numbers that depend on the arguments, written with `trunc`, `floor` and `%`. Every step is
// exact, because it stays among whole numbers below 2⁵³ or scales by a power of two.
import type { Literal } from '../../core/program.js';
import type { Ir } from '../../ir/ir.js';
import { ZERO } from '../../ir/operators.js';

/** The lowest bits of a whole number in two's complement. */
function lowBits(ir: Ir, whole: Literal, bits: number): Literal {
  return ir.subtract(whole, ir.multiply(shiftRight(ir, whole, bits), ir.constant(2 ** bits)));
}

function shiftRight(ir: Ir, whole: Literal, bits: number): Literal {
  return bits === 0 ? whole : ir.apply('floor', ir.multiply(whole, ir.constant(2 ** -bits)));
}

/** What an array of integers of this width stores. NaN and the infinities are 0. */
export function toInteger(ir: Ir, number: Literal, bits: number, isSigned: boolean): Literal {
  const isBounded = ir.apply('<', ir.apply('abs', number), ir.constant(Infinity));
  const low = lowBits(ir, ir.select(isBounded, ir.apply('trunc', number), ZERO), bits);
  if (!isSigned) return low;
  return ir.select(ir.apply('<', low, ir.constant(2 ** (bits - 1))), low, ir.subtract(low, ir.constant(2 ** bits)));
}

/** What a `Uint8ClampedArray` stores. Halves go to the even neighbour. */
export function toClampedByte(ir: Ir, number: Literal): Literal {
  const clamped = ir.select(ir.apply('<', ZERO, number), ir.apply('min', number, ir.constant(255)), ZERO);
  const rounded = ir.apply('round', clamped);
  const isHalf = ir.apply('==', ir.subtract(rounded, clamped), ir.constant(0.5));
  return ir.select(isHalf, ir.subtract(rounded, lowBits(ir, rounded, 1)), rounded);
}

/** The bits of an unsigned number that a mask keeps, as the sum over each run of ones in the mask. */
function masked(ir: Ir, unsigned: Literal, mask: number): Literal {
  const digits = [...(mask >>> 0).toString(2)].reverse().join('');
  const runs = [...digits.matchAll(/1+/g)].map(({ 0: ones, index }) =>
    ir.multiply(lowBits(ir, shiftRight(ir, unsigned, index), ones.length), ir.constant(2 ** index)),
  );
  return runs.reduce((sum, run) => ir.add(sum, run), runs.pop() ?? ZERO);
}

export function bitwise(ir: Ir, operator: string, number: Literal, constant: number): Literal {
  const signed = (whole: Literal) => toInteger(ir, whole, 32, true);
  const unsigned = toInteger(ir, number, 32, false);
  if (operator === '<<') return signed(ir.multiply(unsigned, ir.constant(2 ** (constant & 31))));
  if (operator === '>>') return shiftRight(ir, signed(number), constant & 31);
  if (operator === '>>>') return shiftRight(ir, unsigned, constant & 31);
  if (operator !== '&' && (constant | 0) === 0) return signed(number);
  const common = masked(ir, unsigned, constant);
  if (operator === '&') return (constant | 0) < 0 ? signed(common) : common;
  // A sum counts the common bits twice, | counts them once, and ^ not at all.
  const surplus = operator === '|' ? common : ir.add(common, common);
  return signed(ir.subtract(ir.add(unsigned, ir.constant(constant >>> 0)), surplus));
}
