import { isUnit } from '../../src/core/program.js';
import type { Search } from '../../src/core/search.js';
import { NONE } from '../elimination/graph/sparse-graph.js';
import {
  BACK,
  edgeSteps,
  FRONT,
  neighbours,
  productsOf,
  type Step,
  targetsOf,
  touchedBy,
} from '../elimination/graph/steps.js';
import { IndexedHeap } from '../support/heap.js';
import { baselinesOf, Course } from './course.js';
import { growthOf } from './growth.js';
import { type Move, NORMALIZE, REROUTE } from './moves.js';
import type { Remainder, ScarcityTask } from './task.js';

/**
 * The heuristic of Lyons and Utke, "On the Practical Exploitation of Scarcity" (2008). The count may have to rise
 * before it falls, so it runs a whole sequence and keeps the best point along it. If an eliminated edge was refilled,
 * it runs again with that knowledge. Normalizations enable nothing, so they come last.
 */

/** The pivots at which an edge has been seen to be refilled, by `from * size + to`. */
type Refills = Map<number, Set<number>>;

/** The runs end after this share of the budget, or so many iterations. The rest is for normalizing. */
const RUN_SHARE = 0.8;
const PATIENCE = 1_500_000;
const PATIENCE_PER_EDGE = 20;
/** So many reroutings are rated at a pivot. */
const MAX_REROUTINGS = 48;
/** More than the products of any step that is worth telling from another. */
const MANY = 2 ** 20;

export function lyonsUtke(task: ScarcityTask, search: Search<Remainder>): void {
  followHeuristic(new Course(task), search);
}

/** Offers the baselines and the heuristic's result, and returns the moves of that before normalization. */
export function followHeuristic(course: Course, search: Search<Remainder>): Move[] {
  for (const moves of baselinesOf(course.task)) {
    course.follow(moves);
    course.submit(search);
  }
  const refills: Refills = new Map();
  const runs = search.phase(RUN_SHARE, PATIENCE + PATIENCE_PER_EDGE * course.graph.dag.from.length);
  let best: Move[] = [];
  let lowest = Infinity;
  for (let learned = true; learned && course.spend(runs); ) {
    course.rewind(0);
    learned = new Run(course, refills, runs).complete();
    if (course.energy < lowest) [best, lowest] = [[...course.moves], course.energy];
  }
  course.follow(best);
  if (course.task.division) normalizeAll(course, search);
  course.submit(search);
  return best;
}

/** Normalizes one edge at each intermediate, where that gains anything. */
function normalizeAll(course: Course, search: Search<Remainder>): void {
  const { graph } = course;
  for (let pivot = 0; pivot < graph.size; pivot++) {
    if (!graph.isIntermediate(pivot)) continue;
    for (const view of [graph.forward, graph.backward]) {
      const other = view.before(pivot).find((from) => !isUnit(view.label(from, pivot)));
      if (other !== undefined && course.improve({ kind: NORMALIZE, mirrored: view.mirrored, pivot, other })) break;
    }
    if (!course.spend(search)) return;
  }
}

/** One sequence. Each pivot is on a heap with its best elimination, and on another with its best rerouting. */
class Run {
  private readonly eliminations: IndexedHeap;
  private readonly reroutings: IndexedHeap;
  /** The pivots whose reroutings have to be rated again. */
  private readonly stale = new Set<number>();
  private readonly rerouted = new Set<string>();
  private readonly eliminated = new Set<number>();
  private learned = false;

  constructor(
    private readonly course: Course,
    private readonly refills: Refills,
    private readonly search: Search<Remainder>,
  ) {
    this.eliminations = new IndexedHeap(course.graph.size);
    this.reroutings = new IndexedHeap(course.graph.size);
  }

  /** Leaves the course at the best point, and tells whether a refill was seen for the first time. */
  complete(): boolean {
    const { course, eliminations, search } = this;
    const { graph } = course;
    let [length, lowest] = [0, course.energy];
    this.rate(graph.dag.intermediates);
    while (eliminations.size > 0 && course.spend(search)) {
      const pivot = eliminations.pop();
      const { step, priority } = this.bestElimination(pivot);
      if (!step) continue;
      if (course.wouldSwell(step)) break;
      const pair = priority >= 0 && course.task.division ? this.nextPair() : undefined;
      for (const move of pair ?? [step]) this.take(move);
      if (pair) this.rate([pivot]);
      if (course.energy < lowest) [length, lowest] = [course.moves.length, course.energy];
    }
    course.rewind(length);
    return this.learned;
  }

