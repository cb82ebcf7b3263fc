import type { Ending, Search } from '../../src/core/search.js';
import { type BranchPosition, branchAndBound } from '../elimination/graph/branch.js';
import { edgeSteps, predecessors, type Step } from '../elimination/graph/steps.js';
import { annealRemainders } from './anneal.js';
import { Course } from './course.js';
import type { Remainder, ScarcityTask } from './task.js';

/** Past so many edges there is no hope, and a key would be long. */
const MAX_EDGES = 500;
/** The first, short search: its share of the budget and its iterations for each edge. */
const WARM_UP = { share: 0.2, perEdge: 5000 };
/** A visit spells out the whole graph. */
const EDGES_PER_ITERATION = 3;

/**
 * The fewest non-unit edges, by exhaustion. What it proves holds for the sequences of edge eliminations, not for all
 * graphs. It starts from the result of a short search, which may be lower than any of them.
 */
export function branchOnRemainders(task: ScarcityTask, search: Search<Remainder>): Ending {
  annealRemainders(task, search.phase(WARM_UP.share, WARM_UP.perEdge * task.dag.from.length));
  if (!search.spend(0)) return;
  if (task.dag.from.length > MAX_EDGES) return 'memory';
  return branchAndBound(new RemainderPosition(new Course(task), search), search, task.memory);
}

/** Every state is an end. With a number of vectors, a step costs its products, equal ones not shared. */
export class RemainderPosition implements BranchPosition<Step> {
  readonly work: number;
  /** What the count is at least, wherever a sequence ends. */
  private readonly floor: number;

  constructor(
    private readonly course: Course,
    private readonly search: Search<Remainder>,
  ) {
    this.work = 1 + course.graph.edgeCount / EDGES_PER_ITERATION;
    this.floor = search.incumbent.lowerBound;
  }

  steps(): Step[] {
    const { graph } = this.course;
    return [...graph.dag.intermediates].flatMap((pivot) => edgeSteps(graph, pivot));
  }

  play(step: Step): number {
    const { values } = this.course.graph;
    const before = values.multiplications;
    this.course.play(step);
    return this.course.task.vectors === undefined ? 0 : values.multiplications - before;
  }

  undo(): void {
    this.course.rewind(this.course.moves.length - 1);
  }

  finish(): number {
    return this.course.graph.nonUnitEdges * (this.course.task.vectors ?? 1);
  }

  bound(): number {
    return this.floor;
  }

  /** Labels may cancel, so their values are part of the state. */
  key(): string {
    const { graph } = this.course;
    const codes: number[] = [];
    for (let to = 0; to < graph.firstSpare; to++) {
      for (const from of predecessors(graph, to).sort((a, b) => a - b)) {
        const label = graph.forward.label(from, to);
        const [first, second] = [graph.values.table.first[label], graph.values.table.second[label]];
        codes.push(from, to, first & 0xffff, first >> 16, second & 0xffff, second >> 16);
      }
    }
    return String.fromCharCode(...codes);
  }

  /** An edge that cancels can take distant edges with it, so the table of states alone catches reorderings. */
  independent(): boolean {
    return false;
  }

  same(earlier: Step, step: Step): boolean {
    return earlier === step;
  }

  submit(): void {
    this.course.submit(this.search);
  }
}
