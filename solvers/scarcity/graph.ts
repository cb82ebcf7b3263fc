import type { Literal } from '../../src/core/program.js';
import { type Dag, degree } from '../../src/instance/dag.js';
import { ReversibleGraph } from '../elimination/graph/reversible-graph.js';
import { NONE } from '../elimination/graph/sparse-graph.js';
import { allEdges, predecessors, successors } from '../elimination/graph/steps.js';
import { ValueNumbering } from '../support/values.js';
import type { Remainder } from './task.js';

/** A graph whose labels are known by value, with spare vertices to put into it. */
export class RemainderGraph extends ReversibleGraph {
  readonly values: ValueNumbering;
  /** Inputs and outputs, whose values no transformation may change. */
  readonly isTerminal: Uint8Array;
  readonly firstSpare: number;
  /** The edges read along their direction and against it. */
  readonly forward = new Orientation(this, false);
  readonly backward = new Orientation(this, true);
  /** The ends of the edges that have cancelled. */
  private readonly loose: number[] = [];

  constructor(
    dag: Dag,
    private readonly division: boolean,
  ) {
    const isOutput = new Uint8Array(dag.size + dag.from.length);
    isOutput.set(dag.isOutput);
    const values = new ValueNumbering(dag.labels.leaves);
    super({ ...dag, size: isOutput.length, isOutput }, values);
    this.values = values;
    this.firstSpare = dag.size;
    this.isTerminal = isOutput.slice();
    for (const input of dag.inputs) this.isTerminal[input] = 1;
    for (let edge = 0; edge < dag.from.length; edge++) if (values.isZero(this.label[edge])) this.cancel(edge);
    this.prune();
    this.commit();
  }

  override relabel(edge: number, label: Literal): void {
    if (this.values.isZero(label)) this.cancel(edge);
    else super.relabel(edge, label);
  }

  /** Without division there is a quotient only if it happens to be at hand. Otherwise the result is `NONE`. */
  quotient(left: Literal, right: Literal): Literal {
    this.work++;
    return this.division ? this.values.divide(left, right) : this.values.knownQuotient(left, right);
  }

  /** Removes what cancelled edges have cut off from the inputs or from the outputs. */
  prune(): void {
    for (let vertex = this.loose.pop(); vertex !== undefined; vertex = this.loose.pop()) {
      if (this.isIntermediate(vertex)) continue;
      const isInput = vertex < this.firstSpare && degree(this.dag.incoming, vertex) === 0;
      while (!isInput && this.firstOut[vertex] !== NONE) this.cancel(this.firstOut[vertex]);
      while (!this.dag.isOutput[vertex] && this.firstIn[vertex] !== NONE) this.cancel(this.firstIn[vertex]);
    }
  }

  remainder(): Remainder {
    const edges = allEdges(this);
    const [from, to, labels] = [this.from, this.to, this.label].map((items) => edges.map((edge) => items[edge]));
    return { from, to, labels: this.values.build(labels) };
  }

  private cancel(edge: number): void {
    this.loose.push(this.from[edge], this.to[edge]);
    this.unlink(edge);
  }
}

/** The graph or its transpose. Each transformation is written for one and serves for both. */
export class Orientation {
  constructor(
    readonly graph: RemainderGraph,
    readonly mirrored: boolean,
  ) {}

  before(vertex: number): number[] {
    return this.count(this.mirrored ? successors(this.graph, vertex) : predecessors(this.graph, vertex));
  }

  after(vertex: number): number[] {
    return this.count(this.mirrored ? predecessors(this.graph, vertex) : successors(this.graph, vertex));
  }

  /** `NONE` if there is no such edge. */
  label(from: number, to: number): Literal {
    const edge = this.find(from, to);
    return edge === NONE ? NONE : this.graph.label[edge];
  }

  absorb(from: number, to: number, value: Literal): void {
    if (this.mirrored) this.graph.absorb(to, from, value);
    else this.graph.absorb(from, to, value);
  }

  find(from: number, to: number): number {
    return this.mirrored ? this.graph.find(to, from) : this.graph.find(from, to);
  }

  private count(vertices: number[]): number[] {
    this.graph.work += 1 + (vertices.length >> 1);
    return vertices;
  }
}
