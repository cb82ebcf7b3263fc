import { isUnit } from '../../../src/core/program.js';
import type { Ending, Search } from '../../../src/core/search.js';
import { type Dag, degree } from '../../../src/instance/dag.js';
import type { Remainder } from '../task.js';
import { offerSet } from './remainder.js';
import { countNonUnit, READS_PER_VISIT, Sources } from './sources.js';

// Russian doll search (Verfaillie, Lemaître and Schiex, 1996). The edges among the vertices from k on depend only on
// which of those are eliminated, since paths never go back. So their least number can be found for ever smaller k, and
// each bounds the searches after it, which decide the vertices in topological order.

/** The search recurses over the vertices, and has no hope on so many. */
const MOST_VERTICES = 2000;

/** It can pause, and loses only the doll that it was working on. */
export class DollSearch extends Sources {
  /** For each k, the fewest non-unit edges that can be left among the vertices from k on. */
  private readonly fewest: number[] = [];
  /** The first vertex of the doll at hand. */
  private first: number;
  private cutoff = Infinity;
  /** The best set so far, whose choices are tried first. */
  private guide: Uint8Array;
  /** Marks for counting distinct tails. */
  private readonly seen: Float64Array;
  private visit = 0;

  constructor(dag: Dag) {
    super(dag);
    this.first = dag.size - 1;
    this.fewest[dag.size] = 0;
    this.guide = new Uint8Array(dag.size);
    this.seen = new Float64Array(dag.size);
  }

  advance(search: Search<Remainder>): Ending {
    if (this.dag.size > MOST_VERTICES) return 'memory';
    const { incumbent } = search;
    for (; this.first >= 0; this.first--) {
      // A doll that cannot get below the incumbent proves it already.
      const known = incumbent.cutoff;
      this.cutoff = known;
      const isComplete = this.branch(this.first, 0, search);
      if (this.first === 0 && this.cutoff < known) offerSet(this.dag, this.guide, search);
      if (!isComplete) return;
      this.fewest[this.first] = this.cutoff;
      incumbent.raise(this.cutoff);
    }
  }

  /** Decides the vertices from this one on. Tells whether it got through. */
  private branch(vertex: number, count: number, search: Search<Remainder>): boolean {
    const { dag, eliminated, first } = this;
    if (vertex === dag.size) {
      if (count < this.cutoff) [this.cutoff, this.guide] = [count, eliminated.slice()];
      return true;
    }
    if (!search.spend(this.takeWork())) return false;
    if (vertex > first && count + this.fewest[vertex] + this.crossing(vertex) >= this.cutoff) return true;
    this.into[vertex] = this.gather(vertex, first);
    for (const choice of this.choices(vertex)) {
      eliminated[vertex] = choice;
      if (!this.branch(vertex + 1, count + countNonUnit(this.leftAt(vertex)), search)) return false;
    }
    return true;
  }

  /**
   * A vertex with at most one edge in, and no unit out, need not be kept. Each edge out of it is then replaced by one
   * from its predecessor at most, and counted as a non-unit already.
   */
  private choices(vertex: number): number[] {
    const { incoming, outgoing, labels } = this.dag;
    if (degree(incoming, vertex) === 0 || degree(outgoing, vertex) === 0) return [0];
    const leaving = outgoing.edges.subarray(outgoing.start[vertex], outgoing.start[vertex + 1]);
    if (this.into[vertex].length <= 1 && !leaving.some((edge) => isUnit(labels.roots[edge]))) return [1];
    return [this.guide[vertex], this.guide[vertex] ^ 1];
  }

  /**
   * A bound on the non-unit edges from the decided vertices to the others. A non-unit path that crosses over ends at
   * some kept vertex or output, so its tail has such an edge. It has one for each output that it is known to reach.
   */
  private crossing(boundary: number): number {
    const { dag, eliminated, into, seen, first } = this;
    const { outgoing, to, labels } = dag;
    const visit = ++this.visit;
    let count = 0;
    for (const output of dag.outputs) {
      for (const edge of output < boundary ? [] : this.gather(output, first, boundary)) {
        if (edge & 1) seen[edge >> 1] = visit;
        count += edge & 1;
      }
    }
    const note = (tail: number) => {
      if (seen[tail] !== visit) count++;
      seen[tail] = visit;
    };
    for (let vertex = first; vertex < boundary; vertex++) {
      for (let at = outgoing.start[vertex]; at < outgoing.start[vertex + 1]; at++) {
        if (to[outgoing.edges[at]] < boundary) continue;
        const nonUnit = isUnit(labels.roots[outgoing.edges[at]]) ? 0 : 1;
        if (!eliminated[vertex] && nonUnit) note(vertex);
        for (const edge of eliminated[vertex] ? into[vertex] : []) if ((edge | nonUnit) & 1) note(edge >> 1);
      }
    }
    this.reads += READS_PER_VISIT * (boundary - first);
    return count;
  }
}
