import { widened } from '../../../src/core/arrays.js';
import { isUnit, type Literal, type Tally } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import { mix } from '../../support/bits.js';
import { EliminationGraph } from './graph.js';
import { NONE } from './sparse-graph.js';

/** A graph under elimination whose changes can be taken back, in time proportional to their number. */
export class ReversibleGraph extends EliminationGraph {
  nonUnitEdges = 0;
  /** A hash of which edges there are and which of them are units. */
  shape = 0;
  /** Changes made so far, with those taken back. */
  work = 0;
  /** Three numbers a change: the ends of an edge, and its label before, or `NONE` if it was absent. */
  private trail = new Int32Array(192);
  private top = 0;

  constructor(dag: Dag, tally: Tally) {
    super(dag, tally);
    for (let edge = 0; edge < this.edgeCount; edge++) this.account(edge, 1);
  }

  /** A point to `rewind` to. */
  get mark(): number {
    return this.top;
  }

  rewind(mark = 0): void {
    const { trail } = this;
    for (; this.top > mark; this.top -= 3) {
      const from = trail[this.top - 3];
      const to = trail[this.top - 2];
      const label = trail[this.top - 1];
      let edge = this.find(from, to);
      if (edge === NONE) edge = super.link(from, to, label);
      else this.account(edge, -1);
      if (label === NONE) super.unlink(edge);
      else {
        this.label[edge] = label;
        this.account(edge, 1);
      }
    }
  }

  /** Adds the ends of the edges that have changed since the mark. */
  collectChanged(mark: number, vertices: Set<number>): void {
    for (let at = mark; at < this.top; at += 3) vertices.add(this.trail[at]).add(this.trail[at + 1]);
  }

  /** Makes the changes so far permanent. */
  commit(): void {
    this.top = 0;
  }

  override link(from: number, to: number, label: Literal): number {
    this.record(from, to, NONE);
    const edge = super.link(from, to, label);
    this.account(edge, 1);
    return edge;
  }

  override unlink(edge: number): void {
    this.record(this.from[edge], this.to[edge], this.label[edge]);
    this.account(edge, -1);
    super.unlink(edge);
  }

  override relabel(edge: number, label: Literal): void {
    this.record(this.from[edge], this.to[edge], this.label[edge]);
    this.account(edge, -1);
    this.label[edge] = label;
    this.account(edge, 1);
  }

  private account(edge: number, sign: number): void {
    const nonUnit = isUnit(this.label[edge]) ? 0 : 1;
    this.shape ^= mix(this.from[edge], 2 * this.to[edge] + nonUnit);
    this.nonUnitEdges += sign * nonUnit;
  }

  private record(from: number, to: number, label: Literal): void {
    if (this.top === this.trail.length) this.trail = widened(this.trail, 2 * this.top);
    this.trail[this.top++] = from;
    this.trail[this.top++] = to;
    this.trail[this.top++] = label;
    this.work++;
  }
}
