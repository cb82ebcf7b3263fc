import type { Literal, Tally } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import { EliminationGraph } from './graph.js';
import { NONE } from './sparse-graph.js';

/** In place of a vertex: whichever there is. */
export const ANY = -1;

const NO_HOLES: readonly number[] = [];

/**
 * The dual graph under face elimination (Naumann, 2004). Each node stands for paths between two vertices, so the nodes
 * are held as the edges of a multigraph, and an arc joins each edge into a vertex to each edge out of it. Only the arcs
 * that are missing, the holes, are stored: there are few, whereas the arcs grow with the square of the degrees.
 */
export class DualGraph {
  /** A node is a slot of this graph, which holds its ends and its label. */
  readonly nodes: EliminationGraph;
  /** The edges of the `Dag` keep their numbers and fill takes the next one. A free slot has `NONE`. */
  readonly number: number[];
  /** The numbers of the two nodes of each face eliminated so far. */
  readonly sequence: number[] = [];
  protected numbered: number;
  /** Nodes with the same ends form a ring. */
  private readonly parallel: number[];
  private readonly holesBefore: (number[] | undefined)[];
  private readonly holesAfter: (number[] | undefined)[];
  private readonly firsts: number[] = [];
  private readonly seconds: number[] = [];

  constructor(
    readonly dag: Dag,
    readonly tally: Tally,
  ) {
    this.nodes = new EliminationGraph(dag, tally);
    this.numbered = dag.from.length;
    this.number = Array.from(dag.from.keys());
    this.parallel = this.number.slice();
    this.holesBefore = this.number.map(() => undefined);
    this.holesAfter = this.holesBefore.slice();
  }

  /** The edges into the node's source that may not precede it. */
  before(node: number): readonly number[] {
    return this.holesBefore[node] ?? NO_HOLES;
  }

  /** The edges out of the node's target that may not follow it. */
  after(node: number): readonly number[] {
    return this.holesAfter[node] ?? NO_HOLES;
  }

  /** Whether an edge into a vertex has an arc to an edge out of it. */
  joins(first: number, second: number): boolean {
    const row = this.after(first);
    const column = this.before(second);
    return row.length < column.length ? !row.includes(second) : !column.includes(first);
  }

  /** The node that would absorb the product of a face, or `NONE`. */
  absorber(first: number, second: number): number {
    const start = this.nodes.find(this.nodes.from[first], this.nodes.to[second]);
    if (start === NONE) return NONE;
    let node = start;
    do {
      if (this.hasNeighbours(node, first, second)) return node;
      node = this.parallel[node];
    } while (node !== start);
    return NONE;
  }

  /** Eliminates a face and returns the node that took its product. */
  eliminate(first: number, second: number): number {
    const { nodes } = this;
    const vertex = nodes.to[first];
    this.sequence.push(this.number[first], this.number[second]);
    const product = this.tally.multiply(nodes.label[first], nodes.label[second]);
    let target = this.absorber(first, second);
    if (target === NONE) target = this.fill(first, second, product);
    else this.absorb(target, product);

    // An edge into an output always has the output's own node for a successor.
    const firstIsSpent = this.after(first).length + 1 === nodes.outDegree[vertex] && !this.dag.isOutput[vertex];
    const secondIsSpent = this.before(second).length + 1 === nodes.inDegree[vertex];
    if (firstIsSpent) this.remove(first);
    if (secondIsSpent) this.remove(second);
    if (!firstIsSpent && !secondIsSpent) this.cut(first, second);
    if (!firstIsSpent) this.merge(first);
    if (!secondIsSpent) this.merge(second);
    return target;
  }

