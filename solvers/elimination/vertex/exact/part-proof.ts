import type { Budget } from '../../../../src/core/budget.js';
import { Incumbent, Search } from '../../../../src/core/search.js';
import { LastVertexSearch } from './last-vertex.js';
import { PairSearch } from './pair-search.js';
import { LocalCost, type LocalOrder, type Part } from './part.js';

/** In vertices times edges, with which the relaxation grows. A larger part keeps its separator bound. */
const LARGEST_BULK = 400_000;
const RELAXATION_BYTES_PER_BULK = 100;
/** Up to so many vertices, the search on the last vertex is done before a relaxation could be set up. */
const SMALL = 12;

const bulkOf = ({ size, sides }: Part) => size * Math.max(sides[0].neighbour.length, sides[1].neighbour.length);

export const isWithinReach = (part: Part): boolean => bulkOf(part) <= LARGEST_BULK;

/** The best order and bound of one part, and the search that makes them meet. */
export class PartProof {
  readonly incumbent = new Incumbent<LocalOrder>();
  /** Exists only from the first turn to the last. */
  private method: LastVertexSearch | PairSearch | undefined;
  private isFull = false;

  constructor(
    readonly part: Part,
    lowerBound: number,
  ) {
    this.incumbent.raise(lowerBound);
  }

  get isOpen(): boolean {
    return !this.incumbent.settled && !this.isFull;
  }

  offer(order: LocalOrder): void {
    this.incumbent.offer(order, { count: new LocalCost(this.part).ofOrder(order), tie: 0 });
  }

  advance(budget: Budget, bytes: number): void {
    const search = new Search(budget, undefined, this.incumbent);
    this.method ??= this.chooseMethod(budget, bytes);
    this.isFull = this.method.advance(search) === 'memory';
    if (!this.isOpen) this.method = undefined;
  }

  private chooseMethod(budget: Budget, bytes: number): LastVertexSearch | PairSearch {
    const { part, incumbent } = this;
    const bulk = part.terms.length * bulkOf(part);
    const spare = bytes - RELAXATION_BYTES_PER_BULK * bulk;
    if (part.size <= SMALL || spare <= 0) return new LastVertexSearch(part, bytes);
    budget.spend(bulk);
    return new PairSearch(part, incumbent, spare);
  }
}
