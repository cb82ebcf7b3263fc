// A regrouped product can overflow where forward mode does not, and a zero does not stop a NaN. Either leaves an entry
// that is not finite, since sums and products pass that on. So it is enough to look at the entries, and fall back on
// careful forward mode if one is not finite; and an entry that goes into another need not be looked at itself.
import type { Literal } from '../core/program.js';
import { type Ir, isOperator } from '../ir/ir.js';
import { OPERATORS } from '../ir/operators.js';

/** The fewest values whose being finite shows that the entries are, and what a simplification has assumed to be. */
export function watchList(
  ir: Ir,
  entries: readonly Literal[],
  assumed: readonly Literal[],
  computed: readonly Literal[],
): Literal[] {
  const isLive = new Set(ir.live([...entries, ...computed]));
  const isConstant = (x: Literal): boolean =>
    Number.isFinite(ir.numberAt(x)) ||
    (['pack', 'select'].includes(ir.opcode(x)) && carriers(ir, x, true).every(isConstant));
  // An entry that is a single call or argument would come out the same in the fallback.
  const isLone = (x: Literal, opcode = ir.opcode(x)) =>
    opcode === 'argument' || (isOperator(opcode) && OPERATORS[opcode].counts === 'calls');
  const wanted = new Set<Literal>();
  const pending = [...entries.filter((x) => !isLone(x)), ...assumed].map((x) => x & ~1);
  for (const seen = new Set<Literal>(); pending.length > 0; ) {
    const value = pending.pop() as Literal;
    if (seen.has(value) || !seen.add(value) || isConstant(value)) continue;
    const opcode = ir.opcode(value);
    // What nothing else needs is not computed for the test alone, if its operands tell as much. A square is there
    // for its overflow.
    const [a, b] = ir.operands(value);
    const isIdle = !isLive.has(value) && (opcode === '+' || (opcode === '*' && a !== b));
    // A factor of at most 1 cannot overflow. Many entries are such multiples of one value, which stands for them all.
    const isShrunk = opcode === '*' && [a, b].some((x) => Math.abs(ir.numberAt(x) ?? Infinity) <= 1);
    if (isIdle || isShrunk || opcode === 'lane' || opcode === 'shuffle')
      pending.push(...ir.operands(value).map((x) => x & ~1));
    else wanted.add(value);
  }

  const implied = new Set<Literal>();
  for (const operation of ir.live(wanted).reverse()) {
    if (wanted.has(operation) || implied.has(operation)) for (const x of carriers(ir, operation)) implied.add(x & ~1);
  }
  return [...wanted].filter((value) => !implied.has(value)).sort((a, b) => a - b);
}

/** The operands that are finite if the operation is. */
function carriers(ir: Ir, operation: Literal, withSides = false): Literal[] {
  const [opcode, operands] = [ir.opcode(operation), ir.operands(operation)];
  if (['+', '*', 'pack', 'sin', 'cos', 'sqrt'].includes(opcode)) return operands;
  return opcode === '/' ? operands.slice(0, 1) : withSides ? operands.slice(1) : [];
}
