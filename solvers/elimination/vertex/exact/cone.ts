import { Closure } from './closure.js';
import { type Part, reach, type Side } from './part.js';

/** A price that no cheapest view pays. */
const FORBIDDEN = 2 ** 28;
/** So many unit edges into one member are compared in pairs. More would tighten the bound at quadratic cost. */
const MOST_ROUTES = 6;

/** What a vertex sees on one side at its turn, as a set of the nodes of a cone. */
export interface ConeView {
  readonly chosen: Uint8Array;
  /** The edges that the cost counts. */
  width: number;
  price: number;
  /** The flow that found the view, and the round of prices that it was for. */
  readonly flow: Float64Array;
  round: number;
}

/** A real view has no more of the nodes on the left than of those on the right. Each side has at most two. */
export interface Inequality {
  readonly left: readonly number[];
  readonly right: readonly number[];
  /** What a certificate calls it, and the members that it is about. */
  readonly kind: 'stop' | 'sum';
  readonly members: readonly number[];
}

/**
 * The ancestors, or the descendants, of one vertex, the centre. To find the centre's edges at its turn, walk away from
 * it: pass through the members that are gone, and stop at the others. Each stop is an edge.
 *
 * So each member has two nodes, "reached" and, one higher, "passed", and the width of a view is the number reached less
 * the number passed. Passing a member implies reaching it and its neighbours. A set of nodes that obeys implications
 * is a closure, and with a price on each node the cheapest closure is a minimum cut.
 *
 * Where products by units are free, only edges that are no units count. A member that has a path of units to the centre
 * then gets two more nodes, "reached" and "passed" by a value that is no unit, and these count instead.
 */
export class Cone {
  /** The first node of each member. */
  readonly nodeOf: ReadonlyMap<number, number>;
  readonly nodes: number;
  readonly closure: Closure;
  /** What real views obey and implications cannot say. */
  readonly inequalities: Inequality[] = [];
  /** For each member in turn, the first node of the pair that counts. */
  private readonly counted: Int32Array;
  /** The nodes that are in every view: the centre reaches its own neighbours. */
  private readonly given: Int32Array;
  private readonly profit: Float64Array;
  private readonly views: ConeView[] = [];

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
    for (const node of this.reachedNodes(member)) {
      prices[node] += FORBIDDEN;
      prices[node + 1] -= FORBIDDEN;
    }
  }

  forbidPassage(member: number, prices: Float64Array): void {
    for (const node of this.reachedNodes(member)) prices[node + 1] += FORBIDDEN;
  }

  /** The view with the least `slope · width + price`. The prices may change only when `round` does. */
  cheapest(slope: number, prices: Float64Array, round: number): ConeView {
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

  private reachedNodes(member: number): number[] {
    const node = this.node(member);
    return this.counted[node / 2] === node ? [node] : [node, this.counted[node / 2]];
  }

  /** Lists the implications, each as its two nodes, and fills in the inequalities. */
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
        // To stop at a member with a value that is no unit is to stop at it.
        this.inequalities.push({
          left: [paid, reached + 1],
          right: [paid + 1, reached],
          kind: 'stop',
          members: [near],
        });
      }
      for (let edge = start[near]; edge < start[near + 1]; edge++) {
        const far = this.node(neighbour[edge]);
        const farPaid = this.counted[far / 2];
        implies(reached + 1, far);
        if (!given.has(far)) onlyRoute.set(far, onlyRoute.has(far) ? undefined : reached + 1);
        if (farPaid === far) continue;
        // A sum of two paths is no unit, and a neighbour of the centre has one path already.
        const mayBeUnit = unit[edge] && paid !== reached && !given.has(far);
        implies(mayBeUnit ? paid + 1 : reached + 1, farPaid);
        const others = unitRoutes.get(far) ?? [];
        if (!mayBeUnit || others.length === MOST_ROUTES) continue;
        // Passing two members that lead to `far` makes such a sum.
        for (const other of others) {
          const members = [neighbour[edge], other, near];
          this.inequalities.push({
            left: [this.node(other) + 1, reached + 1],
            right: [farPaid, far],
            kind: 'sum',
            members,
          });
        }
        unitRoutes.set(far, [...others, near]);
      }
    }
    // A member with one way to it is reached only that way. Else a view would take it just for a negative price.
    for (const [far, passage] of onlyRoute) if (passage !== undefined) implies(far, passage);
    return ends;
  }
}
