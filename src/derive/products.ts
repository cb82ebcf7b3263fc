// J·v and Jᵀ·w without J, after Lyons and Utke, On the Practical Exploitation of Scarcity: part of the graph is
// accumulated once, and each vector is then swept through the edges that remain.
import type { SweepDirection } from '../../solvers/program/anneal/sweep-program.js';
import { scarcityBound } from '../../solvers/scarcity/bound.js';
import { fullOrder, productsOfModes } from '../../solvers/scarcity/full.js';
import type { Remainder, ScarcityTask } from '../../solvers/scarcity/task.js';
import { Budget } from '../core/budget.js';
import { isBetter } from '../core/cost.js';
import { OPTIONS } from '../core/options.js';
import { DIVIDE, type Literal, literalOf, ONE, ProgramBuilder } from '../core/program.js';
import { Search } from '../core/search.js';
import { sortTopologically } from '../core/topology.js';
import type { Ir } from '../ir/ir.js';
import { FALSE, TRUE } from '../ir/operators.js';
import type { Effort } from './effort.js';
import { express } from './express.js';
import { dagOf, type LinearGraph, sweep } from './graph.js';

/** A quotient's error grows as its divisor strays from 1. Between this and its reciprocal, a divisor is safe. */
const SMALLEST_DIVISOR = 1e-4;
/** The whole Jacobian is considered if it takes no more products than this. */
const MOST_PRODUCTS = 500_000;
/** The most iterations for its order, and for the bound at which the search may stop. */
const PREPARATION = 300_000;

/** Code with lanes is planned for so many vectors by default. Accumulating more would pay only past several dozen. */
const USUAL_VECTORS = 8;

export interface ProductOptions {
  /** The number of vectors to plan for: by default many, or a few if there are lanes. The code takes any number. */
  readonly vectors?: number;
  /** The code may divide, after checking the divisors. */
  readonly division?: boolean;
}

/** The sweeps to plan for, if `lanes` vectors share one. Code that divides has no lanes. */
export function sweepsFor({ vectors, division }: ProductOptions, lanes: number): number | undefined {
  if (lanes === 1 || division) return vectors;
  const count = vectors ?? USUAL_VECTORS;
  return count < lanes ? count : Math.ceil(count / lanes);
}

/** The product with a vector. If there are two ways to it, the first divides, and is safe where `shortcut` holds. */
export async function products(
  graph: LinearGraph,
  direction: SweepDirection,
  vector: readonly Literal[],
  { vectors, division }: ProductOptions,
  effort: Effort,
): Promise<{ ways: Literal[][]; shortcut?: Literal }> {
  const { ir } = graph;
  const ends = direction === 'tangent' ? graph.outputs : graph.inputs;
  if (graph.edges.length === 0) return { ways: [ends.map(sweep(graph, direction, vector))] };
  const leaves = [...new Set([ONE, ...graph.edges.map(({ label }) => label & ~1)])];
  const leafOf = new Map(leaves.map((value, leaf) => [value, literalOf(leaf)]));
  const labels = new ProgramBuilder(leaves.length).build(
    graph.edges.map(({ label }) => (leafOf.get(label & ~1) as Literal) ^ (label & 1)),
  );
  const { dag, vertices } = dagOf(graph, labels);
  const preparation = () => new Budget({ iterations: Math.min(PREPARATION, effort.iterations) });
  const order =
    productsOfModes(dag, MOST_PRODUCTS) <= MOST_PRODUCTS ? fullOrder(dag, new Search(preparation())) : undefined;
  const lowerBound = scarcityBound(dag, preparation()) * (vectors ?? 1);

  const search = async (divides: boolean, share: number, left: number) => {
    const task: ScarcityTask = { dag, division: divides, vectors, memory: OPTIONS.memory.default, order };
    const found = await effort.search<Remainder>('scarcity', () => task, {
      size: dag.from.length,
      lowerBound,
      share,
      left,
    });
    const { from, to, labels } = found.reduce((a, b) => (isBetter(b, a) ? b : a)).witness;
    const divisors = labels.right.filter((_, i) => labels.operator[i] === DIVIDE);
    const values = express(ir, { ...labels, roots: Int32Array.from([...labels.roots, ...divisors]) }, leaves);
    // The remainder may have vertices of its own, so the graph's are not in its order any more.
    const size = 1 + [...from, ...to].reduce((a, b) => Math.max(a, b), dag.size);
    const rank = new Int32Array(size);
    const sorted = sortTopologically(size, from, to) as { order: Int32Array };
    for (const [i, vertex] of sorted.order.entries()) rank[vertex] = i;
    const vertexOf = (vertex: number) => vertices[vertex] ?? -vertex;
    const edges = [...from.keys()]
      .sort((a, b) => rank[to[a]] - rank[to[b]] || from[a] - from[b])
      .map((edge) => ({ from: vertexOf(from[edge]), to: vertexOf(to[edge]), label: values[edge] }));
    return { product: ends.map(sweep({ ...graph, edges }, direction, vector)), divisors: values.slice(from.length) };
  };
  const plain = await search(false, division ? 0.5 : 1, 1);
  if (!division) return { ways: [plain.product] };
  const divided = await search(true, 0.5, 0.5);
  const shortcut = divided.divisors.reduce((all, divisor) => ir.and(all, isSafe(ir, divisor)), TRUE);
  if (shortcut === TRUE || shortcut === FALSE) return { ways: [(shortcut === TRUE ? divided : plain).product] };
  return { ways: [divided.product, plain.product], shortcut };
}

function isSafe(ir: Ir, divisor: Literal): Literal {
  const size = ir.apply('abs', divisor);
  return ir.and(
    ir.apply('<', ir.constant(SMALLEST_DIVISOR), size),
    ir.apply('<', size, ir.constant(1 / SMALLEST_DIVISOR)),
  );
}
