import type { Random } from '../../../src/core/random.js';
import type { Ending, Search } from '../../../src/core/search.js';
import { onesOf, type Pattern } from '../../support/pattern.js';
import { Sharing } from './sharing.js';
import { offerUnions, type Unions } from './unions.js';

// Ruin and recreate: take a few related sets apart, and put each together again from the largest pieces that the others
// offer. Any selection from the items of a node is such a piece, because it can be joined first at no extra cost.

/** What `Sharing` counts as work, besides the lists that are read. */
const READS = { perNode: 3, perChoice: 10 };
/** The search has stalled after so many moves without a gain, for each one of the pattern. */
const PATIENCE = 60;
/** After so many of those, some moves may cost one union more. */
const UPHILL_AFTER = 2;
const UPHILL_CHANCE = 0.02;
/** A move takes so many sets apart at most. More reach further, and are seldom put together as well. */
const MAX_RUINED = 8;
/** The walk to a related set goes down a further level once in so many times. */
const DESCENT_ODDS = 3;
/** A piece is chosen by its size times a random factor from 1 to 1 + NOISE. */
const NOISE = 0.8;

export function rebuildSets(pattern: Pattern, search: Search<Unions>): Ending {
  const { incumbent, random } = search;
  const ones = onesOf(pattern);
  // The set-up takes about an iteration for each one.
  if (!search.budget.affords(2 * ones)) return;
  const sharing = Sharing.of(pattern, incumbent.best?.witness as Unions);
  const rebuilder = new Rebuilder(pattern, sharing, random);
  let best = sharing.cost;
  let idle = 0;
  const save = () => {
    if (sharing.cost < (incumbent.best?.count ?? Infinity)) offerUnions(search, sharing.toUnions());
  };
  while (idle++ < PATIENCE * ones && search.spend(sharing.takeWork())) {
    const mayRise = idle > UPHILL_AFTER * ones && sharing.cost < best + 2 && random.fraction() < UPHILL_CHANCE;
    if (mayRise || sharing.cost <= Math.max(incumbent.lowerBound, incumbent.atMost ?? 0)) save();
    const limit = sharing.cost + Number(mayRise);
    rebuilder.move();
    if (sharing.cost <= limit) sharing.commit();
    else sharing.rollBack();
    if (sharing.cost < best) [best, idle] = [sharing.cost, 0];
  }
  save();
  if (idle > PATIENCE * ones) return 'stalled';
}

class Rebuilder {
  /** For each node, how many of its elements lie in items that fit into what is missing of the set at hand. */
  private readonly covered: number[] = [];
  private readonly fittingItems: number[] = [];
  /** The nodes that have had two fitting items. */
  private readonly offers: number[] = [];
  private readonly stack: number[] = [];

  constructor(
    private readonly pattern: Pattern,
    private readonly sharing: Sharing,
    private readonly random: Random,
  ) {}

  move(): void {
    const sets = this.random.shuffle(this.relatedSets());
    for (const set of sets) this.sharing.clear(set);
    for (const set of sets) this.rebuild(set);
  }

  /** A random set, and others that are found by a walk down from one already taken and up again. */
  private relatedSets(): number[] {
    const { random } = this;
    const { items, users, firstSet, firstShared } = this.sharing;
    const sets = [firstSet + random.below(firstShared - firstSet)];
    for (let walks = random.below(MAX_RUINED); walks > 0; walks--) {
      let node = random.pick(items[random.pick(sets)]);
      while (node >= firstSet && random.below(DESCENT_ODDS) === 0) node = random.pick(items[node]);
      if (users[node].length > 1 && users[node].length <= MAX_RUINED && random.below(2) === 0) {
        for (const user of users[node]) this.takeSetAbove(user, sets);
        walks -= users[node].length - 1;
      } else this.takeSetAbove(random.pick(users[node]), sets);
    }
    return sets;
  }

  private takeSetAbove(start: number, sets: number[]): void {
    let node = start;
    while (node >= this.sharing.firstShared) node = this.random.pick(this.sharing.users[node]);
    if (!sets.includes(node)) sets.push(node);
  }

  private rebuild(set: number): void {
    const { sharing } = this;
    const elements = this.pattern.rows[set - sharing.firstSet];
    this.grow();
    this.offers.length = 0;
    for (const element of elements) this.propagate(element, 1);
    const pieces: number[] = [];
    for (let node = this.bestOffer(); node >= 0; node = this.bestOffer()) pieces.push(this.take(node));
    for (const element of elements) {
      if (!this.fits(element)) continue;
      pieces.push(element);
      this.propagate(element, -1);
    }
    sharing.define(set, pieces);
  }

  private fits(node: number): boolean {
    return this.covered[node] === this.sharing.size[node];
  }

  /** Declares an element missing (1) or found (−1), and tells every node whose items start or cease to fit. */
  private propagate(element: number, sign: 1 | -1): void {
    const { covered, fittingItems, stack, sharing } = this;
    const { users, size } = sharing;
    covered[element] += sign;
    for (let node: number | undefined = element; node !== undefined; node = stack.pop()) {
      const above = users[node];
      const change = sign * size[node];
      for (let i = 0; i < above.length; i++) {
        const user = above[i];
        const before = covered[user];
        covered[user] = before + change;
        if ((sign > 0 ? before + change : before) === size[user]) stack.push(user);
        fittingItems[user] += sign;
        if (sign > 0 && fittingItems[user] === 2) this.offers.push(user);
      }
      sharing.reads += READS.perNode + above.length;
    }
  }

  private bestOffer(): number {
    const { offers, covered, fittingItems } = this;
    let best = -1;
    let bestWeight = 0;
    let kept = 0;
    for (const node of offers) {
      if (fittingItems[node] < 2) continue;
      offers[kept++] = node;
      if (covered[node] * (1 + NOISE) <= bestWeight) continue;
      const weight = covered[node] * (1 + NOISE * this.random.fraction());
      if (weight <= bestWeight) continue;
      best = node;
      bestWeight = weight;
    }
    this.sharing.reads += READS.perChoice + offers.length;
    offers.length = kept;
    return best;
  }

  /** The node for the fitting items of an offer, whose elements are no longer missing. */
  private take(offer: number): number {
    const { sharing } = this;
    const fitting = sharing.items[offer].filter((item) => this.fits(item));
    const under = [...fitting];
    for (const node of under) {
      if (node < sharing.firstSet) this.propagate(node, -1);
      for (const item of sharing.items[node]) under.push(item);
    }
    if (fitting.length === sharing.items[offer].length) return offer;
    const piece = sharing.create(fitting);
    sharing.substitute(offer, piece);
    this.grow();
    return piece;
  }

  private grow(): void {
    while (this.covered.length < this.sharing.items.length) this.covered.push(0);
    while (this.fittingItems.length < this.covered.length) this.fittingItems.push(0);
  }
}
