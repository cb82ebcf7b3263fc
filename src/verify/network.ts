import { indexesWhere } from '../core/arrays.js';
import { CheckError, quote } from '../core/errors.js';
import { distinctNamesAt, nameAt, namesAt } from '../core/fields.js';
import { ABSENT, NameIndex } from '../core/names.js';
import type { GraphData, GraphInstance } from '../instance/graph.js';
import type { ValueScope } from './scope.js';

/** Edges as parallel arrays. */
export interface Arcs {
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** References into a scope. */
  readonly labels: Int32Array;
}

/** The verifier's own view of a graph. It trusts no order of the vertices but the one that it has found itself. */
export interface Network extends Arcs {
  readonly names: readonly string[];
  readonly inputs: ReadonlyMap<string, number>;
  readonly outputs: ReadonlyMap<string, number>;
  /** Whether the label of each edge is ±1. */
  readonly unit: Uint8Array;
  /** The place of each vertex in a topological order that goes level by level. */
  readonly rank: Int32Array;
  /** The edges on a path from an input to an output, in the order of the file. */
  readonly live: Int32Array;
  /** The same, each after all that lead to it. */
  readonly sorted: Int32Array;
}

export function instanceNetwork({ names, from, to, inputs, outputs }: GraphInstance, scope: ValueScope): Network {
  return createNetwork(names, { from, to, labels: scope.edges }, scope, inputs.map(Number), outputs.map(Number));
}

/** Reads a graph that is part of a solution. Its sources and sinks are its inputs and outputs, unless it lists those. */
export function dataNetwork(data: GraphData, labels: Int32Array, scope: ValueScope): Network {
  const index = new NameIndex();
  const [from, to] = [0, 1].map((end) =>
    labels.map((_, edge) => index.add(nameAt(data.edges[edge][end], `remainder.edges[${edge}][${end}]`))),
  );
  for (const name of namesAt(data.vertices ?? [], 'remainder.vertices')) index.add(name);
  const listed = (role: 'inputs' | 'outputs') => data[role] && distinctNamesAt(data[role], `remainder.${role}`);
  const inputs = listed('inputs')?.map((name) => index.add(name));
  const outputs = listed('outputs')?.map((name) => {
    if (index.find(name) === ABSENT) throw new CheckError(`remainder: the output ${quote(name)} is not a vertex`);
    return index.find(name);
  });
  const absentFrom = (ends: Int32Array) => {
    const present = new Set(ends);
    return [...indexesWhere(index.size, (vertex) => !present.has(vertex))];
  };
  return createNetwork(index.names, { from, to, labels }, scope, inputs ?? absentFrom(to), outputs ?? absentFrom(from));
}

function createNetwork(
  names: readonly string[],
  arcs: Arcs,
  scope: ValueScope,
  inputs: number[],
  outputs: number[],
): Network {
  const { from, to } = arcs;
  const { rank, sorted } = sortByLevel(names, arcs);
  const [isInput, active, useful] = [inputs, inputs, outputs].map((vertices) => {
    const marks = new Uint8Array(names.length);
    for (const vertex of vertices) marks[vertex] = 1;
    return marks;
  });
  for (const edge of sorted) {
    if (active[from[edge]] && isInput[to[edge]]) {
      throw new CheckError(`the input ${quote(names[to[edge]])} depends on another input`);
    }
    active[to[edge]] |= active[from[edge]];
  }
  for (let i = sorted.length - 1; i >= 0; i--) useful[from[sorted[i]]] |= useful[to[sorted[i]]];
  const unit = new Uint8Array(from.length);
  for (let edge = 0; edge < unit.length; edge++) unit[edge] = Number(scope.isUnit(arcs.labels[edge]));
  const isLive = (edge: number) => active[from[edge]] && useful[to[edge]];
  const live = indexesWhere(from.length, isLive);
  const byName = (vertices: number[]) => new Map(vertices.map((vertex) => [names[vertex], vertex]));
  return {
    ...arcs,
    names,
    inputs: byName(inputs),
    outputs: byName(outputs),
    unit,
    rank,
    live,
    sorted: live.length === sorted.length ? sorted : sorted.filter(isLive),
  };
}

/** Kahn's algorithm: a vertex joins the queue when the last edge into it has been passed. */
function sortByLevel(names: readonly string[], { from, to }: Arcs): { rank: Int32Array; sorted: Int32Array } {
  const [waiting, queue, rank, first] = [0, 0, 0, -1].map((value) => new Int32Array(names.length).fill(value));
  const [next, sorted] = [0, 0].map(() => new Int32Array(from.length));
  for (let edge = from.length - 1; edge >= 0; edge--) {
    waiting[to[edge]]++;
    next[edge] = first[from[edge]];
    first[from[edge]] = edge;
  }
  let queued = 0;
  for (let vertex = 0; vertex < names.length; vertex++) if (waiting[vertex] === 0) queue[queued++] = vertex;
  for (let place = 0, passed = 0; place < queued; place++) {
    rank[queue[place]] = place;
    for (let edge = first[queue[place]]; edge >= 0; edge = next[edge]) {
      sorted[passed++] = edge;
      if (--waiting[to[edge]] === 0) queue[queued++] = to[edge];
    }
  }
  if (queued < names.length) {
    throw new CheckError(`a cycle leads to ${quote(names[waiting.findIndex((count) => count > 0)])}`);
  }
  return { rank, sorted };
}
