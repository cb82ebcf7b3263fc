import type { SplitPrice } from './chain.js';
import type { ShapeTable } from './shapes.js';

// The bound. A program makes each path from an input to an output by some bracketing, and pays for every shape in it at
// least once. So deal out the cost of each shape among the paths, in any way: the program costs no less than the sum of
// the paths' cheapest bracketings at their shares. This is the Lagrangian dual of covering the paths with shapes.
// Good shares come from multiplicative weights: a path that uses a shape takes on more of its cost.

/** No weight falls below this part of an even share, so that it can come back. */
const LEAST_WEIGHT = 1e-9;
/** The passes from which advice is taken. */
const POLL = { passes: 8, step: 0.02 };
const ENTRIES_PER_MICROSECOND = 200;

/** The edges of a path from an input to an output. */
export type BlockPath = readonly number[];

/** Shares in whole multiples of `1 / scale`, and the bound that they prove. */
export interface Dealing {
  readonly scale: number;
  readonly shares: Float64Array;
  readonly bound: number;
  /** The shapes of the cheapest bracketings, each with the part of its price that the paths which use it do not bear. */
  readonly unpaid: ReadonlyMap<number, number>;
}

/** What the bound says of each shape, from 0 to 1: its usage, and how often it is taken where it could be. */
export interface ShapeAdvice {
  readonly usage: readonly (number | undefined)[];
  readonly preferences: readonly (number | undefined)[];
}

/** The number of ways to split the parts of a path. */
export const entriesOf = (length: number): number => (length * (length + 1) * (length + 5)) / 6;

/** Gets an entry that a bracketing uses, and the range of those that it could have used in its place. */
type EntryVisitor = (entry: number, first: number, last: number) => void;

export class ShapeRelaxation {
  /** The shape of each entry. They go path by path, then by rising end, falling start and rising split. */
  readonly shapeOf: Int32Array;
  readonly weights: Float64Array;
  /** For each shape, what is dealt out: nothing once it is paid for, and `Infinity` if it is ruled out. */
  readonly prices: Float64Array;
  /** For each shape, how often those who bear its cost have used it lately, from 0 to 1. */
  readonly usage: Float64Array;
  /** The iterations that one pass over the paths takes. */
  readonly work: number;
  /** The first entry of each path. */
  readonly offsets: number[] = [];
  private readonly totals: Float64Array;
  private readonly rates: Float64Array;
  private readonly counts: Float64Array;
  private readonly costs: Float64Array;
  private readonly choices: Int32Array;
  private readonly firsts: Int32Array;
  private readonly width: number;

  constructor(
    readonly table: ShapeTable,
    readonly paths: readonly BlockPath[],
  ) {
    const size = paths.reduce((sum, path) => sum + entriesOf(path.length), 0);
    this.shapeOf = new Int32Array(size);
    let entry = 0;
    for (const path of paths) {
      this.offsets.push(entry);
      for (let end = 1; end <= path.length; end++) {
        for (let start = end - 1; start >= 0; start--) {
          for (let split = start; split <= end; split++) this.shapeOf[entry++] = table.along(path, start, split, end);
        }
      }
    }
    this.weights = new Float64Array(size).fill(1);
    this.prices = Float64Array.from(table.shapes, ({ cost }) => cost);
    [this.usage, this.totals, this.rates, this.counts] = [0, 1, 2, 3].map(() => new Float64Array(this.prices.length));
    for (const shape of this.shapeOf) this.counts[shape]++;
    this.width = 1 + paths.reduce((most, path) => Math.max(most, path.length), 0);
    this.costs = new Float64Array(this.width ** 2);
    this.choices = new Int32Array(this.width ** 2);
    this.firsts = new Int32Array(this.width ** 2);
    this.work = 1 + size / ENTRIES_PER_MICROSECOND + paths.length / 2;
  }

  /** Passes over the paths. Each use of a shape raises a weight by the part `step`. */
  ascend(passes: number, step: number, onUse?: EntryVisitor): void {
    const { weights, shapeOf, totals, rates, prices, usage } = this;
    this.normalize();
    const raise: EntryVisitor = (entry, first, last) => {
      onUse?.(entry, first, last);
      const shape = shapeOf[entry];
      totals[shape] += step * weights[entry];
      weights[entry] *= 1 + step;
      rates[shape] = prices[shape] / totals[shape];
    };
    for (let pass = 0; pass < passes; pass++) this.pass(weights, rates, raise);
    // A total started at 1, and grew as often as its bearers used the shape.
    for (let shape = 0; shape < usage.length; shape++) {
      usage[shape] = (usage[shape] + Math.log(totals[shape]) / (passes * Math.log1p(step))) / 2;
    }
  }

