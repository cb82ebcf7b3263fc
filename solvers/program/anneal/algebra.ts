import type { Literal, Program } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import { combine, negate, randomResidue } from '../../support/modular.js';

export { combine };

/** What a value depends on. A result has the higher tier of its operands, and each tier has its own prices. */
export const CONSTANT = 0;
export const SCALAR = 1;
export const VECTOR = 2;

/** What a search knows of the leaves of a program, and so which values it takes to be equal. */
export interface Algebra {
  /** The leaves at two random points. The pair of residues of a value is its fingerprint. */
  readonly first: Int32Array;
  readonly second: Int32Array;
  /** Whether terms may cancel. If not, signs are erased at the second point, so equal values have the same terms. */
  readonly cancels: boolean;
  /**
   * Whether no value can be a proper part of itself. That holds if nothing cancels and the leaves are independent: a sum
   * has more terms than its operands, and a product more terms or a higher degree. Then no rewrite can close a cycle.
   */
  readonly acyclic: boolean;
  readonly tier: Uint8Array;
  /** Leaves that are known to be the product of two others. */
  readonly products: readonly (readonly [leaf: number, left: Literal, right: Literal])[];
}

/** Leaves that are independent variables. */
export function freeAlgebra(leaves: number, cancels: boolean, random: Random): Algebra {
  const point = () => Int32Array.from({ length: leaves }, (_, leaf) => (leaf === 0 ? 1 : randomResidue(random)));
  const tier = new Uint8Array(leaves).fill(SCALAR);
  return { first: point(), second: point(), cancels, acyclic: !cancels, tier, products: [] };
}

/** The fingerprints of the roots of a program: all first residues, then all second ones. */
export function fingerprints({ leaves, operator, left, right, roots }: Program, algebra: Algebra): Int32Array {
  const values = new Int32Array(leaves + operator.length);
  const results = new Int32Array(2 * roots.length);
  [algebra.first, algebra.second].forEach((point, index) => {
    const signs = index === 0 || algebra.cancels ? 1 : 0;
    const value = (literal: Literal) => (literal & signs ? negate(values[literal >> 1]) : values[literal >> 1]);
    values.set(point);
    for (let i = 0; i < operator.length; i++)
      values[leaves + i] = combine(operator[i], value(left[i]), value(right[i]));
    results.set(roots.map(value), index * roots.length);
  });
  return results;
}
