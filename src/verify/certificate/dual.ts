import type { ProofGraph } from './graph.js';

/** It stands for paths between two vertices. */
export interface StateNode {
  readonly age: number;
  readonly from: number;
  readonly to: number;
  readonly unit: boolean;
}

/** The dual graph part of the way through an elimination. It knows of each label only whether it is ±1. */
export class DualState {
  multiplications = 0;
  additions = 0;

  private constructor(
    readonly graph: ProofGraph,
    /** By their ends, and then by age. A certificate names a node by its place here. */
    public nodes: readonly StateNode[],
    /** The pairs of nodes that meet at a vertex but have no arc. */
    private readonly parted: Set<string>,
    private made: number,
  ) {}

  /** Parallel edges are added up first. */
  static of(graph: ProofGraph): DualState {
    const byEnds = new Map<string, StateNode>();
    graph.edges.forEach(({ from, to, variable }, age) => {
      const ends = `${from} ${to}`;
      byEnds.set(ends, { age, from, to, unit: variable === 0 && !byEnds.has(ends) });
    });
    const state = new DualState(graph, [...byEnds.values()].sort(inOrder), new Set(), graph.edges.length);
    state.additions = graph.edges.length - byEnds.size;
    return state;
  }

  /** The state after some faces, with what they cost. */
  after(faces: readonly (readonly [StateNode, StateNode])[]): DualState {
    const next = new DualState(this.graph, this.nodes, new Set(this.parted), this.made);
    for (const [first, second] of faces) next.eliminate(first, second);
    return next;
  }

  joins(first: StateNode, second: StateNode): boolean {
    return first.to === second.from && !(this.parted.size > 0 && this.parted.has(pair(first, second)));
  }

  key(): string {
    const arcs = (node: StateNode) => this.nodes.map((next, place) => (this.joins(node, next) ? ` ${place}` : ''));
    return this.nodes.map((node) => `${node.from}${node.unit ? '=' : ':'}${node.to}${arcs(node).join('')}`).join();
  }

  private eliminate(first: StateNode, second: StateNode): void {
    if (!first.unit && !second.unit) this.multiplications++;
    const product = { age: this.made++, from: first.from, to: second.to, unit: first.unit && second.unit };
    for (const node of this.nodes) {
      if (node.to === first.from && !this.joins(node, first)) this.parted.add(pair(node, product));
      if (second.to === node.from && !this.joins(second, node)) this.parted.add(pair(product, node));
    }
    this.nodes = [...this.nodes, product].sort(inOrder);
    this.merge(product);
    this.parted.add(pair(first, second));
    const firstStays = this.graph.outputs.has(first.to) || this.nodes.some((node) => this.joins(first, node));
    const secondStays = this.nodes.some((node) => this.joins(node, second));
    this.nodes = this.nodes.filter((node) => (firstStays || node !== first) && (secondStays || node !== second));
    if (firstStays) this.merge(first);
    if (secondStays) this.merge(second);
  }

  /** Adds a node to the one with the same predecessors and successors, if there is one. */
  private merge(node: StateNode): void {
    const isAlike = (twin: StateNode) => (other: StateNode) =>
      this.joins(other, twin) === this.joins(other, node) && this.joins(twin, other) === this.joins(node, other);
    const twin = this.nodes.find(
      (other) => other !== node && other.from === node.from && other.to === node.to && this.nodes.every(isAlike(other)),
    );
    if (!twin) return;
    this.additions++;
    this.nodes = this.nodes.filter((other) => other !== node).map((it) => (it === twin ? { ...it, unit: false } : it));
  }
}

const inOrder = (a: StateNode, b: StateNode): number => a.from - b.from || a.to - b.to || a.age - b.age;
const pair = (first: StateNode, second: StateNode): string => `${first.age} ${second.age}`;
