import { isUnit, type Literal } from '../../../src/core/program.js';
import { mix } from '../../support/bits.js';
import { DualGraph } from '../graph/dual-graph.js';

const INSERT = 0;
const DISCARD = 1;
const RELABEL = 2;
const CUT = 3;
const MEND = 4;
const CHECKPOINT = 5;

/** A dual graph that takes eliminations back, and has a hash by which a search notices that it has been here before. */
export class ReversibleDual extends DualGraph {
  /** Of the changes since the start, by the vertices of nodes and holes. It does not tell parallel nodes apart. */
  hash = 0;
  private readonly trail: number[] = [];

  /** Marks the state that the next `rollBack` returns to. Checkpoints nest. */
  checkpoint(): void {
    const { tally } = this;
    this.trail.push(tally.multiplications, tally.additions, this.sequence.length, this.numbered, this.hash, CHECKPOINT);
  }

  /** Makes the changes so far permanent, and drops all checkpoints. */
  forget(): void {
    this.trail.length = 0;
  }

  rollBack(): void {
    const { tally } = this;
    for (let change = this.pop(); change !== CHECKPOINT; change = this.pop()) {
      if (change === INSERT) super.discard(this.pop());
      // Free slots are used last in, first out, so the node gets its own slot back.
      else if (change === DISCARD) super.insert(this.pop(), this.pop(), this.pop(), this.pop());
      else if (change === RELABEL) super.relabel(this.pop(), this.pop());
      else if (change === CUT) super.mend(this.pop(), this.pop());
      else super.cut(this.pop(), this.pop());
    }
    this.hash = this.pop();
    this.numbered = this.pop();
    this.sequence.length = this.pop();
    tally.additions = this.pop();
    tally.multiplications = this.pop();
  }

  protected override insert(from: number, to: number, label: Literal, number: number): number {
    const node = super.insert(from, to, label, number);
    this.trail.push(node, INSERT);
    this.hash = (this.hash + this.nodeHash(node)) | 0;
    return node;
  }

  protected override discard(node: number): void {
    const { from, to, label } = this.nodes;
    this.trail.push(this.number[node], label[node], to[node], from[node], DISCARD);
    this.hash = (this.hash - this.nodeHash(node)) | 0;
    super.discard(node);
  }

  protected override relabel(node: number, label: Literal): void {
    this.trail.push(this.nodes.label[node], node, RELABEL);
    const before = this.nodeHash(node);
    super.relabel(node, label);
    this.hash = (this.hash - before + this.nodeHash(node)) | 0;
  }

  protected override cut(first: number, second: number): void {
    this.trail.push(second, first, CUT);
    this.hash = (this.hash + this.holeHash(first, second)) | 0;
    super.cut(first, second);
  }

  protected override mend(first: number, second: number): void {
    this.trail.push(second, first, MEND);
    this.hash = (this.hash - this.holeHash(first, second)) | 0;
    super.mend(first, second);
  }

  private pop(): number {
    return this.trail.pop() as number;
  }

  private nodeHash(node: number): number {
    const { from, to, label } = this.nodes;
    return mix(mix(from[node], to[node]), isUnit(label[node]) ? -1 : -2);
  }

  private holeHash(first: number, second: number): number {
    const { from, to } = this.nodes;
    return mix(mix(from[first], to[first]), to[second]);
  }
}
