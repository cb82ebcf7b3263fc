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
import type { Part } from './part.js';
import { Subpaths } from './subpaths.js';

/** So many unit arms with the same end are taken in pairs. More would tighten the bound at quadratic cost. */
const MOST_UNIT_ARMS = 4;
/** The event that never happens: an intermediate going after a source or sink. */
const NEVER = 0;

/** What an account pays for. Where the same claims fit both operations, one account saves half of the work. */
enum Operation {
  Multiplication = 1,
  Addition = 2,
  Both = 3,
}

/** The arms of a vertex on one side, shortest first. Arm 0 is the vertex alone. */
interface Arms {
  readonly paths: readonly number[];
  /** The arm without its far end. */
  readonly shorter: readonly number[];
  readonly ends: readonly ArmEnd[];
}

/** The arms that lead to one vertex. */
interface ArmEnd {
  readonly arms: number[];
  readonly units: number[];
  /** Each arm that is not all units, twice, and the pairs of those that are. */
  readonly paid: [number, number][];
  spine?: number;
}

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
  /** For a certificate: the vertex and operation of each account, and the subpaths of each claim. */
  private readonly centres: number[] = [];
  private readonly operations: Operation[] = [];
  private readonly claimed: number[] = [];
  private readonly partners = new Map<number, number>();
  /** For each side, the next vertex on the spine of each intermediate. */
  private readonly spines: number[][];
  private readonly multiplies: boolean;
  private readonly adds: boolean;
  private eventCount = NEVER + 1;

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
    for (let centre = 0; centre < part.size; centre++)
      this.addVertex(centre, this.armsOf(into[centre], 0), this.armsOf(outOf[centre], 1));
  }

  /** The lines of a certificate for these shares of the claims. They are even, so that they can be halved. */
  write(shares: Int32Array): ProofLine[] {
    const { withBoundary, vertices } = this.part;
    const named = (path: number) => this.subpaths.verticesOf(path).map((vertex) => withBoundary[vertex]);
    const byPath = new Map<number, [path: number[], products: number[], sums: number[]]>();
    const pairs: ProofLine[] = [];
    this.operations.forEach((operation, account) => {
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
        const forSum =
          share < 0 || operation === Operation.Multiplication ? 0 : operation === Operation.Both ? share / 2 : share;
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

  private armsOf(paths: readonly number[], side: number): Arms {
    const { first, last, prefix, suffix, isUnit } = this.subpaths;
    const [farEnd, withoutEnd] = side === 0 ? [first, suffix] : [last, prefix];
    const numbers = new Map(paths.map((path, arm) => [path, arm]));
    const shorter = paths.map((path) => numbers.get(withoutEnd[path]) ?? 0);
    const ends = new Map<number, ArmEnd>();
    for (let arm = 1, spine = 0; arm < paths.length; arm++) {
      const far = farEnd[paths[arm]];
      const end = ends.get(far) ?? { arms: [], units: [], paid: [] };
      ends.set(far, end);
      end.arms.push(arm);
      if (!isUnit[paths[arm]]) end.paid.push([arm, arm]);
      else if (end.units.push(arm) <= MOST_UNIT_ARMS)
        for (const other of end.units.slice(0, -1)) end.paid.push([other, arm]);
      if (shorter[arm] === spine && far === this.spines[side][farEnd[paths[spine]]]) end.spine = spine = arm;
    }
    return { paths, shorter, ends: [...ends.values()] };
  }

  /** Numbers the events of a vertex, one for each in-arm `a` and out-arm `b`, and opens the accounts of its triples. */
  private addVertex(centre: number, ins: Arms, outs: Arms): void {
    const { subpaths, eventStart, terms } = this;
    const width = outs.paths.length;
    const joined = new Int32Array(ins.paths.length * width);
    const events = new Int32Array(joined.length);
    ins.paths.forEach((inArm, a) => {
      outs.paths.forEach((outArm, b) => {
        const path = b === 0 ? inArm : subpaths.extend(joined[a * width + outs.shorter[b]], outArm);
        joined[a * width + b] = path;
        if (eventStart[path] === eventStart[path + 1]) return;
        events[a * width + b] = this.events[eventStart[path] + subpaths.length[inArm] - 1] = this.eventCount++;
      });
    });
    // Arm 0 stands for no condition on that side.
    const event = (a: number, b: number) => (a < 0 || b < 0 ? NEVER : events[a * width + b]);
    const addSplit = (a: number, b: number, sign: number) => {
      const [nearIn, farIn] = [ins.shorter[a], a || -1];
      const [nearOut, farOut] = sign > 0 ? [outs.shorter[b], b || -1] : [b || -1, outs.shorter[b]];
      terms.push(event(nearIn, nearOut), event(farIn, nearOut), event(nearIn, farOut), event(farIn, farOut));
    };
    const endClaim = (a: number, b: number) => {
      this.claimed.push(joined[a * width + b]);
      this.termStart.push(terms.length);
    };
    const endAccount = (operation: Operation, cost: number) => {
      if (this.claimed.length === this.claimStart[this.costs.length]) return;
      this.claimStart.push(this.claimed.length);
      this.costs.push(cost);
      this.operations.push(operation);
      this.centres.push(centre);
    };

    for (const from of ins.ends) {
      for (const to of outs.ends) {
        const isOffSpine = from.spine === undefined && to.spine === undefined;
        const isShared = this.multiplies && this.adds && isOffSpine && from.units.length + to.units.length === 0;
        if (this.multiplies) {
          for (const [a, otherA] of from.paid) {
            for (const [b, otherB] of to.paid) {
              addSplit(a, b, 1);
              if (a !== otherA || b !== otherB) {
                // Two splits, less what they have in common, is positive only if both happen.
                addSplit(otherA, otherB, 1);
                addSplit(a === otherA ? a : 0, b === otherB ? b : 0, -1);
                this.partners.set(this.claimed.length, joined[otherA * width + otherB]);
              }
              endClaim(a, b);
            }
          }
          endAccount(isShared ? Operation.Both : Operation.Multiplication, isShared ? 2 : 1);
        }
        if (isShared) continue;
        if (this.adds) {
          for (const a of from.arms) {
            for (const b of to.arms) {
              if (a === from.spine || b === to.spine) continue;
              addSplit(a, b, 1);
              if (from.spine !== undefined) addSplit(from.spine, b, -1);
              if (to.spine !== undefined) addSplit(a, to.spine, -1);
              endClaim(a, b);
            }
          }
          endAccount(Operation.Addition, 1);
        }
        // A split that claims nothing still cannot be negative.
        if (this.adds && isOffSpine) continue;
        for (const a of from.arms) {
          for (const b of this.multiplies && !from.units.includes(a) ? to.units : to.arms) {
            addSplit(a, b, 1);
            endClaim(a, b);
          }
        }
        endAccount(Operation.Multiplication, 0);
      }
    }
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
