import { type Dag, degree } from '../../../src/instance/dag.js';
import { mix } from '../../support/bits.js';
import { DisjointSets } from '../../support/disjoint-sets.js';

// Twins have the same predecessors and the same successors, and near twins share many of both. Only vertices at one
// depth are put together, so no edge lies within a class and the classes form no cycle. An activation between two dense
// layers would part all twins. So a strand, whose edges are the only ones out of and into their ends, can count as one.

/** Near twins agree in the least hash on both sides. More tries find sparser layers, and join more by mistake. */
const TRIES = 3;

export class Strands {
  /** The first vertex of each strand. */
  readonly heads: number[] = [];
  /** For each vertex, the number of its strand, and the next vertex in that or -1. */
  readonly strandOf: Int32Array;
  private readonly next: Int32Array;
  private readonly depths: number[] = [];

  constructor(
    private readonly dag: Dag,
    joins: boolean,
  ) {
    const { size, from, incoming, outgoing, isOutput } = dag;
    this.strandOf = new Int32Array(size);
    this.next = new Int32Array(size).fill(-1);
    for (let vertex = 0; vertex < size; vertex++) {
      const only = joins && degree(incoming, vertex) === 1 ? from[incoming.edges[incoming.start[vertex]]] : -1;
      if (
        only >= 0 &&
        degree(outgoing, only) === 1 &&
        degree(incoming, only) > 0 &&
        !isOutput[only] &&
        !isOutput[vertex]
      ) {
        this.next[only] = vertex;
        this.strandOf[vertex] = this.strandOf[only];
        continue;
      }
      let depth = 0;
      for (let slot = incoming.start[vertex]; slot < incoming.start[vertex + 1]; slot++) {
        depth = Math.max(depth, 1 + this.depths[this.strandOf[from[incoming.edges[slot]]]]);
      }
      this.strandOf[vertex] = this.heads.push(vertex) - 1;
      this.depths.push(depth);
    }
  }

  /** The classes of twins, or of near twins, as lists of strands in a topological order. */
  classes(isNear: boolean): number[][] {
    const { heads, depths, strandOf, dag } = this;
    const { from, to } = dag;
    const sets = new DisjointSets(heads.length);
    for (let salt = 0; salt < (isNear ? TRIES : 1); salt++) {
      const hashes = Int32Array.from(heads, (head) => mix(mix(head, salt), 0));
      const [before, after] = [0, 1].map(() => new Int32Array(heads.length).fill(2 ** 30));
      for (let edge = 0; edge < from.length; edge++) {
        const tail = strandOf[from[edge]];
        const head = strandOf[to[edge]];
        if (tail === head) continue;
        before[head] = isNear ? Math.min(before[head], hashes[tail]) : before[head] + hashes[tail];
        after[tail] = isNear ? Math.min(after[tail], hashes[head]) : after[tail] + hashes[head];
      }
      const firsts = new Map<number, number>();
      heads.forEach((head, strand) => {
        const key = mix(before[strand], after[strand]);
        const first = firsts.get(mix(key, depths[strand])) ?? strand;
        firsts.set(mix(key, depths[strand]), first);
        // A collision of hashes may join strangers, which only costs quality, but never two depths or roles.
        if (depths[first] === depths[strand] && this.roleOf(heads[first]) === this.roleOf(head))
          sets.unite(strand, first);
      });
    }
    const members = heads.map((): number[] => []);
    for (const strand of heads.keys()) members[sets.find(strand)].push(strand);
    return members.filter((list) => list.length > 0).sort((a, b) => depths[a[0]] - depths[b[0]]);
  }

  /** The inner vertices, which cost one product each, and then the two ends. */
  order(strand: number, isHeadFirst: boolean): number[] {
    const [head, others] = [this.heads[strand], [] as number[]];
    for (let vertex = this.next[head]; vertex >= 0; vertex = this.next[vertex]) others.push(vertex);
    return isHeadFirst ? others.toSpliced(-1, 0, head) : [...others, head];
  }

  private roleOf(vertex: number): number {
    return this.dag.isOutput[vertex] + 2 * Math.sign(degree(this.dag.outgoing, vertex));
  }
}
