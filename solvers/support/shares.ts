import type { Budget } from '../../src/core/budget.js';

/**
 * A bound on the products that several terms need together.
 *
 * Each term must be bracketed in some way, and each split that a bracketing uses has a type. Splits of different types
 * take different products. Divide the price 1 of every type among its splits in any way, and let each term choose its
 * cheapest bracketing at those prices, as for a matrix chain: the sum cannot exceed the number of products. This is a
 * Lagrangian relaxation. The shares are improved by exponentiated gradient steps (Kivinen and Warmuth, 1997).
 */

/** The type of a split that costs nothing. The others are numbered from 1. */
export const FREE = 0;
/** The piece that needs no product. */
export const SINGLE = 0;
export const SPLITS_PER_ITERATION = 120;
/** The iterations for listing a split. */
const SET_UP_PER_SPLIT = 1 / 8;

/** The first step multiplies a claim by e to this power. Larger steps move faster and zigzag more. */
const RATE = 4;
/** The shares zigzag about the best ones, so their recent mean is tried too, once in so many rounds. */
const PERIOD = 8;
/** The mean forgets so that it spans about one part in so many of the rounds so far. */
const MEMORY = 6;
/** No claim falls so low that it cannot come back. */
const LEAST_SHARE = 1e-6;
/** A smaller gain does not count as progress. */
const LEAST_GAIN = 0.01;
/** Far more than floating point loses, so that whole numbers can prove the same bound. */
const ROUNDING = 1e-4;
/** The denominators to try for a certificate. The first ones are for readers. */
const SCALES = [12, 720, 100_000, 10 ** 7, 10 ** 10];

/** The pieces of some terms, each after those that it splits into. */
export class Bracketings {
  readonly left: Int32Array;
  readonly right: Int32Array;
  readonly type: Int32Array;
  /** Where the splits of each piece end. They start where those of the piece before end. */
  readonly ends = [0];
  /** The pieces that are whole terms. */
  readonly terms: number[] = [];
  private added = 0;

  constructor(readonly splits: number) {
    this.left = new Int32Array(splits);
    this.right = new Int32Array(splits);
    this.type = new Int32Array(splits);
  }

  addSplit(left: number, right: number, type: number): void {
    this.left[this.added] = left;
    this.right[this.added] = right;
    this.type[this.added++] = type;
  }

  /** Makes a piece of the splits that were added since the last one. */
  addPiece(): number {
    return this.ends.push(this.added) - 1;
  }
}

export class Shares {
  /** The best bound so far. */
  bound = 0;
  private readonly claim: Float64Array;
  /** For each type, one over the sum of its claims. */
  private readonly scale: Float64Array;
  /** A running mean of the shares. */
  private readonly mean: Float64Array;
  /** The claims that gave the bound. */
  private readonly best: Float64Array;
  /** For each piece, its cheapest cost and the split that gives it. */
  private readonly cost: Float64Array;
  private readonly choice: Int32Array;

  constructor(private readonly bracketings: Bracketings) {
    const { splits, type, ends } = bracketings;
    this.claim = new Float64Array(splits).fill(1);
    this.best = this.claim.slice();
    this.mean = new Float64Array(splits);
    this.scale = new Float64Array(1 + type.reduce((most, next) => Math.max(most, next), FREE));
    this.cost = new Float64Array(ends.length);
    this.choice = new Int32Array(ends.length);
  }

  /** Raises the bound. Stops at `target`, or after `patience` rounds without progress. */
  improve(budget: Budget, target: number, patience: number): this {
    const { claim, mean, bracketings } = this;
    budget.spend(bracketings.splits * SET_UP_PER_SPLIT);
    this.rescale(claim);
    for (let round = 1, latest = 0, best = 0; round <= latest + patience; round++) {
      const averages = round % PERIOD === 0;
      if (averages) this.average(Math.min(1, (MEMORY * PERIOD) / round));
      const sum = this.cheapest(averages ? mean : claim);
      if (sum > best + LEAST_GAIN) latest = round;
      best = Math.max(best, sum);
      if (sum - ROUNDING > this.bound) {
        this.bound = Math.ceil(sum - ROUNDING);
        this.best.set(averages ? mean : claim);
      }
      if (this.bound >= target || !budget.spend(bracketings.splits / SPLITS_PER_ITERATION)) break;
      if (averages) this.rescale(claim);
      else this.bid(Math.expm1(RATE / Math.sqrt(round)));
    }
    return this;
  }

  /** The bound in whole numbers: the cheapest cost of each piece, where a product costs `scale`. */
  witness(): { scale: number; costs: Float64Array } {
    const { type } = this.bracketings;
    this.rescale(this.best);
    const shares = this.best.map((claim, split) => claim * this.scale[type[split]]);
    this.scale.fill(1);
    const proves = (scale: number) =>
      this.cheapest(shares.map((share) => Math.floor(share * scale))) > (this.bound - 1) * scale;
    return { scale: SCALES.find(proves) as number, costs: this.cost };
  }

  /** Price moves towards the terms that were willing to pay it. */
  private bid(growth: number): void {
    const { claim, scale, choice } = this;
    const { left, right, type, terms } = this.bracketings;
    const open = [...terms];
    for (let piece = open.pop(); piece !== undefined; piece = open.pop()) {
      if (piece === SINGLE) continue;
      const split = choice[piece];
      const raise = growth * claim[split];
      claim[split] += raise;
      scale[type[split]] /= 1 + raise * scale[type[split]];
      open.push(left[split], right[split]);
    }
  }

  /** Mixes the present shares into the mean with the given weight, and turns the prices to the mean. */
  private average(weight: number): void {
    const { claim, scale, mean } = this;
    const { type } = this.bracketings;
    for (let split = 0; split < type.length; split++) {
      claim[split] = Math.max(LEAST_SHARE, claim[split] * scale[type[split]]);
      mean[split] += weight * (claim[split] - mean[split]);
    }
    this.rescale(mean);
  }

  private rescale(claim: Float64Array): void {
    const { scale } = this;
    const { type } = this.bracketings;
    scale.fill(0);
    for (let split = 0; split < type.length; split++) scale[type[split]] += claim[split];
    for (let i = 0; i < scale.length; i++) scale[i] = i === FREE ? 0 : 1 / scale[i];
  }

  private cheapest(claim: Float64Array): number {
    const { cost, choice, scale } = this;
    const { left, right, type, ends, terms } = this.bracketings;
    for (let piece = 1, split = 0; piece < ends.length; piece++) {
      let least = Infinity;
      for (const end = ends[piece]; split < end; split++) {
        const sum = cost[left[split]] + cost[right[split]] + claim[split] * scale[type[split]];
        if (sum >= least) continue;
        least = sum;
        choice[piece] = split;
      }
      cost[piece] = least;
    }
    let sum = 0;
    for (const term of terms) sum += cost[term];
    return sum;
  }
}
