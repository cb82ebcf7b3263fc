import type { Ending, Incumbent, Search } from '../../../src/core/search.js';
import { IndexedHeap } from '../../support/heap.js';
import { LocalCost, type LocalOrder, type Part } from './part.js';
import { Precedence } from './precedence.js';
import { type Pair, Relaxation } from './relaxation.js';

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
const MOST_NODES = 2 ** 16;
const STEPS_PER_ITERATION = 60;

/** The orders in which some pairs go a certain way. Choice `2p` puts the ancestor of pair `p` first, `2p + 1` last. */
interface Node {
  readonly choices: readonly number[];
  /** The bound and multipliers of the parent, and the share of its relaxed solution that the last choice rules out. */
  readonly bound: number;
  readonly multipliers: Float32Array;
  readonly ruledOut: number;
}

/**
 * Best-first branch and bound on which vertex of a pair goes first, under the Lagrangian bound. It branches only where
 * the relaxation is undecided, so steps that commute are never told apart, and the least open bound keeps rising.
 */
export class PairSearch {
  private readonly relaxation: Relaxation;
  private readonly pairs: readonly Pair[];
  private readonly precedence: Precedence;
  private readonly cost: LocalCost;
  /** Pseudo-costs (Bénichou and others, 1971): the gains of each choice so far, and last those of all choices. */
  private readonly gains: Float64Array;
  private readonly trials: Float64Array;
  private readonly steps: Generator<number, Ending>;

  constructor(
    private readonly part: Part,
    incumbent: Incumbent<LocalOrder>,
    bytes: number,
  ) {
    this.relaxation = new Relaxation(part);
    this.pairs = this.relaxation.pairs;
    this.precedence = new Precedence(part.size);
    this.cost = new LocalCost(part);
    this.gains = new Float64Array(2 * this.pairs.length + 1);
    this.trials = new Float64Array(2 * this.pairs.length + 1);
    const nodeBytes = 1000 + this.relaxation.multipliers.byteLength;
    this.steps = this.explore(incumbent, Math.min(MOST_NODES, Math.ceil(bytes / nodeBytes)));
  }

  /** A later call goes on where this one stops. */
  advance(search: Search<LocalOrder>): Ending {
    for (let work = 0; search.spend(work / STEPS_PER_ITERATION); ) {
      const { done, value } = this.steps.next();
      if (done) return value;
      work = value;
    }
  }

  /** Yields the work done. */
  private *explore(incumbent: Incumbent<LocalOrder>, capacity: number): Generator<number, Ending> {
    const open = new IndexedHeap(capacity);
    const nodes: (Node | undefined)[] = [];
    const vacant: number[] = [];
    const add = (node: Node) => {
      const slot = vacant.pop() ?? nodes.length;
      nodes[slot] = node;
      open.set(slot, node.bound);
    };
    add({ choices: [], bound: 0, multipliers: this.relaxation.multipliers, ruledOut: 1 });
    while (open.size > 0) {
      const slot = open.pop();
      const node = nodes[slot] as Node;
      nodes[slot] = undefined;
      vacant.push(slot);
      incumbent.raise(Math.min(Math.ceil(node.bound), incumbent.cutoff));
      const bound = yield* this.evaluate(node, incumbent);
      if (Math.ceil(bound) >= incumbent.cutoff) continue;
      if (open.size + 2 > capacity) return 'memory';
      this.branch(node, bound).forEach(add);
    }
    incumbent.raise(incumbent.cutoff);
  }

  private *evaluate(node: Node, incumbent: Incumbent<LocalOrder>): Generator<number, number> {
    const { relaxation, precedence } = this;
    const isRoot = node.choices.length === 0;
    precedence.clear();
    for (const choice of node.choices) precedence.impose(...this.inOrder(choice));
    relaxation.restrict(precedence, node.multipliers);

    let bound = node.bound;
    for (const { rounds, firstStep, lastStep } of isRoot ? AT_ROOT : BELOW_ROOT) {
      for (let round = 0; round < rounds && Math.ceil(bound) < incumbent.cutoff; round++) {
        const step = firstStep * (lastStep / firstStep) ** (round / rounds);
        bound = Math.max(bound, relaxation.iterate(step));
        if (isRoot) incumbent.raise(Math.min(Math.ceil(bound), incumbent.cutoff));
        yield relaxation.takeWork();
      }
      const order = this.round();
      incumbent.offer(order, { count: this.cost.ofOrder(order), tie: 0 });
    }
    for (const choice of isRoot ? [] : [node.choices[node.choices.length - 1], 2 * this.pairs.length]) {
      this.gains[choice] += (bound - node.bound) / node.ruledOut;
      this.trials[choice]++;
    }
    return bound;
  }

  /** An order of the node that follows the relaxation: next comes the vertex that waits least for those left. */
  private round(): LocalOrder {
    const { size } = this.part;
    const wait = new Float32Array(size * size);
    const waiting = new Float64Array(size);
    for (let choice = 0; choice < 2 * this.pairs.length; choice++) {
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

  /** With every pair decided there are no children: all orders of the node cost the same, and one has been offered. */
  private branch({ choices }: Node, bound: number): Node[] {
    const { pairs, precedence, gains, trials } = this;
    // The prices that are at stake around a vertex tell where the gap is.
    const stake = new Float64Array(this.part.size).fill(1e-3);
    pairs.forEach(({ ancestor, descendant }, pair) => {
      const doubt = Math.min(this.relaxation.support[2 * pair], this.relaxation.support[2 * pair + 1]);
      const amount = doubt * this.relaxation.priceOf(pair);
      stake[ancestor] += amount;
      stake[descendant] += amount;
    });
    const usual = (gains[2 * pairs.length] + 1) / (trials[2 * pairs.length] + 1);
    const ruledOut = (choice: number) => this.relaxation.support[choice ^ 1] + 0.02;
    const promise = (choice: number) => (ruledOut(choice) * (gains[choice] + usual)) / (trials[choice] + 1);
    let chosen = -1;
    let highest = -1;
    pairs.forEach(({ ancestor, descendant }, pair) => {
      const score = promise(2 * pair) * promise(2 * pair + 1) * (stake[ancestor] * stake[descendant]) ** 0.75;
      if (score > highest && precedence.isOpen(ancestor, descendant)) [chosen, highest] = [pair, score];
    });
    const multipliers = this.relaxation.multipliers.slice();
    return (chosen < 0 ? [] : [2 * chosen, 2 * chosen + 1]).map((choice) => ({
      choices: [...choices, choice],
      bound,
      multipliers,
      ruledOut: ruledOut(choice),
    }));
  }

  private inOrder(choice: number): [early: number, late: number] {
    const { ancestor, descendant } = this.pairs[choice >> 1];
    return choice & 1 ? [descendant, ancestor] : [ancestor, descendant];
  }
}
