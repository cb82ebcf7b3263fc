import { type Score, scoreOf, weightsOf } from '../../src/core/cost.js';
import { isUnit, type Literal, Tally } from '../../src/core/program.js';
import { EliminationGraph } from '../elimination/graph.js';
import { NONE } from '../elimination/sparse-graph.js';
import type { Task } from '../space.js';

/**
 * A graph under elimination that tells at once what a vertex would cost.
 *
 * Multiplications are the non-unit in-edges times the non-unit out-edges. Additions are charged by the degrees too:
 * each of the in × out products either fills an edge in or is added to one, and in + out edges go, so over a whole
 * order the additions differ from the sum of (in − 1)(out − 1) by a number that is the same for all orders. An output
 * keeps its in-edges, as if it had one more successor, behind a unit edge.
 */
export class PricedGraph extends EliminationGraph {
  readonly unitsIn: Int32Array;
  readonly unitsOut: Int32Array;
  private readonly weights: ReturnType<typeof weightsOf>;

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

  /** The price of a vertex now, or after it has gained so many non-unit edges. */
  price(vertex: number, moreIn = 0, moreOut = 0): number {
    const ins = this.inDegree[vertex] + moreIn;
    const outs = this.outDegree[vertex] + moreOut;
    const multiplications = Math.max(0, ins - this.unitsIn[vertex]) * Math.max(0, outs - this.unitsOut[vertex]);
    const additions = (ins - 1) * (outs + this.dag.isOutput[vertex] - 1);
    return this.weights.multiplication * multiplications + this.weights.addition * additions;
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
