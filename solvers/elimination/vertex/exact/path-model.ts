// The cost of an order, written in events of the form "k goes last among the vertices of the subpath S".
//
// Call a subpath that starts or ends at k an arm of k. It closes if k goes after its inner vertices and before its far
// end: then it is part of an edge of k at k's turn. A split is an in-arm from i and an out-arm to j that both close,
// so that k forms the product for the triple (i, k, j). With [S] for "k is the last of S", a split is
//
//   [both arms without i and j] − [the same with i] − [the same with j] + [the same with both].
//
// Each operation that an order may need is an account, and a claim on it is a sum of such terms that is at most 1, and
// is positive only if the operation is needed:
//
// - A multiplication is needed for a split in which neither arm is all units. Two unit arms with the same end do as
//   well as one such arm, since their sum is no unit.
// - The additions of k are its products less one row and one column (see `Part`). To name these, fix a way from k to a
//   source and one to a sink, the spines. Just one arm along each spine closes, so an addition is needed for a split
//   unless a spine's arm to i, or to j, closes too.

import type { ProofLine } from '../../../../src/core/proof.js';
import { type ArmEnd, Junction, NEVER } from './junction.js';
import type { Part } from './part.js';
import { Subpaths } from './subpaths.js';

/** What an account pays for. Where the same claims fit both operations, one account saves half of the work. */
type AccountPurpose = 'multiplication' | 'addition' | 'both';
const SHARE_OF_ADDITION = { multiplication: 0, addition: 1, both: 0.5 };

export class PathModel {
  readonly subpaths: Subpaths;
  /** The subpaths without a source or sink. Each has a stretch of `events`, with one for each of its vertices. */
  readonly inner: number[] = [];
  readonly eventStart: Int32Array;
  /** The events are numbered by their vertex, so that those of one claim lie close in memory. */
  readonly events: Int32Array;
  /** The claims of each account, and the terms of each claim in fours, with the signs + − − +. */
  readonly claimStart: number[] = [0];
  readonly termStart: number[] = [0];
  readonly terms: number[] = [];
  readonly costs: number[] = [];
  /** For a certificate: the vertex and purpose of each account, and the subpaths of each claim. */
  private readonly centres: number[] = [];
  private readonly purposes: AccountPurpose[] = [];
  private readonly claimed: number[] = [];
  private readonly partners = new Map<number, number>();
  /** For each side, the next vertex on the spine of each intermediate. */
  private readonly spines: number[][];
  private readonly multiplies: boolean;
  private readonly adds: boolean;

  constructor(private readonly part: Part) {
    this.subpaths = new Subpaths(part);
    this.multiplies = part.terms.some(({ multiplication }) => multiplication > 0);
    this.adds = part.terms.some(({ addition }) => addition > 0);
    this.spines = shortestSpines(part);
    const { first, last, length } = this.subpaths;
    const [into, outOf] = part.sides.map(() => part.withBoundary.map((): number[] => []));
    this.eventStart = new Int32Array(first.length + 1);
    for (let path = 0; path < first.length; path++) {
      into[last[path]].push(path);
      outOf[first[path]].push(path);
      const isInner = first[path] < part.size && last[path] < part.size;
      if (isInner) this.inner.push(path);
      this.eventStart[path + 1] = this.eventStart[path] + (isInner ? length[path] : 0);
    }
    this.events = new Int32Array(this.eventStart[first.length]);
    let eventCount = NEVER + 1;
    const numberEvent = (path: number, place: number) => {
      if (this.eventStart[path] === this.eventStart[path + 1]) return NEVER;
      this.events[this.eventStart[path] + place] = eventCount;
      return eventCount++;
    };
    for (let centre = 0; centre < part.size; centre++) {
      const junction = new Junction(this.subpaths, [into[centre], outOf[centre]], this.spines, numberEvent);
      for (const from of junction.ins.ends) for (const to of junction.outs.ends) this.addTriple(junction, from, to);
    }
  }

