import type { Ending, Incumbent, Search } from '../../../../src/core/search.js';
import { IndexedHeap } from '../../../support/heap.js';
import { LocalCost, type LocalOrder, type Part } from './part.js';
import { Precedence } from './precedence.js';
import { PseudoCosts } from './pseudo-costs.js';
import { Relaxation } from './relaxation.js';

/** A run of the subgradient method, whose step shrinks geometrically. */
interface Ascent {
  readonly rounds: number;
  readonly firstStep: number;
  readonly lastStep: number;
}

const AT_ROOT: readonly Ascent[] = [
  { rounds: 40, firstStep: 0.8, lastStep: 0.3 },
  { rounds: 260, firstStep: 0.5, lastStep: 0.02 },
];
const BELOW_ROOT: readonly Ascent[] = [{ rounds: 22, firstStep: 0.18, lastStep: 0.04 }];
/** A pair is good enough to branch on if the product of the gains of its children is this high. */
const GOOD_ENOUGH = 0.08;
const MOST_TRIALS = 6;
const MOST_NODES = 2 ** 16;
const STEPS_PER_ITERATION = 60;

/** The orders in which some pairs go a certain way. Choice `2p` puts the ancestor of pair `p` first, `2p + 1` last. */
interface Node {
  readonly choices: readonly number[];
  readonly bound: number;
  readonly multipliers: Float32Array;
  readonly support: Float32Array;
}

/** A computation that can pause. It yields the work done since the last pause. */
type Steps<Result> = Generator<number, Result>;

/**
 * Best-first branch and bound on which vertex of a pair goes first, under the Lagrangian bound. It branches only where
 * the relaxation is undecided, so steps that commute are never told apart, and the least open bound keeps rising.
 */
export class PairSearch {
  private readonly relaxation: Relaxation;
  private readonly precedence: Precedence;
  private readonly pseudoCosts: PseudoCosts;
  private readonly cost: LocalCost;
  private readonly steps: Steps<Ending>;

  constructor(
    private readonly part: Part,
    private readonly incumbent: Incumbent<LocalOrder>,
    bytes: number,
  ) {
    this.relaxation = new Relaxation(part);
    const { pairs, multipliers, support } = this.relaxation;
    this.precedence = new Precedence(part.size);
    this.pseudoCosts = new PseudoCosts(2 * pairs.length);
    this.cost = new LocalCost(part);
    const nodeBytes = 1000 + multipliers.byteLength + support.byteLength;
    this.steps = this.explore(Math.min(MOST_NODES, Math.ceil(bytes / nodeBytes)));
  }

  /** A later call goes on where this one stops. */
  advance(search: Search<LocalOrder>): Ending {
    for (let work = 0; search.spend(work / STEPS_PER_ITERATION); ) {
      const { done, value } = this.steps.next();
      if (done) return value;
      work = value;
    }
  }

  private *explore(capacity: number): Steps<Ending> {
    const open = new IndexedHeap(capacity);
    const nodes = new Map<number, Node>();
    const vacant: number[] = [];
    const { multipliers, support } = this.relaxation;
    let fresh = [yield* this.evaluate({ choices: [], bound: 0, multipliers, support }, AT_ROOT)];
    for (;;) {
      for (const node of fresh.filter(({ bound }) => this.isOpen(bound))) {
        if (open.size === capacity) return 'memory';
        const slot = vacant.pop() ?? open.size;
        nodes.set(slot, node);
        open.set(slot, node.bound);
      }
      if (open.size === 0) return this.raise(Infinity);
      const slot = open.pop();
      const node = nodes.get(slot) as Node;
      nodes.delete(slot);
      vacant.push(slot);
      this.raise(node.bound);
      fresh = this.isOpen(node.bound) ? yield* this.branch(node) : [];
    }
  }

