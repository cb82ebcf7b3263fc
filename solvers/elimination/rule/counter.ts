import { type Cost, costOf } from '../../../src/core/cost.js';
import { isUnit, Tally } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import type { Order } from '../../space.js';
import { lowestBit, popcount } from '../../support/bits.js';
import { EliminationGraph } from '../graph/graph.js';

/** The rows of bits grow with the square of the vertices. Past this many, the sparse graph is quicker. */
const MOST_FOR_BITS = 2048;

/**
 * Counts many orders of one graph. Each vertex has three rows of bits: its predecessors, those of them behind a unit
 * edge, and its successors. A vertex goes by merging its row into those of its successors, 32 products at a time.
 */
export class OrderCounter {
  private readonly words: number;
  private readonly initial: Int32Array;
  private readonly rows: Int32Array;
  /** For adding up parallel edges. */
  private readonly setUp = new Tally();

  constructor(private readonly dag: Dag) {
    this.words = dag.size > MOST_FOR_BITS ? 0 : (dag.size + 31) >> 5;
    const { words } = this;
    this.initial = new Int32Array(3 * words * dag.size);
    this.rows = this.initial.slice();
    const set = (vertex: number, row: number, bit: number) => {
      this.initial[(3 * vertex + row) * words + (bit >> 5)] |= 1 << bit;
    };
    if (words === 0) return;
    this.setUp.run(dag.labels).forEach((label, edge) => {
      set(dag.to[edge], 0, dag.from[edge]);
      if (isUnit(label)) set(dag.to[edge], 1, dag.from[edge]);
      set(dag.from[edge], 2, dag.to[edge]);
    });
  }

  count(order: Order): Cost {
    const { words, rows } = this;
    if (words === 0) return this.countSparsely(order);
    rows.set(this.initial);
    let { multiplications, additions } = this.setUp;
    for (const vertex of order) {
      const own = 3 * vertex * words;
      const [word, bit] = [vertex >> 5, 1 << vertex];
      let nonUnits = 0;
      // Predecessors have lower numbers, and successors higher ones.
      for (let w = 0; w <= word; w++) {
        nonUnits += popcount(rows[own + w] & ~rows[own + words + w]);
        for (let rest = rows[own + w]; rest !== 0; rest &= rest - 1) {
          const after = (3 * (32 * w + lowestBit(rest)) + 2) * words;
          for (let k = word; k < words; k++) rows[after + k] |= rows[own + 2 * words + k];
          // An output keeps its in-edges.
          rows[after + word] &= this.dag.isOutput[vertex] ? -1 : ~bit;
        }
      }
      for (let w = word; w < words; w++) {
        for (let rest = rows[own + 2 * words + w]; rest !== 0; rest &= rest - 1) {
          const other = 3 * (32 * w + lowestBit(rest)) * words;
          const byUnit = (rows[other + words + word] & bit) !== 0;
          if (!byUnit) multiplications += nonUnits;
          rows[other + word] &= ~bit;
          rows[other + words + word] &= ~bit;
          for (let k = 0; k <= word; k++) {
            const [present, products] = [rows[other + k], rows[own + k]];
            additions += popcount(present & products);
            // A sum is no unit, and a new edge is one only as the product of two.
            rows[other + words + k] =
              (rows[other + words + k] & ~products) | (byUnit ? rows[own + words + k] & ~present : 0);
            rows[other + k] = present | products;
          }
        }
      }
    }
    return costOf(multiplications, additions);
  }

  private countSparsely(order: Order): Cost {
    const graph = new EliminationGraph(this.dag, new Tally());
    for (const vertex of order) graph.eliminateVertex(vertex);
    return graph.tally.cost;
  }
}
