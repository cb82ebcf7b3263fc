import { GIVEN, ON_DEMAND, RECIPROCAL } from '../../solvers/program/anneal/derivative.js';
import { type Literal, literalOf, nodeOf, ONE, type Program, ProgramBuilder } from '../core/program.js';
import type { Expressions } from './expressions.js';

/**
 * The line between what the search may rewrite and what it may only use. The products at the top of the partials are
 * its to regroup. All else is a leaf: the function's own operations, every call, and every sum, because a sum may have
 * been written that way for accuracy.
 */
export interface Leaves {
  /** The expression of each leaf. The first is the constant 1. */
  readonly nodes: readonly number[];
  /** The literal of an expression that is a leaf. */
  literalFor(expression: Literal): Literal;
  readonly cost: Uint8Array;
  /** The number of operations among the leaves that are computed in any case. */
  readonly given: number;
  /** The labels as a program over the leaves, and `spare` more that it does not use. */
  labels(spare: number): Program;
}

export function chooseLeaves(e: Expressions, values: readonly Literal[], labels: readonly Literal[]): Leaves {
  const needed = e.operations([...values, ...labels]);
  const closed = needed.filter((node) => e.nodes[node].operator !== '*');
  const given = new Set(e.operations([...values, ...closed.flatMap((node) => e.nodes[node].operands)]));
  const open = new Set(needed.filter((node) => e.nodes[node].operator === '*' && !given.has(node)));
  const mentioned = [ONE, ...labels, ...needed.flatMap((node) => [literalOf(node), ...e.nodes[node].operands])];
  const nodes = [...new Set(mentioned.map(nodeOf))].filter((node) => !open.has(node)).sort((a, b) => a - b);

  const literals = new Int32Array(e.nodes.length);
  for (const [leaf, node] of nodes.entries()) literals[node] = literalOf(leaf);
  const literalFor = (expression: Literal) => literals[nodeOf(expression)] ^ (expression & 1);
  const cost = Uint8Array.from(nodes, (node) => {
    const { operator, operands } = e.nodes[node];
    if (operands.length === 0 || given.has(node)) return GIVEN;
    return operator === '/' && operands[0] === ONE ? RECIPROCAL : ON_DEMAND;
  });

  return {
    nodes,
    literalFor,
    cost,
    given: given.size,
    labels(spare) {
      const builder = new ProgramBuilder(nodes.length + spare);
      for (const node of open) {
        const [left, right] = e.nodes[node].operands;
        literals[node] = builder.multiply(literalFor(left), literalFor(right));
      }
      return builder.build(labels.map(literalFor));
    },
  };
}
