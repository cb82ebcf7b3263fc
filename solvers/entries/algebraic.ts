// Bounds that hold for every program, with or without subtraction. Each is the rank of a matrix of polynomials in the
// labels. It is taken at random points modulo a prime, which can only lower it.
import type { Budget } from '../../src/core/budget.js';
import { add, invert, magnitude, multiply, SampledRank, subtract } from '../support/modular.js';
import type { Dual, EntryEvaluator } from './evaluator.js';

/** A bound that may give up, and return less, where it cannot exceed the bound that is `known`. */
export type RankBound = (evaluator: EntryEvaluator, known: number, budget: Budget) => number;

/** The widest matrix whose rank is taken: more columns could show a higher rank, in cubic time. */
const COLUMNS = 300;
/** What a row costs, in modular products: for an inverse, and for each part of a sweep and of two gradients. */
const PRODUCTS_PER_INVERSE = 60;
const SWEEP = { edge: 4, leaf: 8, entry: 4 };
const GRADIENTS = { edge: 24, leaf: 40 };

/** The total is at least the number of entries that differ up to sign, other than 0 and the leaves. */
export function distinctEntries(evaluator: EntryEvaluator): number {
  const point = evaluator.at();
  const seen = new Set(point.value.map(magnitude)).add(0);
  const free = seen.size;
  for (const value of evaluator.entries(point).value) seen.add(magnitude(value));
  return seen.size - free;
}

/**
 * Every value is an affine function of the labels plus a linear combination of the products so far. So there are as
 * many products as the entries span dimensions modulo affine functions: the kernel of f ↦ f(2p) − 2 f(p) + f(0).
 */
export const spanDimension: RankBound = (evaluator, known, budget) => {
  const { entries } = evaluator.network;
  const rank = new SampledRank(Math.min(entries, COLUMNS), 2 * sweepProducts(evaluator), budget);
  if (rank.reach <= known) return 0;
  const origin = evaluator.entries(evaluator.at(() => 0)).value;
  return rank.sample(() => {
    const point = evaluator.at();
    const once = evaluator.entries(point).value;
    const twice = evaluator.entries(evaluator.at((leaf) => multiply(2, point.value[2 * leaf]))).value;
    return twice.map((value, i) => subtract(add(value, origin[i]), add(once[i], once[i])));
  });
};

/**
 * By the chain rule, the Hessian of any linear combination of the entries is a sum over the products g·h of multiples
 * of ∇g ∇hᵀ + ∇h ∇gᵀ, so each product adds at most two to its rank. For a bilinear form this gives the form's rank.
 */
export const hessianRank: RankBound = (evaluator, known, budget) => {
  const { leaves, cones } = evaluator.network;
  const rank = new SampledRank(
    Math.min(leaves, COLUMNS),
    3 * sweepProducts(evaluator) + 4 * cones.length * leaves,
    budget,
  );
  if (rank.reach <= 2 * known) return 0;
  const { value } = evaluator.at();
  const weights = cones.map(({ targets }) => targets.map(evaluator.draw));
  const found = rank.sample(() => {
    const point = evaluator.at((leaf) => value[2 * leaf], evaluator.draw);
    const row = new Int32Array(leaves);
    cones.forEach((cone, index) => {
      const { slope } = evaluator.gradient(cone, point, weights[index]);
      for (let leaf = 0; leaf < leaves; leaf++) row[leaf] = add(row[leaf], slope[leaf]);
    });
    return row;
  });
  return Math.ceil(found / 2);
};

/**
 * Every value is a monomial times a product of the sums so far. So there are as many sums as the entries have rank in
 * the multiplicative group, modulo monomials. The logarithmic derivative along p ↦ w·p, for fixed weights w, turns
 * products into sums and monomials into constants.
 */
export const factorRank: RankBound = (evaluator, known, budget) => {
  const { entries } = evaluator.network;
  const rank = new SampledRank(
    Math.min(entries, COLUMNS),
    sweepProducts(evaluator) + PRODUCTS_PER_INVERSE * entries,
    budget,
  );
  if (rank.reach <= known) return 0;
  const weights = evaluator.at().value;
  const sample = (): Dual => {
    const { value } = evaluator.at();
    const stretched = (leaf: number) => multiply(weights[2 * leaf], value[2 * leaf]);
    return evaluator.entries(evaluator.at((leaf) => value[2 * leaf], stretched));
  };
  const logarithmic = ({ value, slope }: Dual) => slope.map((rate, i) => multiply(rate, invert(value[i])));
  const first = sample();
  const base = logarithmic(first);
  return rank.sample(() => {
    const next = sample();
    // An entry that is zero at the first point is left out, and a point where another is zero ends the sampling.
    if (next.value.some((value, i) => value === 0 && first.value[i] !== 0)) return new Int32Array(entries);
    return logarithmic(next).map((rate, i) => (first.value[i] === 0 ? 0 : subtract(rate, base[i])));
  });
};

/**
 * Give the labels degrees. All values stay homogeneous if the two operands of each sum agree, one linear condition a
 * sum. So there are as many sums as the Newton polytopes of the entries have directions. The vector (xᵢ ∂ᵢf / f) lies
 * in the affine hull of the polytope of f, and its differences between two points span those directions.
 */
export const newtonDimension: RankBound = (evaluator, known, budget) => {
  const { leaves, cones, work, entries } = evaluator.network;
  const products =
    (GRADIENTS.edge * work + 2 * PRODUCTS_PER_INVERSE * entries) / cones.length + GRADIENTS.leaf * leaves;
  const rank = new SampledRank(Math.min(leaves, COLUMNS), products, budget);
  if (rank.reach <= known) return 0;
  let found = 0;
  for (const cone of cones) {
    if (budget.exhausted) break;
    found = rank.sample(() => {
      const points = [evaluator.at(), evaluator.at()];
      const values = points.map((point) => {
        const { value } = evaluator.forward(cone, point);
        return cone.targets.map((target) => value[target]);
      });
      const shares = cone.targets.map((_, i) => (values[0][i] && values[1][i] ? evaluator.draw() : 0));
      const [first, second] = points.map((point, side) => {
        const weights = shares.map((share, i) => multiply(share, invert(values[side][i])));
        return evaluator.gradient(cone, point, weights).value.map((by, leaf) => multiply(by, point.value[2 * leaf]));
      });
      return first.map((exponent, leaf) => subtract(exponent, second[leaf]));
    });
  }
  return found;
};

/** The work of evaluating all entries at a new point, in modular products. */
function sweepProducts({ network }: EntryEvaluator): number {
  return SWEEP.edge * network.work + SWEEP.leaf * network.leaves + SWEEP.entry * network.entries;
}
