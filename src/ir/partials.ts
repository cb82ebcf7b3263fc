// The rules of the operator table, applied to code.
import { type Literal, nodeOf, ONE } from '../core/program.js';
import { Copier } from './copy.js';
import { Ir, isZero } from './ir.js';
import { OPERATORS, type Operator, ZERO } from './operators.js';

/** The derivative of an operation by each node among its active operands. */
export function partialsOf(ir: Ir, operation: Literal, isActive: (operand: Literal) => boolean): Map<number, Literal> {
  const operands = ir.operands(operation);
  const partials = OPERATORS[ir.opcode(operation) as Operator].partials(ir, operation, ...operands);
  const labels = new Map<number, Literal>();
  for (const [i, operand] of operands.entries()) {
    if (!isActive(operand) || isZero(partials[i])) continue;
    const [label, twin = ZERO] = [partials[i] ^ (operand & 1), labels.get(nodeOf(operand))];
    // As a product, the 2 x of a square can be regrouped.
    labels.set(nodeOf(operand), twin === label ? ir.multiply(ir.constant(2), label) : ir.add(twin, label));
  }
  return labels;
}

/** Plain forward mode through code without loops: the slope of the root, given those of some arguments. */
export function slopeOf(ir: Ir, root: Literal, seeds: Iterable<readonly [argument: Literal, slope: Literal]>): Literal {
  const slopes = new Map([...seeds].map(([argument, slope]) => [nodeOf(argument), slope]));
  for (const operation of ir.live([root])) {
    if (ir.absorbs && ir.opcode(operation) === '/') {
      // The partial y / b can leave the range of numbers though the slope does not.
      const [a, b] = ir.operands(operation);
      const [da, db] = [a, b].map((x) => slopes.get(nodeOf(x)) ?? ZERO);
      slopes.set(nodeOf(operation), ir.multiply(ir.subtract(da, ir.multiply(operation, db)), ir.reciprocal(b)));
      continue;
    }
    const labels = partialsOf(ir, operation, (operand) => slopes.has(nodeOf(operand)));
    const sum = [...labels].reduce(
      (all, [node, label]) => ir.add(all, ir.multiply(label, slopes.get(node) as Literal)),
      ZERO,
    );
    if (!isZero(sum)) slopes.set(nodeOf(operation), sum);
  }
  return (slopes.get(nodeOf(root)) ?? ZERO) ^ (root & 1);
}

/**
 * The second derivatives of an operation by the nodes among its active operands, each pair once. They are worked out on
 * fresh arguments, since the real operands may depend on each other.
 */
export function secondPartialsOf(
  ir: Ir,
  operation: Literal,
  isActive: (operand: Literal) => boolean,
): [number, number, Literal][] {
  const operator = ir.opcode(operation) as Operator;
  if (operator === '+') return [];
  const scratch = new Ir();
  const operands = ir.operands(operation);
  const variables = [...new Set(operands.map((x) => x & ~1))].filter((x) => ir.numberAt(x) === undefined);
  const fresh = new Map(variables.map((x) => [x, scratch.argument(ir.type(x))]));
  const copyOf = (x: Literal) => (fresh.get(x & ~1) ?? scratch.constant(ir.numberAt(x & ~1) as number)) ^ (x & 1);
  const y = scratch.apply(operator, ...operands.map(copyOf));
  const by = (root: Literal, x: Literal) => slopeOf(scratch, root, [[copyOf(x), ONE]]);
  const active = variables.filter(isActive);
  const pairs = active
    .flatMap((a, i) => active.slice(0, i + 1).map((b) => [a, b, by(by(y, a), b)]))
    .filter(([, , second]) => !isZero(second));
  const copier = new Copier(scratch, ir);
  for (const [x, argument] of fresh) copier.bind(argument, x);
  const labels = copier.copy(pairs.map(([, , second]) => second));
  return pairs.map(([a, b], i) => [nodeOf(a), nodeOf(b), labels[i]]);
}
