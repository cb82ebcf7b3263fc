import { InputError, quote } from '../core/errors.js';
import type { EdgeData, GraphData, graphData } from '../instance/graph.js';
import type { InstanceData } from '../instance/instance.js';
import type { Label } from '../instance/label.js';
import { LABEL_KEYS, labelOf } from './labels.js';

// DOT, GraphML and graphology all hang attributes on vertices and edges. This file says what they mean to us.

export type Attributes = Readonly<Record<string, unknown>>;
export type FullGraphData = ReturnType<typeof graphData>;

export interface AttributedEdge {
  readonly from: string;
  readonly to: string;
  readonly attributes: Attributes;
}

export interface AttributedGraph {
  readonly attributes: Attributes;
  readonly vertices: readonly { readonly id: string; readonly attributes: Attributes }[];
  readonly edges: readonly AttributedEdge[];
  /** The name for each id, where that is not the id itself. */
  readonly names?: ReadonlyMap<string, string>;
  /** The labels that the file gives to all edges at once. */
  readonly defaultLabels?: ReadonlySet<unknown>;
}

/** What a reader found, with what tells how far its labels can be believed. */
export interface ParsedInstance extends Pick<AttributedGraph, 'defaultLabels'> {
  readonly data: InstanceData;
  readonly isOwnJson?: boolean;
  /** The attribute or column that held the labels. */
  readonly labelKey?: string;
}

const ROLES = { input: /^(input|independent)$/i, output: /^(output|dependent)$/i };
type VertexRole = keyof typeof ROLES;

/** Keys go to lower case, the last of a key counts, and what is empty is absent. */
export function attributesOf(entries: readonly (readonly [string, unknown])[]): Attributes {
  return Object.fromEntries(
    entries.map(([key, value]) => [key.toLowerCase(), value === '' ? undefined : (value ?? undefined)]),
  );
}

export function undirected(evidence: string): InputError {
  return new InputError(`the graph is undirected (${evidence}), but a computational graph needs directed edges`);
}

export function fromAttributes(graph: AttributedGraph): ParsedInstance & { data: GraphData } {
  const { names, defaultLabels } = graph;
  const nameOf = (id: string) => names?.get(id) ?? id;
  const labelKey =
    LABEL_KEYS.find((key) => graph.edges.some(({ attributes }) => attributes[key] !== undefined)) ?? 'label';
  const data = {
    name: graph.attributes.name as string | undefined,
    inputs: withRole(graph, 'input')?.map(nameOf),
    outputs: withRole(graph, 'output')?.map(nameOf),
    vertices: graph.vertices.map(({ id }) => nameOf(id)),
    edges: graph.edges.map(({ from, to, attributes }): EdgeData => {
      const label = attributes[labelKey] as Label | undefined;
      return [nameOf(from), nameOf(to), typeof label === 'string' ? labelOf(label) : label];
    }),
  };
  return { data, labelKey, defaultLabels };
}

/**
 * For formats that list their vertices: checks the ends of the edges against the list. The ids are the names, unless
 * they only number vertices that each have a `name` of their own.
 */
export function withListedVertices(graph: AttributedGraph): AttributedGraph {
  const { vertices, edges } = graph;
  const ids = new Set<string>();
  for (const { id } of vertices) {
    if (ids.has(id)) throw new InputError(`the vertex ${quote(id)} is declared twice`);
    ids.add(id);
  }
  for (const { from, to } of edges) for (const id of [from, to]) if (!ids.has(id)) throw unknownVertex(id);
  const given = vertices.map(({ id, attributes }) => (/^n?\d+$/.test(id) ? attributes.name : undefined));
  if (given.some((name) => typeof name !== 'string') || new Set(given).size < given.length) return graph;
  return { ...graph, names: new Map(vertices.map(({ id }, index) => [id, given[index] as string])) };
}

/** The vertices, those of the edges among them, each with its place among the inputs and the outputs, counted from 1. */
export function markVertices(
  data: FullGraphData,
  edges = data.edges,
): Map<string, Partial<Record<VertexRole, number>>> {
  const marks = new Map<string, Partial<Record<VertexRole, number>>>();
  for (const name of data.inputs) marks.set(name, { input: marks.size + 1 });
  const unmarked = {};
  const add = (name: string) => marks.has(name) || marks.set(name, unmarked);
  for (const [from, to] of edges) {
    add(from);
    add(to);
  }
  data.vertices?.forEach(add);
  for (const [index, name] of data.outputs.entries()) marks.set(name, { ...marks.get(name), output: index + 1 });
  if (marks.size + data.edges.length > 0 && (data.inputs.length === 0 || data.outputs.length === 0)) {
    throw new InputError('this format cannot hold a graph without inputs or without outputs: use json');
  }
  return marks;
}

function unknownVertex(id: string): InputError {
  return new InputError(`unknown vertex: ${quote(id)} is not among the nodes`);
}

/** The inputs or the outputs: listed by the graph, or marked on the vertices with `true` or their place. */
function withRole({ attributes, vertices }: AttributedGraph, role: VertexRole): string[] | undefined {
  const written = attributes[`${role}s`];
  if (written !== undefined) {
    const listed = typeof written === 'string' ? written.split(/[,;]/.test(written) ? /\s*[,;]\s*/ : /\s+/) : written;
    if (!Array.isArray(listed) || listed.some((id) => typeof id === 'object')) {
      throw new InputError(`${role}s must be a list of names, not ${quote(written)}`);
    }
    const unknown = new Set(listed.map(String));
    for (const { id } of vertices) unknown.delete(id);
    for (const id of unknown) throw unknownVertex(id);
    return listed.map(String);
  }
  const marked = vertices.filter((vertex) => placeAmong(role, vertex) > 0);
  marked.sort((a, b) => placeAmong(role, a) - placeAmong(role, b));
  return marked.length > 0 ? marked.map(({ id }) => id) : undefined;
}

function placeAmong(role: VertexRole, { id, attributes }: AttributedGraph['vertices'][number]): number {
  const isRole = (word: unknown) => typeof word === 'string' && ROLES[role].test(word);
  const mark = attributes[role];
  if (mark === undefined) return Number(isRole(attributes.role) || isRole(attributes.type) || isRole(attributes.kind));
  const text = typeof mark === 'object' ? '' : String(mark).toLowerCase();
  if (text === 'true' || text === 'false') return Number(text === 'true');
  if (/^\d+(\.0)?$/.test(text)) return Number(text);
  throw new InputError(`the vertex ${quote(id)} has ${role} ${quote(mark)}: use true, false or its place from 1`);
}
