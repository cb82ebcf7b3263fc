import { weightsOf } from '../../../../src/core/cost.js';
import type { Search } from '../../../../src/core/search.js';
import type { Order, Task } from '../../../space.js';
import { FilledGraph } from './filled-graph.js';
import { Sweep } from './sweep.js';

const ENTRIES_PER_ITERATION = 90;
const ENTRIES_PER_RECORD = 16;
/** A place that is so many temperatures dearer than the best is never drawn, which saves an exponential. */
const HOPELESS = 8;
/** A vertex keeps this share of a place's width away from its ends, so that no place gets narrow at once. */
const BORDER = 0.125;
/** The weight of the other kind of operation, which breaks ties. A power of two, so that costs stay exact. */
const TIE = 2 ** -20;
/** A step looks at so many later places, and stops at one that is dearer than the best by this much. */
const REACH = 16;
const SLACK = 10;
/** A place narrower than this is not entered, so that times stay distinct. */
const NARROWEST = 1e-12;
/** Each move leaves narrower places, so the times are spaced evenly again after so many moves for each vertex. */
const MOVES_PER_SPACING = 20;
/** The filled graph may take this many 32-bit words. */
const WORDS = 2 ** 25;

/** An order that changes by one vertex at a time, and can return to where it was last kept. */
export class Walk {
  readonly graph: FilledGraph;
  readonly sweep: Sweep;
  /** The cost of the order, less that of the one loaded. */
  cost = 0;
  private keptCost = 0;
  /** The vertices that have moved, and the time that each had, or 0. */
  private readonly moved: number[] = [];
  private readonly keptTime: Float64Array;
  private movesSinceSpacing = 0;
  /** The vertices that may have a better place. */
  private readonly awake: number[] = [];
  private readonly isAwake: Uint8Array;
  private readonly odds: Float64Array;

  constructor(
    { dag, minimize }: Task,
    readonly search: Search<Order>,
  ) {
    const { multiplication, addition } = weightsOf(minimize);
    const weights =
      minimize === 'multiplications'
        ? { multiplication, addition: TIE }
        : { multiplication: multiplication + TIE, addition };
    this.graph = new FilledGraph(dag, search.random);
    this.sweep = new Sweep(this.graph, weights);
    this.keptTime = new Float64Array(dag.size);
    this.isAwake = new Uint8Array(dag.size);
    this.odds = new Float64Array(dag.size);
  }

  get full(): boolean {
    return this.graph.filled.used > WORDS;
  }

  /** Books the work done, and tells whether to go on. */
  mayGoOn(): boolean {
    const { work } = this.sweep;
    this.sweep.work = 0;
    return this.search.spend((work + 1) / ENTRIES_PER_ITERATION) && !this.full;
  }

  /** Sets the first order, as far as the budget goes. */
  load(order: Order): void {
    this.graph.schedule(order);
    for (let step = 0; step < order.length && this.mayGoOn(); step++) {
      this.sweep.work += ENTRIES_PER_RECORD + 2 * this.sweep.trace.record(order[step]);
    }
  }

  /** A heat-bath step: draws a place for the vertex with odds exp(−cost / temperature). Returns the change in cost. */
  relocate(vertex: number, temperature: number): number {
    const { sweep, odds } = this;
    const { random } = this.search;
    sweep.price(vertex, REACH, SLACK * Math.max(1, 2 * temperature), 1);
    let sum = 0;
    for (let place = 0; place < sweep.places; place++) {
      const excess = sweep.costs[place] - sweep.lowest;
      if (excess === 0) sum += 1;
      else if (excess < HOPELESS * temperature) sum += Math.exp(-excess / temperature);
      odds[place] = sum;
    }
    const drawn = random.fraction() * sum;
    let place = 0;
    while (odds[place] <= drawn) place++;
    const opens = sweep.opens(place);
    const width = sweep.closes(place) - opens;
    return width < NARROWEST
      ? 0
      : this.move(vertex, place, opens + width * (BORDER + (1 - 2 * BORDER) * random.fraction()));
  }

  /** Puts a vertex at a time, whatever that costs. */
  force(vertex: number, time: number): void {
    const { sweep } = this;
    sweep.price(vertex, Infinity, Infinity, time);
    let place = sweep.places - 1;
    while (sweep.opens(place) > time) place--;
    this.move(vertex, place, time);
  }

  wake(vertex: number): void {
    if (!this.isAwake[vertex]) this.awake.push(vertex);
    this.isAwake[vertex] = 1;
  }

  /** Wakes the neighbours of the vertex that moved last. */
  wakeNeighbours(): void {
    const { met, places } = this.sweep;
    for (let place = 0; place < places; place++) if (met[place] >= 0) this.wake(met[place] >> 1);
  }

  /** Gives each vertex that is awake its best place, until none is. The pinned ones stay where they are. */
  descend(pinned?: ReadonlySet<number>): void {
    const { awake } = this;
    for (let next = 0; next < awake.length; next++) {
      const vertex = awake[next];
      this.isAwake[vertex] = 0;
      if (!pinned?.has(vertex) && this.mayGoOn() && this.relocate(vertex, 0) < 0) this.wakeNeighbours();
    }
    awake.length = 0;
  }

  /** Keeps the order if it is no worse than the last one kept, and otherwise returns to that. */
  keepOrUndo(): void {
    const { graph, keptTime } = this;
    if (this.cost > this.keptCost) {
      for (const vertex of this.moved) {
        // At the end of the search only the times are still of use.
        if (this.mayGoOn()) this.force(vertex, keptTime[vertex]);
        else graph.time[vertex] = keptTime[vertex];
      }
      this.cost = this.keptCost;
    }
    this.keep();
  }

  keep(): void {
    const { graph, moved } = this;
    for (const vertex of moved) this.keptTime[vertex] = 0;
    moved.length = 0;
    this.keptCost = this.cost;
    if (this.movesSinceSpacing < MOVES_PER_SPACING * graph.dag.intermediates.length) return;
    graph.schedule(graph.order);
    this.movesSinceSpacing = 0;
  }

  private move(vertex: number, place: number, time: number): number {
    if (this.keptTime[vertex] === 0) {
      this.keptTime[vertex] = this.graph.time[vertex];
      this.moved.push(vertex);
    }
    this.movesSinceSpacing++;
    const change = this.sweep.move(place, time);
    this.cost += change;
    return change;
  }
}
