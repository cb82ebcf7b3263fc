import { literalOf, type Program } from '../../../src/core/program.js';
import type { Search } from '../../../src/core/search.js';
import type { Dag } from '../../../src/instance/dag.js';
import { annealOrder } from '../../elimination/vertex/anneal.js';
import { bestGreedy } from '../../elimination/vertex/greedy.js';
import type { Order, Task } from '../../space.js';
import { type Accumulation, programSpace } from '../space.js';
import type { Algebra } from './algebra.js';
import { reshape } from './reshape.js';
import type { SweepDirection } from './sweep-program.js';

/** The ways to reshape a graph before its order is chosen. None wins on every graph, so they take turns. */
const RESHAPINGS: readonly (readonly SweepDirection[])[] = [
  ['adjoint', 'tangent'],
  [],
  ['adjoint'],
  ['tangent', 'adjoint'],
  ['adjoint', 'tangent'],
  ['tangent'],
];

/** The share of the budget for the greedy orders. */
const GREEDY_SHARE = 0.5;
/** A start that asks for more than `threshold` of what is left is the only one, and takes `share` of it. */
const ONLY_START = { threshold: 0.2, share: 0.65 };
/** The share of a start's work for each reshaping. An only start keeps more for its order, which decides more. */
const RESHAPING_SHARE = { only: 0.1, usual: 0.4 };
/** One start in so many has its order chosen by the exact count, and the others by the plain count of products. */
const STARTS_PER_EXACT = 4;
/** The iterations to write down one statement. */
const BUILD_WORK = 0.5;

/** The program of the best greedy order. */
export function greedyStart<Witness>(task: Task, search: Search<Witness>): Accumulation {
  const orders = search.fork<Order>(GREEDY_SHARE);
  bestGreedy(task, orders);
  return eliminate(task, orders);
}

/** Returns a source of varied, good eliminations, each found within a number of iterations. */
export function variedStarts<Witness>(
  task: Task,
  algebra: Algebra,
  search: Search<Witness>,
): (iterations: number) => Program {
  let turn = search.thread;
  return (iterations) => {
    const isOnly = iterations > ONLY_START.threshold * search.budget.iterationsLeft;
    const effort = isOnly ? search.phase(ONLY_START.share) : search.phase(1, iterations);
    const directions = RESHAPINGS[turn++ % RESHAPINGS.length];
    const share = isOnly ? RESHAPING_SHARE.only : RESHAPING_SHARE.usual;
    const dag = directions.reduce(
      (last, direction) => reshape(last, direction, algebra, effort.phase(share)),
      task.dag,
    );
    // Sharing makes the exact count of an order a poor guide. The plain count of products leads to other basins.
    const isPlain = !isOnly && search.random.below(STARTS_PER_EXACT) > 0;
    const guide: Task = isPlain ? { ...task, dag: withoutUnits(dag), minimize: 'multiplications' } : { ...task, dag };
    const orders = effort.fork<Order>(1);
    annealOrder(guide, orders);
    return eliminate({ ...task, dag }, orders).program;
  };
}

function eliminate(task: Task, { incumbent, budget }: Search<Order>): Accumulation {
  const accumulation = programSpace.fromOrder(task, incumbent.best?.witness ?? task.dag.intermediates);
  budget.spend(accumulation.program.operator.length * BUILD_WORK);
  return accumulation;
}

function withoutUnits(dag: Dag): Dag {
  return { ...dag, labels: { ...dag.labels, roots: dag.labels.roots.map(() => literalOf(1)) } };
}
