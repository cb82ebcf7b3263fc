import type { ProofLine } from '../../../../src/core/proof.js';
import { Cone, type ConeView, type Inequality } from './cone.js';
import { type CostTerm, charge, type Part, slopeOf } from './part.js';
import type { Precedence } from './precedence.js';
import { type Foothold, pairsOf, type Relaxation, type RelaxedOrder, type VertexPair } from './relaxation.js';

/** Prices are multiples of its inverse, so that all sums are exact. */
const GRID = 1024;
/** The weights of the past in the direction of ascent, and in the support. More is steadier but slower. */
const INERTIA = 0.8;
const MEMORY = 0.92;
/** A high multiplier takes longer steps, so that no scale has to be guessed. */
const GROWTH = 0.6;
/** Runs of the subgradient method, whose step shrinks geometrically. More rounds give higher bounds on fewer nodes. */
const AT_ROOT = [
  { rounds: 40, firstStep: 0.8, lastStep: 0.3 },
  { rounds: 260, firstStep: 0.5, lastStep: 0.02 },
];
const BELOW_ROOT = [{ rounds: 22, firstStep: 0.18, lastStep: 0.04 }];
/** Nodes are cheap here, and many pairs are undecided only because both ways cost the same, so trials pay. */
const TRIALS = 6;
const STEPS_PER_ITERATION = 60;

/** A cone, and its stretch of the nodes of all cones. */
interface PricedCone {
  readonly cone: Cone;
  readonly offset: number;
  readonly prices: Float64Array;
}

/** One term of the cost of one vertex. */
interface Summand {
  readonly term: CostTerm;
  readonly vertex: number;
  readonly ins: PricedCone;
  readonly outs: PricedCone;
}

/** A node that is in no view. It pads the inequalities. */
const NOTHING = 0;
/** An inequality is stored as two nodes on the left, two on the right, and the slack. */
const STRIDE = 5;
const PER_PAIR = 3;

/**
 * A bound that lets every vertex choose by itself which others go before it, and so which edges it has at its turn.
 * Each takes its cheapest view, as if it could have its way; that alone is the separator bound. In a real order the
 * views of two vertices agree:
 *
 * - they do not both pass through each other, since only the earlier one is gone when the other looks;
 * - if one reaches the other, all between them are gone, so the later of the two passes through the earlier.
 *
 * Views that break such an inequality pay a price, and those with room to spare get it back. The views of a real order
 * pay nothing on balance, so the cheapest views under any prices cost no more than the best order (Lagrangian
 * relaxation). Subgradient steps raise the prices of the inequalities that are broken.
 */
export class ViewRelaxation implements Relaxation {
  readonly pairs: VertexPair[];
  readonly trials = TRIALS;
  /** Three for each term and pair, and then those of the cones. */
  private readonly inequalities: Int32Array;
  private readonly multipliers: Float32Array;
  private readonly direction: Float32Array;
  /** How often of late the descendant of each pair passed through the ancestor, and the reverse. */
  private readonly support: Float32Array;
  private readonly summands: Summand[];
  private readonly prices: Float64Array;
  /** The prices that keep the views to the partial order. */
  private readonly barriers: Float64Array;
  private readonly chosen: Uint8Array;
  private round = 0;

  constructor(private readonly part: Part) {
    const cones = part.terms.flatMap((term) =>
      part.vertices.flatMap((_, vertex) => part.sides.map((side) => new Cone(part, side, vertex, term.skipsUnits))),
    );
    this.prices = new Float64Array(cones.reduce((sum, { nodes }) => sum + nodes, 1));
    this.barriers = new Float64Array(this.prices.length);
    this.chosen = new Uint8Array(this.prices.length);
    let end = 1;
    const priced = cones.map((cone): PricedCone => {
      end += cone.nodes;
      return { cone, offset: end - cone.nodes, prices: this.prices.subarray(end - cone.nodes, end) };
    });
    this.summands = part.terms.flatMap((term, t) =>
      part.vertices.map((_, vertex) => {
        const first = 2 * (t * part.size + vertex);
        return { term, vertex, ins: priced[first], outs: priced[first + 1] };
      }),
    );
    this.pairs = pairsOf(part);
    this.inequalities = Int32Array.from(this.listInequalities(priced));
    this.multipliers = new Float32Array(this.inequalities.length / STRIDE);
    this.direction = new Float32Array(this.multipliers.length);
    this.support = new Float32Array(2 * this.pairs.length);
  }

