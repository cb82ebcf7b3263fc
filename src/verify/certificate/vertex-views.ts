// The rule `views`. Each vertex chooses by itself which others go before it, and pays its charge and some prices, which
// for a real order add up to nothing or less. The arguments are in docs/certificates.md.

import type { ProofReader } from './reader.js';
import type { OrderCase } from './vertex-kernel.js';

/** What a centre may do with another vertex. Fact `4 * vertex + kind` is true if it does. */
const REACHES = 0;
const PASSES = 1;
/** Added to either: it does so with a value that is no unit. */
const PAID = 2;
/** Below this, no sum of prices is rounded. */
const LARGEST_TURNOVER = 2 ** 50;

/** The weights of ab and of (a − 1)(b − 1) in a summand of the charge, and whether a and b leave out the units. */
type ChargeTerm = readonly [multiplication: number, addition: number, skipsUnits: boolean];

/** The bound times the scale. */
export function checkViews(orders: OrderCase, scale: number, proof: ProofReader): number {
  const { kernel, part } = orders;
  const { multiplication, addition, sides } = kernel;
  const hasUnits = [...part].some((vertex) => sides.some((side) => [...side[vertex].values()].includes(true)));
  const apart: ChargeTerm[] = [
    [multiplication, 0, true],
    [0, addition, false],
  ];
  const terms: ChargeTerm[] = hasUnits ? apart.filter(([m, a]) => m + a > 0) : [[multiplication, addition, false]];

  const prices = terms.map(() => new Map(Array.from(part, (centre) => [centre, new Map<number, number>()])));
  let turnover = 0;
  const price = (term: number, centre: number, member: number, kind: number, amount: number) => {
    const own = prices[term]?.get(centre) ?? proof.fail('there is no such term or vertex');
    own.set(4 * member + kind, (own.get(4 * member + kind) ?? 0) + amount);
    turnover += Math.abs(amount);
    proof.require(turnover < LARGEST_TURNOVER, 'the prices are too large');
  };
  let bound = 0;
  for (const line of proof.each('pair')) {
    const [term, low, high, both, up, down] = proof.integers(line);
    price(term, high, low, REACHES, up);
    price(term, low, high, REACHES, down);
    price(term, high, low, PASSES, both - up - down);
    price(term, low, high, PASSES, both - up - down);
    bound -= both;
  }
  for (const line of proof.each('stop')) {
    const [amount, centre, member] = proof.integers(line);
    for (const kind of [PAID + REACHES, PASSES]) price(0, centre, member, kind, amount);
    for (const kind of [PAID + PASSES, REACHES]) price(0, centre, member, kind, -amount);
  }
  for (const line of proof.each('sum')) {
    const [amount, centre, far, one, other] = proof.integers(line);
    const leadsToFar = (near: number) => sides[Number(near > centre)][near]?.has(far);
    proof.require(one !== other && leadsToFar(one) && leadsToFar(other), 'these are not two ways to the vertex');
    for (const near of [one, other]) price(0, centre, near, PASSES, amount);
    for (const kind of [REACHES, PAID + REACHES]) price(0, centre, far, kind, -amount);
  }

  terms.forEach(([m, a, skipsUnits], term) => {
    const charge = (ins: number, outs: number) => scale * (m * ins * outs + a * (ins - 1) * (outs - 1));
    for (const [centre, own] of prices[term]) {
      const [ins, outs] = [0, 1].map((side) => new ViewFinder(orders, side, centre, skipsUnits, own));
      const reply = (finder: ViewFinder, width: number) => finder.cheapest(charge(1, width) - charge(0, width));
      // In a cheapest pair of views, each is the reply to the other's width. The reply to a reply grows with the width,
      // so no such pair lies between a width and the one that it leads to.
      let least = Infinity;
      for (let width = skipsUnits ? 0 : 1, widest = Math.max(width, reply(outs, width).width); width <= widest; ) {
        const before = reply(ins, width);
        const after = reply(outs, before.width);
        least = Math.min(least, charge(before.width, after.width) + before.price + after.price);
        width = Math.max(width + 1, after.width);
      }
      bound += least;
    }
  });
  return bound;
}

/** That a centre reaches, or passes, one vertex. */
interface Fact {
  price: number;
  /** What it adds to the number of edges. */
  width: number;
  /** Infinity if it must be true, and −Infinity if it must be false. */
  force: number;
  readonly links: Implication[];
  /** The state of the minimum cut. */
  excess: number;
  via?: Implication | 'start';
}

