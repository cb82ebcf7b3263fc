// The graph of a Hessian is the function's graph, its mirror image, and edges across that carry the second partials
// (Dixon; Griewank and Walther). An order that eliminates each vertex together with its image computes most values twice,
// once on each side, and the two then merge by their fingerprints. Backwards, that is the edge pushing of Gower and Mello.
import type { Program } from '../../src/core/program.js';
import type { Search } from '../../src/core/search.js';
import { annealOrder } from '../elimination/vertex/anneal.js';
import { greedyStart, variedStarts } from '../program/anneal/starts.js';
import { programSpace } from '../program/space.js';
import type { Order } from '../space.js';
import { type DerivativeProgram, type DerivativeTask, merged, type Starts } from './task.js';

/** A fixed order is tried only if the graph has at most this many vertices times inputs, since it may fill in badly. */
const LARGEST_FIXED_ORDER = 1_000_000;

export function symmetricStarts(task: DerivativeTask, search: Search<DerivativeProgram>): Starts {
  const { dag, algebra } = task;
  const mirror = task.mirror as Int32Array;
  const { program, rows, columns } = greedyStart(task, search);
  const kept = [...rows.keys()].filter((entry) => mirror[columns[entry]] < 0 || columns[entry] <= mirror[rows[entry]]);
  const triangle = (whole: Program) => {
    search.spend(whole.operator.length / 3);
    return merged({ ...whole, roots: Int32Array.from(kept, (entry) => whole.roots[entry]) }, algebra);
  };
  const inPairs = (order: Order) =>
    Int32Array.from(new Set([...order].flatMap((v) => (mirror[v] < 0 ? [v] : [v, mirror[v]]))));
  const eliminate = (order: Order) => programSpace.fromOrder(task, order).program;

  const half = dag.intermediates.filter((vertex) => vertex < mirror[vertex]);
  const edgePushing = inPairs(Int32Array.from([...half.toReversed(), ...dag.intermediates]));
  const forwardOverReverse = dag.intermediates;
  const fixed =
    dag.size * dag.inputs.length > LARGEST_FIXED_ORDER
      ? []
      : [forwardOverReverse, inPairs(dag.intermediates), edgePushing];
  const varied = variedStarts(task, algebra, search);
  // An annealed order finds the narrow cuts at which it pays to preaccumulate.
  const annealed = (iterations: number) => {
    const orders = search.fork<Order>(1, iterations);
    annealOrder(task, orders);
    return eliminate(inPairs(orders.incumbent.best?.witness ?? dag.intermediates));
  };
  const shortest = fixed
    .map((order) => triangle(eliminate(order)))
    .concat(triangle(program))
    .sort((a, b) => a.operator.length - b.operator.length);
  const entries = kept.map((entry, root) => ({ row: rows[entry], column: columns[entry], root }));
  const first = { program: shortest.shift() as Program, entries, seeds: [] };
  let turn = 0;
  return {
    first,
    start: (iterations) =>
      (++turn % 3 === 0 && shortest.shift()) || triangle(turn % 2 ? annealed(iterations) : varied(iterations)),
  };
}