  *ascend(precedence: Precedence, start: RelaxedOrder | undefined): Generator<Foothold> {
    if (start) this.multipliers.set(start.state);
    if (start) this.support.set(start.support);
    this.restrict(precedence);
    for (const { rounds, firstStep, lastStep } of start ? BELOW_ROOT : AT_ROOT) {
      for (let round = 0; round < rounds; round++) {
        this.round++;
        let bound = -this.setPrices();
        for (const summand of this.summands) bound += this.chooseViews(summand);
        this.updateSupport();
        yield [bound, this.takeWork() / STEPS_PER_ITERATION];
        this.moveMultipliers(firstStep * (lastStep / firstStep) ** (round / rounds));
      }
    }
  }

  save(): RelaxedOrder {
    return { state: this.multipliers.slice(), support: this.support.slice() };
  }

  savePrices(): Int32Array {
    return new Int32Array(this.multipliers.map((multiplier) => multiplier * GRID));
  }

  weigh({ state }: RelaxedOrder): Float32Array {
    const weights = new Float32Array(this.pairs.length);
    for (let i = 0; i < PER_PAIR * weights.length * this.part.terms.length; i++)
      weights[Math.floor(i / PER_PAIR) % weights.length] += state[i];
    return weights;
  }

  write(prices: Int32Array): ProofLine[] {
    const { withBoundary: vertices } = this.part;
    const lines: ProofLine[] = [['views', GRID]];
    let next = 0;
    for (const term of this.part.terms.keys()) {
      for (const { ancestor, descendant } of this.pairs) {
        const own = prices.subarray(next, next + PER_PAIR);
        next += PER_PAIR;
        if (own.some(Boolean)) lines.push(['pair', term, vertices[ancestor], vertices[descendant], ...own]);
      }
    }
    const within = { stop: [] as ProofLine[], sum: [] as ProofLine[] };
    for (const { vertex, ins, outs } of this.summands) {
      for (const { kind, members } of [...ins.cone.inequalities, ...outs.cone.inequalities]) {
        const price = prices[next++];
        if (price > 0) within[kind].push([kind, price, ...[vertex, ...members].map((member) => vertices[member])]);
      }
    }
    return [...lines, ...within.stop, ...within.sum];
  }

  private restrict(precedence: Precedence): void {
    this.prices.fill(0);
    for (const { vertex, ins, outs } of this.summands) {
      for (const { cone, prices } of [ins, outs]) {
        for (const member of cone.nodeOf.keys()) {
          if (member >= this.part.size || precedence.precedes(vertex, member)) cone.forbidPassage(member, prices);
          else if (precedence.precedes(member, vertex)) cone.forbidStop(member, prices);
        }
      }
    }
    this.barriers.set(this.prices);
    this.direction.fill(0);
    // A price on an inequality that can no longer be broken only lowers the bound.
    const { pairs, multipliers } = this;
    for (let i = 0; i < PER_PAIR * pairs.length * this.part.terms.length; i += PER_PAIR) {
      const { ancestor, descendant } = pairs[(i / PER_PAIR) % pairs.length];
      if (precedence.precedes(ancestor, descendant)) multipliers[i] = multipliers[i + 1] = 0;
      if (precedence.precedes(descendant, ancestor)) multipliers[i] = multipliers[i + 2] = 0;
    }
  }

  /** The steps taken since the last call. */
  private takeWork(): number {
    let work = this.multipliers.length;
    for (const { ins, outs } of this.summands) {
      work += ins.cone.closure.work + outs.cone.closure.work;
      ins.cone.closure.work = outs.cone.closure.work = 0;
    }
    return work;
  }

