import type { ProofLine } from '../../../../src/core/proof.js';
import type { Incumbent } from '../../../../src/core/search.js';
import { IndexedHeap } from '../../../support/heap.js';
import { LocalCost, type LocalOrder, type Part } from './part.js';
import type { Pausable } from './pausable.js';
import { Precedence } from './precedence.js';
import { PseudoCosts } from './pseudo-costs.js';
import type { Relaxation, RelaxedOrder } from './relaxation.js';

/** Trials end at a pair for which the gains of the two children have this product. Higher means fewer, dearer nodes. */
const GOOD_ENOUGH = 0.08;
/** Added to each gain, so that a child that gains nothing does not hide the other. */
const LEAST_GAIN = 0.01;
/** How much the stakes of its two vertices count in the choice of a pair, and what is left of them after a trial. */
const STAKE_EXPONENT = 0.75;
const STAKE_AFTER_TRIAL = 0.5;
const LEAST_STAKE = 1e-3;
/** A long ascent offers an order after every so many bounds. A better order may end it early. */
const BOUNDS_PER_ORDER = 40;
const MOST_NODES = 2 ** 16;
const BYTES_PER_NODE = 1000;

/** The orders in which some pairs go a certain way. Choice `2p` puts the ancestor of pair `p` first, `2p + 1` last. */
interface OrderClass {
  readonly choices: readonly number[];
  bound: number;
  /** While it is open. */
  relaxed?: RelaxedOrder;
  /** These are kept for a certificate only: the prices that give the bound, or the two halves. */
  prices?: Int32Array;
  halves?: readonly OrderClass[];
}

/**
 * Best-first branch and bound on which vertex of a pair goes first. It branches only where the relaxation is undecided,
 * so steps that commute are never told apart, and the least open bound keeps rising.
 */
export class PairSearch {
  /** What it has proven. */
  bound = -Infinity;
  hasRoot = false;
  isFull = false;
  /** Ends when no order below the cutoff is left, or the memory is full. */
  readonly steps: Pausable;
  private readonly root: OrderClass = { choices: [], bound: -Infinity };
  private readonly precedence: Precedence;
  private readonly pseudoCosts: PseudoCosts;
  private readonly cost: LocalCost;

  constructor(
    private readonly part: Part,
    private readonly relaxation: Relaxation,
    private readonly incumbent: Incumbent<LocalOrder>,
    bytes: number,
    private readonly certifies = false,
  ) {
    this.precedence = new Precedence(part.size);
    this.pseudoCosts = new PseudoCosts(2 * relaxation.pairs.length);
    this.cost = new LocalCost(part);
    this.steps = this.explore(bytes);
  }

  /** The case splits so far, each followed by its two cases, and the witness of the bound of each last case. */
  write({ choices, halves, prices } = this.root): ProofLine[] {
    if (!halves) return prices ? this.relaxation.write(prices) : [['decided']];
    const pair = this.inOrder(halves[0].choices[choices.length]).map((vertex) => this.part.vertices[vertex]);
    return [['before', ...pair] as ProofLine].concat(...halves.map((half) => this.write(half)));
  }

  private *explore(bytes: number): Pausable {
    const { root } = this;
    const { state, support } = yield* this.evaluate(root);
    this.hasRoot = true;
    if (!this.isOpen(root)) return;
    const nodeBytes = BYTES_PER_NODE + (this.certifies ? 2 : 1) * state.byteLength + support.byteLength;
    const capacity = Math.min(MOST_NODES, Math.ceil(bytes / nodeBytes));
    const open = new IndexedHeap(capacity);
    const slots: OrderClass[] = [];
    const vacant: number[] = [];
    for (let fresh: readonly OrderClass[] = [root]; ; ) {
      for (const node of fresh) {
        // A closed node takes room only for a certificate.
        if (!this.isOpen(node)) node.relaxed = undefined;
        if (!node.relaxed && !this.certifies) continue;
        const slot = vacant.pop() ?? slots.length;
        this.isFull = slot === capacity;
        if (this.isFull) return;
        slots[slot] = node;
        open.set(slot, node.bound);
      }
      if (open.size === 0) return this.raise(Infinity);
      const slot = open.pop();
      const node = slots[slot];
      vacant.push(slot);
      this.raise(node.bound);
      if (!this.isOpen(node)) return;
      fresh = yield* this.branch(node);
      node.relaxed = node.prices = undefined;
      if (this.certifies && fresh.length > 0) node.halves = fresh;
    }
  }

