import { type Literal, nodeOf } from '../core/program.js';
import type { Expressions } from './expressions.js';
import { isCondition } from './operations.js';
import type { JacobianEntry } from './optimize.js';
import type { Scalar, Trace } from './trace.js';

/** A linear map from one vector, whose elements are the arguments `seeds`, to its product with the Jacobian. */
export interface Sweep {
  readonly seeds: readonly Literal[];
  readonly results: readonly Literal[];
}

export interface Jacobian {
  readonly mode: 'jacobian';
  /** In row-major order. An entry that is left out is zero. */
  readonly entries: readonly JacobianEntry[];
}

export interface Products {
  readonly mode: 'tangent' | 'adjoint';
  readonly sweep: Sweep;
  /** A cheaper sweep that divides, with the condition under which its divisors are safe. */
  readonly shortcut?: { readonly safe: Literal; readonly sweep: Sweep };
}

/** All that an emitter needs. */
export interface Routine extends Trace {
  readonly columns: readonly Scalar[];
  readonly derivative: Jacobian | Products;
}

/** Operations in the generated code. Changes of sign are free. */
export interface RoutineCost {
  /** Of the function and its derivative together. For products, that is with one vector. */
  readonly total: number;
  /** Of the function alone. */
  readonly function: number;
  /** Of each further vector. */
  readonly perVector?: number;
  readonly additions: number;
  readonly multiplications: number;
  readonly divisions: number;
  readonly calls: number;
  /** Comparisons and choices. */
  readonly branches: number;
}

/** With a shortcut, the count is that of the shortcut and its test. */
export function routineCost(routine: Routine): RoutineCost {
  const { expressions, values, derivative } = routine;
  const kinds = { additions: 0, multiplications: 0, divisions: 0, calls: 0, branches: 0 };
  const sweep = derivative.mode === 'jacobian' ? undefined : (derivative.shortcut ?? derivative).sweep;
  const roots =
    derivative.mode === 'jacobian'
      ? derivative.entries.map(({ value }) => value)
      : [...(sweep as Sweep).results, ...(derivative.shortcut ? [derivative.shortcut.safe] : [])];
  const operations = expressions.operations([...values, ...roots]);
  for (const node of operations) {
    const { operator } = expressions.nodes[node];
    if (operator === '+') kinds.additions++;
    else if (operator === '*') kinds.multiplications++;
    else if (operator === '/') kinds.divisions++;
    else kinds[operator === 'select' || isCondition(operator) ? 'branches' : 'calls']++;
  }
  return {
    total: operations.length,
    function: expressions.operations(values).length,
    ...(sweep && { perVector: seededOperations(expressions, sweep).size }),
    ...kinds,
  };
}

/** The operations that must be done again for each vector. */
export function seededOperations(expressions: Expressions, { seeds, results }: Sweep): Set<number> {
  const seeded = new Set(seeds.map(nodeOf));
  for (const node of expressions.operations(results)) {
    if (expressions.nodes[node].operands.some((operand) => seeded.has(nodeOf(operand)))) seeded.add(node);
  }
  for (const seed of seeds) seeded.delete(nodeOf(seed));
  return seeded;
}

/** The arguments that the values depend on. The derivative needs no others. */
export function usedArguments({ expressions, values }: Routine): Set<Literal> {
  const operands = expressions.operations(values).flatMap((node) => expressions.nodes[node].operands);
  return new Set([...values, ...operands].map((literal) => literal & ~1));
}
