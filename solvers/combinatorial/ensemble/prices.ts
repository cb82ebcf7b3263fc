import type { SplitGraph } from './splits.js';

/**
 * A Lagrangian bound. The one union that a subset costs is divided among the sets that could use it, and each set buys
 * its cheapest tree at those prices. Any solution holds a tree for each set and pays for each subset in full, so it costs
 * at least the sum. Subgradient steps move the price of a subset towards the sets that have bought it.
 */
export class Prices {
  /** The cheapest split of each slot. */
  readonly choice: Int32Array;
  /** The subsets, other than elements and sets, in the cheapest trees, and for each subset how many trees hold it. */
  readonly bought: number[] = [];
  readonly buyers: Int32Array;
  private readonly price: Float64Array;
  private readonly value: Float64Array;
  private readonly inTree: Uint8Array;

  constructor(private readonly graph: SplitGraph) {
    const { length } = graph.subset;
    this.choice = new Int32Array(length);
    this.price = new Float64Array(length);
    this.value = new Float64Array(length);
    this.inTree = new Uint8Array(length);
    this.buyers = new Int32Array(graph.slots.length);
    for (const subset of graph.slots.keys()) this.divide(subset);
  }

  divide(subset: number): void {
    this.fix(subset, 1 / this.graph.slots[subset].length);
  }

  /** Zero for a subset that is paid for already, and infinity for one that is forbidden. */
  fix(subset: number, price: number): void {
    for (const slot of this.graph.slots[subset]) this.price[slot] = price;
  }

  /** Whether the price of a subset is still to be settled between several sets. */
  isContested(subset: number): boolean {
    const slots = this.graph.slots[subset];
    return slots.length > 1 && slots.some((slot) => this.price[slot] > 0);
  }

  /** Finds the cheapest trees, and returns what they cost together. */
  shop(): number {
    const { start, left, right, roots } = this.graph;
    const { price, value, choice } = this;
    for (let slot = 0; slot < price.length; slot++) {
      const end = start[slot + 1];
      let split = start[slot];
      let least = split === end ? 0 : Infinity;
      if (price[slot] === Infinity) split = end;
      for (; split < end; split++) {
        const sum = value[left[split]] + value[right[split]];
        if (sum >= least) continue;
        least = sum;
        choice[slot] = split;
      }
      value[slot] = price[slot] + least;
    }
    for (const subset of this.bought) this.buyers[subset] = 0;
    this.bought.length = 0;
    this.inTree.fill(0);
    let total = 0;
    for (const root of roots) total += value[root];
    if (total < Infinity) for (const root of roots) this.buyParts(root);
    return total;
  }

  /** A step that would raise the bound by `rise` if the trees stayed the same (Polyak's rule). */
  adjust(rise: number): void {
    const { slots } = this.graph;
    let norm = 0;
    for (const subset of this.bought) {
      if (this.isContested(subset)) norm += this.buyers[subset] * (1 - this.buyers[subset] / slots[subset].length);
    }
    if (norm === 0) return;
    for (const subset of this.bought) if (this.isContested(subset)) this.shift(slots[subset], rise / norm);
  }

  private buyParts(slot: number): void {
    this.buy(this.graph.left[this.choice[slot]]);
    this.buy(this.graph.right[this.choice[slot]]);
  }

  private buy(slot: number): void {
    const subset = this.graph.subset[slot];
    if (subset < this.graph.firstExtra) return;
    this.inTree[slot] = 1;
    if (this.buyers[subset]++ === 0) this.bought.push(subset);
    this.buyParts(slot);
  }

  /** Raises the buyers' prices, and lowers all alike, though none below zero, until they add up to one again. */
  private shift(slots: readonly number[], step: number): void {
    const { price, inTree } = this;
    for (const slot of slots) price[slot] += step * inTree[slot];
    let cut = -Infinity;
    for (let paying = 0; ; ) {
      let sum = 0;
      let count = 0;
      for (const slot of slots) {
        if (price[slot] <= cut) continue;
        sum += price[slot];
        count++;
      }
      if (paying > 0 && count >= paying) break;
      paying = count;
      cut = (sum - 1) / count;
    }
    for (const slot of slots) price[slot] = Math.max(0, price[slot] - cut);
  }
}
