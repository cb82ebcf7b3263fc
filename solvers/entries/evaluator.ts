import { nodeOf } from '../../src/core/program.js';
import type { Random } from '../../src/core/random.js';
import { add, multiply, negate, randomResidue } from '../support/modular.js';
import type { SourceCone, Survey } from './network.js';

/** A value for each vertex or literal, and its derivative along one direction. */
export interface Dual {
  readonly value: Int32Array;
  readonly slope: Int32Array;
}

const dual = (length: number): Dual => ({ value: new Int32Array(length), slope: new Int32Array(length) });

/** Sets `sum[i]` to `sum[i] + a[j] * b[k]`. */
function addProduct(sum: Dual, i: number, a: Dual, j: number, b: Dual, k: number): void {
  const slope = add(multiply(a.value[j], b.slope[k]), multiply(a.slope[j], b.value[k]));
  sum.value[i] = add(sum.value[i], multiply(a.value[j], b.value[k]));
  sum.slope[i] = add(sum.slope[i], slope);
}

/** Evaluates and differentiates the entries as polynomials in the labels: as written, or with every sign erased. */
export class EntryEvaluator {
  private readonly tangent: Dual;
  private readonly adjoint: Dual;

  constructor(
    readonly network: Survey,
    private readonly signed: boolean,
    private readonly random: Random,
  ) {
    this.tangent = dual(network.size);
    this.adjoint = dual(network.size);
  }

  readonly draw = (): number => randomResidue(this.random);

  /** A point and a direction, from a residue for each variable. The leaf 1 keeps its value and does not move. */
  at(value: (leaf: number) => number = this.draw, slope: (leaf: number) => number = () => 0): Dual {
    const point = dual(2 * this.network.leaves);
    for (let literal = 0; literal < point.value.length; literal += 2) {
      point.value[literal] = literal === 0 ? 1 : value(nodeOf(literal));
      point.slope[literal] = literal === 0 ? 0 : slope(nodeOf(literal));
      point.value[literal + 1] = this.opposite(point.value[literal]);
      point.slope[literal + 1] = this.opposite(point.slope[literal]);
    }
    return point;
  }

  /** The entries of all cones, one after another. */
  entries(point: Dual): Dual {
    const entries = dual(this.network.entries);
    let count = 0;
    for (const cone of this.network.cones) {
      const { value, slope } = this.forward(cone, point);
      for (const target of cone.targets) {
        entries.value[count] = value[target];
        entries.slope[count++] = slope[target];
      }
    }
    return entries;
  }

  /** The sums over the paths from the source to each vertex of its cone. The next sweep overwrites them. */
  forward(cone: SourceCone, point: Dual): Dual {
    const { from, to, label } = this.network;
    const tangent = this.cleared(this.tangent, cone);
    tangent.value[cone.source] = 1;
    for (const edge of cone.edges) addProduct(tangent, to[edge], tangent, from[edge], point, label[edge]);
    return tangent;
  }

  /** The derivative, by each leaf, of a weighted sum of the cone's entries. */
  gradient(cone: SourceCone, point: Dual, weights: readonly number[]): Dual {
    const { from, to, label, leaves } = this.network;
    const tangent = this.forward(cone, point);
    const adjoint = this.cleared(this.adjoint, cone);
    const byLiteral = dual(2 * leaves);
    for (const [index, target] of cone.targets.entries()) adjoint.value[target] = weights[index];
    for (let i = cone.edges.length - 1; i >= 0; i--) {
      const edge = cone.edges[i];
      addProduct(adjoint, from[edge], adjoint, to[edge], point, label[edge]);
      addProduct(byLiteral, label[edge], adjoint, to[edge], tangent, from[edge]);
    }
    const byLeaf = (values: Int32Array) =>
      new Int32Array(leaves).map((_, leaf) => leaf && add(values[2 * leaf], this.opposite(values[2 * leaf + 1])));
    return { value: byLeaf(byLiteral.value), slope: byLeaf(byLiteral.slope) };
  }

  private opposite(value: number): number {
    return this.signed ? negate(value) : value;
  }

  private cleared(values: Dual, { source, edges }: SourceCone): Dual {
    const { to } = this.network;
    values.value[source] = values.slope[source] = 0;
    for (const edge of edges) values.value[to[edge]] = values.slope[to[edge]] = 0;
    return values;
  }
}
