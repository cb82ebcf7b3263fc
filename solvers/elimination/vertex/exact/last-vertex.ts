import type { Ending, Search } from '../../../../src/core/search.js';
import { LocalCost, type LocalOrder, type Part } from './part.js';
import { Separators } from './separators.js';
import { SetTable } from './set-table.js';

const STEPS_PER_ITERATION = 60;
const UNKNOWN = -1;

/**
 * Branch and bound on the vertex that goes last, as in exact methods for treedepth. Its cost does not depend on the
 * order of the others, and these fall into connected sets that are solved apart and remembered. The separator bound
 * prunes. It needs no set-up, which makes it the method for small parts.
 */
export class LastVertexSearch {
  private readonly table: SetTable;
  private readonly separators: Separators;
  private readonly cost: LocalCost;
  /** The vertices not yet put last. Of these, a set that is being solved touches only its own. */
  private readonly inside: Uint8Array;
  private isFull = false;

  constructor(
    private readonly part: Part,
    bytes: number,
  ) {
    this.table = new SetTable(part.size, bytes);
    this.separators = new Separators(part);
    this.cost = new LocalCost(part);
    this.inside = new Uint8Array(part.sizeWithBoundary).fill(1, 0, part.size);
  }

  /** Tries to meet the lower bound, and raises it with each failure. A later call goes on from the table. */
  advance(search: Search<LocalOrder>): Ending {
    const { incumbent } = search;
    const all = [...this.part.vertices.keys()];
    while (search.spend(0)) {
      const limit = incumbent.lowerBound + 1;
      const bound = this.solve(all, limit, search);
      if (bound === undefined) return this.isFull ? 'memory' : undefined;
      if (bound < limit) incumbent.offer(this.orderOf(all), { count: bound, tie: 0 });
      incumbent.raise(bound);
    }
  }

  /** The optimum of a connected set if it is below the limit, and else a bound of at least the limit. */
  private solve(set: readonly number[], limit: number, search: Search<LocalOrder>): number | undefined {
    const { table, separators, inside, cost } = this;
    const slot = table.find(set);
    const known = table.boundAt(slot);
    if (known >= limit || table.vertexAt(slot) !== UNKNOWN) return known;
    if (!search.spend(1 + (separators.work + cost.work) / STEPS_PER_ITERATION)) return undefined;
    separators.work = cost.work = 0;

    const bounds = new Array<number>(this.part.size);
    for (const vertex of set) bounds[vertex] = separators.bound(vertex, inside);
    const total = sumOver(set, bounds);
    if (total >= limit) return this.remember(set, total, UNKNOWN);

    const candidates = set.map((vertex) => ({ vertex, excess: cost.of(vertex, inside) - bounds[vertex] }));
    let least = Infinity;
    let last = UNKNOWN;
    for (const { vertex, excess } of candidates.sort((a, b) => a.excess - b.excess)) {
      const wanted = Math.min(limit, least);
      let value: number | undefined = total + excess;
      if (value < wanted) value = this.solveWithout(vertex, set, bounds, value, wanted, search);
      if (value === undefined) return undefined;
      if (value < wanted) last = vertex;
      least = Math.min(least, value);
      if (least <= known) break;
    }
    return this.remember(set, least, last);
  }

  /** Sharpens the estimate for one last vertex, set by set, until it is exact or reaches the limit. */
  private solveWithout(
    last: number,
    set: readonly number[],
    bounds: readonly number[],
    estimate: number,
    limit: number,
    search: Search<LocalOrder>,
  ): number | undefined {
    this.inside[last] = 0;
    let value: number | undefined = estimate;
    for (const piece of this.split(set)) {
      if (value === undefined || value >= limit) break;
      const others: number = value - sumOver(piece, bounds);
      const own = this.solve(piece, limit - others, search);
      value = own === undefined ? undefined : others + own;
    }
    this.inside[last] = 1;
    return value;
  }

  private remember(set: readonly number[], bound: number, last: number): number | undefined {
    this.isFull ||= !this.table.store(set, bound, last);
    return this.isFull ? undefined : bound;
  }

  /** The connected sets among the vertices of a set that are still inside, smallest first. */
  private split(set: readonly number[]): number[][] {
    const { inside } = this;
    const pieces: number[][] = [];
    for (const root of set) {
      if (!inside[root]) continue;
      const piece = [root];
      inside[root] = 0;
      for (const vertex of piece) {
        for (const { start, neighbour } of this.part.sides) {
          for (let edge = start[vertex]; edge < start[vertex + 1]; edge++) {
            if (inside[neighbour[edge]]) piece.push(neighbour[edge]);
            inside[neighbour[edge]] = 0;
          }
        }
      }
      pieces.push(piece);
    }
    for (const piece of pieces) for (const vertex of piece) inside[vertex] = 1;
    this.cost.work += 8 * set.length;
    return pieces.sort((a, b) => a.length - b.length);
  }

  private orderOf(set: readonly number[]): number[] {
    const last = this.table.vertexAt(this.table.find(set));
    this.inside[last] = 0;
    const order = this.split(set).flatMap((piece) => this.orderOf(piece));
    this.inside[last] = 1;
    return [...order, last];
  }
}

function sumOver(set: readonly number[], values: readonly number[]): number {
  let sum = 0;
  for (const vertex of set) sum += values[vertex];
  return sum;
}
