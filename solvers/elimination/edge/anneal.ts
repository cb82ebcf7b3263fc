import { Tally } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import type { Ending, Search } from '../../../src/core/search.js';
import type { Order, Task } from '../../space.js';
import { SequenceAnnealer } from '../graph/annealer.js';
import type { Playground } from '../graph/pass.js';
import { ReversibleGraph } from '../graph/reversible-graph.js';
import {
  areAdjacent,
  eliminate,
  endsPivot,
  mayRefill,
  opposite,
  productsOf,
  randomEdge,
  randomStep,
  type Step,
  VERTEX,
  vertexStep,
} from '../graph/steps.js';
import { annealOrder } from '../vertex/anneal.js';
import { type EdgeSequence, stepsOfSequence, submitSteps, vertexSteps } from './space.js';

/** The share of the budget for the vertex order that the edges start from. Most of the gain lies there. */
const VERTEX_SHARE = 0.55;
/** One new step in so many takes a whole vertex. */
const VERTEX_ODDS = 4;
const CHANGES_PER_ITERATION = 10;
/** Walking past so many edges takes as long as one change. */
const EDGES_PER_CHANGE = 8;

export function annealEdges(task: Task, search: Search<EdgeSequence>): Ending {
  return edgeAnnealer(task, search).run(search);
}

/** Searches for a vertex order, and returns an annealer that starts from there or from a better warm start. */
export function edgeAnnealer(task: Task, search: Search<EdgeSequence>): SequenceAnnealer<Step, EdgeSequence> {
  const { incumbent } = search;
  const orders = search.fork<Order>(VERTEX_SHARE);
  orders.incumbent.lowerBound = incumbent.lowerBound;
  const order = vertexSteps(task, orders, annealOrder);
  const isGain = submitSteps(task, search, order);
  const start = incumbent.isWarm && !isGain ? stepsOfSequence(incumbent.best?.witness as EdgeSequence) : order;
  return new SequenceAnnealer(
    task,
    start,
    () => new EdgeGround(task),
    (steps, turn) => submitSteps(task, turn, steps),
  );
}

class EdgeGround extends ReversibleGraph implements Playground<Step> {
  private readonly refill: boolean;

  constructor({ dag, refill }: Task) {
    super(dag, new Tally());
    this.refill = refill;
  }

  play(given: Step): Step | undefined {
    const step = given.kind !== VERTEX && endsPivot(this, given) ? vertexStep(given.pivot) : given;
    return (this.refill || !mayRefill(this, step)) && eliminate(this, step) ? step : undefined;
  }

  productsOf(step: Step): number {
    return productsOf(this, step);
  }

  interact(first: Step, second: Step): boolean {
    return areAdjacent(this, first.pivot, second.pivot);
  }

  /** A neighbour of the next pivot, or one of its edges: only there does it matter what goes first. */
  stepBefore(next: Step, random: Random): Step | undefined {
    if (!this.isIntermediate(next.pivot)) return undefined;
    const pivot = opposite(this, randomEdge(this, next.pivot, random), next.pivot);
    if (!this.isIntermediate(pivot)) return undefined;
    this.work += Math.floor((this.inDegree[pivot] + this.outDegree[pivot]) / EDGES_PER_CHANGE);
    return random.below(VERTEX_ODDS) === 0 ? vertexStep(pivot) : randomStep(this, pivot, random);
  }

  takeWork(): number {
    const { work } = this;
    this.work = 0;
    return (work + 1) / CHANGES_PER_ITERATION;
  }
}
