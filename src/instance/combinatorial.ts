import { UndirectedGraph } from 'graphology';
import { InputError, quote } from '../core/errors.js';
import { distinctNamesAt, listAt, nameAt, namesAt } from '../core/fields.js';
import { checkLimit, LIMITS } from '../core/limits.js';

// The problems that the hardness proofs start from. Node keys are numbers and users' names are attributes.

type NamedGraph = UndirectedGraph<{ name: string }>;
export type Pair = readonly [string, string];

export interface EnsembleData {
  readonly problem: 'ensemble';
  readonly name?: string;
  readonly sets: readonly (readonly string[])[];
}

export interface BicliqueData {
  readonly problem: 'biclique';
  readonly name?: string;
  /** A row and a column may have the same name. Only those without an edge have to be declared. */
  readonly rows?: readonly string[];
  readonly columns?: readonly string[];
  readonly edges: readonly Pair[];
}

export interface VertexCoverData {
  readonly problem: 'vertex-cover';
  readonly name?: string;
  /** Only the vertices without an edge have to be declared. */
  readonly vertices?: readonly string[];
  readonly edges: readonly Pair[];
}

/** The incidence graph: each edge has a set as its source and one of its elements as its target. */
export interface EnsembleInstance {
  readonly kind: 'ensemble';
  readonly name?: string;
  readonly graph: NamedGraph;
  readonly sets: readonly string[];
  readonly elements: readonly string[];
}

/** A bipartite graph: each edge has a row as its source and a column as its target. */
export interface BicliqueInstance {
  readonly kind: 'biclique';
  readonly name?: string;
  readonly graph: NamedGraph;
  readonly rows: readonly string[];
  readonly columns: readonly string[];
}

export interface VertexCoverInstance {
  readonly kind: 'vertex-cover';
  readonly name?: string;
  readonly graph: NamedGraph;
}

export type CombinatorialInstance = EnsembleInstance | BicliqueInstance | VertexCoverInstance;

export function createEnsemble(data: Omit<EnsembleData, 'problem'>): EnsembleInstance {
  const graph: NamedGraph = new UndirectedGraph();
  const [sets, elements] = [new NameSpace(graph), new NameSpace(graph)];
  listAt(data.sets, 'sets').forEach((members, index) => {
    const set = sets.key(`C${index + 1}`);
    for (const name of distinctNamesAt(members, `sets[${index}]`)) join(graph, set, elements.key(name));
  });
  return { kind: 'ensemble', name: title(data), graph, sets: sets.keys, elements: elements.keys };
}

export function createBiclique(data: Omit<BicliqueData, 'problem'>): BicliqueInstance {
  const graph: NamedGraph = new UndirectedGraph();
  const rows = new NameSpace(graph, namesAt(data.rows ?? [], 'rows'));
  const columns = new NameSpace(graph, namesAt(data.columns ?? [], 'columns'));
  for (const [row, column] of pairsAt(data.edges)) join(graph, rows.key(row), columns.key(column));
  return { kind: 'biclique', name: title(data), graph, rows: rows.keys, columns: columns.keys };
}

export function createVertexCover(data: Omit<VertexCoverData, 'problem'>): VertexCoverInstance {
  const graph: NamedGraph = new UndirectedGraph();
  const vertices = new NameSpace(graph, namesAt(data.vertices ?? [], 'vertices'));
  pairsAt(data.edges).forEach(([first, second], index) => {
    if (first === second) throw new InputError(`edges[${index}] joins ${quote(first)} to itself`);
    join(graph, vertices.key(first), vertices.key(second));
  });
  return { kind: 'vertex-cover', name: title(data), graph };
}

export function ensembleData({ name, graph, sets }: EnsembleInstance): EnsembleData {
  const members = new Map(sets.map((set) => [set, [] as string[]]));
  graph.forEachEdge((_edge, _attributes, set, _element, _source, target) => members.get(set)?.push(target.name));
  return { problem: 'ensemble', ...(name !== undefined && { name }), sets: [...members.values()] };
}

export function bicliqueData({ name, graph, rows, columns }: BicliqueInstance): BicliqueData {
  return {
    problem: 'biclique',
    ...(name !== undefined && { name }),
    ...(hasIsolated(graph) && { rows: namesOf(graph, rows), columns: namesOf(graph, columns) }),
    edges: pairsOf(graph),
  };
}

export function vertexCoverData({ name, graph }: VertexCoverInstance): VertexCoverData {
  return {
    problem: 'vertex-cover',
    ...(name !== undefined && { name }),
    ...(hasIsolated(graph) && { vertices: namesOf(graph, graph.nodes()) }),
    edges: pairsOf(graph),
  };
}

export function namesOf(graph: NamedGraph, keys: readonly string[]): string[] {
  return keys.map((key) => graph.getNodeAttribute(key, 'name'));
}

/** The nodes of one name space, added as they are named. */
class NameSpace {
  readonly keys: string[] = [];
  private readonly byName = new Map<string, string>();

  constructor(
    private readonly graph: NamedGraph,
    declared: readonly string[] = [],
  ) {
    for (const name of declared) this.key(name);
  }

  key(name: string): string {
    let key = this.byName.get(name);
    if (key === undefined) {
      checkLimit(this.graph.order + 1, LIMITS.vertices, 'vertices');
      key = this.graph.addNode(this.graph.order, { name });
      this.byName.set(name, key);
      this.keys.push(key);
    }
    return key;
  }
}

/** An edge that is given twice is one edge. */
function join(graph: NamedGraph, source: string, target: string): void {
  checkLimit(graph.size + 1, LIMITS.edges, 'edges');
  if (!graph.hasEdge(source, target)) graph.addEdgeWithKey(graph.size, source, target);
}

function pairsAt(edges: unknown): Pair[] {
  return listAt(edges, 'edges').map((edge, index) => {
    const ends = namesAt(edge, `edges[${index}]`);
    if (ends.length !== 2) throw new InputError(`edges[${index}] must hold two vertices, not ${quote(edge)}`);
    return [ends[0], ends[1]];
  });
}

function pairsOf(graph: NamedGraph): Pair[] {
  return graph.mapEdges((_edge, _attributes, _from, _to, source, target) => [source.name, target.name]);
}

function hasIsolated(graph: NamedGraph): boolean {
  return graph.someNode((key) => graph.degree(key) === 0);
}

function title(data: { readonly name?: string }): string | undefined {
  return data.name === undefined ? undefined : nameAt(data.name, 'name');
}
