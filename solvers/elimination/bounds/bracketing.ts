import type { Budget } from '../../../src/core/budget.js';

/**
 * A bound on the multiplications of any vertex, edge or face elimination.
 *
 * Each multiplication joins paths from some u to v with paths from v to w; call (u, v, w) its type. An elimination
 * brackets the product along every path from an input to an output, and needs a multiplication of each type that occurs
 * in one of these bracketings. Split the price 1 of every type among the paths in any way, and let each path choose its
 * cheapest bracketing at its own prices, as for a matrix chain: the sum cannot exceed the cost of the elimination. This
 * is a Lagrangian relaxation. The shares are improved by exponentiated gradient steps (Kivinen and Warmuth, 1997).
 */

export interface Path {
  readonly vertices: readonly number[];
  /** For each edge, whether its label is ±1. A product is taken to be free if one factor has only such edges. */
  readonly units: readonly boolean[];
}

const FREE = 0;
const RATE = 4;
/** The shares zigzag about the best ones, so their recent mean is tried too, once in so many rounds. */
const PERIOD = 8;
/** The mean forgets so that it spans about one part in so many of the rounds so far. */
const MEMORY = 6;
/** No claim falls so low that it cannot come back. */
const LEAST_SHARE = 1e-6;
export const SPLITS_PER_ITERATION = 120;
const ROUNDING = 1e-6;

/** The ways to choose a product within a path of so many edges. Time and memory are proportional to their sum. */
export const splitsOf = (edges: number): number => (edges ** 3 - edges) / 6;

/** Stops at `target`, or after `patience` rounds without progress. Any subset of the paths gives a valid bound. */
export function bracketingBound(paths: readonly Path[], budget: Budget, target: number, patience: number): number {
  const prices = new Prices(paths);
  budget.spend(prices.size / 8);
  let best = 0;
  for (let round = 1, latest = 0; round <= latest + patience; round++) {
    const weight = Math.min(1, (MEMORY * PERIOD) / round);
    const sum = round % PERIOD === 0 ? prices.cheapestOnAverage(weight) : prices.bid(RATE / Math.sqrt(round));
    if (sum > best + 0.01) latest = round;
    best = Math.max(best, sum);
    if (best - ROUNDING > target - 1 || !budget.spend(prices.size / SPLITS_PER_ITERATION)) break;
  }
  return Math.max(0, Math.ceil(best - ROUNDING));
}

/** The splits of all paths in a row, each with its type and its claim on the price of that type. */
class Prices {
  readonly size: number;
  private readonly type: Int32Array;
  private readonly claim: Float64Array;
  /** For each type, one over the sum of its claims. */
  private readonly scale: Float64Array;
  /** A running mean of the shares. */
  private readonly mean: Float64Array;
  /** The splits of the cheapest bracketings. */
  private readonly chosen: number[] = [];
  /** For each stretch of the path in hand, its cheapest cost, and the vertex and the split that give it. */
  private readonly cost: Float64Array;
  private readonly middle: Int32Array;
  private readonly split: Int32Array;

  constructor(private readonly paths: readonly Path[]) {
    this.size = paths.reduce((sum, { units }) => sum + splitsOf(units.length), 0);
    this.type = new Int32Array(this.size);
    this.claim = new Float64Array(this.size).fill(1);
    this.scale = new Float64Array(this.nameTypes());
    this.mean = new Float64Array(this.size);
    this.rescale(this.claim);
    const cells = paths.reduce((most, { vertices }) => Math.max(most, vertices.length ** 2), 0);
    this.cost = new Float64Array(cells);
    this.middle = new Int32Array(cells);
    this.split = new Int32Array(cells);
  }

  /** The sum of the cheapest bracketings. Price then moves towards the paths that were willing to pay it. */
  bid(rate: number): number {
    const { type, claim, scale } = this;
    const sum = this.cheapest(claim);
    const growth = Math.expm1(rate);
    for (const split of this.chosen) {
      const raise = growth * claim[split];
      claim[split] += raise;
      scale[type[split]] /= 1 + raise * scale[type[split]];
    }
    return sum;
  }

  /** Mixes the present shares into the mean with the given weight, and sums the cheapest bracketings under the mean. */
  cheapestOnAverage(weight: number): number {
    const { type, claim, scale, mean } = this;
    for (let split = 0; split < type.length; split++) {
      claim[split] = Math.max(LEAST_SHARE, claim[split] * scale[type[split]]);
      mean[split] += weight * (claim[split] - mean[split]);
    }
    this.rescale(mean);
    const sum = this.cheapest(mean);
    this.rescale(claim);
    return sum;
  }

  private rescale(claim: Float64Array): void {
    const { type, scale } = this;
    scale.fill(0);
    for (let split = 0; split < type.length; split++) scale[type[split]] += claim[split];
    for (let i = 0; i < scale.length; i++) scale[i] = i === FREE ? 0 : 1 / scale[i];
  }

  private cheapest(claim: Float64Array): number {
    this.chosen.length = 0;
    let sum = 0;
    let offset = 0;
    for (const { vertices } of this.paths) {
      sum += this.bracket(claim, vertices.length, offset);
      offset += splitsOf(vertices.length - 1);
    }
    return sum;
  }

  private bracket(claim: Float64Array, width: number, offset: number): number {
    const { cost, middle, split, type, scale } = this;
    let at = offset;
    for (let last = 1; last < width; last++) {
      cost[(last - 1) * width + last] = 0;
      for (let first = last - 2; first >= 0; first--) {
        const cell = first * width + last;
        let least = Infinity;
        for (let via = first + 1; via < last; via++, at++) {
          const sum = cost[first * width + via] + cost[via * width + last] + claim[at] * scale[type[at]];
          if (sum >= least) continue;
          least = sum;
          middle[cell] = via;
          split[cell] = at;
        }
        cost[cell] = least;
      }
    }
    this.choose(width, 0, width - 1);
    return cost[width - 1];
  }

  private choose(width: number, first: number, last: number): void {
    if (last - first < 2) return;
    const cell = first * width + last;
    this.chosen.push(this.split[cell]);
    this.choose(width, first, this.middle[cell]);
    this.choose(width, this.middle[cell], last);
  }

  /** Numbers the types from 1, visiting the splits in the order of `bracket`, and returns how many numbers there are. */
  private nameTypes(): number {
    const byEnds = new Map<string, Map<number, number>>();
    let types = 1;
    let at = 0;
    for (const { vertices, units } of this.paths) {
      for (let last = 2; last < vertices.length; last++) {
        const lastFactor = units.lastIndexOf(false, last - 1);
        for (let first = last - 2; first >= 0; first--) {
          const firstFactor = units.indexOf(false, first);
          const ends = `${vertices[first]} ${vertices[last]}`;
          const byVia = byEnds.get(ends) ?? new Map<number, number>();
          byEnds.set(ends, byVia);
          for (let via = first + 1; via < last; via++, at++) {
            if (firstFactor < 0 || via <= firstFactor || via > lastFactor) continue;
            if (!byVia.has(vertices[via])) byVia.set(vertices[via], types++);
            this.type[at] = byVia.get(vertices[via]) as number;
          }
        }
      }
    }
    return types;
  }
}
