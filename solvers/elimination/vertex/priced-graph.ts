import { type Score, scoreOf, weightsOf } from '../../../src/core/cost.js';
import { isUnit, type Literal, Tally } from '../../../src/core/program.js';
import type { Task } from '../../space.js';
import { EliminationGraph } from '../graph/graph.js';
import { NONE } from '../graph/sparse-graph.js';
import { priceOf, type Weights } from './price.js';

/** A graph under elimination that knows the price of each vertex at all times. */
export class PricedGraph extends EliminationGraph {
  readonly unitsIn: Int32Array;
  readonly unitsOut: Int32Array;
  readonly weights: Weights;

  constructor(private readonly task: Task) {
    super(task.dag, new Tally());
    this.weights = weightsOf(task.minimize);
    this.unitsIn = new Int32Array(this.size);
    this.unitsOut = new Int32Array(this.size);
    for (let vertex = 0; vertex < this.size; vertex++) {
      for (let edge = this.firstIn[vertex]; edge !== NONE; edge = this.nextIn[edge]) this.countUnit(edge, 1);
    }
  }

  /** What has been spent so far. */
  get score(): Score {
    return scoreOf(this.tally.cost, this.task.minimize);
  }

  price(vertex: number): number {
    return this.priceAfter(vertex, 0, 0, 0, 0);
  }

  /** The price after these changes to the degrees. */
  priceAfter(vertex: number, ins: number, unitIns: number, outs: number, unitOuts: number): number {
    const kept = this.dag.isOutput[vertex];
    return priceOf(
      this.weights,
      this.inDegree[vertex] + ins,
      this.unitsIn[vertex] + unitIns,
      this.outDegree[vertex] + kept + outs,
      this.unitsOut[vertex] + kept + unitOuts,
    );
  }

  override absorb(from: number, to: number, value: Literal): void {
    const edge = this.find(from, to);
    if (edge === NONE) this.countUnit(this.link(from, to, value), 1);
    else {
      this.countUnit(edge, -1);
      this.label[edge] = this.tally.add(this.label[edge], value);
    }
  }

  override unlink(edge: number): void {
    this.countUnit(edge, -1);
    super.unlink(edge);
  }

  private countUnit(edge: number, change: number): void {
    if (!isUnit(this.label[edge])) return;
    this.unitsIn[this.to[edge]] += change;
    this.unitsOut[this.from[edge]] += change;
  }
}