  /**
   * The children for the best of a few pairs. Many pairs are undecided only because both ways cost the same, and each
   * branch on one of these would double the tree. With every pair decided there are no children: all orders of the
   * node cost the same, and one has been offered.
   */
  private *branch(node: Node): Steps<Node[]> {
    const { pairs } = this.relaxation;
    this.impose(node.choices);
    const candidates = new Set([...pairs.keys()].filter((pair) => this.precedence.isOpen(...this.inOrder(2 * pair))));
    const stakes = this.stakesOf(node);
    let best: Node[] = [];
    let highest = 0;
    for (let trial = 0; trial < MOST_TRIALS && highest < GOOD_ENOUGH && candidates.size > 0; trial++) {
      const pair = this.mostPromising(candidates, node, stakes);
      candidates.delete(pair);
      for (const vertex of this.inOrder(2 * pair)) stakes[vertex] *= 0.5;
      const children: Node[] = [];
      let quality = 1;
      for (const choice of [2 * pair, 2 * pair + 1]) {
        const child = yield* this.evaluate({ ...node, choices: [...node.choices, choice] }, BELOW_ROOT);
        this.pseudoCosts.record(choice, node.support, child.bound - node.bound);
        quality *= this.isOpen(child.bound) ? child.bound - node.bound + 0.01 : Infinity;
        children.push(child);
      }
      if (quality > highest) [best, highest] = [children, quality];
    }
    return best;
  }

  /** The prices of the undecided pairs around each vertex tell where the gap is. */
  private stakesOf({ multipliers, support }: Node): Float64Array {
    const stakes = new Float64Array(this.part.size).fill(1e-3);
    this.relaxation.pairs.forEach(({ ancestor, descendant }, pair) => {
      const stake = Math.min(support[2 * pair], support[2 * pair + 1]) * this.relaxation.priceOf(pair, multipliers);
      stakes[ancestor] += stake;
      stakes[descendant] += stake;
    });
    return stakes;
  }

  private mostPromising(candidates: Iterable<number>, { support }: Node, stakes: Float64Array): number {
    let chosen = -1;
    let highest = -1;
    for (const pair of candidates) {
      const { ancestor, descendant } = this.relaxation.pairs[pair];
      const gains = this.pseudoCosts.expected(2 * pair, support) * this.pseudoCosts.expected(2 * pair + 1, support);
      const promise = gains * (stakes[ancestor] * stakes[descendant]) ** 0.75;
      if (promise > highest) [chosen, highest] = [pair, promise];
    }
    return chosen;
  }

  /** Improves the bound and the multipliers that a node has inherited, and offers an order of it. */
  private *evaluate(
    { choices, multipliers, support, bound: inherited }: Node,
    ascents: readonly Ascent[],
  ): Steps<Node> {
    const { relaxation } = this;
    this.impose(choices);
    relaxation.restrict(this.precedence, multipliers, support);
    let bound = inherited;
    for (const { rounds, firstStep, lastStep } of ascents) {
      for (let round = 0; round < rounds && this.isOpen(bound); round++) {
        bound = Math.max(bound, relaxation.iterate(firstStep * (lastStep / firstStep) ** (round / rounds)));
        if (choices.length === 0) this.raise(bound);
        yield relaxation.takeWork();
      }
      const order = this.round();
      this.incumbent.offer(order, { count: this.cost.ofOrder(order), tie: 0 });
    }
    return { choices, bound, multipliers: relaxation.multipliers.slice(), support: relaxation.support.slice() };
  }

  /** An order of the node that follows the relaxation: next comes the vertex that waits least for those left. */
  private round(): LocalOrder {
    const { size } = this.part;
    const wait = new Float32Array(size * size);
    const waiting = new Float64Array(size);
    for (let choice = 0; choice < this.relaxation.support.length; choice++) {
      const [early, late] = this.inOrder(choice);
      wait[early * size + late] = this.precedence.precedes(early, late) ? 2 * size : this.relaxation.support[choice];
      waiting[late] += wait[early * size + late];
    }
    return Array.from(waiting, () => {
      const next = waiting.indexOf(Math.min(...waiting));
      waiting[next] = Infinity;
      for (let late = 0; late < size; late++) waiting[late] -= wait[next * size + late];
      return next;
    });
  }

  private isOpen(bound: number): boolean {
    return Math.ceil(bound) < this.incumbent.cutoff;
  }

  private raise(bound: number): void {
    this.incumbent.raise(Math.min(Math.ceil(bound), this.incumbent.cutoff));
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