  /** Eliminates the faces `from` → `via` → `to`. With `ANY` for one end this eliminates an edge, for both a vertex. */
  eliminateAll(from: number, via: number, to: number): void {
    const { nodes, number, firsts, seconds } = this;
    const rows = from === ANY ? list(nodes.firstIn[via], nodes.nextIn, firsts) : this.between(from, via, firsts);
    const columns = to === ANY ? list(nodes.firstOut[via], nodes.nextOut, seconds) : this.between(via, to, seconds);
    for (let column = 0; column < columns; column++) {
      const second = seconds[column];
      // A slot may have been freed or used again meanwhile, but fill never touches `via`.
      for (let row = 0; row < rows && number[second] !== NONE && nodes.from[second] === via; row++) {
        const first = firsts[row];
        if (number[first] !== NONE && nodes.to[first] === via && this.joins(first, second)) {
          this.eliminate(first, second);
        }
      }
    }
  }

  protected insert(from: number, to: number, label: Literal, number: number): number {
    const sibling = this.nodes.find(from, to);
    const node = this.nodes.link(from, to, label);
    this.number[node] = number;
    this.parallel[node] = sibling === NONE ? node : this.parallel[sibling];
    if (sibling !== NONE) this.parallel[sibling] = node;
    if (node === this.holesAfter.length) {
      this.holesBefore.push(undefined);
      this.holesAfter.push(undefined);
    }
    return node;
  }

  /** The node must have no holes. */
  protected discard(node: number): void {
    let previous = node;
    while (this.parallel[previous] !== node) previous = this.parallel[previous];
    this.parallel[previous] = this.parallel[node];
    this.number[node] = NONE;
    this.nodes.unlink(node);
  }

  protected relabel(node: number, label: Literal): void {
    this.nodes.label[node] = label;
  }

  protected cut(first: number, second: number): void {
    this.holesAfter[first] ??= [];
    this.holesAfter[first].push(second);
    this.holesBefore[second] ??= [];
    this.holesBefore[second].push(first);
  }

  protected mend(first: number, second: number): void {
    drop(this.holesAfter[first] as number[], second);
    drop(this.holesBefore[second] as number[], first);
  }

  private fill(first: number, second: number, label: Literal): number {
    const node = this.insert(this.nodes.from[first], this.nodes.to[second], label, this.numbered++);
    for (const previous of this.before(first)) this.cut(previous, node);
    for (const next of this.after(second)) this.cut(node, next);
    return node;
  }

  private absorb(node: number, value: Literal): void {
    this.relabel(node, this.tally.add(this.nodes.label[node], value));
  }

  private merge(node: number): void {
    let twin = this.parallel[node];
    while (twin !== node && !this.hasNeighbours(twin, node, node)) twin = this.parallel[twin];
    if (twin === node) return;
    this.absorb(twin, this.nodes.label[node]);
    this.remove(node);
  }

  private remove(node: number): void {
    for (const holes = this.before(node); holes.length > 0; ) this.mend(holes[holes.length - 1], node);
    for (const holes = this.after(node); holes.length > 0; ) this.mend(node, holes[holes.length - 1]);
    this.discard(node);
  }

  /** Whether a node with the right ends has the predecessors of `first` and the successors of `second`. */
  private hasNeighbours(node: number, first: number, second: number): boolean {
    return sameSet(this.before(node), this.before(first)) && sameSet(this.after(node), this.after(second));
  }

  private between(from: number, to: number, found: number[]): number {
    const start = this.nodes.find(from, to);
    if (start === NONE) return 0;
    let count = 0;
    let node = start;
    do {
      found[count++] = node;
      node = this.parallel[node];
    } while (node !== start);
    return count;
  }
}

function list(first: number, next: Int32Array, found: number[]): number {
  let count = 0;
  for (let node = first; node !== NONE; node = next[node]) found[count++] = node;
  return count;
}

function sameSet(some: readonly number[], others: readonly number[]): boolean {
  if (some.length !== others.length) return false;
  for (const item of some) if (!others.includes(item)) return false;
  return true;
}

function drop(items: number[], item: number): void {
  items[items.lastIndexOf(item)] = items[items.length - 1];
  items.pop();
}
