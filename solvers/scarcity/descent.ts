import { isUnit, nodeOf } from '../../src/core/program.js';
import type { Random } from '../../src/core/random.js';
import { NONE } from '../elimination/graph/sparse-graph.js';
import {
  edgeSteps,
  opposite,
  productsOf,
  randomEdge,
  randomStep,
  type Step,
  vertexStep,
} from '../elimination/graph/steps.js';
import type { Course } from './course.js';
import type { Orientation } from './graph.js';
import { growthOf } from './growth.js';
import { EXTRACT, type Move, NORMALIZE, REROUTE } from './moves.js';

/** A step with more products is not tried at random, and a descent visits no more vertices. */
const MAX_PRODUCTS = 400;
const MAX_VISITS = 40;
/** An attempt starts with fewer random moves than this. More would cross higher ridges, but seldom lead back down. */
const MAX_KICKS = 4;
/** The kinds of random move, each as often as it should be drawn. Reroutings need division. */
const KICKS = ['vertex', 'vertex', 'vertex', 'edge', 'edge', 'normalize', 'extract', 'extract'] as const;
const KICKS_WITH_DIVISION = [...KICKS, 'reroute', 'reroute'] as const;

/** Iterated local search on a course: a few random moves, a descent around them, and a retreat unless that gained. */
export class Descent {
  private readonly pending = new Set<number>();

  constructor(
    private readonly course: Course,
    private readonly random: Random,
  ) {}

  attempt(vertex: number, kicks = this.random.below(MAX_KICKS)): void {
    const { course } = this;
    const { energy } = course;
    const { length } = course.moves;
    this.shake(vertex, kicks);
    if (course.energy >= energy) course.rewind(length);
  }

  /** Makes so many random moves near the vertex, and descends. */
  shake(vertex: number, kicks: number): void {
    const { course, pending, random } = this;
    pending.clear();
    pending.add(vertex);
    for (let kick = 0; kick < kicks; kick++) {
      const { mark } = course.graph;
      const move = this.randomMove(kick === 0 ? vertex : random.pick([...pending]));
      if (move && course.play(move)) course.graph.collectChanged(mark, pending);
    }
    let visits = 0;
    for (const next of pending) {
      if (visits++ === MAX_VISITS) break;
      pending.delete(next);
      const { mark } = course.graph;
      if (this.improveAt(next)) course.graph.collectChanged(mark, pending);
    }
  }

  private improveAt(vertex: number): boolean {
    const { graph, task } = this.course;
    const [first, second] = this.random.below(2) ? [graph.forward, graph.backward] : [graph.backward, graph.forward];
    if (this.factor(first, vertex) || this.factor(second, vertex)) return true;
    if (!graph.isIntermediate(vertex)) return false;
    return this.eliminateAt(vertex) || (task.division && this.normalizeAt(first, vertex));
  }

  private eliminateAt(pivot: number): boolean {
    const { graph } = this.course;
    let best: Step = vertexStep(pivot);
    if (productsOf(graph, best) > MAX_PRODUCTS && graph.inDegree[pivot] > 1 && graph.outDegree[pivot] > 1) return false;
    let lowest = growthOf(graph, best);
    for (const step of edgeSteps(graph, pivot)) {
      const growth = growthOf(graph, step);
      if (growth < lowest && growth < 0) [best, lowest] = [step, growth];
    }
    return lowest <= 0 && this.course.improve(best);
  }

  /** Looks for two edges after the vertex with the same label. */
  private factor(view: Orientation, pivot: number): boolean {
    const seen = new Map<number, number>();
    for (const third of view.after(pivot)) {
      const label = view.label(pivot, third);
      if (isUnit(label)) continue;
      const other = seen.get(nodeOf(label));
      if (other !== undefined) return this.course.improve(this.extraction(view, pivot, other, third));
      seen.set(nodeOf(label), third);
    }
    return false;
  }

  private normalizeAt(view: Orientation, pivot: number): boolean {
    const other = this.random.pick(view.before(pivot));
    return this.course.improve({ kind: NORMALIZE, mirrored: view.mirrored, pivot, other });
  }

  private randomMove(vertex: number): Move | undefined {
    const { random } = this;
    const { graph, task } = this.course;
    if (graph.firstIn[vertex] === NONE && graph.firstOut[vertex] === NONE) return undefined;
    const kick = random.pick(task.division ? KICKS_WITH_DIVISION : KICKS);
    if (kick === 'vertex' || kick === 'edge') {
      const pivot = graph.isIntermediate(vertex) ? vertex : opposite(graph, randomEdge(graph, vertex, random), vertex);
      if (!graph.isIntermediate(pivot)) return undefined;
      const step = kick === 'vertex' ? vertexStep(pivot) : randomStep(graph, pivot, random);
      return productsOf(graph, step) > MAX_PRODUCTS ? undefined : step;
    }
    const edge = randomEdge(graph, vertex, random);
    const view = graph.from[edge] === vertex ? graph.forward : graph.backward;
    const { mirrored } = view;
    const near = opposite(graph, edge, vertex);
    if (kick === 'normalize') return { kind: NORMALIZE, mirrored: !mirrored, pivot: vertex, other: near };
    const sibling = random.pick(view.after(vertex));
    if (kick === 'extract') return this.extraction(view, vertex, near, sibling);
    return { kind: REROUTE, mirrored, pivot: near, other: sibling, third: vertex };
  }

  private extraction({ graph, mirrored }: Orientation, pivot: number, other: number, third: number): Move {
    const spare = graph.firstSpare + this.random.below(graph.size - graph.firstSpare);
    return { kind: EXTRACT, mirrored, pivot, other, third, spare };
  }
}
