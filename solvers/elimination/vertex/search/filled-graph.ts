// Vertex elimination is Gaussian elimination, and the edges that each vertex has when its turn comes are its row and
// column of the LU factors. They are kept here as numbers modulo a prime: a unit edge weighs 1, any other edge a random
// residue, and a filled edge the sum over its paths. Unlike sets, numbers can be subtracted again, so two neighbours
// change places in the order by two sparse row operations, however large the graph is. A sum that is 0 or 1 by accident
// can only mislead the search, because every order is counted afresh before it is offered.

import { isUnit } from '../../../../src/core/program.js';
import type { Random } from '../../../../src/core/random.js';
import type { Dag } from '../../../../src/instance/dag.js';
import type { Order } from '../../../space.js';
import { negate, randomResidue } from '../../../support/modular.js';
import { SparseRows } from './rows.js';

/** Row `2 * vertex + side` holds the in-edges or the out-edges of a vertex. */
export const IN = 0;
export const OUT = 1;

export class FilledGraph {
  /** The order, as a time between 0 and 1 for each intermediate, so that moving one shifts no other. */
  readonly time: Float64Array;
  /** The edges of the graph itself. An output has a unit edge to a vertex of its own, which collects its entries. */
  readonly original: SparseRows;
  /** The edges of each intermediate at its time. */
  readonly filled: SparseRows;

  constructor(
    readonly dag: Dag,
    random: Random,
  ) {
    const { size, from, to, outputs } = dag;
    const vertices = size + outputs.length;
    this.time = new Float64Array(vertices).fill(Infinity);
    this.original = new SparseRows(2 * size, vertices);
    this.filled = new SparseRows(2 * size, vertices);
    dag.labels.roots.forEach((label, edge) => {
      const weight = isUnit(label) ? 1 : randomResidue(random);
      this.original.append(2 * to[edge] + IN, from[edge], weight);
      this.original.append(2 * from[edge] + OUT, to[edge], weight);
    });
    for (const [index, output] of outputs.entries()) this.original.append(2 * output + OUT, size + index, 1);
  }

  get order(): Order {
    const { time } = this;
    return this.dag.intermediates.toSorted((a, b) => time[a] - time[b]);
  }

  /** Spaces the times evenly. */
  schedule(order: Order): void {
    for (let step = 0; step < order.length; step++) this.time[order[step]] = (step + 0.5) / order.length;
  }

  isIntermediate(vertex: number): boolean {
    return this.time[vertex] < Infinity;
  }

  /** Lets `second` go before `first`, which has it on the given side, by an edge of the given weight. */
  swap(first: number, second: number, side: number, weight: number): void {
    const { filled } = this;
    const facing = side ^ 1;
    filled.addMultiple(2 * first + side, 2 * second + side, weight, second);
    filled.addMultiple(2 * second + facing, 2 * first + facing, negate(weight), first);
    filled.append(2 * second + facing, first, weight);
  }
}
