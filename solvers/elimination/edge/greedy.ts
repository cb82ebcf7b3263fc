import { weightsOf } from '../../../src/core/cost.js';
import { isUnit, Tally } from '../../../src/core/program.js';
import type { Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { IndexedHeap } from '../../support/heap.js';
import { EliminationGraph } from '../graph/graph.js';
import { NONE } from '../graph/sparse-graph.js';
import {
  BACK,
  edgeOf,
  eliminate,
  endsPivot,
  FRONT,
  mayRefill,
  opposite,
  productsOf,
  type Step,
  touchedBy,
  vertexStep,
} from '../graph/steps.js';
import { bestGreedy } from '../vertex/greedy.js';
import { type EdgeSequence, submitSteps, vertexSteps } from './space.js';

/**
 * Greedy rules for edges, after Naumann (1999). Each takes the edge that it rates lowest. Ties go to the pivot with the
 * lowest Markowitz product, and then to the latest.
 */

/** What a step does: the operations that count, and the edges that it adds less those that it removes. */
interface Effect {
  readonly price: number;
  readonly growth: number;
}

/** Of a side of a vertex only so many edges are rated, and a side whose steps form more products only if it is cheaper. */
const SAMPLE = 6;
/** A rule that takes more iterations than this has filled the graph in. */
const PATIENCE = 1_000_000;
const PATIENCE_PER_EDGE = 4;
/** The most of the budget for the rule, and of the rest for the vertices that it leaves. */
const SHARE = 0.3;
const ITERATIONS_PER_RATING = 0.1;
const PRODUCTS_PER_ITERATION = 40;

export function markowitzEdges(task: Task, search: Search<EdgeSequence>): void {
  eliminateGreedily(task, search, ({ price }) => price);
}

export function fillInEdges(task: Task, search: Search<EdgeSequence>): void {
  eliminateGreedily(task, search, ({ growth }) => growth);
}

/** If the budget ends or the graph fills up, the rest goes by whole vertices, in the best greedy order. */
function eliminateGreedily(task: Task, search: Search<EdgeSequence>, rate: (effect: Effect) => number): void {
  const graph = new EliminationGraph(task.dag, new Tally());
  const heap = new IndexedHeap(graph.size);
  const choices = new Array<Step>(graph.size).fill(vertexStep(NONE));
  const budget = search.budget.portion(SHARE, PATIENCE + PATIENCE_PER_EDGE * graph.edgeCount);
  const choose = (pivot: number) => {
    if (!graph.isIntermediate(pivot)) return;
    choices[pivot] = vertexStep(pivot);
    const product = productsOf(graph, choices[pivot]);
    let lowest = graph.size;
    for (const step of candidates(graph, pivot)) {
      budget.spend(ITERATIONS_PER_RATING + productsOf(graph, step) / PRODUCTS_PER_ITERATION);
      const rating = rate(effectOf(task, graph, step));
      if (rating >= lowest || (!task.refill && mayRefill(graph, step))) continue;
      lowest = rating;
      choices[pivot] = step;
    }
    heap.set(pivot, lowest + product / (product + 1));
  };

  const steps: Step[] = [];
  task.dag.intermediates.forEach(choose);
  while (heap.size > 0 && !budget.exhausted) {
    const step = choices[heap.pop()];
    const touched = touchedBy(graph, step);
    if (eliminate(graph, step)) steps.push(step);
    touched.forEach(choose);
  }
  submitSteps(task, search, heap.size > 0 ? steps.concat(vertexSteps(task, search.fork(SHARE), bestGreedy)) : steps);
}

function candidates(graph: EliminationGraph, pivot: number): Step[] {
  const cheapest = graph.dag.isOutput[pivot] ? Infinity : graph.outDegree[pivot];
  const steps: Step[] = [];
  const sample = (kind: number, first: number, next: Int32Array) => {
    for (let edge = first, count = 0; edge !== NONE && count < SAMPLE; edge = next[edge], count++) {
      steps.push({ kind, pivot, other: opposite(graph, edge, pivot) });
    }
  };
  if (graph.inDegree[pivot] <= Math.max(SAMPLE, cheapest)) sample(BACK, graph.firstOut[pivot], graph.nextOut);
  if (cheapest <= Math.max(SAMPLE, graph.inDegree[pivot])) sample(FRONT, graph.firstIn[pivot], graph.nextIn);
  return steps;
}

function effectOf({ minimize }: Task, graph: EliminationGraph, step: Step): Effect {
  const { multiplication, addition } = weightsOf(minimize);
  const { kind, pivot, other } = step;
  const free = isUnit(graph.label[edgeOf(graph, step)]);
  const [first, next] = kind === FRONT ? [graph.firstOut, graph.nextOut] : [graph.firstIn, graph.nextIn];
  let price = 0;
  let growth = endsPivot(graph, step) && !graph.dag.isOutput[pivot] ? -1 - productsOf(graph, step) : -1;
  for (let edge = first[pivot]; edge !== NONE; edge = next[edge]) {
    if (!free && !isUnit(graph.label[edge])) price += multiplication;
    const target = kind === FRONT ? graph.find(other, graph.to[edge]) : graph.find(graph.from[edge], other);
    if (target === NONE) growth++;
    else price += addition;
  }
  return { price, growth };
}
