import { InputError, quote } from '../../../src/core/errors.js';
import { isUnit } from '../../../src/core/program.js';
import type { EliminationGraph } from '../graph/graph.js';
import { NONE } from '../graph/sparse-graph.js';
import { predecessors, successors } from '../graph/steps.js';

export interface RuleVertexAttributes {
  readonly input: boolean;
  readonly output: boolean;
  /** Its place in a topological order. */
  readonly index: number;
}

export interface RuleEdgeAttributes {
  /** The label is 1 or -1, so a product with it is free. */
  readonly unit: boolean;
}

type Visitor<Result> = (vertex: string, attributes: RuleVertexAttributes) => Result;

/**
 * What a user's rule sees: the graph that is left, by the user's names and with graphology's names for its methods. It
 * reads the live graph and hands out only copies. Under face elimination it may have parallel edges.
 */
export class GraphView {
  readonly #graph: EliminationGraph;
  readonly #names: readonly string[];
  readonly #numbers: ReadonlyMap<string, number>;
  readonly #inputs: ReadonlySet<number>;

  constructor(graph: EliminationGraph, names: readonly string[]) {
    this.#graph = graph;
    this.#names = names;
    this.#numbers = new Map(names.map((name, vertex) => [name, vertex]));
    this.#inputs = new Set(graph.dag.inputs);
    Object.freeze(this);
  }

  get order(): number {
    return this.nodes().length;
  }

  get size(): number {
    return this.#graph.edgeCount;
  }

  nodes(): string[] {
    return this.#names.filter((_, vertex) => this.#isLeft(vertex));
  }

  hasNode(vertex: string): boolean {
    return this.#numbers.has(vertex) && this.#isLeft(this.#number(vertex));
  }

  hasEdge(source: string, target: string): boolean {
    return this.#graph.find(this.#number(source), this.#number(target)) !== NONE;
  }

  hasDirectedEdge(source: string, target: string): boolean {
    return this.hasEdge(source, target);
  }

  areNeighbors(one: string, other: string): boolean {
    return this.hasEdge(one, other) || this.hasEdge(other, one);
  }

  inDegree(vertex: string): number {
    return this.#graph.inDegree[this.#number(vertex)];
  }

  outDegree(vertex: string): number {
    return this.#graph.outDegree[this.#number(vertex)];
  }

  degree(vertex: string): number {
    return this.inDegree(vertex) + this.outDegree(vertex);
  }

  inNeighbors(vertex: string): string[] {
    return this.#named(predecessors(this.#graph, this.#number(vertex)));
  }

  outNeighbors(vertex: string): string[] {
    return this.#named(successors(this.#graph, this.#number(vertex)));
  }

  neighbors(vertex: string): string[] {
    return [...this.inNeighbors(vertex), ...this.outNeighbors(vertex)];
  }

  forEachNode(visit: Visitor<void>): void {
    this.#visit(this.nodes(), visit);
  }

  forEachInNeighbor(vertex: string, visit: Visitor<void>): void {
    this.#visit(this.inNeighbors(vertex), visit);
  }

  forEachOutNeighbor(vertex: string, visit: Visitor<void>): void {
    this.#visit(this.outNeighbors(vertex), visit);
  }

  forEachNeighbor(vertex: string, visit: Visitor<void>): void {
    this.#visit(this.neighbors(vertex), visit);
  }

  getNodeAttributes(vertex: string): RuleVertexAttributes {
    const index = this.#number(vertex);
    return { input: this.#inputs.has(index), output: this.#graph.dag.isOutput[index] === 1, index };
  }

  getNodeAttribute<Key extends keyof RuleVertexAttributes>(vertex: string, key: Key): RuleVertexAttributes[Key] {
    return this.getNodeAttributes(vertex)[key];
  }

  getEdgeAttributes(source: string, target: string): RuleEdgeAttributes {
    const edge = this.#graph.find(this.#number(source), this.#number(target));
    if (edge === NONE) throw new InputError(`there is no edge from ${quote(source)} to ${quote(target)}`);
    return { unit: isUnit(this.#graph.label[edge]) };
  }

  getEdgeAttribute<Key extends keyof RuleEdgeAttributes>(
    source: string,
    target: string,
    key: Key,
  ): RuleEdgeAttributes[Key] {
    return this.getEdgeAttributes(source, target)[key];
  }

  #number(vertex: string): number {
    const number = this.#numbers.get(vertex) ?? this.#numbers.get(String(vertex));
    if (number === undefined) throw new InputError(`the graph has no vertex ${quote(vertex)}`);
    return number;
  }

  #isLeft(vertex: number): boolean {
    return this.#graph.inDegree[vertex] > 0 || this.#inputs.has(vertex);
  }

  #named(vertices: readonly number[]): string[] {
    return [...new Set(vertices)].sort((a, b) => a - b).map((vertex) => this.#names[vertex]);
  }

  #visit(vertices: readonly string[], visit: Visitor<void>): void {
    for (const vertex of vertices) visit(vertex, this.getNodeAttributes(vertex));
  }
}