  private listInequalities(cones: readonly PricedCone[]): number[] {
    const numbers: number[] = [];
    const add = ({ left, right }: Pick<Inequality, 'left' | 'right'>, slack: number, offset = 0) => {
      for (const node of [left[0], left[1], right[0], right[1]])
        numbers.push(node === undefined ? NOTHING : offset + node);
      numbers.push(slack);
    };
    const nodeIn = ({ cone, offset }: PricedCone, member: number) => offset + (cone.nodeOf.get(member) as number);
    for (let first = 0; first < this.summands.length; first += this.part.size) {
      for (const { ancestor, descendant } of this.pairs) {
        const up = nodeIn(this.summands[first + descendant].ins, ancestor);
        const down = nodeIn(this.summands[first + ancestor].outs, descendant);
        const passages = [up + 1, down + 1];
        add({ left: passages, right: [] }, 1);
        add({ left: [up], right: passages }, 0);
        add({ left: [down], right: passages }, 0);
      }
    }
    for (const { cone, offset } of cones) for (const inequality of cone.inequalities) add(inequality, 0, offset);
    return numbers;
  }

  /** Turns the multipliers into prices on nodes. Returns what the slacks refund. */
  private setPrices(): number {
    const { multipliers, inequalities, prices } = this;
    prices.set(this.barriers);
    let refund = 0;
    for (let i = 0, at = 0; i < multipliers.length; i++, at += STRIDE) {
      if (multipliers[i] === 0) continue;
      const price = Math.floor(multipliers[i] * GRID) / GRID;
      prices[inequalities[at]] += price;
      prices[inequalities[at + 1]] += price;
      prices[inequalities[at + 2]] -= price;
      prices[inequalities[at + 3]] -= price;
      refund += price * inequalities[at + 4];
    }
    return refund;
  }

  /**
   * The cost of a vertex is a product of two widths. With the width of the out-view fixed it is linear in the in-view,
   * and the reverse, so we try each out-width, find the best in-view for it, and the best out-view for that. The wider
   * the trial, the wider the out-view that comes back, so the widths up to the one that came back can be skipped.
   */
  private chooseViews({ term, ins, outs }: Summand): number {
    const { round } = this;
    const narrowest = term.skipsUnits ? 0 : 1;
    let bestOuts = outs.cone.cheapest(slopeOf(term, narrowest), outs.prices, round);
    let bestIns: ConeView | undefined;
    let least = Infinity;
    for (let width = narrowest, widest = Math.max(width, bestOuts.width); width <= widest; ) {
      const before = ins.cone.cheapest(slopeOf(term, width), ins.prices, round);
      const after = outs.cone.cheapest(slopeOf(term, before.width), outs.prices, round);
      const cost = charge(term, before.width, after.width) + before.price + after.price;
      if (cost < least) {
        least = cost;
        bestIns = before;
        bestOuts = after;
      }
      width = Math.max(width + 1, after.width);
    }
    this.chosen.set((bestIns as ConeView).chosen, ins.offset);
    this.chosen.set(bestOuts.chosen, outs.offset);
    return least;
  }

  private moveMultipliers(step: number): void {
    const { multipliers, direction, inequalities: nodes, chosen } = this;
    for (let i = 0, at = 0; i < multipliers.length; i++, at += STRIDE) {
      const excess =
        chosen[nodes[at]] + chosen[nodes[at + 1]] - chosen[nodes[at + 2]] - chosen[nodes[at + 3]] - nodes[at + 4];
      direction[i] = INERTIA * direction[i] + (1 - INERTIA) * excess;
      multipliers[i] = Math.max(0, multipliers[i] + step * direction[i] * (1 + GROWTH * multipliers[i]));
    }
  }

  /** The first inequality of a pair has its two passages on the left. */
  private updateSupport(): void {
    const { inequalities, chosen, support, pairs } = this;
    const { length } = this.part.terms;
    for (let choice = 0; choice < support.length; choice++) {
      let passages = 0;
      for (let t = 0; t < length; t++)
        passages += chosen[inequalities[PER_PAIR * STRIDE * (t * pairs.length + (choice >> 1)) + (choice & 1)]];
      support[choice] = MEMORY * support[choice] + ((1 - MEMORY) * passages) / length;
    }
  }
}