  private take(move: Move): void {
    const { graph } = this.course;
    const { kind, pivot, other } = move;
    if (kind === REROUTE) this.rerouted.add(JSON.stringify(move));
    else {
      for (const [from, to] of targetsOf(graph, move)) this.noteFill(from, to, pivot);
      this.eliminated.add(this.keyOf(move));
    }
    const touched = kind === REROUTE ? [pivot, other, ...neighbours(graph, pivot)] : touchedBy(graph, move);
    this.course.play(move);
    // A changed edge also changes what is absorbed at the vertices beside it, and each such edge ends at `other`.
    const near = touched.concat(neighbours(graph, other));
    graph.work += near.length;
    this.rate(new Set(near));
  }

  private noteFill(from: number, to: number, pivot: number): void {
    const { graph } = this.course;
    const key = from * graph.size + to;
    if (!this.eliminated.has(key) || graph.find(from, to) !== NONE) return;
    const pivots = this.refills.get(key) ?? new Set();
    this.learned ||= !pivots.has(pivot);
    this.refills.set(key, pivots.add(pivot));
  }

  private keyOf({ kind, pivot, other }: Step): number {
    const { size } = this.course.graph;
    return kind === FRONT ? other * size + pivot : pivot * size + other;
  }

  private rate(pivots: Iterable<number>): void {
    for (const pivot of pivots) {
      if (!this.course.graph.isIntermediate(pivot) || !this.course.spend(this.search)) continue;
      this.eliminations.set(pivot, this.bestElimination(pivot).priority);
      this.stale.add(pivot);
    }
  }

  /** The criteria, in order: the largest reduction, no refill, the fewest products. The heap prefers the latest. */
  private bestElimination(pivot: number): { step?: Step; priority: number } {
    const { graph } = this.course;
    let best: { step?: Step; priority: number } = { priority: Infinity };
    for (const step of edgeSteps(graph, pivot)) {
      const refillers = this.refills.get(this.keyOf(step));
      const refilled = refillers !== undefined && [...refillers].some((vertex) => graph.isIntermediate(vertex));
      const products = Math.min(productsOf(graph, step), MANY - 1);
      const priority = (2 * growthOf(graph, step) + Number(refilled)) * MANY + products;
      if (priority < best.priority) best = { step, priority };
      if (!this.course.spend(this.search)) break;
    }
    return best;
  }

  /** The rerouting and elimination that reduce the count most. None is used twice, so the sequence ends. */
  private nextPair(): Move[] | undefined {
    for (const pivot of this.stale) {
      const { growth } = this.bestPair(pivot);
      if (growth < 0) this.reroutings.set(pivot, growth);
    }
    this.stale.clear();
    while (this.reroutings.size > 0) {
      const { pair } = this.bestPair(this.reroutings.pop());
      if (pair) return pair;
    }
    return undefined;
  }

  private bestPair(pivot: number): { pair?: Move[]; growth: number } {
    const { course } = this;
    const { graph } = course;
    const { nonUnitEdges } = graph;
    let best: { pair?: Move[]; growth: number } = { growth: 0 };
    for (const move of this.reroutingsAt(pivot)) {
      if (!course.spend(this.search)) break;
      if (this.rerouted.has(JSON.stringify(move)) || !course.play(move)) continue;
      // Eliminating the new edge at the pivot would only take the rerouting back.
      const step = { kind: move.mirrored ? BACK : FRONT, pivot: move.other, other: pivot };
      const applies = edgeSteps(graph, step.pivot).some(({ other }) => other === pivot);
      const growth = applies ? graph.nonUnitEdges - nonUnitEdges + growthOf(graph, step) : 0;
      if (growth < best.growth) best = { pair: [move, step], growth };
      course.rewind(course.moves.length - 1);
    }
    return best;
  }

  private reroutingsAt(pivot: number): Move[] {
    const { graph } = this.course;
    return [graph.forward, graph.backward].flatMap((view) => {
      const moves: Move[] = [];
      for (const third of view.before(pivot)) {
        for (const other of view.after(third)) {
          if (other === pivot || !graph.isIntermediate(other)) continue;
          if (moves.push({ kind: REROUTE, mirrored: view.mirrored, pivot, other, third }) === MAX_REROUTINGS)
            return moves;
        }
      }
      return moves;
    });
  }
}
