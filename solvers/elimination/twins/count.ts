import { type Cost, costOf } from '../../../src/core/cost.js';
import { isUnit, programCost, Tally } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';
import type { BlockGraph } from '../../blocks/graph.js';
import type { BlockPlan } from '../../blocks/plan.js';
import type { Order } from '../../space.js';
import { membersOf, popcount } from '../../support/bits.js';
import { EliminationGraph } from '../graph/graph.js';

// An order of dense layers can have billions of products, too many to count by making them.

/** Counting on bits takes 3/8 of a byte for each pair of vertices. */
const MOST_VERTICES_FOR_BITS = 20_000;
/** It pays where there are fewer pairs than this for each product. Otherwise the products are made, up to a limit. */
const PAIRS_PER_PRODUCT = 10;
const MOST_PRODUCTS = 5_000_000;

/** Whether a graph fills all the blocks of its quotient, and has no unit edges. */
export function isBlownUp({ from: edges, labels }: Dag, { sizes, from, to }: BlockGraph): boolean {
  return (
    !labels.roots.some(isUnit) &&
    from.reduce((sum, tail, block) => sum + sizes[tail] * sizes[to[block]], 0) === edges.length
  );
}

/** For such a graph, the cost of eliminating whole classes, from the plan of that. */
export function countOnBlocks(
  dag: Dag,
  { sizes, from }: BlockGraph,
  { operators, costs, sources, targets }: BlockPlan,
): Cost {
  let { multiplications, additions } = programCost(dag.labels);
  operators.forEach((operator, step) => {
    const entries = sizes[sources[from.length + step]] * sizes[targets[from.length + step]];
    multiplications += costs[step];
    additions += operator === '+' ? entries : costs[step] - entries;
  });
  return costOf(multiplications, additions);
}

/** The cost of an order with at most so many products, unless counting it would take long. */
export function countOrder(dag: Dag, order: Order, products: number): Cost | undefined {
  if (dag.size <= MOST_VERTICES_FOR_BITS && dag.size ** 2 < PAIRS_PER_PRODUCT * products)
    return countOnBits(dag, order);
  if (products > MOST_PRODUCTS) return undefined;
  const graph = new EliminationGraph(dag, new Tally());
  for (const vertex of order) graph.eliminateVertex(vertex);
  return graph.tally.cost;
}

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
