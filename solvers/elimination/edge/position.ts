import { weightsOf } from '../../../src/core/cost.js';
import { isUnit, Tally } from '../../../src/core/program.js';
import type { Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import type { BranchPosition } from '../graph/branch.js';
import { ReversibleGraph } from '../graph/reversible-graph.js';
import { NONE } from '../graph/sparse-graph.js';
import {
  areAdjacent,
  edgeSteps,
  eliminate,
  FRONT,
  neighbours,
  opposite,
  productsOf,
  type Step,
  targetsOf,
} from '../graph/steps.js';
import { type EdgeSequence, submitSteps } from './space.js';

/** Edge elimination as branch and bound sees it. A state is the edges that are left and which of them are units. */
export class EdgePosition implements BranchPosition<Step> {
  readonly work: number;
  private readonly graph: ReversibleGraph;
  private readonly weights;
  private readonly played: Step[] = [];
  private readonly marks: number[] = [];
  private readonly visited: Float64Array;
  private stamp = 0;

  constructor(
    private readonly task: Task,
    private readonly search: Search<EdgeSequence>,
  ) {
    this.graph = new ReversibleGraph(task.dag, new Tally());
    this.weights = weightsOf(task.minimize);
    this.visited = new Float64Array(task.dag.size);
    this.work = 1 + task.dag.from.length / EDGES_PER_ITERATION;
  }

  /** All that was counted so far, steps taken back included. At first, the additions of parallel edges. */
  get counted(): number {
    const { multiplications, additions } = this.graph.tally;
    return this.weights.multiplication * multiplications + this.weights.addition * additions;
  }

  /** Intermediates that no edges join never interact, so one connected part is finished before the next is begun. */
  steps(): Step[] {
    const { graph } = this;
    const first = this.task.dag.intermediates.find((vertex) => graph.isIntermediate(vertex));
    const part = new Set(first === undefined ? [] : [first]);
    for (const vertex of part) {
      for (const next of neighbours(graph, vertex)) if (graph.isIntermediate(next)) part.add(next);
    }
    const banned = new Set(this.banned());
    return [...part]
      .flatMap((pivot) => edgeSteps(graph, pivot))
      .filter((step) => banned.size === 0 || !targetsOf(graph, step).some((ends) => banned.has(this.code(...ends))))
      .sort((a, b) => productsOf(graph, a) - productsOf(graph, b));
  }

  play(step: Step): number {
    const before = this.counted;
    this.marks.push(this.graph.mark);
    this.played.push(step);
    eliminate(this.graph, step);
    return this.counted - before;
  }

  undo(): void {
    this.played.pop();
    this.graph.rewind(this.marks.pop() as number);
  }

  finish(): number {
    return this.task.dag.intermediates.some((vertex) => this.graph.isIntermediate(vertex)) ? Infinity : 0;
  }

  /**
   * Take paths into a vertex and paths out of it that meet nowhere else, each with a non-unit edge at the vertex. Any
   * later edge at the vertex carries at most one of them, and is then no unit, so each pair takes its own product.
   */
  bound(): number {
    if (this.weights.multiplication === 0) return 0;
    const { firstIn, nextIn, firstOut, nextOut } = this.graph;
    let bound = 0;
    for (const vertex of this.task.dag.intermediates) {
      if (!this.graph.isIntermediate(vertex)) continue;
      bound += this.disjointPaths(vertex, firstIn, nextIn) * this.disjointPaths(vertex, firstOut, nextOut);
    }
    return bound;
  }

  /** A finished entry matters only to the additions, and then only by being there. */
  key(): string {
    const { graph } = this;
    const codes: number[] = [];
    for (let to = 0; to < graph.size; to++) {
      for (let edge = graph.firstIn[to]; edge !== NONE; edge = graph.nextIn[edge]) {
        const from = graph.from[edge];
        const isEntry = graph.inDegree[from] === 0 && graph.outDegree[to] === 0;
        if (isEntry && this.weights.addition === 0) continue;
        const isFree = !isEntry && this.weights.multiplication > 0 && isUnit(graph.label[edge]);
        insertSorted(codes, this.code(from, to) + Number(isFree));
      }
    }
    for (const code of this.banned()) insertSorted(codes, code + 2);
    return String.fromCharCode(...codes);
  }

  /** A step reads the edges at its pivot and writes edges between its neighbours. */
  independent(first: Step, second: Step): boolean {
    if (first.pivot === second.pivot) return first.kind === second.kind;
    return !areAdjacent(this.graph, first.pivot, second.pivot);
  }

  same(earlier: Step, step: Step): boolean {
    return earlier.pivot === step.pivot && earlier.other === step.other;
  }

  submit(): void {
    submitSteps(this.task, this.search, this.played);
  }

  /** The eliminated edges that may not return and still could. */
  private banned(): number[] {
    if (this.task.refill) return [];
    return this.played
      .filter(({ pivot }) => this.graph.isIntermediate(pivot))
      .map(({ kind, pivot, other }) => (kind === FRONT ? this.code(other, pivot) : this.code(pivot, other)));
  }

  /** Numbers the pairs of vertices, leaving room for three kinds of edge. */
  private code(from: number, to: number): number {
    return 3 * ((to * (to - 1)) / 2 + from);
  }

  /** Follows each edge on one side of the vertex greedily to an end of the graph, past the vertices already used. */
  private disjointPaths(vertex: number, first: Int32Array, next: Int32Array): number {
    const { graph, visited } = this;
    const stamp = ++this.stamp;
    for (let edge = first[vertex]; edge !== NONE; edge = next[edge]) visited[opposite(graph, edge, vertex)] = stamp;
    let paths = 0;
    for (let start = first[vertex]; start !== NONE; start = next[start]) {
      if (isUnit(graph.label[start])) continue;
      let at = opposite(graph, start, vertex);
      for (let edge = first[at]; edge !== NONE; ) {
        const further = opposite(graph, edge, at);
        if (visited[further] === stamp) edge = next[edge];
        else {
          visited[further] = stamp;
          at = further;
          edge = first[at];
        }
      }
      if (first[at] === NONE) paths++;
    }
    return paths;
  }
}

/** A code must fit in a character. */
export const MAX_VERTICES = 200;
/** A visit looks at every edge. */
const EDGES_PER_ITERATION = 5;

function insertSorted(codes: number[], code: number): void {
  let at = codes.length;
  for (; at > 0 && codes[at - 1] > code; at--) codes[at] = codes[at - 1];
  codes[at] = code;
}
