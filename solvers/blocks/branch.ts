import type { ProofLine } from '../../src/core/proof.js';
import type { Dealing, ShapeRelaxation } from './relaxation.js';

// Branch and bound on shapes: either a program has a statement of this shape, and pays for it in full, or it has none.
// The tree ends at the cheapest set of shapes that covers all paths. That is nearly always the cost of a program, but
// need not be: a program may need two statements of one shape.

/** How the step of the ascent falls. Longer schedules give better bounds at a node, and fewer nodes in the time. */
const ROOT = { step: 1, decay: 0.8, epochs: 28, passes: 15 };
const NODE = { step: 0.4, decay: 0.55, epochs: 12, passes: 10 };
/** A node branches once the gain of so many epochs, at the present rate, would not close it. */
const HOPE = 6;
const LEAST_EPOCHS = 3;
/** Dealing and normalizing, in passes. */
const EPOCH_OVERHEAD = 6;
/** What each level of the tree keeps: a weight and a share. */
const BYTES_PER_ENTRY = 12;

export class ShapeTree {
  /** The best shares at the root. */
  root: Dealing | undefined;
  /** The cost of the cheapest cover that was seen. No bound from this tree is higher. */
  private cover = Infinity;

  constructor(
    readonly relaxation: ShapeRelaxation,
    /** The bound that is enough. It may fall. */
    private readonly cutoff: () => number,
  ) {}

  /** Raises the bound at the root. It yields the work that it has done. */
  *ascend(): Generator<number> {
    for (const dealing of this.epochs(0, ROOT)) {
      if (dealing.bound >= (this.root?.bound ?? 0)) this.root = dealing;
      yield this.relaxation.work * (ROOT.passes + EPOCH_OVERHEAD);
    }
  }

  /** Searches the tree, as deep as the memory allows. Returns the bound, and writes its proof to `lines`. */
  *branch(bytes: number, lines?: ProofLine[], paid = 0, dealing = this.root as Dealing): Generator<number, number> {
    const { prices, weights } = this.relaxation;
    const shape = paid + dealing.bound < this.goal && bytes > 0 ? this.choose(dealing) : -1;
    if (shape < 0) {
      lines?.push(...this.leaf(dealing));
      return paid + dealing.bound;
    }
    lines?.push(['shape', ...this.describe(shape)]);
    const [price, saved] = [prices[shape], Float32Array.from(weights)];
    let bound = Infinity;
    for (const isUsed of [true, false]) {
      prices[shape] = isUsed ? 0 : Infinity;
      weights.set(saved);
      const total = isUsed ? paid + price : paid;
      bound = Math.min(
        bound,
        yield* this.branch(bytes - BYTES_PER_ENTRY * weights.length, lines, total, yield* this.settle(total)),
      );
    }
    prices[shape] = price;
    return bound;
  }

  /** The lines that state a dealing: its scale, then the shares of each path. */
  leaf({ scale, shares }: Dealing): ProofLine[] {
    const { offsets } = this.relaxation;
    const finite = (share: number) => (share === Infinity ? 0 : share);
    const ofPath = (offset: number, path: number) => Array.from(shares.subarray(offset, offsets[path + 1]), finite);
    return [['deal', scale], ...offsets.map((offset, path): ProofLine => ['shares', ofPath(offset, path)])];
  }

  private get goal(): number {
    return Math.min(this.cutoff(), this.cover);
  }

  private *settle(paid: number): Generator<number, Dealing> {
    let best: Dealing | undefined;
    let epoch = 0;
    for (const dealing of this.epochs(paid, NODE)) {
      const gain = dealing.bound - (best?.bound ?? -Infinity);
      if (gain >= 0) best = dealing;
      yield this.relaxation.work * (NODE.passes + EPOCH_OVERHEAD);
      if (++epoch > LEAST_EPOCHS && paid + dealing.bound + HOPE * Math.abs(gain) < this.goal) break;
    }
    return best as Dealing;
  }

  private *epochs(paid: number, { step, decay, epochs, passes }: typeof ROOT): Generator<Dealing> {
    const { relaxation } = this;
    for (let epoch = 0; epoch < epochs; epoch++) {
      relaxation.ascend(passes, step * decay ** epoch);
      const dealing = relaxation.deal(this.cutoff());
      this.cover = Math.min(
        this.cover,
        [...dealing.unpaid.keys()].reduce((sum, shape) => sum + relaxation.prices[shape], paid),
      );
      yield dealing;
      if (paid + dealing.bound >= this.goal) return;
    }
  }

  /** The shape that makes most of the gap between the bound and the cover, unless it is seldom used. */
  private choose({ unpaid }: Dealing): number {
    const { prices, usage } = this.relaxation;
    const merit = (shape: number) => (unpaid.get(shape) as number) * usage[shape];
    const open = [...unpaid.keys()].filter((shape) => prices[shape] > 0);
    return open.reduce((best, shape) => (best < 0 || merit(shape) > merit(best) ? shape : best), -1);
  }

  private describe(shape: number) {
    const { operator, source, middle, target } = this.relaxation.table.shapes[shape];
    return [operator, source, middle, target];
  }
}
