import { ADD, type Literal, nodeOf, type Program } from '../../../src/core/program.js';
import { PRIME } from '../../support/modular.js';
import { type Algebra, residuesOf } from './algebra.js';

// Where terms may cancel, an equal value can be a far less accurate one. So each value is also computed in doubles at
// some sample points, and compared with what the original program gives in double-double arithmetic (Dekker, 1971).
// That standard never moves, so that small losses cannot add up from one rewrite to the next.

const UNIT_ROUNDOFF = 2 ** -53;
/** Splits a double into two halves whose products are exact. */
const SPLITTER = 2 ** 27 + 1;
/** So much of the second residue fits into a double beside the first. */
const KEY_SPAN = 2 ** 22;

/** What a value should be at each point, and how far from that the original program can be expected to get. */
interface Standard {
  readonly high: Float64Array;
  readonly low: Float64Array;
  /** The typical error: that of the operands as it propagates, and one rounding, added as independent errors are. */
  readonly noise: Float64Array;
  /** The largest error that passes, in units of the noise: one, or what the original makes if that is more. */
  readonly tolerance: number;
}

/** Holds programs to the accuracy of an earlier one with the same roots. */
export class AccuracyGuard {
  /** By fingerprint, for the sign with the lower first residue. */
  private standards = new Map<number, Standard>();
  private readonly leaves: Float64Array[];

  /** `samples[point][leaf]` is a leaf at a point. */
  constructor(
    private readonly algebra: Algebra,
    samples: readonly ArrayLike<number>[],
  ) {
    this.leaves = Array.from(algebra.first, (_, leaf) =>
      Float64Array.from(samples, (point) => (leaf ? point[leaf] : 1)),
    );
  }

  /** Sets a standard for each value of a program that has none, and forgets those of other values. Leaves are exact. */
  adopt(program: Program): void {
    const zero = new Float64Array(this.leaves[0].length);
    const standards: Standard[] = [];
    const read = (literal: Literal) => flipped(standards[nodeOf(literal)], literal & 1);
    const kept = new Map<number, Standard>();
    this.run(program, (node, values, key, sign) => {
      const known = this.standards.get(key);
      const i = node - program.leaves;
      if (i < 0) standards[node] = { high: values, low: zero, noise: zero, tolerance: 1 };
      else if (known) standards[node] = flipped(known, sign);
      else standards[node] = exactly(program.operator[i], read(program.left[i]), read(program.right[i]), values);
      kept.set(key, flipped(standards[node], sign));
    });
    this.standards = kept;
  }

  /** Whether every root meets its standard. */
  passes(program: Program): boolean {
    const roots = new Set(program.roots.map(nodeOf));
    let passes = true;
    this.run(program, (node, values, key, sign) => {
      if (roots.has(node)) passes &&= excessOf(values, flipped(this.standards.get(key) as Standard, sign)) <= 1;
    });
    return passes;
  }

  /** Marks the statements that use more than a share of their tolerance, unless that is the fault of an operand. */
  suspects(program: Program, share: number): Uint8Array {
    const suspects = new Uint8Array(program.operator.length);
    this.run(program, (node, values, key, sign) => {
      const known = this.standards.get(key);
      if (!known || node < program.leaves) return;
      const standard = flipped(known, sign);
      if (excessOf(values, standard) <= share) return;
      suspects[node - program.leaves] = 1;
      values.set(standard.high);
    });
    return suspects;
  }

  /** Computes the nodes in order, in doubles, and shows each before it is used. */
  private run(program: Program, show: (node: number, values: Float64Array, key: number, sign: number) => void): void {
    const { leaves, operator, left, right } = program;
    const [first, second] = residuesOf(program, this.algebra);
    const values: Float64Array[] = [];
    const read = (literal: Literal) => signed(values[nodeOf(literal)], literal & 1);
    for (let node = 0, i = -leaves; i < operator.length; node++, i++) {
      values[node] = i < 0 ? this.leaves[node] : rounded(operator[i], read(left[i]), read(right[i]));
      const sign = Number(first[2 * node + 1] < first[2 * node]);
      show(node, values[node], first[2 * node + sign] + (second[2 * node + sign] % KEY_SPAN) * PRIME, sign);
    }
  }
}

const flipped = (standard: Standard, sign: number): Standard =>
  sign ? { ...standard, high: signed(standard.high, 1), low: signed(standard.low, 1) } : standard;

const signed = (values: Float64Array, sign: number) => (sign ? values.map((value) => -value) : values);

const rounded = (operator: number, a: Float64Array, b: Float64Array) =>
  a.map((value, point) => (operator === ADD ? value + b[point] : value * b[point]));

/** The root mean square of the errors, as a share of what passes. Points where the original is not finite are left out. */
function excessOf(values: Float64Array, { high, low, noise, tolerance }: Standard): number {
  let sum = 0;
  for (let point = 0; point < values.length; point++) {
    const error = values[point] - high[point] - low[point];
    if (error !== 0 && Number.isFinite(high[point] + low[point])) sum += (error / noise[point]) ** 2;
  }
  return Math.sqrt(sum / values.length) / tolerance;
}

function exactly(operator: number, a: Standard, b: Standard, computed: Float64Array): Standard {
  const [high, low, noise] = [0, 0, 0].map(() => new Float64Array(a.high.length));
  for (let point = 0; point < high.length; point++) {
    const x = a.high[point];
    const y = b.high[point];
    const result = operator === ADD ? x + y : x * y;
    // The partial derivatives carry both the low parts and the noise.
    const byX = operator === ADD ? 1 : y;
    const byY = operator === ADD ? 1 : x;
    const lost = operator === ADD ? sumError(x, y) : productError(x, y);
    const rest = lost + byX * a.low[point] + byY * b.low[point];
    high[point] = result + rest;
    low[point] = sumError(result, rest);
    noise[point] = Math.hypot(byX * a.noise[point], byY * b.noise[point], result * UNIT_ROUNDOFF);
  }
  return { high, low, noise, tolerance: Math.max(1, excessOf(computed, { high, low, noise, tolerance: 1 })) };
}

/** What rounding takes from x + y (Knuth's two-sum). */
function sumError(x: number, y: number): number {
  const ofY = x + y - x;
  return x - (x + y - ofY) + (y - ofY);
}

/** What rounding takes from x · y. */
function productError(x: number, y: number): number {
  const upperX = SPLITTER * x - (SPLITTER * x - x);
  const upperY = SPLITTER * y - (SPLITTER * y - y);
  return upperX * upperY - x * y + upperX * (y - upperY) + (x - upperX) * upperY + (x - upperX) * (y - upperY);
}
