import { isUnit } from '../../../src/core/program.js';
import { NONE } from '../graph/sparse-graph.js';
import type { PricedGraph } from './priced-graph.js';

/** Of a wider vertex, so many predecessors and successors stand for all, which keeps a preview's time constant. */
export const SAMPLE = 8;

/** What eliminating a vertex would do to the graph around it. */
export class Preview {
  /** The edges filled in. */
  fill = 0;
  /** The unit edges filled in, less those that become sums. */
  unitGain = 0;
  /** The change in the prices of the neighbours. */
  rise = 0;
  private readonly fillInto = new Int32Array(SAMPLE);
  private readonly unitGainInto = new Int32Array(SAMPLE);

  constructor(private readonly graph: PricedGraph) {}

  examine(vertex: number): void {
    const { graph, fillInto, unitGainInto } = this;
    const { from, to, label, nextIn, nextOut } = graph;
    const inScale = Math.max(1, graph.inDegree[vertex] / SAMPLE);
    const outScale = Math.max(1, graph.outDegree[vertex] / SAMPLE);
    // An output keeps its in-edges.
    const lost = 1 - graph.dag.isOutput[vertex];
    this.fill = this.unitGain = this.rise = 0;
    for (let j = 0; j < SAMPLE; j++) fillInto[j] = unitGainInto[j] = 0;

    for (let first = graph.firstIn[vertex], i = 0; first !== NONE && i < SAMPLE; first = nextIn[first], i++) {
      const unit = Number(isUnit(label[first]));
      let fill = 0;
      let unitGain = 0;
      for (let second = graph.firstOut[vertex], j = 0; second !== NONE && j < SAMPLE; second = nextOut[second], j++) {
        const edge = graph.find(from[first], to[second]);
        const filled = Number(edge === NONE);
        const gained = filled ? unit * Number(isUnit(label[second])) : -Number(isUnit(label[edge]));
        fill += filled;
        fillInto[j] += filled;
        unitGain += gained;
        unitGainInto[j] += gained;
      }
      this.fill += inScale * outScale * fill;
      this.unitGain += inScale * outScale * unitGain;
      this.rise +=
        inScale * this.priceChange(from[first], 0, 0, outScale * fill - lost, outScale * unitGain - lost * unit);
    }
    for (let second = graph.firstOut[vertex], j = 0; second !== NONE && j < SAMPLE; second = nextOut[second], j++) {
      const unitIns = inScale * unitGainInto[j] - Number(isUnit(label[second]));
      this.rise += outScale * this.priceChange(to[second], inScale * fillInto[j] - 1, unitIns, 0, 0);
    }
  }

  private priceChange(vertex: number, ins: number, unitIns: number, outs: number, unitOuts: number): number {
    const { graph } = this;
    if (graph.inDegree[vertex] === 0 || graph.outDegree[vertex] === 0) return 0;
    return graph.priceAfter(vertex, ins, unitIns, outs, unitOuts) - graph.price(vertex);
  }
}
