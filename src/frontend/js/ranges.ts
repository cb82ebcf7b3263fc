// A function that reflects its argument, as in `if (x < 0) return -erf(-x)`, recurs only once, but only the conditions
// in force show that. Here they bound the two sides of a comparison. Rounding is monotone, so bounds that are computed
// in floating point hold for the rounded values too.
import type { Literal } from '../../core/program.js';
import type { Ir } from '../../ir/ir.js';
import { FALSE, TRUE } from '../../ir/operators.js';

/** The operations that are followed back from a comparison. */
const REACH = 4;

/** The least and the greatest that a number may be, unless it is NaN. */
type Interval = readonly [number, number];

/** `TRUE` or `FALSE` if the facts settle a `<` or `<=` between numbers that are not NaN, and else the comparison. */
export function settle(ir: Ir, comparison: Literal, facts: Iterable<Literal>): Literal {
  // Each says that its first number is at most its second.
  const orders = [...facts]
    .filter((fact) => ir.opcode(fact)[0] === '<')
    .map((fact) => (fact & 1 ? ir.operands(fact).reverse() : ir.operands(fact)));

  const computed = (literal: Literal, reach: number): Interval => {
    const [opcode, operands, constant] = [ir.opcode(literal), ir.operands(literal), ir.numberAt(literal)];
    if (constant !== undefined) return [constant, constant];
    if (opcode === 'abs') return [0, Infinity];
    if (reach === 0 || (opcode !== '+' && opcode !== '*' && opcode !== '/')) return [-Infinity, Infinity];
    const [a, b] = operands.map((operand) => intervalOf(operand, reach - 1));
    if (opcode === '/' && b[0] <= 0 && b[1] >= 0) return [-Infinity, Infinity];
    const corners = a.flatMap((x) => b.map((y) => (opcode === '+' ? x + y : opcode === '*' ? x * y : x / y)));
    return corners.some(Number.isNaN) ? [-Infinity, Infinity] : [Math.min(...corners), Math.max(...corners)];
  };

  const intervalOf = (literal: Literal, reach: number): Interval => {
    const own = computed(literal & ~1, reach);
    let [low, high] = literal & 1 ? [-own[1], -own[0]] : own;
    for (const [lesser, greater] of orders.flatMap(([a, b]) => [
      [a, b],
      [b ^ 1, a ^ 1],
    ])) {
      if (lesser === literal) high = Math.min(high, ir.numberAt(greater) ?? Infinity);
      if (greater === literal) low = Math.max(low, ir.numberAt(lesser) ?? -Infinity);
    }
    return [low, high];
  };

  const [left, right] = ir.operands(comparison);
  const [a, b] = [intervalOf(left, REACH), intervalOf(right, REACH)];
  const isOrdered = (lesser: Literal, greater: Literal) => orders.some(([x, y]) => x === lesser && y === greater);
  if (ir.opcode(comparison) === '<')
    return a[0] >= b[1] || isOrdered(right, left) ? FALSE : a[1] < b[0] ? TRUE : comparison;
  return a[1] <= b[0] || isOrdered(left, right) ? TRUE : a[0] > b[1] ? FALSE : comparison;
}