interface Implication {
  readonly from: Fact;
  readonly to: Fact;
  flow: number;
}

/** The views of a centre on one side: the sets of facts that obey some implications, as those of every order do. */
class ViewFinder {
  private readonly facts: Fact[] = [];
  private readonly known = new Map<number, { width: number; price: number }>();

  constructor(
    { kernel, part, precedes }: OrderCase,
    side: number,
    centre: number,
    skipsUnits: boolean,
    prices: ReadonlyMap<number, number>,
  ) {
    const edges = kernel.sides[side];
    const mayBeUnit = skipsUnits ? kernel.reach(side, centre, (_, unit) => unit) : new Set();
    const create = () => this.facts[this.facts.push({ price: 0, width: 0, force: 0, links: [], excess: 0 }) - 1];
    const members = new Map<number, Fact[]>();
    for (const member of kernel.reach(side, centre)) {
      const plain = [create(), create()];
      members.set(member, [...plain, ...(mayBeUnit.has(member) ? [create(), create()] : plain)]);
    }
    const factsOf = (member: number) => members.get(member) as Fact[];
    for (const [member, facts] of members) {
      for (const [kind, fact] of facts.entries()) fact.price += prices.get(4 * member + kind) ?? 0;
      facts[PAID + REACHES].width = 1;
      facts[PAID + PASSES].width = -1;
      imply(facts[PAID + PASSES], facts[PASSES]);
      for (const paid of mayBeUnit.has(member) ? [0, PAID] : [0]) {
        imply(facts[paid + PASSES], facts[paid + REACHES]);
        if (precedes(member, centre)) imply(facts[paid + REACHES], facts[paid + PASSES]);
      }
      if (!part.has(member) || precedes(centre, member)) facts[PASSES].force = -Infinity;

      const ways = [...kernel.sides[1 - side][member]].filter(([near]) => members.has(near));
      const direct = edges[centre].get(member);
      for (const [near, unit] of ways) {
        imply(factsOf(near)[PASSES], facts[REACHES]);
        if (mayBeUnit.has(member))
          imply(factsOf(near)[unit && direct === undefined ? PAID + PASSES : PASSES], facts[PAID + REACHES]);
      }
      if (direct !== undefined) facts[REACHES].force = facts[direct ? REACHES : PAID + REACHES].force = Infinity;
      else if (ways.length === 1) imply(facts[REACHES], factsOf(ways[0][0])[PASSES]);
    }
  }

  /**
   * A view with the least `slope · width + price`. Each fact that gains sends its gain along the implications to facts
   * that cost. Those that are left with some, and all that they could send it to, are the view (Picard, 1976).
   */
  cheapest(slope: number): { width: number; price: number } {
    const view = this.known.get(slope) ?? { width: 0, price: 0 };
    if (this.known.has(slope)) return view;
    for (const fact of this.facts) {
      fact.excess = fact.force - fact.price - slope * fact.width;
      fact.via = undefined;
      for (const link of fact.links) link.flow = 0;
    }
    for (const fact of this.facts) while (fact.excess > 0 && !fact.via) send(fact);
    for (const fact of this.facts.filter(({ via }) => via)) {
      view.width += fact.width;
      view.price += fact.price;
    }
    this.known.set(slope, view);
    return view;
  }
}

function imply(from: Fact, to: Fact): void {
  if (from === to) return;
  const link = { from, to, flow: 0 };
  from.links.push(link);
  to.links.push(link);
}

/** Sends excess to the nearest fact that lacks some. If there is none, all that were searched stay marked. */
function send(start: Fact): void {
  const searched = [start];
  start.via = 'start';
  for (const fact of searched) {
    if (fact.excess < 0) {
      const route: [link: Implication, sign: number][] = [];
      for (let at = fact; at !== start; ) {
        const link = at.via as Implication;
        route.push([link, link.to === at ? 1 : -1]);
        at = link.to === at ? link.from : link.to;
      }
      const amount = route.reduce(
        (most, [link, sign]) => (sign < 0 ? Math.min(most, link.flow) : most),
        Math.min(start.excess, -fact.excess),
      );
      for (const [link, sign] of route) link.flow += sign * amount;
      start.excess -= amount;
      fact.excess += amount;
      for (const other of searched) other.via = undefined;
      return;
    }
    for (const link of fact.links) {
      const next = link.from === fact ? link.to : link.flow > 0 ? link.from : fact;
      if (next.via) continue;
      next.via = link;
      searched.push(next);
    }
  }
}
