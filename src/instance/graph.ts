import { MultiDirectedGraph } from 'graphology';
import { indexesWhere, lookUp } from '../core/arrays.js';
import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt, listAt, nameAt, namesAt, rowsAt } from '../core/fields.js';
import { checkLimit, LIMITS } from '../core/limits.js';
import { ABSENT, NameIndex } from '../core/names.js';
import { forEachRow } from '../core/rows.js';
import { reachable, sortTopologically } from '../core/topology.js';
import type { Label } from './label.js';

const SHOWN_OF_A_CYCLE = 12;

export type EdgeData = readonly [from: string, to: string, label?: Label];

/** A linearized computational graph as it is written in JSON. */
export interface GraphData {
  readonly name?: string;
  readonly inputs?: readonly string[];
  readonly outputs?: readonly string[];
  readonly vertices?: readonly string[];
  readonly edges: readonly EdgeData[];
}

/** A checked graph. Its vertices are numbered in a topological order, and its edges as in the data. */
export interface GraphInstance {
  readonly kind: 'graph';
  readonly name?: string;
  /** The user's name for each vertex. */
  readonly names: readonly string[];
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly labels: readonly (Label | undefined)[];
  /** Vertex numbers as text, which are also the keys of their nodes in `graph`. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  /**
   * The same for graphology, built when it is first read, since that takes longer than most commands do. The numbers are
   * its keys and users' names are attributes, because graphology cannot hold keys such as `constructor`.
   */
  readonly graph: MultiDirectedGraph<{ name: string }, { label?: Label }>;
}

/** Checks the data and builds the instance. Throws an `InputError` that names the first fault. */
export function createGraph(data: GraphData): GraphInstance {
  const edges = rowsAt(data, 'edges');
  checkLimit(edges.length, LIMITS.edges, 'edges');
  const index = new NameIndex(edges.length);
  const number = (name: string) => index.add(name);

  const declaredInputs = data.inputs === undefined ? undefined : distinctNamesAt(data.inputs, 'inputs').map(number);
  const from = new Int32Array(edges.length);
  const to = new Int32Array(edges.length);
  const labels = new Array<Label | undefined>(edges.length);
  forEachRow(edges, (given, edge) => {
    const fields = isPlainEdge(given) ? given : edgeAt(given, `edges[${edge}]`);
    from[edge] = index.add(fields[0]);
    to[edge] = index.add(fields[1]);
    labels[edge] = fields[2];
  });
  if (data.vertices !== undefined) namesAt(data.vertices, 'vertices').forEach(number);
  const declaredOutputs = data.outputs === undefined ? undefined : distinctNamesAt(data.outputs, 'outputs');
  const unknown = declaredOutputs?.find((name) => index.find(name) === ABSENT);
  if (unknown !== undefined) {
    throw new InputError(`unknown vertex: the output ${quote(unknown)} is in none of edges, inputs and vertices`);
  }
  const { names, size } = index;
  checkLimit(size, LIMITS.vertices, 'vertices');

  const sorted = sortTopologically(size, from, to);
  if ('cycle' in sorted) throw new InputError(`the graph has a cycle: ${showCycle(sorted.cycle, names)}`);
  const inputs = declaredInputs ?? absentFrom(to, size);
  const outputs = declaredOutputs?.map(number) ?? absentFrom(from, size);
  checkIndependence(inputs, from, to, names);

  const rank = new Int32Array(size);
  for (let place = 0; place < size; place++) rank[sorted.order[place]] = place;
  const keyOf = (vertex: number) => String(rank[vertex]);
  return withGraphology({
    kind: 'graph',
    name: data.name === undefined ? undefined : nameAt(data.name, 'name'),
    names: names.map((_, place) => names[sorted.order[place]]),
    from: lookUp(rank, from),
    to: lookUp(rank, to),
    labels,
    inputs: inputs.map(keyOf),
    outputs: outputs.map(keyOf),
  });
}

