import { isUnit, Tally } from '../../../src/core/program.js';
import type { Ending, Search } from '../../../src/core/search.js';
import { submit, type Task } from '../../space.js';
import { routeBound } from '../bounds/elimination.js';
import { type BranchPosition, branchAndBound } from '../graph/branch.js';
import { NONE } from '../graph/sparse-graph.js';
import { faceName } from './refill.js';
import { ReversibleDual } from './reversible-dual.js';
import { type Faces, faceSpace } from './space.js';

interface Face {
  readonly first: number;
  readonly second: number;
  readonly from: number;
  readonly via: number;
  readonly to: number;
  readonly name: string;
}

/** Past this many edges the tree is out of reach by far. */
const MAX_EDGES = 200;
/** The bound of one state gets so many iterations, and so many rounds without progress. */
const BOUND_ITERATIONS = 50_000;
const PATIENCE = 8;

/** Explores all face sequences that could beat the incumbent. */
export function branchOnFaces(task: Task, search: Search<Faces>): Ending {
  if (task.dag.from.length > MAX_EDGES) return 'memory';
  const position = new FacePosition(task, search);
  return branchAndBound(position, search as Search<unknown>, task.memory, position.count);
}

class FacePosition implements BranchPosition<Face> {
  readonly work: number;
  private readonly dual: ReversibleDual;
  private readonly played: string[] = [];

  constructor(
    private readonly task: Task,
    private readonly search: Search<Faces>,
  ) {
    this.dual = new ReversibleDual(task.dag, new Tally());
    this.work = 2 * task.dag.from.length;
  }

  get count(): number {
    return this.dual.tally.cost[this.task.minimize];
  }

  /** Faces that are absorbed come first. */
  steps(): Face[] {
    const { dual } = this;
    const { from, to, firstOut, nextOut } = dual.nodes;
    const faces: Face[] = [];
    for (const first of this.liveNodes()) {
      for (let second = firstOut[to[first]]; second !== NONE; second = nextOut[second]) {
        const name = faceName(dual, first, second);
        if (!dual.joins(first, second) || (!this.task.refill && this.played.includes(name))) continue;
        const face = { first, second, from: from[first], via: to[first], to: to[second], name };
        if (dual.absorber(first, second) === NONE) faces.push(face);
        else faces.unshift(face);
      }
    }
    return faces;
  }

  play({ first, second, name }: Face): number {
    const before = this.count;
    this.played.push(name);
    this.dual.checkpoint();
    this.dual.eliminate(first, second);
    return this.count - before;
  }

  undo(): void {
    this.played.pop();
    this.dual.rollBack();
  }

  finish(): number {
    const { inDegree, outDegree } = this.dual.nodes;
    return this.task.dag.intermediates.some((vertex) => inDegree[vertex] > 0 && outDegree[vertex] > 0) ? Infinity : 0;
  }

  bound(): number {
    const { budget, incumbent } = this.search;
    const target = incumbent.cutoff - this.count;
    return routeBound(this.dual, this.task.minimize, budget.portion(1, BOUND_ITERATIONS), target, PATIENCE).bound;
  }

  /** Spells out the whole graph, with the nodes sorted by what they are and not by when they were made. */
  key(): string {
    const { dual } = this;
    const { from, to, label } = dual.nodes;
    const ends = (holes: readonly number[], end: Int32Array) => holes.map((node) => end[node]).sort();
    const describe = (node: number) =>
      `${from[node]} ${to[node]}${isUnit(label[node]) ? '=' : ':'}${ends(dual.before(node), from)}|${ends(dual.after(node), to)}`;
    const sorted = this.liveNodes()
      .map((node) => ({ node, text: describe(node) }))
      .sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text));
    const rank = new Map(sorted.map(({ node }, index) => [node, index]));
    const lines = sorted.map(
      ({ node, text }) =>
        `${text}|${dual
          .after(node)
          .map((next) => rank.get(next))
          .sort()}`,
    );
    return [...lines, ...(this.task.refill ? [] : this.played.toSorted())].join(';');
  }

  /**
   * A step changes the arcs at its middle vertex. At its ends it only copies or drops a node that has a like, which makes
   * no two nodes more or less alike. So steps commute if neither touches the middle vertex of the other.
   */
  independent(a: Face, b: Face): boolean {
    return a.via !== b.via && a.via !== b.from && a.via !== b.to && b.via !== a.from && b.via !== a.to;
  }

  same(earlier: Face, face: Face): boolean {
    return earlier.first === face.first && earlier.second === face.second;
  }

  submit(): void {
    submit(faceSpace, this.task, this.search, Int32Array.from(this.dual.sequence));
  }

  private liveNodes(): number[] {
    return this.dual.number.flatMap((number, node) => (number === NONE ? [] : node));
  }
}