  /** The lines of a certificate for these shares of the claims. They are even, so that they can be halved. */
  write(shares: Int32Array): ProofLine[] {
    const { withBoundary, vertices } = this.part;
    const named = (path: number) => this.subpaths.verticesOf(path).map((vertex) => withBoundary[vertex]);
    const byPath = new Map<number, [path: number[], products: number[], sums: number[]]>();
    const pairs: ProofLine[] = [];
    this.purposes.forEach((purpose, account) => {
      const centre = vertices[this.centres[account]];
      for (let claim = this.claimStart[account]; claim < this.claimStart[account + 1]; claim++) {
        const [share, path, partner] = [shares[claim], this.claimed[claim], this.partners.get(claim)];
        if (share === 0) continue;
        if (partner !== undefined) {
          pairs.push(['units', share, centre, named(path), named(partner)]);
          continue;
        }
        const zeros = () => new Array(this.subpaths.length[path] - 2).fill(0);
        if (!byPath.has(path)) byPath.set(path, [named(path), zeros(), this.adds ? zeros() : []]);
        const [names, products, sums] = byPath.get(path) as number[][];
        const forSum = Math.max(0, share) * SHARE_OF_ADDITION[purpose];
        products[names.indexOf(centre) - 1] += share - forSum;
        if (forSum > 0) sums[names.indexOf(centre) - 1] += forSum;
      }
    });
    const spines = vertices.map(
      (name, vertex): ProofLine => ['spine', name, ...this.spines.map((next) => withBoundary[next[vertex]])],
    );
    return [
      ...(this.adds ? spines : []),
      ...Array.from(byPath.values(), (items): ProofLine => ['shares', ...items]),
      ...pairs,
    ];
  }

  /** Opens the accounts of the triple from one end through a vertex to another. */
  private addTriple(junction: Junction, from: ArmEnd, to: ArmEnd): void {
    const { multiplies, adds } = this;
    const isOffSpine = from.spine === undefined && to.spine === undefined;
    if (multiplies) this.claimProducts(junction, from, to);
    if (multiplies && adds && isOffSpine && from.units.length + to.units.length === 0) {
      this.endAccount(junction, 'both', 2);
      return;
    }
    this.endAccount(junction, 'multiplication', 1);
    if (adds) this.claimSums(junction, from, to);
    this.endAccount(junction, 'addition', 1);
    if (adds && isOffSpine) return;
    // A split that claims nothing still cannot be negative, which an account without a cost expresses.
    for (const a of from.arms) {
      for (const b of multiplies && !from.units.includes(a) ? to.units : to.arms) this.claim(junction, a, b);
    }
    this.endAccount(junction, 'multiplication', 0);
  }

  private claimProducts(junction: Junction, from: ArmEnd, to: ArmEnd): void {
    for (const [a, otherA] of from.paid) {
      for (const [b, otherB] of to.paid) {
        if (a !== otherA || b !== otherB) {
          // Two splits, less what they have in common, is positive only if both happen.
          junction.addSplit(this.terms, otherA, otherB, 1);
          junction.addSplit(this.terms, a === otherA ? a : 0, b === otherB ? b : 0, -1);
          this.partners.set(this.claimed.length, junction.pathOf(otherA, otherB));
        }
        this.claim(junction, a, b);
      }
    }
  }

  private claimSums(junction: Junction, from: ArmEnd, to: ArmEnd): void {
    for (const a of from.arms) {
      for (const b of to.arms) {
        if (a === from.spine || b === to.spine) continue;
        if (from.spine !== undefined) junction.addSplit(this.terms, from.spine, b, -1);
        if (to.spine !== undefined) junction.addSplit(this.terms, a, to.spine, -1);
        this.claim(junction, a, b);
      }
    }
  }

  /** Ends a claim with its own split. */
  private claim(junction: Junction, a: number, b: number): void {
    junction.addSplit(this.terms, a, b, 1);
    this.claimed.push(junction.pathOf(a, b));
    this.termStart.push(this.terms.length);
  }

  /** Opens an account for the claims since the last one, if there are any. */
  private endAccount({ centre }: Junction, purpose: AccountPurpose, cost: number): void {
    if (this.claimed.length === this.claimStart[this.costs.length]) return;
    this.claimStart.push(this.claimed.length);
    this.costs.push(cost);
    this.purposes.push(purpose);
    this.centres.push(centre);
  }
}

/** A short spine leaves few triples whose additions depend on it. */
function shortestSpines({ size, sides }: Part): number[][] {
  return sides.map(({ start, neighbour }, side) => {
    const next: number[] = [];
    const distance = new Int32Array(size);
    const distanceOf = (vertex: number) => distance[vertex] ?? 0;
    for (let step = 0; step < size; step++) {
      const vertex = side === 0 ? step : size - 1 - step;
      next[vertex] = neighbour
        .subarray(start[vertex], start[vertex + 1])
        .reduce((a, b) => (distanceOf(b) < distanceOf(a) ? b : a));
      distance[vertex] = distanceOf(next[vertex]) + 1;
    }
    return next;
  });
}
