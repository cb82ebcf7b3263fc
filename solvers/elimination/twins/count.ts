import { type Cost, costOf } from '../../../src/core/cost.js';
import { isUnit, programCost } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import type { Order } from '../../space.js';
import { membersOf, popcount } from '../../support/bits.js';

/** The cost of an order, from a bit for each pair of vertices. On dense layers that takes 32 products at a time. */
export function countOnBits({ size, from, to, labels, isOutput }: Dag, order: Order): Cost {
  const words = Math.ceil(size / 32);
  const [successors, predecessors, units] = [0, 1, 2].map(() => new Int32Array(size * words));
  for (let edge = 0; edge < from.length; edge++) {
    successors[from[edge] * words + (to[edge] >> 5)] |= 1 << to[edge];
    predecessors[to[edge] * words + (from[edge] >> 5)] |= 1 << from[edge];
    if (isUnit(labels.roots[edge])) units[from[edge] * words + (to[edge] >> 5)] |= 1 << to[edge];
  }
  // An output that has gone is still the head of its in-edges.
  const [isTail, isHead] = [0, 1].map(() => new Int32Array(words).fill(-1));
  const rowOf = (matrix: Int32Array, vertex: number, mask: Int32Array) =>
    mask.map((word, i) => word & matrix[vertex * words + i]);
  const usedWords = (row: Int32Array) => [...row.keys()].filter((i) => row[i] !== 0);

  let { multiplications, additions } = programCost(labels);
  for (const vertex of order) {
    const [ins, outs, unitOuts] = [
      rowOf(predecessors, vertex, isTail),
      rowOf(successors, vertex, isHead),
      rowOf(units, vertex, isHead),
    ];
    const [heads, inWords, outWords] = [membersOf(outs), usedWords(ins), usedWords(outs)];
    const factors = heads.length - membersOf(unitOuts).length;
    for (const tail of membersOf(ins)) {
      const row = tail * words;
      const unit = -((units[row + (vertex >> 5)] >>> vertex) & 1);
      if (!unit) multiplications += factors;
      for (const i of outWords) {
        additions += popcount(outs[i] & successors[row + i]);
        units[row + i] = (units[row + i] & ~outs[i]) | (unit & unitOuts[i] & ~successors[row + i]);
        successors[row + i] |= outs[i];
      }
    }
    for (const head of heads) for (const i of inWords) predecessors[head * words + i] |= ins[i];
    isTail[vertex >> 5] &= ~(1 << vertex);
    if (!isOutput[vertex]) isHead[vertex >> 5] &= ~(1 << vertex);
  }
  return costOf(multiplications, additions);
}
