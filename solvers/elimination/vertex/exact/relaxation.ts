import { Cone, type Rule, type View } from './cone.js';
import { charge, type Part, slopeOf, type Term } from './part.js';
import type { Precedence } from './precedence.js';

/** Prices are multiples of its inverse, so that all sums are exact. */
const GRID = 1024;
/** The weights of the past in the direction of ascent, and in the average view. */
const INERTIA = 0.8;
const MEMORY = 0.92;
/** A high multiplier takes longer steps, so that no scale has to be guessed. */
const GROWTH = 0.6;

/** Two intermediates with a path from one to the other. */
export interface Pair {
  readonly ancestor: number;
  readonly descendant: number;
}

/** A cone, and its stretch of the nodes of all cones. */
interface Block {
  readonly cone: Cone;
  readonly offset: number;
  readonly prices: Float64Array;
}

/** One term of the cost of one vertex. */
interface Subproblem {
  readonly term: Term;
  readonly vertex: number;
  readonly ins: Block;
  readonly outs: Block;
}

/** In no view. It pads the rules. */
const NOTHING = 0;

/**
 * A Lagrangian bound by dual decomposition. Each vertex picks on its own what it meets on both sides, and pays its
 * cost. The views of a real order agree on every pair of vertices joined by a path:
 *
 * - they do not both pass through each other, since only the earlier one can be passed through;
 * - if one stops at the other, it goes first and the path between them has gone, so the other passes through it.
 *
 * These rules are priced instead of enforced, and any prices give a bound. Without prices it is the separator bound;
 * subgradient ascent with momentum usually takes it to within a few percent of the optimum.
 */
