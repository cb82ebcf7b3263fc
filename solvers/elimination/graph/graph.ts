import { type Literal, ONE, type Tally } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import type { Entries } from '../../space.js';
import { NONE, SparseGraph } from './sparse-graph.js';

/** A graph under vertex and edge elimination. Every step keeps the Jacobian and books its operations on the tally. */
export class EliminationGraph extends SparseGraph {
  constructor(
    readonly dag: Dag,
    readonly tally: Tally,
  ) {
    super(dag.size, dag.from.length);
    const labels = tally.run(dag.labels);
    for (let edge = 0; edge < labels.length; edge++) super.link(dag.from[edge], dag.to[edge], labels[edge]);
  }

  eliminateVertex(vertex: number): void {
    while (this.firstOut[vertex] !== NONE) this.eliminateBack(this.firstOut[vertex]);
  }

  /** Joins the predecessors of the edge's source, which is no input, to its target. */
  eliminateBack(edge: number): void {
    const source = this.from[edge];
    const target = this.to[edge];
    const label = this.label[edge];
    this.unlink(edge);
    for (let first = this.firstIn[source]; first !== NONE; first = this.nextIn[first]) {
      this.absorb(this.from[first], target, this.tally.multiply(this.label[first], label));
    }
    // An output keeps its in-edges: they become its entries.
    if (this.outDegree[source] > 0 || this.dag.isOutput[source]) return;
    while (this.firstIn[source] !== NONE) this.unlink(this.firstIn[source]);
  }

  /** Joins the edge's source to the successors of its target, which is no output. */
  eliminateFront(edge: number): void {
    const source = this.from[edge];
    const target = this.to[edge];
    const label = this.label[edge];
    this.unlink(edge);
    for (let second = this.firstOut[target]; second !== NONE; second = this.nextOut[second]) {
      this.absorb(source, this.to[second], this.tally.multiply(label, this.label[second]));
    }
    if (this.inDegree[target] > 0) return;
    while (this.firstOut[target] !== NONE) this.unlink(this.firstOut[target]);
  }

  /** Adds a value to an edge, filling the edge in if it is absent. */
  absorb(from: number, to: number, value: Literal): void {
    const edge = this.find(from, to);
    if (edge === NONE) this.link(from, to, value);
    else this.relabel(edge, this.tally.add(this.label[edge], value));
  }

  relabel(edge: number, label: Literal): void {
    this.label[edge] = label;
  }

  /** Whether paths still run through the vertex. */
  isIntermediate(vertex: number): boolean {
    return this.inDegree[vertex] > 0 && this.outDegree[vertex] > 0;
  }

  /** The Jacobian, once no intermediate is left. */
  entries(): Entries {
    const { inputs, outputs, isOutput } = this.dag;
    const both = inputs.filter((input) => isOutput[input]);
    const [rows, columns, values] = [0, 0, 0].map(() => new Int32Array(both.length + this.edgeCount));
    rows.set(both);
    columns.set(both);
    values.fill(ONE);
    let count = both.length;
    for (const output of outputs) {
      for (let edge = this.firstIn[output]; edge !== NONE; edge = this.nextIn[edge], count++) {
        rows[count] = output;
        columns[count] = this.from[edge];
        values[count] = this.label[edge];
      }
    }
    return { rows, columns, values };
  }
}