/** The inverse of `createGraph`, with inputs and outputs spelled out. */
export function graphData(instance: GraphInstance): GraphData & Required<Pick<GraphData, 'inputs' | 'outputs'>> {
  const { name, names, from, to, labels, inputs, outputs } = instance;
  const nameOf = (key: string) => names[Number(key)];
  const isNamed = new Uint8Array(names.length);
  for (const key of inputs) isNamed[Number(key)] = 1;
  const edges = labels.map((label, edge): EdgeData => {
    isNamed[from[edge]] = isNamed[to[edge]] = 1;
    return label === undefined ? [names[from[edge]], names[to[edge]]] : [names[from[edge]], names[to[edge]], label];
  });
  const vertices = names.filter((_, vertex) => !isNamed[vertex]);
  return {
    ...(name !== undefined && { name }),
    inputs: inputs.map(nameOf),
    outputs: outputs.map(nameOf),
    ...(vertices.length > 0 && { vertices }),
    edges,
  };
}

function withGraphology(arrays: Omit<GraphInstance, 'graph'>): GraphInstance {
  let graph: GraphInstance['graph'] | undefined;
  return {
    ...arrays,
    get graph() {
      if (graph) return graph;
      const { names, from, to, labels } = arrays;
      graph = new MultiDirectedGraph();
      for (const [vertex, name] of names.entries()) graph.addNode(vertex, { name });
      for (const [edge, label] of labels.entries()) {
        graph.addDirectedEdgeWithKey(edge, from[edge], to[edge], label === undefined ? {} : { label });
      }
      return graph;
    },
  };
}

const isName = (value: unknown) => typeof value === 'string' && value !== '';

const isLabel = (value: unknown): value is Label =>
  typeof value === 'string' ? (value[value[0] === '-' ? 1 : 0] ?? '-') !== '-' : Number.isFinite(value);

/** Whether the edge can be taken as it is. Nearly all can, and so need no place spelled out for a message. */
function isPlainEdge(edge: unknown): edge is EdgeData {
  if (!Array.isArray(edge) || !isName(edge[0]) || !isName(edge[1])) return false;
  return edge.length === 2 || (edge.length === 3 && isLabel(edge[2]));
}

function edgeAt(edge: unknown, place: string): EdgeData {
  const fields = listAt(edge, place);
  if (fields.length < 2 || fields.length > 3) {
    throw new InputError(`${place} must be [from, to] or [from, to, label], not ${quote(edge)}`);
  }
  const [from, to] = [nameAt(fields[0], `${place}[0]`), nameAt(fields[1], `${place}[1]`)];
  const label = fields[2] ?? undefined;
  if (label === undefined || isLabel(label)) return [from, to, label];
  throw new InputError(`${place}: a label is a name, a name with one leading "-", or a number, not ${quote(label)}`);
}

function absentFrom(ends: Int32Array, size: number): number[] {
  const present = new Uint8Array(size);
  for (const vertex of ends) present[vertex] = 1;
  return [...indexesWhere(size, (vertex) => !present[vertex])];
}

function checkIndependence(inputs: number[], from: Int32Array, to: Int32Array, names: string[]): void {
  const isInput = new Int32Array(names.length);
  for (const input of inputs) isInput[input] = 1;
  if (!lookUp(isInput, to).includes(1)) return;
  const active = reachable(names.length, from, to, inputs);
  const edge = to.findIndex((vertex, index) => active[from[index]] === 1 && isInput[vertex] === 1);
  if (edge >= 0) {
    throw new InputError(`edges[${edge}]: the input ${quote(names[to[edge]])} depends on another input`);
  }
}

function showCycle(cycle: number[], names: string[]): string {
  const shown = cycle.slice(0, SHOWN_OF_A_CYCLE).map((vertex) => quote(names[vertex]));
  return [...shown, ...(cycle.length > shown.length ? ['…'] : [])].join(' → ');
}
