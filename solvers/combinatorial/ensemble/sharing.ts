import type { Pattern } from '../../support/pattern.js';
import { UnionBuilder, type Unions } from './unions.js';

/** Work is counted in list entries read. */
const READS = { perIteration: 100, perNode: 20, perComparison: 1 / 8, perSearched: 1 / 16 };
const NONE: readonly number[] = [];

/**
 * Unions of any number of operands, as the heuristics see them: a node with n items costs n − 1, and their order is
 * left open. The elements come first, then the sets, then the nodes that are shared. Changes can be taken back.
 */
export class Sharing {
  readonly items: (readonly number[])[] = [];
  readonly users: number[][] = [];
  /** The number of elements under each node. */
  readonly size: number[] = [];
  readonly firstSet: number;
  readonly firstShared: number;
  cost = 0;
  /** List entries read since `takeWork` was last called. */
  reads = 0;
  private readonly spare: number[] = [];
  private readonly changed: number[] = [];
  private readonly before: (readonly number[])[] = [];

  constructor({ width, rows }: Pattern) {
    this.firstSet = width;
    this.firstShared = width + rows.length;
    for (let element = 0; element < width; element++) this.allocate(1);
    for (const set of rows) this.allocate(set.length);
  }

  /** The same unions, with those that are used once merged into their user. The sets must be distinct. */
  static of(pattern: Pattern, { left, right, roots }: Unions): Sharing {
    const sharing = new Sharing(pattern);
    const { width } = pattern;
    const uses = new Int32Array(width + left.length);
    for (const operands of [left, right]) for (const node of operands) uses[node]++;
    const setAt = new Map(roots.map((root, set) => [root, width + set]));
    const operands = Array.from({ length: width }, (_, element) => [element]);
    left.forEach((_, i) => {
      // A list of several items has no other user, so the longer one can grow in place.
      const [longer, shorter] = [operands[left[i]], operands[right[i]]].sort((a, b) => b.length - a.length);
      const items = longer.length > 1 ? longer : [...longer];
      for (const item of shorter) items.push(item);
      const set = setAt.get(width + i);
      if (set !== undefined) sharing.define(set, items);
      operands.push(set !== undefined ? [set] : uses[width + i] > 1 ? [sharing.create(items)] : items);
    });
    sharing.commit();
    return sharing;
  }

  create(items: readonly number[]): number {
    const node = this.spare.pop() ?? this.allocate(0);
    this.size[node] = items.reduce((sum, item) => sum + this.size[item], 0);
    this.define(node, items);
    return node;
  }

  define(node: number, items: readonly number[]): void {
    this.changed.push(node);
    this.before.push(this.items[node]);
    this.relink(node, items);
  }

  /** Puts a node in the place of its items among those of `user`. */
  substitute(user: number, node: number): void {
    const parts = this.items[node];
    this.reads += READS.perComparison * parts.length * this.items[user].length;
    this.define(user, [...this.items[user].filter((item) => !parts.includes(item)), node]);
  }

  /** Takes a node's items away. Those that are then no longer shared go too, or merge into their one user. */
  clear(node: number): void {
    const released = [...this.items[node]];
    this.define(node, NONE);
    for (const item of released) {
      const parts = this.items[item];
      if (item < this.firstShared || this.users[item].length > 1 || parts === NONE) continue;
      const [user] = this.users[item];
      if (user === undefined) for (const part of parts) released.push(part);
      else this.define(user, this.items[user].filter((other) => other !== item).concat(parts));
      this.define(item, NONE);
    }
  }

  commit(): void {
    for (const node of this.changed) {
      if (node < this.firstShared || this.items[node] !== NONE || this.size[node] === 0) continue;
      this.size[node] = 0;
      this.spare.push(node);
    }
    this.changed.length = this.before.length = 0;
  }

  rollBack(): void {
    for (let i = this.changed.length - 1; i >= 0; i--) this.relink(this.changed[i], this.before[i]);
    this.commit();
  }

  /** The microseconds that the reads since the last call stand for. */
  takeWork(): number {
    const work = this.reads / READS.perIteration;
    this.reads = 0;
    return work;
  }

  toUnions(): Unions {
    const { items, size, firstSet, firstShared } = this;
    const builder = new UnionBuilder(firstSet);
    const built = [...items.keys()];
    // A set whose one item is a node of the same size comes after that node.
    const bottomUp = built
      .filter((node) => items[node] !== NONE)
      .sort((a, b) => size[a] - size[b] || items[b].length - items[a].length);
    for (const node of bottomUp) built[node] = builder.joinAll(items[node].map((item) => built[item]));
    this.reads += READS.perNode * (items.length + this.cost);
    return builder.build(built.slice(firstSet, firstShared));
  }

  private allocate(size: number): number {
    this.items.push(NONE);
    this.users.push([]);
    return this.size.push(size) - 1;
  }

  /** Items that stay keep their order, so one pass over both lists finds nearly all of them. */
  private relink(node: number, items: readonly number[]): void {
    const old = this.items[node];
    let kept = 0;
    for (const item of old) {
      if (item === items[kept]) {
        kept++;
        continue;
      }
      const users = this.users[item];
      const position = users.indexOf(node);
      users[position] = users[users.length - 1];
      users.pop();
      this.reads += Math.floor(READS.perSearched * position);
    }
    for (let i = kept; i < items.length; i++) this.users[items[i]].push(node);
    this.cost += Math.max(items.length, 1) - Math.max(old.length, 1);
    this.reads += READS.perNode + old.length + items.length;
    this.items[node] = items;
  }
}