  /**
   * The halves for the best of a few pairs. With every pair decided there are none: all orders of the node cost the
   * same, and one has been offered.
   */
  private *branch(node: OrderClass): Pausable<OrderClass[]> {
    const { pairs, trials } = this.relaxation;
    const relaxed = node.relaxed as RelaxedOrder;
    this.impose(node.choices);
    const candidates = new Set([...pairs.keys()].filter((pair) => this.precedence.isOpen(...this.inOrder(2 * pair))));
    const stakes = this.stakesOf(relaxed);
    let best: OrderClass[] = [];
    let highest = 0;
    for (let trial = 0; trial < trials && highest < GOOD_ENOUGH && candidates.size > 0; trial++) {
      const pair = this.mostPromising(candidates, relaxed, stakes);
      candidates.delete(pair);
      for (const vertex of this.inOrder(2 * pair)) stakes[vertex] *= STAKE_AFTER_TRIAL;
      const halves: OrderClass[] = [];
      let quality = 1;
      for (const choice of [2 * pair, 2 * pair + 1]) {
        const half = { ...node, choices: [...node.choices, choice] };
        yield* this.evaluate(half);
        this.pseudoCosts.record(choice, relaxed.support, half.bound - node.bound);
        quality *= this.isOpen(half) ? half.bound - node.bound + LEAST_GAIN : Infinity;
        halves.push(half);
      }
      if (quality > highest) [best, highest] = [halves, quality];
    }
    return best;
  }

  /** The weights of the undecided pairs around each vertex tell where the gap is. */
  private stakesOf(relaxed: RelaxedOrder): Float64Array {
    const weights = this.relaxation.weigh(relaxed);
    const stakes = new Float64Array(this.part.size).fill(LEAST_STAKE);
    this.relaxation.pairs.forEach(({ ancestor, descendant }, pair) => {
      const stake = Math.min(relaxed.support[2 * pair], relaxed.support[2 * pair + 1]) * weights[pair];
      stakes[ancestor] += stake;
      stakes[descendant] += stake;
    });
    return stakes;
  }

  private mostPromising(candidates: Iterable<number>, { support }: RelaxedOrder, stakes: Float64Array): number {
    let chosen = -1;
    let highest = -1;
    for (const pair of candidates) {
      const { ancestor, descendant } = this.relaxation.pairs[pair];
      const gains = this.pseudoCosts.expected(2 * pair, support) * this.pseudoCosts.expected(2 * pair + 1, support);
      const promise = gains * (stakes[ancestor] * stakes[descendant]) ** STAKE_EXPONENT;
      if (promise > highest) [chosen, highest] = [pair, promise];
    }
    return chosen;
  }

  /** Improves the bound that a node has inherited, and offers an order of it. */
  private *evaluate(node: OrderClass): Pausable<RelaxedOrder> {
    const { relaxation, incumbent } = this;
    this.impose(node.choices);
    let bounds = 0;
    for (const [bound, iterations] of relaxation.ascend(this.precedence, node.relaxed, () => incumbent.cutoff - 1)) {
      if (bound > node.bound) {
        node.bound = bound;
        if (this.certifies) node.prices = relaxation.savePrices();
        if (node === this.root) this.raise(bound);
      }
      if (++bounds % BOUNDS_PER_ORDER === 0) this.offerOrder(relaxation.save());
      yield iterations;
      if (!this.isOpen(node)) break;
    }
    node.relaxed = relaxation.save();
    this.offerOrder(node.relaxed);
    return node.relaxed;
  }

  /** An order of the node that follows the relaxation: next comes the vertex that waits least for those left. */
  private offerOrder({ support }: RelaxedOrder): void {
    const { size } = this.part;
    const wait = new Float32Array(size * size);
    const waiting = new Float64Array(size);
    for (let choice = 0; choice < support.length; choice++) {
      const [early, late] = this.inOrder(choice);
      wait[early * size + late] = this.precedence.precedes(early, late) ? 2 * size : support[choice];
      waiting[late] += wait[early * size + late];
    }
    const order = Array.from(waiting, () => {
      const next = waiting.indexOf(Math.min(...waiting));
      waiting[next] = Infinity;
      for (let late = 0; late < size; late++) waiting[late] -= wait[next * size + late];
      return next;
    });
    this.incumbent.offer(order, { count: this.cost.ofOrder(order), tie: 0 });
  }

  private isOpen({ bound }: OrderClass): boolean {
    return Math.ceil(bound) < this.incumbent.cutoff;
  }

  private raise(bound: number): void {
    this.bound = Math.min(bound, this.incumbent.cutoff);
    this.incumbent.raise(Math.ceil(this.bound));
  }

  private impose(choices: readonly number[]): void {
    this.precedence.clear();
    for (const choice of choices) this.precedence.impose(...this.inOrder(choice));
  }

  private inOrder(choice: number): [early: number, late: number] {
    const { ancestor, descendant } = this.relaxation.pairs[choice >> 1];
    return choice & 1 ? [descendant, ancestor] : [ancestor, descendant];
  }
}
