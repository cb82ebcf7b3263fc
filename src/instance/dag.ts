import type { Problem } from '../core/options.js';
import { type Literal, literalOf, type Program, ProgramBuilder } from '../core/program.js';
import { type Incidence, incidence, reachable } from '../core/topology.js';
import type { GraphInstance } from './graph.js';
import { freshNames, type Label, parseLabel, UNIT } from './label.js';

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
export interface Naming {
  readonly vertices: readonly string[];
  /** For each edge, its index in the instance; of parallel edges, that of the first. */
  readonly edges: readonly number[];
  readonly leaves: readonly string[];
  /** The leaves that had to be named, each with the index of its edge. */
  readonly renamed: Readonly<Record<string, number>>;
  /** The labels that look like the targets `t1`, `t2`, …, which must pass over them. */
  readonly reserved: ReadonlySet<string>;
}

export function compile(instance: GraphInstance, problem: Problem): { dag: Dag; naming: Naming } {
  const { graph } = instance;
  const source = new Int32Array(graph.size);
  const target = new Int32Array(graph.size);
  const written: (Label | undefined)[] = [];
  graph.forEachEdge((_edge, { label }, from, to) => {
    source[written.length] = Number(from);
    target[written.length] = Number(to);
    written.push(label);
  });
  const active = reachable(graph.order, source, target, instance.inputs.map(Number));
  const useful = reachable(graph.order, target, source, instance.outputs.map(Number));

  const vertices: string[] = [];
  const renumbered = graph.mapNodes((key, { name }) =>
    active[Number(key)] && useful[Number(key)] ? vertices.push(name) - 1 : -1,
  );
  const size = vertices.length;
  const live = (keys: readonly string[]) =>
    Int32Array.from(keys, (key) => renumbered[Number(key)]).filter((v) => v >= 0);
  const liveEdges = [...source.keys()].filter((edge) => active[source[edge]] && useful[target[edge]]);
  const { literals, ...names } = nameLeaves(written, problem, liveEdges);

  const builder = new ProgramBuilder(names.leaves.length);
  const from: number[] = [];
  const to: number[] = [];
  const labels: Literal[] = [];
  const edges: number[] = [];
  const latestFrom = new Int32Array(size).fill(-1);
  const heads = liveEdges.map((edge) => renumbered[target[edge]]);
  for (const index of incidence(size, heads).edges) {
    const tail = renumbered[source[liveEdges[index]]];
    const twin = latestFrom[tail];
    if (twin >= 0 && to[twin] === heads[index]) {
      labels[twin] = builder.add(labels[twin], literals[index]);
    } else {
      latestFrom[tail] = from.push(tail) - 1;
      to.push(heads[index]);
      labels.push(literals[index]);
      edges.push(liveEdges[index]);
    }
  }
  const dag = createDag(size, live(instance.inputs), live(instance.outputs), from, to, builder.build(labels));
  return { dag, naming: { vertices, edges, ...names } };
}

/** Derives the indexes of a graph that already meets the conditions of a `Dag`. */
export function createDag(
  size: number,
  inputs: Int32Array,
  outputs: Int32Array,
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  labels: Program,
): Dag {
  const incoming = incidence(size, to);
  const outgoing = incidence(size, from);
  const isOutput = new Uint8Array(size);
  for (const vertex of outputs) isOutput[vertex] = 1;
  const intermediates = Int32Array.from(isOutput.keys()).filter(
    (v) => degree(incoming, v) > 0 && degree(outgoing, v) > 0,
  );
  const ends = { from: Int32Array.from(from), to: Int32Array.from(to) };
  return { size, inputs, outputs, isOutput, intermediates, ...ends, incoming, outgoing, labels };
}

export function degree({ start }: Incidence, vertex: number): number {
  return start[vertex + 1] - start[vertex];
}

/** Gives each of the edges its literal. The three problems differ here and nowhere else. */
function nameLeaves(labels: readonly (Label | undefined)[], problem: Problem, edges: readonly number[]) {
  const variables = new Map<string, { readonly name: string; uses: number; leaf?: number }>();
  const negative = new Uint8Array(labels.length);
  const written = labels.map((label, edge) => {
    if (label === undefined) return undefined;
    const parsed = parseLabel(label);
    const variable = variables.get(parsed.name) ?? {
      name: parsed.name,
      uses: 0,
      leaf: parsed.name === UNIT ? 0 : undefined,
    };
    if (variable.uses++ === 0) variables.set(parsed.name, variable);
    negative[edge] = Number(parsed.negative);
    return variable;
  });

  const fresh = freshNames('e', (name) => variables.has(name));
  const leaves = [UNIT];
  const renamed: Record<string, number> = {};
  const literals = edges.map((edge) => {
    const variable = written[edge];
    if (variable && (variable.name === UNIT ? problem !== 'soja' : problem === 'oja' || variable.uses === 1)) {
      variable.leaf ??= leaves.push(variable.name) - 1;
      return literalOf(variable.leaf) | negative[edge];
    }
    const name = fresh();
    renamed[name] = edge;
    return literalOf(leaves.push(name) - 1);
  });
  return { literals, leaves, renamed, reserved: new Set([...variables.keys()].filter((name) => /^t\d+$/.test(name))) };
}
