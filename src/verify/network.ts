import type { GraphInstance } from '../instance/graph.js';
import type { Value } from './scope.js';

export interface Arc {
  readonly index: number;
  readonly from: number;
  readonly to: number;
  readonly value: Value;
}

/** The verifier's own view of a graph, with a value on each edge. */
export interface Network {
  readonly names: readonly string[];
  readonly inputs: ReadonlyMap<string, number>;
  readonly outputs: ReadonlyMap<string, number>;
  /** The edges on a path from an input to an output, in the order of the file. */
  readonly arcs: readonly Arc[];
  /** The same, each after all that lead to it. */
  readonly sorted: readonly Arc[];
}

export function createNetwork({ graph, inputs, outputs }: GraphInstance, values: readonly Value[]): Network {
  const names = graph.mapNodes((_key, { name }) => name);
  const byName = (keys: readonly string[]) => new Map(keys.map((key) => [names[Number(key)], Number(key)]));
  const all = graph.mapEdges((edge, _label, from, to) => ({
    index: Number(edge),
    from: Number(from),
    to: Number(to),
    value: values[Number(edge)],
  }));
  const sorted = all.toSorted((a, b) => a.from - b.from);

  const active = new Uint8Array(names.length);
  const useful = new Uint8Array(names.length);
  for (const key of inputs) active[Number(key)] = 1;
  for (const key of outputs) useful[Number(key)] = 1;
  for (const { from, to } of sorted) active[to] |= active[from];
  for (const { from, to } of sorted.toReversed()) useful[from] |= useful[to];
  const isLive = ({ from, to }: Arc) => active[from] && useful[to];
  return {
    names,
    inputs: byName(inputs),
    outputs: byName(outputs),
    arcs: all.filter(isLive),
    sorted: sorted.filter(isLive),
  };
}
