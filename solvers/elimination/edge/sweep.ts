import { weightsOf } from '../../../src/core/cost.js';
import { Tally } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import type { Task } from '../../space.js';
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

/** A step of the current sequence, with its price and the shape of the graph after it. */
interface Played {
  readonly step: Step;
  readonly price: number;
  readonly shape: number;
}

/** What the operation that is not minimized adds to a price, so that it breaks ties. */
const TIE = 1 / 64;
/** A change whose effect outlasts so many products is given up. */
const REACH = 1500;

/**
 * One pass of local changes along a sequence. The graph that remains once some vertices are gone does not depend on how
 * they went, so a change has an effect only until its pivot is gone. Each trial replays the sequence from the present
 * step until the graph has the shape that it had before, and is then priced exactly.
 */
export class Sweep {
  private graph: ReversibleGraph;
  readonly done: Step[] = [];
  /** The next step is the last. */
  private readonly ahead: Played[];
  private readonly trial: Played[] = [];
  private readonly perMultiplication: number;
  private readonly perAddition: number;
  /** The price of the whole sequence. */
  price = 0;

  constructor(
    private readonly task: Task,
    steps: readonly Step[],
    private readonly random: Random,
  ) {
    const { multiplication, addition } = weightsOf(task.minimize);
    this.perMultiplication = multiplication + (addition ? TIE : 0);
    this.perAddition = addition || TIE;
    this.graph = new ReversibleGraph(task.dag, new Tally());
    for (const step of steps) {
      this.play(step);
      this.graph.commit();
    }
    this.ahead = this.trial.splice(0).reverse();
    for (const { price } of this.ahead) this.price += price;
    const { work } = this.graph;
    this.graph = new ReversibleGraph(task.dag, new Tally());
    this.graph.work = work;
  }

  get finished(): boolean {
    return this.ahead.length === 0;
  }

  advance(): void {
    const { step } = this.ahead.pop() as Played;
    eliminate(this.graph, step);
    this.graph.commit();
    this.done.push(step);
  }

  /** The changes to the graph since the last call, and one for the call. */
  takeWork(): number {
    const { work } = this.graph;
    this.graph.work = 0;
    return work + 1;
  }

  /** Tries one change at the next step, and keeps it if it raises the price by no more than the allowance. */
  propose(allowance: number): void {
    const { graph, ahead, trial, random } = this;
    const next = ahead[ahead.length - 1];
    if (!graph.isIntermediate(next.step.pivot)) return;
    trial.length = 0;
    const postponed = random.below(4) === 0;
    if (!postponed && !this.insertNear(next.step.pivot)) return;
    const kept = this.replay(postponed ? next.step : undefined);
    graph.rewind(0);
    if (kept < 0) return;

    let rise = 0;
    for (const { price } of trial) rise += price;
    for (let i = kept; i < ahead.length; i++) rise -= ahead[i].price;
    if (rise > allowance) return;
    this.price += rise;
    ahead.length = kept;
    for (let i = trial.length - 1; i >= 0; i--) ahead.push(trial[i]);
  }

  /** Eliminates a neighbour of the vertex, or one of its edges: only there does it matter what goes first. */
  private insertNear(vertex: number): boolean {
    const { graph, random } = this;
    const pivot = opposite(graph, randomEdge(graph, vertex, random), vertex);
    if (!graph.isIntermediate(pivot)) return false;
    graph.work += (graph.inDegree[pivot] + graph.outDegree[pivot]) >> 3;
    const step = random.below(4) === 0 ? vertexStep(pivot) : randomStep(graph, pivot, random);
    return productsOf(graph, step) <= REACH && this.play(step);
  }

  /**
   * Replays until the shapes agree, and returns how many steps are then still ahead, or -1. The next step may be held
   * back: it is taken after some later step that it does not commute with, or never if its pivot goes first.
   */
  private replay(held: Step | undefined): number {
    const { graph, ahead, random } = this;
    let products = 0;
    for (let i = ahead.length - (held ? 2 : 1); i >= 0; i--) {
      const { step, shape } = ahead[i];
      products += 1 + productsOf(graph, step);
      if (products > REACH) break;
      const release = held && areAdjacent(graph, held.pivot, step.pivot) && random.below(2) === 0;
      this.play(step);
      if (held && release) {
        products += productsOf(graph, held);
        if (products > REACH) break;
        this.play(held);
        held = undefined;
      }
      if (graph.shape === shape) return i;
    }
    return -1;
  }

  private play(given: Step): boolean {
    const { graph } = this;
    const { tally } = graph;
    const { multiplications, additions } = tally;
    // A step that ends its pivot must go on doing so, whatever changes before it.
    const step = given.kind !== VERTEX && endsPivot(graph, given) ? vertexStep(given.pivot) : given;
    if ((!this.task.refill && mayRefill(graph, step)) || !eliminate(graph, step)) return false;
    const price =
      this.perMultiplication * (tally.multiplications - multiplications) +
      this.perAddition * (tally.additions - additions);
    this.trial.push({ step, price, shape: graph.shape });
    return true;
  }
}
