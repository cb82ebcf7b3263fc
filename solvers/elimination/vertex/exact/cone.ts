import { Closure } from './closure.js';
import { type Part, reach, type Side } from './part.js';

/** A price that no cheapest view pays. */
const FORBIDDEN = 2 ** 28;
/** Of the unit edges that meet in one member, so many are checked against each other. */
const MOST_ROUTES = 6;

/** What a vertex meets on one side, as a set of the nodes of a cone. */
export interface View {
  readonly chosen: Uint8Array;
  /** The edges that the cost counts. */
  width: number;
  price: number;
  readonly flow: Float64Array;
  round: number;
}

/** Of the nodes on the left, at most `slack` more are chosen than of those on the right. Each side has at most two. */
export type Rule = readonly [left: readonly number[], right: readonly number[], slack: number];

/**
 * The ancestors, or the descendants, of one vertex. At its turn the vertex passes through those that have gone and
 * stops at the others, which are its neighbours. Each member has a node for being reached, and the next for being
 * passed through. With a price on each node the cheapest view is a closure, since to pass through a member is to
 * reach it and all its neighbours.
 *
 * Where units are free, a member with a path of units to the centre has a second pair of nodes, for being reached and
 * passed through with a value that is no unit. Only that pair counts towards the width.
 */
export class Cone {
  /** The first node of each member. */
  readonly nodeOf: ReadonlyMap<number, number>;
  readonly nodes: number;
  readonly closure: Closure;
  /** What true views obey and a closure cannot express. */
  readonly rules: Rule[] = [];
  /** For each member in turn, the first node of the pair that counts. */
  private readonly counted: Int32Array;
  /** The nodes that are in every view. */
  private readonly given: Int32Array;
  private readonly profit: Float64Array;
  private readonly views: View[] = [];

  constructor({ size }: Part, side: Side, centre: number, skipsUnits: boolean) {
    const members = reach(side, centre);
    const doubled = skipsUnits ? reach(side, centre, true) : [];
    this.nodeOf = new Map(members.map((vertex, i) => [vertex, 2 * i]));
    this.nodes = 2 * (members.length + doubled.length);
    this.counted = Int32Array.from(this.nodeOf.values());
    for (const [i, vertex] of doubled.entries()) this.counted[this.node(vertex) / 2] = 2 * (members.length + i);

    const given = new Set<number>();
    for (let edge = side.start[centre]; edge < side.start[centre + 1]; edge++) {
      const node = this.node(side.neighbour[edge]);
      given.add(node).add(side.unit[edge] ? node : this.counted[node / 2]);
    }
    this.given = Int32Array.from(given);
    this.profit = new Float64Array(this.nodes);
    const intermediates = members.filter((vertex) => vertex < size);
    this.closure = new Closure(this.nodes, this.connect(side, intermediates, given));
  }

  /** Adds prices that keep the centre from stopping at a member that goes earlier. */
  forbidStop(member: number, prices: Float64Array): void {
    for (const node of this.pairsOf(member)) {
      prices[node] += FORBIDDEN;
      prices[node + 1] -= FORBIDDEN;
    }
  }

  forbidPassage(member: number, prices: Float64Array): void {
    for (const node of this.pairsOf(member)) prices[node + 1] += FORBIDDEN;
  }

  /** The view with the least `slope · width + price`. The prices may change only when `round` does. */
  cheapest(slope: number, prices: Float64Array, round: number): View {
    const { profit, counted, given, closure, nodes } = this;
    this.views[slope] ??= {
      chosen: new Uint8Array(nodes),
      flow: new Float64Array(closure.arcs),
      width: 0,
      price: 0,
      round: -1,
    };
    const view = this.views[slope];
    if (view.round === round) return view;

    for (let node = 0; node < nodes; node++) profit[node] = -prices[node];
    for (let i = 0; i < counted.length; i++) {
      profit[counted[i]] -= slope;
      profit[counted[i] + 1] += slope;
    }
    let cost = 0;
    for (let i = 0; i < given.length; i++) {
      cost -= profit[given[i]];
      profit[given[i]] = 0;
    }
    const { chosen } = view;
    cost -= closure.solve(profit, view.flow, chosen);
    for (let i = 0; i < given.length; i++) chosen[given[i]] = 1;
    let width = 0;
    for (let i = 0; i < counted.length; i++) width += chosen[counted[i]] - chosen[counted[i] + 1];
    view.width = width;
    view.price = cost - slope * width;
    view.round = round;
    return view;
  }

  private node(member: number): number {
    return this.nodeOf.get(member) as number;
  }

  private pairsOf(member: number): number[] {
    const node = this.node(member);
    return this.counted[node / 2] === node ? [node] : [node, this.counted[node / 2]];
  }

  /** Lists the arcs of the closure, and fills in the rules. */
  private connect({ start, neighbour, unit }: Side, intermediates: number[], given: ReadonlySet<number>): number[] {
    const ends: number[] = [];
    const implies = (tail: number, head: number) => given.has(head) || ends.push(tail, head);
    const onlyRoute = new Map<number, number | undefined>();
    const unitRoutes = new Map<number, number[]>();
    for (const near of intermediates) {
      const reached = this.node(near);
      const paid = this.counted[reached / 2];
      implies(reached + 1, reached);
      if (paid !== reached) {
        implies(paid + 1, paid);
        implies(paid + 1, reached + 1);
        // A stop that counts is a stop.
        this.rules.push([[paid, reached + 1], [paid + 1, reached], 0]);
      }
      for (let edge = start[near]; edge < start[near + 1]; edge++) {
        const far = this.node(neighbour[edge]);
        const farPaid = this.counted[far / 2];
        implies(reached + 1, far);
        if (!given.has(far)) onlyRoute.set(far, onlyRoute.has(far) ? undefined : reached + 1);
        if (farPaid === far) continue;
        // Two paths add up to something that is no unit. To a neighbour of the centre, this is already the second.
        const mayBeUnit = unit[edge] && paid !== reached && !given.has(far);
        implies(mayBeUnit ? paid + 1 : reached + 1, farPaid);
        const others = unitRoutes.get(far) ?? [];
        if (!mayBeUnit || others.length === MOST_ROUTES) continue;
        for (const other of others) this.rules.push([[other, reached + 1], [farPaid, far], 0]);
        unitRoutes.set(far, [...others, reached + 1]);
      }
    }
    // Without this a view could claim a far member that it has no way to, for the sake of a negative price.
    for (const [far, passage] of onlyRoute) if (passage !== undefined) implies(far, passage);
    return ends;
  }
}