export class Relaxation {
  readonly pairs: Pair[] = [];
  /** One for each rule: for each term and pair the three above, and then those of the cones. */
  readonly multipliers: Float32Array;
  /** How often of late the descendant of pair `p` passed through the ancestor (`2p`), and the reverse (`2p + 1`). */
  readonly support: Float32Array;
  private readonly direction: Float32Array;
  /** Five numbers for each: two nodes on the left, two on the right, and the slack. */
  private readonly rules: Int32Array;
  private readonly subproblems: Subproblem[];
  private readonly prices: Float64Array;
  /** The prices that stand for what is decided. */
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
    const blocks = cones.map((cone): Block => {
      end += cone.nodes;
      return { cone, offset: end - cone.nodes, prices: this.prices.subarray(end - cone.nodes, end) };
    });
    this.subproblems = part.terms.flatMap((term, t) =>
      part.vertices.map((_, vertex) => {
        const first = 2 * (t * part.size + vertex);
        return { term, vertex, ins: blocks[first], outs: blocks[first + 1] };
      }),
    );
    for (const { vertex: descendant, ins } of this.subproblems.slice(0, part.size)) {
      for (const ancestor of ins.cone.nodeOf.keys())
        if (ancestor < part.size) this.pairs.push({ ancestor, descendant });
    }
    this.rules = Int32Array.from(this.listRules(blocks));
    this.multipliers = new Float32Array(this.rules.length / 5);
    this.direction = new Float32Array(this.multipliers.length);
    this.support = new Float32Array(2 * this.pairs.length);
  }

  /** Turns to the orders that extend a partial one, and goes on from an earlier state. */
  restrict(precedence: Precedence, multipliers: Float32Array, support: Float32Array): void {
    this.prices.fill(0);
    for (const { vertex, ins, outs } of this.subproblems) {
      for (const { cone, prices } of [ins, outs]) {
        for (const member of cone.nodeOf.keys()) {
          if (member >= this.part.size || precedence.precedes(vertex, member)) cone.forbidPassage(member, prices);
          else if (precedence.precedes(member, vertex)) cone.forbidStop(member, prices);
        }
      }
    }
    this.barriers.set(this.prices);
    this.multipliers.set(multipliers);
    this.support.set(support);
    this.direction.fill(0);
    // A rule that can no longer be broken only weakens the bound.
    for (let rule = 0; rule < 3 * this.pairs.length * this.part.terms.length; rule += 3) {
      const { ancestor, descendant } = this.pairs[(rule / 3) % this.pairs.length];
      if (precedence.precedes(ancestor, descendant)) this.multipliers[rule] = this.multipliers[rule + 1] = 0;
      if (precedence.precedes(descendant, ancestor)) this.multipliers[rule] = this.multipliers[rule + 2] = 0;
    }
  }

  /** The bound at the present multipliers, which then take a step. */
  iterate(step: number): number {
    this.round++;
    let bound = -this.setPrices();
    for (const subproblem of this.subproblems) bound += this.chooseViews(subproblem);
    this.ascend(step);
    this.updateSupport();
    return bound;
  }

  /** The sum of the multipliers of a pair. */
  priceOf(pair: number, multipliers: Float32Array): number {
    const { pairs, part } = this;
    let price = 0;
    for (let rule = 3 * pair; rule < 3 * pairs.length * part.terms.length; rule += 3 * pairs.length) {
      price += multipliers[rule] + multipliers[rule + 1] + multipliers[rule + 2];
    }
    return price;
  }

  /** The steps taken since the last call. */
  takeWork(): number {
    let work = this.multipliers.length;
    for (const { ins, outs } of this.subproblems) {
      work += ins.cone.closure.work + outs.cone.closure.work;
      ins.cone.closure.work = outs.cone.closure.work = 0;
    }
    return work;
  }

  private listRules(blocks: readonly Block[]): number[] {
    const numbers: number[] = [];
    const add = ([left, right, slack]: Rule, offset = 0) => {
      for (const node of [left[0], left[1], right[0], right[1]])
        numbers.push(node === undefined ? NOTHING : offset + node);
      numbers.push(slack);
    };
    const nodeIn = ({ cone, offset }: Block, member: number) => offset + (cone.nodeOf.get(member) as number);
    for (let first = 0; first < this.subproblems.length; first += this.part.size) {
      for (const { ancestor, descendant } of this.pairs) {
        const up = nodeIn(this.subproblems[first + descendant].ins, ancestor);
        const down = nodeIn(this.subproblems[first + ancestor].outs, descendant);
        add([[up + 1, down + 1], [], 1]);
        add([[up], [up + 1, down + 1], 0]);
        add([[down], [down + 1, up + 1], 0]);
      }
    }
    for (const { cone, offset } of blocks) for (const rule of cone.rules) add(rule, offset);
    return numbers;
  }

  /** Returns what the slacks refund. */
  private setPrices(): number {
    const { multipliers, rules, prices } = this;
    prices.set(this.barriers);
    let refund = 0;
    for (let rule = 0; rule < multipliers.length; rule++) {
      if (multipliers[rule] === 0) continue;
      const price = Math.floor(multipliers[rule] * GRID) / GRID;
      prices[rules[5 * rule]] += price;
      prices[rules[5 * rule + 1]] += price;
      prices[rules[5 * rule + 2]] -= price;
      prices[rules[5 * rule + 3]] -= price;
      refund += price * rules[5 * rule + 4];
    }
    return refund;
  }

  /**
   * The cheapest views of a vertex are each the best reply to the width of the other. A wider side calls for a
   * narrower reply, so the reply to a reply grows with the width, and the widths that it skips need no trial.
   */
  private chooseViews({ term, ins, outs }: Subproblem): number {
    const { round } = this;
    const narrowest = term.skipsUnits ? 0 : 1;
    let bestOuts = outs.cone.cheapest(slopeOf(term, narrowest), outs.prices, round);
    let bestIns: View | undefined;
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
    this.chosen.set((bestIns as View).chosen, ins.offset);
    this.chosen.set(bestOuts.chosen, outs.offset);
    return least;
  }

  private ascend(step: number): void {
    const { multipliers, direction, rules, chosen } = this;
    for (let rule = 0, i = 0; rule < multipliers.length; rule++, i += 5) {
      const excess =
        chosen[rules[i]] + chosen[rules[i + 1]] - chosen[rules[i + 2]] - chosen[rules[i + 3]] - rules[i + 4];
      direction[rule] = INERTIA * direction[rule] + (1 - INERTIA) * excess;
      const moved = multipliers[rule] + step * direction[rule] * (1 + GROWTH * multipliers[rule]);
      multipliers[rule] = Math.max(0, moved);
    }
  }

  /** The first rule of a pair has its two passages on the left. */
  private updateSupport(): void {
    const { rules, chosen, support } = this;
    const { length } = this.part.terms;
    for (let choice = 0; choice < support.length; choice++) {
      let passages = 0;
      for (let t = 0; t < length; t++)
        passages += chosen[rules[15 * (t * this.pairs.length + (choice >> 1)) + (choice & 1)]];
      support[choice] = MEMORY * support[choice] + ((1 - MEMORY) * passages) / length;
    }
  }
}
