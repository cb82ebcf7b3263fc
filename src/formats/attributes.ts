import { InputError, quote } from '../core/errors.js';
import type { EdgeData, GraphData, graphData } from '../instance/graph.js';
import type { Label } from '../instance/label.js';

// DOT, GraphML and graphology all hang attributes on vertices and edges. This file says what they mean to us.

export type Attributes = ReadonlyMap<string, unknown>;
export type FullGraphData = ReturnType<typeof graphData>;

export interface AttributedGraph {
  readonly attributes: Attributes;
  readonly vertices: readonly { readonly id: string; readonly attributes: Attributes }[];
  readonly edges: readonly { readonly from: string; readonly to: string; readonly attributes: Attributes }[];
}

/** The attributes or columns that may hold the label, best first. The second is Gephi's. */
export const LABEL_KEYS = ['label', 'edge label', 'partial', 'value', 'weight'];

const ROLES = { input: /^(input|independent)$/i, output: /^(output|dependent)$/i };
type Role = keyof typeof ROLES;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Keys go to lower case, and what is empty counts as absent. */
export function attributesOf(entries: Iterable<readonly [string, unknown]>): Attributes {
  const attributes = new Map<string, unknown>();
  for (const [key, value] of entries) if ((value ?? '') !== '') attributes.set(key.toLowerCase(), value);
  return attributes;
}

export function undirected(evidence: string): InputError {
  return new InputError(`the graph is undirected (${evidence}), but a computational graph needs directed edges`);
}

/** Formats that hold only text give numbers back as numbers. */
export function labelOf(text: string): Label {
  return String(Number(text)) === text && Number.isFinite(Number(text)) ? Number(text) : text;
}

export function fromAttributes(graph: AttributedGraph): GraphData {
  const names = vertexNames(graph);
  const nameOf = (id: string) => {
    const name = names.get(id);
    if (name === undefined) throw new InputError(`unknown vertex: ${quote(id)} is not among the nodes`);
    return name;
  };
  const labelKey = LABEL_KEYS.find((key) => graph.edges.some(({ attributes }) => attributes.has(key))) ?? 'label';
  return {
    name: graph.attributes.get('name') as string | undefined,
    inputs: withRole(graph, 'input')?.map(nameOf),
    outputs: withRole(graph, 'output')?.map(nameOf),
    vertices: [...names.values()],
    edges: graph.edges.map(({ from, to, attributes }): EdgeData => {
      const label = attributes.get(labelKey) as Label | undefined;
      return [nameOf(from), nameOf(to), typeof label === 'string' ? labelOf(label) : label];
    }),
  };
}

/** Every vertex, with its place among the inputs and the outputs, counted from 1. */
export function markVertices(data: FullGraphData): Map<string, Partial<Record<Role, number>>> {
  const marks = new Map<string, Partial<Record<Role, number>>>();
  for (const name of data.inputs) marks.set(name, { input: marks.size + 1 });
  for (const name of [...data.edges.flatMap(([from, to, _label]) => [from, to]), ...(data.vertices ?? [])]) {
    if (!marks.has(name)) marks.set(name, {});
  }
  for (const [index, name] of data.outputs.entries()) marks.set(name, { ...marks.get(name), output: index + 1 });
  if (marks.size > 0 && (data.inputs.length === 0 || data.outputs.length === 0)) {
    throw new InputError('this format cannot hold a graph without inputs or without outputs: use json');
  }
  return marks;
}

/** The ids, unless they only number vertices that each have a `name` of their own. */
function vertexNames({ vertices }: AttributedGraph): Map<string, string> {
  const names = new Map<string, string>();
  for (const { id } of vertices) {
    if (names.has(id)) throw new InputError(`the vertex ${quote(id)} is declared twice`);
    names.set(id, id);
  }
  const given = vertices.map(({ id, attributes }) => (/^n?\d+$/.test(id) ? attributes.get('name') : undefined));
  if (given.some((name) => typeof name !== 'string') || new Set(given).size < given.length) return names;
  return new Map(vertices.map(({ id }, index) => [id, given[index] as string]));
}

/** The inputs or the outputs: listed by the graph, or marked on the vertices with `true` or their place. */
function withRole({ attributes, vertices }: AttributedGraph, role: Role): string[] | undefined {
  const listed = attributes.get(`${role}s`);
  if (typeof listed === 'string') return listed.split(/[,;]/.test(listed) ? /[,;]/ : /\s+/).map((id) => id.trim());
  if (Array.isArray(listed) && !listed.some((id) => typeof id === 'object')) return listed.map(String);
  if (listed !== undefined) throw new InputError(`${role}s must be a list of names, not ${quote(listed)}`);
  const marked = vertices.flatMap((vertex) => {
    const place = placeAmong(role, vertex);
    return place > 0 ? [{ id: vertex.id, place }] : [];
  });
  return marked.length > 0 ? marked.sort((a, b) => a.place - b.place).map(({ id }) => id) : undefined;
}

function placeAmong(role: Role, { id, attributes }: AttributedGraph['vertices'][number]): number {
  const isRole = (key: string) => typeof attributes.get(key) === 'string' && ROLES[role].test(`${attributes.get(key)}`);
  const mark = attributes.get(role) ?? ['role', 'type', 'kind'].some(isRole);
  const text = typeof mark === 'object' ? '' : String(mark).toLowerCase();
  if (text === 'true' || text === 'false') return Number(text === 'true');
  if (/^\d+(\.0)?$/.test(text)) return Number(text);
  throw new InputError(`the vertex ${quote(id)} has ${role} ${quote(mark)}: use true, false or its place from 1`);
}
