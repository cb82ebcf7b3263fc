import { indexesWhere, lookUp } from '../core/arrays.js';
import { memoized } from '../core/memo.js';
import { ABSENT } from '../core/names.js';
import type { Problem } from '../core/options.js';
import { ADD, literalOf, type Program, ProgramBuilder } from '../core/program.js';
import { type Rows, rowsOf } from '../core/rows.js';
import type { LeafNames } from '../core/solution.js';
import { type Incidence, incidence, reachable } from '../core/topology.js';
import type { GraphInstance } from './graph.js';
import { freshNames, type Label, labelTable, UNIT } from './label.js';

/**
 * A graph as the solvers see it: flat arrays that can be sent to a thread. It holds only the vertices on a path from an
 * input to an output, numbered in topological order, and no parallel edges. Inputs have no predecessors.
 */
export interface Dag {
  readonly size: number;
  readonly inputs: Int32Array;
  readonly outputs: Int32Array;
  readonly isOutput: Uint8Array;
  /** The vertices to eliminate, ascending: all with a predecessor and a successor, so some may be outputs. */
  readonly intermediates: Int32Array;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly incoming: Incidence;
  readonly outgoing: Incidence;
  /**
   * `labels.roots[e]` is the label of edge `e`, and the leaves are the variables of the problem. The statements add up
   * parallel edges: every accumulation starts with `tally.run(labels)` and pays for them.
   */
  readonly labels: Program;
}

/** What the numbers in a `Dag` stand for. */
export interface Naming extends LeafNames {
  readonly vertices: readonly string[];
  /** For each edge, its index in the instance; of parallel edges, that of the first. */
  readonly edges: readonly number[];
  /** The leaves that had to be named, each with the index of its edge. */
  readonly aliases: Rows<readonly [name: string, edge: number]>;
}

export interface CompiledGraph {
  readonly dag: Dag;
  readonly naming: Naming;
}

/** One command may count baselines, solve and certify, and a large graph is slow to compile. */
export const compile = memoized(compileAfresh);

function compileAfresh(instance: GraphInstance, problem: Problem): CompiledGraph {
  const { names, from: source, to: target } = instance;
  const isLive = liveVertices(instance);
  const renumbered = new Int32Array(names.length);
  let size = 0;
  for (let vertex = 0; vertex < names.length; vertex++) renumbered[vertex] = isLive[vertex] ? size++ : -1;
  const vertices = size === names.length ? names : names.filter((_, vertex) => isLive[vertex]);
  const live = (keys: readonly string[]) =>
    Int32Array.from(keys, (key) => renumbered[Number(key)]).filter((v) => v >= 0);
  const liveEdges = indexesWhere(source.length, (edge) => isLive[source[edge]] && isLive[target[edge]]);
  const { literals, ...leafNames } = nameLeaves(instance.labels, problem, liveEdges);

  // The edges are taken head by head, so a parallel edge is the latest one from the same tail.
  const builder = new ProgramBuilder(leafNames.leaves.length);
  const edges = new Array<number>(liveEdges.length);
  const [from, to, labels] = [0, 0, 0].map(() => new Int32Array(liveEdges.length));
  const latestFrom = new Int32Array(size).fill(-1);
  const heads = lookUp(renumbered, lookUp(target, liveEdges));
  let count = 0;
  for (const index of incidence(size, heads).edges) {
    const tail = renumbered[source[liveEdges[index]]];
    const parallel = latestFrom[tail];
    if (parallel >= 0 && to[parallel] === heads[index]) {
      labels[parallel] = builder.add(labels[parallel], literals[index]);
    } else {
      latestFrom[tail] = count;
      from[count] = tail;
      to[count] = heads[index];
      labels[count] = literals[index];
      edges[count++] = liveEdges[index];
    }
  }
  edges.length = count;
  const [tails, ends, roots] = [from, to, labels].map((items) => items.subarray(0, count));
  const dag = createDag(size, live(instance.inputs), live(instance.outputs), tails, ends, builder.build(roots));
  return { dag, naming: { vertices, edges, ...leafNames } };
}

