import { MultiDirectedGraph } from 'graphology';
import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt, listAt, nameAt, namesAt } from '../core/fields.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import { reachable, sortTopologically } from '../core/topology.js';
import type { Label } from './label.js';

export type EdgeData = readonly [from: string, to: string, label?: Label];

/** A linearized computational graph as it is written in JSON. */
export interface GraphData {
  readonly name?: string;
  readonly inputs?: readonly string[];
  readonly outputs?: readonly string[];
  readonly vertices?: readonly string[];
  readonly edges: readonly EdgeData[];
}

/**
 * A checked graph. Its nodes have the keys "0", "1", … in a topological order, and its edges are keyed by their index
 * in the data. Users' names are attributes, because graphology cannot hold keys such as `constructor`.
 */
export interface GraphInstance {
  readonly kind: 'graph';
  readonly name?: string;
  readonly graph: MultiDirectedGraph<{ name: string }, { label?: Label }>;
  /** Node keys. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

/** Checks the data and builds the instance. Throws an `InputError` that names the first fault. */
export function createGraph(data: GraphData): GraphInstance {
  const edges = listAt(data.edges, 'edges');
  checkLimit(edges.length, LIMITS.edges, 'edges');
  const numbers = new Map<string, number>();
  const number = (name: string): number => {
    if (!numbers.has(name)) numbers.set(name, numbers.size);
    return numbers.get(name) as number;
  };

  const declaredInputs = data.inputs === undefined ? undefined : distinctNamesAt(data.inputs, 'inputs').map(number);
  const from = new Int32Array(edges.length);
  const to = new Int32Array(edges.length);
  const labels = edges.map((edge, index) => {
    const place = `edges[${index}]`;
    const fields = listAt(edge, place);
    if (fields.length < 2 || fields.length > 3) {
      throw new InputError(`${place} must be [from, to] or [from, to, label], not ${quote(edge)}`);
    }
    from[index] = number(nameAt(fields[0], `${place}[0]`));
    to[index] = number(nameAt(fields[1], `${place}[1]`));
    return labelAt(fields[2], place);
  });
  if (data.vertices !== undefined) namesAt(data.vertices, 'vertices').forEach(number);
  const declaredOutputs = data.outputs === undefined ? undefined : distinctNamesAt(data.outputs, 'outputs');
  const unknown = declaredOutputs?.find((name) => !numbers.has(name));
  if (unknown !== undefined) {
    throw new InputError(`unknown vertex: the output ${quote(unknown)} is in none of edges, inputs and vertices`);
  }
  const names = [...numbers.keys()];
  checkLimit(names.length, LIMITS.vertices, 'vertices');

  const sorted = sortTopologically(names.length, from, to);
  if ('cycle' in sorted) throw new InputError(`the graph has a cycle: ${showCycle(sorted.cycle, names)}`);
  const inputs = declaredInputs ?? absentFrom(to, names.length);
  const outputs = declaredOutputs?.map(number) ?? absentFrom(from, names.length);
  checkIndependence(inputs, from, to, names);

  const graph: GraphInstance['graph'] = new MultiDirectedGraph();
  const keys = new Array<string>(names.length);
  sorted.order.forEach((vertex, rank) => {
    keys[vertex] = graph.addNode(rank, { name: names[vertex] });
  });
  labels.forEach((label, index) => {
    graph.addDirectedEdgeWithKey(index, keys[from[index]], keys[to[index]], label === undefined ? {} : { label });
  });
  return {
    kind: 'graph',
    name: data.name === undefined ? undefined : nameAt(data.name, 'name'),
    graph,
    inputs: inputs.map((vertex) => keys[vertex]),
    outputs: outputs.map((vertex) => keys[vertex]),
  };
}

/** The inverse of `createGraph`, with inputs and outputs spelled out. */
export function graphData(instance: GraphInstance): GraphData & Required<Pick<GraphData, 'inputs' | 'outputs'>> {
  const { name, graph, inputs, outputs } = instance;
  const nameOf = (key: string) => graph.getNodeAttribute(key, 'name');
  const isInput = new Set(inputs);
  const vertices = graph.filterNodes((key) => graph.degree(key) === 0 && !isInput.has(key)).map(nameOf);
  return {
    ...(name !== undefined && { name }),
    inputs: inputs.map(nameOf),
    outputs: outputs.map(nameOf),
    ...(vertices.length > 0 && { vertices }),
    edges: graph.mapEdges(
      (_edge, { label }, _from, _to, source, target): EdgeData =>
        label === undefined ? [source.name, target.name] : [source.name, target.name, label],
    ),
  };
}

function labelAt(value: unknown, place: string): Label | undefined {
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'string' ? /^-?[^-]/.test(value) : Number.isFinite(value)) return value as Label;
  throw new InputError(`${place}: a label is a name, a name with one leading "-", or a number, not ${quote(value)}`);
}

function absentFrom(ends: Int32Array, size: number): number[] {
  const present = new Uint8Array(size);
  for (const vertex of ends) present[vertex] = 1;
  return [...present.keys()].filter((vertex) => !present[vertex]);
}

function checkIndependence(inputs: number[], from: Int32Array, to: Int32Array, names: string[]): void {
  const active = reachable(names.length, from, to, inputs);
  const isInput = new Set(inputs);
  const edge = to.findIndex((vertex, index) => active[from[index]] === 1 && isInput.has(vertex));
  if (edge >= 0) {
    throw new InputError(`edges[${edge}]: the input ${quote(names[to[edge]])} depends on another input`);
  }
}

function showCycle(cycle: number[], names: string[]): string {
  const shown = cycle.slice(0, 12).map((vertex) => quote(names[vertex]));
  return [...shown, ...(cycle.length > shown.length ? ['…'] : [])].join(' → ');
}
