import type { Literal, Program } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import { combine, negate, randomResidue } from '../../support/modular.js';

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

/** The first and the second residue of every literal of a program. */
export function residuesOf({ leaves, operator, left, right }: Program, algebra: Algebra): Int32Array[] {
  return [algebra.first, algebra.second].map((point, index) => {
    const isSigned = index === 0 || algebra.cancels;
    const residues = new Int32Array(2 * (leaves + operator.length));
    for (let node = 0, i = -leaves; i < operator.length; node++, i++) {
      const value = i < 0 ? point[node] : combine(operator[i], residues[left[i]], residues[right[i]]);
      residues[2 * node] = value;
      residues[2 * node + 1] = isSigned ? negate(value) : value;
    }
    return residues;
  });
}

/** The fingerprints of the roots of a program: all first residues, then all second ones. */
export function fingerprints(program: Program, algebra: Algebra): Int32Array {
  return Int32Array.from(
    residuesOf(program, algebra).flatMap((residues) => Array.from(program.roots, (root) => residues[root])),
  );
}
