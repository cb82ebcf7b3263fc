import { Budget } from '../../../src/core/budget.js';
import { isBetter, scoreOf, weightsOf } from '../../../src/core/cost.js';
import { type Candidate, Search } from '../../../src/core/search.js';
import type { Dag } from '../../../src/instance/dag.js';
import { bracket, type SplitPrice } from '../../blocks/chain.js';
import { BlockOrder } from '../../blocks/elimination.js';
import { type BlockGraph, blockGraph, countPaths } from '../../blocks/graph.js';
import { annealBlockOrder, startingOrder } from '../../blocks/orders.js';
import type { Order, Task } from '../../space.js';
import { Strands } from './classes.js';
import { countOnBlocks, countOrder, isBlownUp } from './count.js';

// A class of twins acts as one vertex with a size, and dense layers become a short chain. Its best bracketing moves
// whole layers at once, which no search that moves single vertices would find.

/** The classes must be fewer than the strands by this factor, and the edges between them fewer than the graph's. */
const SHRINKAGE = 1.2;
const MOST_BLOCK_EDGES = 5000;
/** The dynamic programme takes about half a second on a chain of this length. */
const LONGEST_CHAIN = 800;
/** Annealing of the block graph: iterations for each edge of the scalar graph, and in all. */
const ANNEALING = { perEdge: 15, most: 80_000, rounds: 3 };
/** A graph with more intermediates, and fewer edges for each vertex, has too many classes, and is not looked at. */
const SPARSE = { intermediates: 20_000, degree: 3 };

const known = new WeakMap<Dag, Map<string, Candidate<Order> | undefined>>();

/** The order that the block graph of twins or of near twins gives, with its exact count, if the graph has many. */
export function twinOrder(task: Task): Candidate<Order> | undefined {
  const byObjective = known.get(task.dag) ?? new Map();
  known.set(task.dag, byObjective);
  if (!byObjective.has(task.minimize)) byObjective.set(task.minimize, findTwinOrder(task));
  return byObjective.get(task.minimize);
}

function findTwinOrder(task: Task): Candidate<Order> | undefined {
  const { dag, minimize } = task;
  if (dag.intermediates.length > SPARSE.intermediates && dag.from.length < SPARSE.degree * dag.size) return undefined;
  const [singles, joined] = [new Strands(dag, false), new Strands(dag, true)];
  let best: Candidate<Order> | undefined;
  let fewest = dag.size;
  // Each grouping is coarser than the one before, or it is the same.
  for (const [strands, isNear] of [
    [singles, false],
    [joined, false],
    [joined, true],
  ] as const) {
    const classes = strands.classes(isNear);
    const isWorthwhile =
      classes.length < fewest && classes.length <= Math.min(MOST_BLOCK_EDGES, strands.heads.length / SHRINKAGE);
    fewest = classes.length;
    const graph = isWorthwhile && quotient(dag, strands, classes);
    if (!graph) continue;
    const blocks = orderBlocks(graph, task);
    const witness = Int32Array.from(
      [...blocks.order].flatMap((block) =>
        classes[block].flatMap((strand) => strands.order(strand, blocks.isNarrowerBefore(block))),
      ),
    );
    const isExact = strands === singles && graph.sizes.length === classes.length && isBlownUp(dag, graph);
    const cost = isExact ? countOnBlocks(dag, graph, blocks.plan()) : countOrder(dag, witness, blocks.cost);
    const score = cost && scoreOf(cost, minimize);
    if (score && isBetter(score, best)) best = { witness, ...score };
    if (isExact && countPaths(graph) === 1) break;
  }
  return best;
}

/** The block graph of the classes, with all blocks dense. Outputs that have successors get a sink of their own. */
function quotient(dag: Dag, { strandOf, heads }: Strands, classes: number[][]): BlockGraph | undefined {
  const classOf = new Int32Array(heads.length);
  for (const [index, members] of classes.entries()) for (const strand of members) classOf[strand] = index;
  const joined = classes.map(() => new Set<number>());
  for (let edge = 0; edge < dag.from.length; edge++)
    joined[classOf[strandOf[dag.from[edge]]]].add(classOf[strandOf[dag.to[edge]]]);
  const sizes = classes.map((members) => members.length);
  const pairs = joined.flatMap((targets, index) => {
    targets.delete(index);
    if (targets.size > 0 && dag.isOutput[heads[classes[index][0]]]) targets.add(sizes.push(sizes[index]) - 1);
    return Array.from(targets, (target) => [index, target]);
  });
  if (pairs.length > Math.min(MOST_BLOCK_EDGES, dag.from.length / SHRINKAGE)) return undefined;
  const [from, to] = [0, 1].map((end) => Int32Array.from(pairs, (pair) => pair[end]));
  return blockGraph(
    { sizes, from, to },
    pairs.map(() => ({ given: true })),
  );
}

function orderBlocks(graph: BlockGraph, { dag, minimize }: Task): BlockOrder {
  const { multiplication, addition } = weightsOf(minimize);
  const { inputs, intermediates, outputs, from } = graph;
  if (countPaths(graph) === 1 && from.length <= LONGEST_CHAIN) {
    const layers = [...inputs, ...intermediates, ...outputs];
    const widths = layers.map((layer) => graph.sizes[layer]);
    const price: SplitPrice = (start, split, end) =>
      split === start || split === end
        ? Infinity
        : widths[start] * widths[end] * ((multiplication + addition) * widths[split] - addition);
    const { splitOf } = bracket(from.length, price, () => true);
    const inner = (start: number, end: number): number[] => {
      const split = splitOf(start, end);
      return end - start < 2 ? [] : [...inner(start, split), ...inner(split, end), layers[split]];
    };
    return new BlockOrder(graph, inner(0, from.length));
  }
  const { perEdge, most, rounds } = ANNEALING;
  const search = new Search(new Budget({ iterations: Math.min(most, perEdge * dag.from.length) }));
  let order = startingOrder(graph, search);
  for (let left = rounds; left > 0; left--)
    order = annealBlockOrder(graph, order, left / rounds, search.phase(1 / left));
  return order;
}
