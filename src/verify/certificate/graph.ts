import type { Problem } from '../../core/options.js';
import { type GraphInstance, graphData } from '../../instance/graph.js';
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
  const { inputs, outputs, edges } = graphData(instance);
  const active = reach(inputs, edges, 0, 1);
  const useful = reach(outputs, edges, 1, 0);
  const live = [...active].filter((name) => useful.has(name));
  const listed = proof.expect('vertices');
  const numbers = new Map(listed.map((name, vertex) => [name, vertex]));
  proof.require(
    listed.length === live.length && live.every((name) => numbers.has(name)),
    'these are not the vertices that lie between an input and an output',
  );

  const variables = new Map<unknown, number>();
  const numbered = edges.flatMap(([source, target, label], index): ProofEdge[] => {
    const [from, to] = [numbers.get(source), numbers.get(target)];
    if (from === undefined || to === undefined) return [];
    proof.require(from < to, 'the vertices are not in a topological order');
    const [name, negative] = label === undefined ? [undefined, false] : [bareName(label), isNegated(label)];
    if (name === ONE && problem !== 'soja') return [{ from, to, variable: 0, negative }];
    const key = problem === 'oja' ? (name ?? index) : index;
    if (!variables.has(key)) variables.set(key, variables.size + 1);
    return [{ from, to, variable: variables.get(key) as number, negative }];
  });
  const uses = new Int32Array(variables.size + 1);
  for (const { variable } of numbered) uses[variable]++;
  const signed = numbered.map((edge) =>
    edge.variable > 0 && uses[edge.variable] === 1 ? { ...edge, negative: false } : edge,
  );
  const among = (names: readonly string[]) => new Set(names.flatMap((name) => numbers.get(name) ?? []));
  return { size: live.length, inputs: among(inputs), outputs: among(outputs), edges: signed };
}

function reach(starts: readonly string[], edges: readonly (readonly unknown[])[], tail: number, head: number) {
  const next = new Map<unknown, unknown[]>(edges.map((edge) => [edge[tail], []]));
  for (const edge of edges) next.get(edge[tail])?.push(edge[head]);
  const reached = new Set<unknown>(starts);
  for (const name of reached) for (const other of next.get(name) ?? []) reached.add(other);
  return reached;
}