/** Marks the vertices on a path from an input to an output. */
function liveVertices({ names, from, to, inputs, outputs }: GraphInstance): Uint8Array {
  const onPathsFrom = (seeds: readonly string[], tails: Int32Array, heads: Int32Array) => {
    // Usually every vertex without a predecessor is a seed, and then all are reached.
    const marks = new Uint8Array(names.length);
    for (const seed of seeds) marks[Number(seed)] = 1;
    for (let edge = 0; edge < heads.length; edge++) marks[heads[edge]] = 1;
    return marks.includes(0) ? reachable(names.length, tails, heads, seeds.map(Number)) : marks;
  };
  const useful = onPathsFrom(outputs, to, from);
  const live = onPathsFrom(inputs, from, to);
  for (let vertex = 0; vertex < live.length; vertex++) live[vertex] &= useful[vertex];
  return live;
}

/** Builds a `Dag`, and throws if the graph or its labels break what the solvers rely on. */
export const createDag: typeof createDagWithProducts = (size, inputs, outputs, from, to, labels) => {
  if (labels.operator.some((operator) => operator !== ADD)) throw new Error('the labels of a Dag must be sums');
  return createDagWithProducts(size, inputs, outputs, from, to, labels);
};

/** A graph whose labels any statements compute. It may be eliminated and priced, but the bounds do not hold for it. */
export function createDagWithProducts(
  size: number,
  inputs: Int32Array,
  outputs: Int32Array,
  tails: ArrayLike<number>,
  heads: ArrayLike<number>,
  labels: Program,
): Dag {
  const [from, to] = [new Int32Array(tails), new Int32Array(heads)];
  if (labels.roots.length !== from.length) throw new Error('a Dag needs one label for each edge');
  const incoming = incidence(size, to);
  const outgoing = incidence(size, from);
  if (inputs.some((input) => degree(incoming, input) > 0)) throw new Error('an input of a Dag has a predecessor');
  const latestHead = new Int32Array(size).fill(-1);
  for (const edge of incoming.edges) {
    if (from[edge] >= to[edge]) throw new Error('the vertices of a Dag must be in topological order');
    if (latestHead[from[edge]] === to[edge]) throw new Error('a Dag has no parallel edges');
    latestHead[from[edge]] = to[edge];
  }
  const isOutput = new Uint8Array(size);
  for (const vertex of outputs) isOutput[vertex] = 1;
  const intermediates = indexesWhere(size, (v) => degree(incoming, v) > 0 && degree(outgoing, v) > 0);
  return { size, inputs, outputs, isOutput, intermediates, from, to, incoming, outgoing, labels };
}

export function degree({ start }: Incidence, vertex: number): number {
  return start[vertex + 1] - start[vertex];
}

/** Gives each of the edges its literal. The three problems differ here and nowhere else. */
function nameLeaves(labels: readonly (Label | undefined)[], problem: Problem, edges: Int32Array) {
  const { names, uses, written } = labelTable(labels);
  const numbered = (stem: string) => new Set(names.filter((name) => name[0] === stem && /^.\d+$/.test(name)));
  let taken: Set<string> | undefined;
  const fresh = freshNames('e', (name) => {
    taken ??= numbered('e');
    return taken.has(name);
  });
  const leaves = new Array<string>(edges.length + 1).fill(UNIT);
  let count = 1;
  const addLeaf = (name: string) => {
    leaves[count] = name;
    return count++;
  };
  const leafOf = new Int32Array(names.length);
  const literals = new Int32Array(edges.length);
  const [aliasLeaves, aliasEdges]: number[][] = [[], []];
  for (let index = 0; index < edges.length; index++) {
    const edge = edges[index];
    const label = written[edge] >> 1;
    const isUnit = label === 0;
    if (isUnit ? problem !== 'soja' : written[edge] !== ABSENT && (problem === 'oja' || uses[label] === 1)) {
      if (!isUnit) leafOf[label] ||= addLeaf(names[label]);
      literals[index] = literalOf(leafOf[label]) | (written[edge] & 1);
    } else {
      aliasEdges.push(edge);
      aliasLeaves.push(count);
      literals[index] = literalOf(addLeaf(fresh()));
    }
  }
  leaves.length = count;
  const aliases = rowsOf(aliasEdges.length, (index) => [leaves[aliasLeaves[index]], aliasEdges[index]] as const);
  return { literals, leaves, aliases, reserved: numbered('t') };
}
