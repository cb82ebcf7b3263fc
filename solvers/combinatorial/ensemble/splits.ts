import type { Budget } from '../../../src/core/budget.js';
import { type Pattern, transpose } from '../../support/pattern.js';
import { UnionBuilder, type Unions } from './unions.js';

// The ways to build each set, as an AND/OR graph for the exact methods. A subset is shared if it lies in two sets or
// more. The top of a set's tree, down to its shared subsets and elements, serves no other set and can be reassociated
// freely. So a subset that is not shared only ever splits off the shared piece that holds its rarest element.

/** The iterations that each piece of work takes. */
const WORK = { holder: 1 / 20, subset: 2, piece: 1 / 4, overlap: 1 / 40 };
/** The subsets of one set are bit masks. */
const MAX_SET_SIZE = 30;

/** A slot is a subset in the service of one set. The slots of a set are adjacent, each after those that it splits into. */
export interface SplitGraph {
  readonly elements: number;
  /** The slot of each set itself. */
  readonly roots: readonly number[];
  /** The subset in each slot. They are numbered: the elements, the sets, and from `firstExtra` all others. */
  readonly subset: readonly number[];
  readonly firstExtra: number;
  /** The slots of each subset from `firstExtra` on. */
  readonly slots: readonly (readonly number[])[];
  /** The splits of slot s are `start[s]` to `start[s + 1] − 1`. An element has none, nor has a set inside another. */
  readonly start: Int32Array;
  readonly left: Int32Array;
  readonly right: Int32Array;
}

class TooLarge extends Error {}

/** The graph, unless it takes more than `capacity` splits or the budget. The sets are distinct and no singletons. */
export function splitGraph(pattern: Pattern, capacity: number, budget: Budget): SplitGraph | undefined {
  if (pattern.rows.some(({ length }) => length > MAX_SET_SIZE)) return undefined;
  try {
    return new SplitBuilder(pattern, capacity, budget).build();
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

/** The unions that the chosen split of each slot leads to. A subset that several sets use is built once. */
export function unionsOf(graph: SplitGraph, choice: ArrayLike<number>): Unions {
  const { elements, roots, subset, firstExtra, left, right } = graph;
  const builder = new UnionBuilder(elements);
  const built = new Map<number, number>();
  const build = (slot: number): number => {
    const id = subset[slot];
    if (id < elements) return id;
    const split = choice[id < firstExtra ? roots[id - elements] : slot];
    const node = built.get(id) ?? builder.join(build(left[split]), build(right[split]));
    built.set(id, node);
    return node;
  };
  return builder.build(roots.map(build));
}

class SplitBuilder {
  private readonly holders: Pattern['rows'];
  private readonly ids = new Map<string, number>();
  private readonly subset: number[] = [];
  private readonly slots: number[][] = [];
  private readonly start = [0];
  private readonly left: number[] = [];
  private readonly right: number[] = [];
  private readonly firstExtra: number;

  constructor(
    private readonly pattern: Pattern,
    private readonly capacity: number,
    private readonly budget: Budget,
  ) {
    this.holders = transpose(pattern).rows;
    for (let element = 0; element < pattern.width; element++) this.idOf([element]);
    for (const set of pattern.rows) this.idOf(set);
    this.firstExtra = this.ids.size;
  }

  build(): SplitGraph {
    const roots = this.pattern.rows.map((_, set) => this.addSet(set));
    const { subset, slots, firstExtra } = this;
    const [start, left, right] = [this.start, this.left, this.right].map((list) => Int32Array.from(list));
    return { elements: this.pattern.width, roots, subset, slots, firstExtra, start, left, right };
  }

  private addSet(set: number): number {
    const elements = this.pattern.rows[set];
    const whole = 2 ** elements.length - 1;
    const overlaps = this.overlapsOf(set);
    const rarestFirst = [...elements.keys()].sort(
      (a, b) => this.holders[elements[a]].length - this.holders[elements[b]].length,
    );
    const slotAt = new Map<number, number>();
    const slotOf = (mask: number): number => {
      const known = slotAt.get(mask);
      if (known !== undefined) return known;
      const id = this.idOf(elements.filter((_, bit) => (mask >> bit) & 1));
      const rarest = 1 << (rarestFirst.find((bit) => (mask >> bit) & 1) as number);
      const pieces = id < this.firstExtra && mask !== whole ? [] : this.piecesOf(mask, rarest, overlaps);
      const slot = this.addSlot(
        id,
        pieces.map(slotOf),
        pieces.map((piece) => slotOf(mask ^ piece)),
      );
      slotAt.set(mask, slot);
      return slot;
    };
    return slotOf(whole);
  }

  /** What the set has in common with each other one, if that is more than an element. */
  private overlapsOf(set: number): number[] {
    const common = new Map<number, number>();
    this.pattern.rows[set].forEach((element, bit) => {
      for (const other of this.holders[element]) common.set(other, (common.get(other) ?? 0) | (1 << bit));
      this.book(WORK.holder * this.holders[element].length);
    });
    common.delete(set);
    return [...new Set(common.values())].filter((mask) => mask & (mask - 1));
  }

  /** The proper subsets of `mask` that hold its rarest element and are shared, and that element alone. */
  private piecesOf(mask: number, rarest: number, overlaps: readonly number[]): number[] {
    const pieces = new Set([rarest]);
    const isShared = overlaps.some((overlap) => (overlap & mask) === mask);
    for (const overlap of isShared ? [mask] : overlaps.filter((overlap) => overlap & rarest)) {
      const others = (overlap & mask) ^ rarest;
      for (let chosen = others; chosen > 0; chosen = (chosen - 1) & others) {
        if (pieces.add(chosen | rarest).size + this.left.length > this.capacity) throw new TooLarge();
      }
    }
    pieces.delete(mask);
    this.book(WORK.subset + WORK.piece * pieces.size + WORK.overlap * overlaps.length);
    return [...pieces];
  }

  private addSlot(id: number, left: readonly number[], right: readonly number[]): number {
    for (const slot of left) this.left.push(slot);
    for (const slot of right) this.right.push(slot);
    if (this.left.length > this.capacity) throw new TooLarge();
    this.start.push(this.left.length);
    if (id >= this.firstExtra) this.slots[id].push(this.subset.length);
    return this.subset.push(id) - 1;
  }

  private idOf(elements: readonly number[]): number {
    const key = elements.join();
    if (!this.ids.has(key)) this.ids.set(key, this.slots.push([]) - 1);
    return this.ids.get(key) as number;
  }

  private book(work: number): void {
    if (!this.budget.spend(work)) throw new TooLarge();
  }
}