  /** Rounds the shares down to whole numbers, so that the bound is exact while it is below `ceiling`. */
  deal(ceiling: number): Dealing {
    const { weights, shapeOf, rates, prices } = this;
    this.normalize();
    // Rounding loses less than one unit for each step of a bracketing.
    const wanted = Math.ceil(Math.log2(8 * this.paths.length * this.width));
    const scale = 2 ** Math.max(0, Math.min(wanted, Math.floor(52 - Math.log2(ceiling + 1))));
    const whole = prices.map((price) => Math.min(scale * price, Number.MAX_SAFE_INTEGER));
    const left = whole.slice();
    const shares = weights.map((weight, entry) => {
      const shape = shapeOf[entry];
      if (prices[shape] === Infinity) return Infinity;
      const share = Math.min(left[shape], Math.floor(weight * whole[shape]));
      left[shape] -= share;
      return share;
    });
    const unpaid = new Map<number, number>();
    const sum = this.pass(shares, rates.fill(1), (entry) => {
      const shape = shapeOf[entry];
      unpaid.set(shape, (unpaid.get(shape) ?? prices[shape]) - shares[entry] / scale);
    });
    return { scale, shares, unpaid, bound: Math.min(ceiling, Math.ceil(sum / scale)) };
  }

  /** The share of a split of the path with this index. */
  shareOf({ shares }: Dealing, path: number): SplitPrice {
    const offset = this.offsets[path];
    return (start, split, end) =>
      shares[offset + entriesOf(end - 1) + ((end - start - 1) * (end - start + 2)) / 2 + split - start];
  }

  /** The advice, by the numbers of another table. */
  advise(table: ShapeTable): ShapeAdvice {
    const { shapeOf } = this;
    const [taken, offered] = [0, 1].map(() => new Float64Array(this.prices.length));
    this.ascend(POLL.passes, POLL.step, (entry, first, last) => {
      taken[shapeOf[entry]]++;
      for (let other = first; other <= last; other++) offered[shapeOf[other]]++;
    });
    const advice = { usage: [] as number[], preferences: [] as number[] };
    for (const [shape, count] of taken.entries()) {
      const number = table.numberOf(this.table.shapes[shape]);
      advice.usage[number] = this.usage[shape];
      advice.preferences[number] = count && count / offered[shape];
    }
    return advice;
  }

  private normalize(): void {
    const { weights, shapeOf, totals, counts } = this;
    for (const least of [LEAST_WEIGHT, 0]) {
      totals.fill(0);
      for (let entry = 0; entry < weights.length; entry++) totals[shapeOf[entry]] += weights[entry];
      for (let entry = 0; entry < weights.length; entry++) {
        weights[entry] = Math.max(weights[entry] / totals[shapeOf[entry]], least / counts[shapeOf[entry]]);
      }
    }
    totals.fill(1);
    this.rates.set(this.prices);
  }

  /** Brackets each path as `bracket` does, on flat arrays, where an entry costs its weight times its shape's rate. */
  private pass(weights: Float64Array, rates: Float64Array, use: EntryVisitor): number {
    const { shapeOf, costs, choices, firsts, width } = this;
    const { given } = this.table.graph;
    const follow = (start: number, end: number) => {
      const cell = start * width + end;
      if (start === end || choices[cell] < 0) return;
      use(choices[cell], firsts[cell], firsts[cell] + end - start);
      const split = start + choices[cell] - firsts[cell];
      follow(start, split === end ? end - 1 : split);
      follow(split === start ? start + 1 : split, end);
    };
    let sum = 0;
    let entry = 0;
    for (const path of this.paths) {
      for (let end = 1; end <= path.length; end++) {
        for (let start = end - 1; start >= 0; start--) {
          const early = start * width;
          const late = end * width;
          let best = entry;
          let least = costs[late + start + 1] + weights[entry] * rates[shapeOf[entry]];
          firsts[early + end] = entry++;
          for (let split = start + 1; split <= end; split++, entry++) {
            const parts = split < end ? costs[early + split] + costs[late + split] : costs[early + end - 1];
            const cost = parts + weights[entry] * rates[shapeOf[entry]];
            if (cost < least) {
              least = cost;
              best = entry;
            }
          }
          const isAtHand = start === end - 1 && given[path[start]];
          costs[early + end] = costs[late + start] = isAtHand ? 0 : least;
          choices[early + end] = isAtHand ? -1 : best;
        }
      }
      sum += costs[path.length];
      follow(0, path.length);
    }
    return sum;
  }
}
