import { ADD, type Literal, literalOf, MULTIPLY, nodeOf, ONE, type Program, ProgramBuilder } from '../core/program.js';
import { dependents } from '../ir/routine.js';
import type { LinearGraph } from './graph.js';

/**
 * The line between what the search may rewrite and what it may only use. The products at the top of the partials are
 * its to regroup, and so are the adjoints in a Hessian. All else is a leaf: the function's own operations, every call,
 * and every other sum, because a sum may have been written that way for accuracy.
 */
export interface LeafTable {
  /** The value of each leaf. The first is the constant 1. */
  readonly values: readonly Literal[];
  /** The literal of a value that is a leaf. */
  literalFor(value: Literal): Literal;
  /** The operations that are computed in any case. */
  readonly given: ReadonlySet<Literal>;
  /** The labels as a program over the leaves, and `spare` more that it does not use. */
  labels(spare: number): Program;
}

export function chooseLeaves({ ir, values, edges, symmetry }: LinearGraph): LeafTable {
  const labels = edges.map(({ label }) => label);
  const needed = ir.live([...values, ...labels]);
  const adjoints = dependents(ir, needed, symmetry?.weights ?? []);
  const mayOpen = (operation: Literal) =>
    ir.opcode(operation) === '*' || (ir.opcode(operation) === '+' && adjoints.has(operation));
  const given = new Set(ir.live([...values, ...needed.filter((x) => !mayOpen(x)).flatMap((x) => ir.operands(x))]));
  const open = new Set(needed.filter((operation) => mayOpen(operation) && !given.has(operation)));
  const mentioned = [ONE, ...labels, ...needed.flatMap((operation) => [operation, ...ir.operands(operation)])];
  const leaves = [...new Set(mentioned.map((x) => x & ~1))].filter((x) => !open.has(x)).sort((a, b) => a - b);

  const literals = new Int32Array(ir.size);
  for (const [leaf, value] of leaves.entries()) literals[nodeOf(value)] = literalOf(leaf);
  const literalFor = (value: Literal) => literals[nodeOf(value)] ^ (value & 1);
  return {
    values: leaves,
    literalFor,
    given,
    labels(spare) {
      const builder = new ProgramBuilder(leaves.length + spare);
      for (const operation of open) {
        const [left, right] = ir.operands(operation).map(literalFor);
        literals[nodeOf(operation)] = builder.apply(ir.opcode(operation) === '+' ? ADD : MULTIPLY, left, right);
      }
      return builder.build(labels.map(literalFor));
    },
  };
}
