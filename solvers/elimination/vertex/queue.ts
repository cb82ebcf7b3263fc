import { IndexedHeap } from '../../support/heap.js';
import { NONE } from '../graph/sparse-graph.js';
import { SAMPLE } from './preview.js';
import type { PricedGraph } from './priced-graph.js';
import type { GreedyRule } from './rules.js';

/** The vertices that are left, by their ratings. */
export class Queue {
  private work: number;
  private rate: (vertex: number) => number;
  private readonly heap: IndexedHeap;
  /** The vertices whose ratings the current step may change. */
  private readonly stale: number[] = [];
  private readonly isStale: Uint8Array;

  constructor(
    private readonly graph: PricedGraph,
    public rule: GreedyRule,
  ) {
    this.heap = new IndexedHeap(graph.size);
    this.isStale = new Uint8Array(graph.size);
    this.work = 2 * graph.edgeCount;
    this.rate = rule.rating(graph);
    this.refreshAll();
  }

  follow(rule: GreedyRule): void {
    if (rule === this.rule) return;
    this.rule = rule;
    this.rate = rule.rating(this.graph);
    this.refreshAll();
  }

  pop(): number {
    return this.heap.pop();
  }

  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return work;
  }

  eliminate(vertex: number): void {
    const { graph, stale } = this;
    this.markNeighbours(vertex, true);
    const neighbours = stale.length;
    this.work += (graph.inDegree[vertex] + 1) * (graph.outDegree[vertex] + 1);
    graph.eliminateVertex(vertex);
    if (this.rule.radius === 2) for (let i = 0; i < neighbours; i++) this.markNeighbours(stale[i], false);
    for (let other = stale.pop(); other !== undefined; other = stale.pop()) {
      this.isStale[other] = 0;
      if (this.heap.has(other)) this.refresh(other);
    }
  }

  private refreshAll(): void {
    const { dag, outDegree } = this.graph;
    for (const vertex of dag.intermediates) if (outDegree[vertex] > 0) this.refresh(vertex);
  }

  private refresh(vertex: number): void {
    const { inDegree, outDegree } = this.graph;
    const pairs = Math.min(inDegree[vertex], SAMPLE) * Math.min(outDegree[vertex], SAMPLE);
    this.work += this.rule.radius === 2 ? 2 + pairs / 2 : 1;
    this.heap.set(vertex, this.rate(vertex));
  }

  private markNeighbours(vertex: number, wideToo: boolean): void {
    const { firstIn, nextIn, from, inDegree, firstOut, nextOut, to, outDegree } = this.graph;
    if (wideToo || inDegree[vertex] <= SAMPLE) {
      for (let edge = firstIn[vertex]; edge !== NONE; edge = nextIn[edge]) this.mark(from[edge]);
    }
    if (wideToo || outDegree[vertex] <= SAMPLE) {
      for (let edge = firstOut[vertex]; edge !== NONE; edge = nextOut[edge]) this.mark(to[edge]);
    }
  }

  private mark(vertex: number): void {
    if (!this.isStale[vertex]) this.stale.push(vertex);
    this.isStale[vertex] = 1;
  }
}
