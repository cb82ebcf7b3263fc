import { holdersOf } from '../../solvers/support/groups.js';
import { type Literal, literalOf, nodeOf } from '../core/program.js';
import type { Edge } from './linearize.js';

/** Graphs over the same inputs, in which vertices with the same in-edges are one. */
export class GraphUnion {
  readonly edges: Edge[] = [];
  private readonly vertices = new Map<string, number>();
  private readonly inputs: ReadonlySet<number>;
  private next: number;

  constructor(inputs: readonly Literal[]) {
    this.inputs = new Set(inputs.map(nodeOf));
    this.next = 1 + inputs.reduce((last, input) => Math.max(last, nodeOf(input)), 0);
  }

  /** Pairs each of the graph's results with what it has become. */
  add(edges: readonly Edge[], results: readonly Literal[]): [Literal, Literal][] {
    const inEdges = holdersOf(edges, ({ to }) => [to]);
    const copies = new Map<number, number>();
    const copyOf = (vertex: number) => copies.get(vertex) ?? (this.inputs.has(vertex) ? vertex : this.vertex([]));
    for (const [to, own] of inEdges) copies.set(to, this.vertex(own.map(({ from, label }) => [copyOf(from), label])));
    return results.map((result) => [result, literalOf(copyOf(nodeOf(result))) | (result & 1)]);
  }

  private vertex(inEdges: readonly (readonly [from: number, label: Literal])[]): number {
    const key = inEdges.join(' ');
    if (!this.vertices.has(key)) {
      for (const [from, label] of inEdges) this.edges.push({ from, to: this.next, label });
      this.vertices.set(key, this.next++);
    }
    return this.vertices.get(key) as number;
  }
}
