import type { Problem } from '../../core/options.js';
import type { GraphInstance } from '../../instance/graph.js';
import { bareName, isNegated, ONE } from '../operand.js';
import type { ProofReader } from './reader.js';

export interface ProofEdge {
  readonly from: number;
  readonly to: number;
  /** 0 for ±1. The others are numbered from 1, in the order of their first edges. */
  readonly variable: number;
  /** A variable that is on one edge only takes the sign into itself. */
  readonly negative: boolean;
}

/** The part of a graph that lies on paths from inputs to outputs. Every edge leads to a higher vertex. */
export interface ProofGraph {
  readonly size: number;
  readonly inputs: ReadonlySet<number>;
  readonly outputs: ReadonlySet<number>;
  /** In the order of the instance. Parallel edges are still apart. */
  readonly edges: readonly ProofEdge[];
}

/** Numbers the vertices as the certificate lists them, which must be the live ones in a topological order. */
export function readGraph(instance: GraphInstance, problem: Problem, proof: ProofReader): ProofGraph {
  const { names, labels } = instance;
  const active = reach(instance.inputs, instance.from, instance.to, names.length);
  const useful = reach(instance.outputs, instance.to, instance.from, names.length);
  const listed = proof.expect('vertices');
  const places = new Map(listed.map((name, place) => [name, place]));
  const numbers = names.map((name, vertex) =>
    active[vertex] && useful[vertex] ? (places.get(name) ?? -1) : undefined,
  );
  proof.require(
    !numbers.includes(-1) && numbers.filter((number) => number !== undefined).length === listed.length,
    'these are not the vertices that lie between an input and an output',
  );

  const shared = new Map<string, number>();
  const uses = [0];
  const edges: { from: number; to: number; variable: number; negative: boolean }[] = [];
  labels.forEach((label, edge) => {
    const [from, to] = [numbers[instance.from[edge]], numbers[instance.to[edge]]];
    if (from === undefined || to === undefined) return;
    proof.require(from < to, 'the vertices are not in a topological order');
    const name = label === undefined || problem === 'soja' ? undefined : bareName(label);
    const variable = name === ONE ? 0 : (shared.get(name as string) ?? uses.push(0) - 1);
    if (name !== undefined && problem === 'oja') shared.set(name, variable);
    uses[variable]++;
    edges.push({ from, to, variable, negative: label !== undefined && isNegated(label) });
  });
  for (const edge of edges) if (edge.variable > 0 && uses[edge.variable] === 1) edge.negative = false;
  const among = (keys: readonly string[]) => new Set(keys.flatMap((key) => numbers[Number(key)] ?? []));
  return { size: listed.length, inputs: among(instance.inputs), outputs: among(instance.outputs), edges };
}

/** Marks the vertices that the starts lead to. The edges of each vertex are chained through `next`. */
function reach(starts: readonly string[], tails: Int32Array, heads: Int32Array, size: number): Uint8Array {
  const first = new Int32Array(size).fill(-1);
  const next = new Int32Array(tails.length);
  tails.forEach((tail, edge) => {
    next[edge] = first[tail];
    first[tail] = edge;
  });
  const reached = new Uint8Array(size);
  const open = starts.map(Number);
  for (const vertex of open) {
    if (reached[vertex]) continue;
    reached[vertex] = 1;
    for (let edge = first[vertex]; edge >= 0; edge = next[edge]) open.push(heads[edge]);
  }
  return reached;
}
