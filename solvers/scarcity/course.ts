import type { Search } from '../../src/core/search.js';
import { productsOf, type Step, vertexStep } from '../elimination/graph/steps.js';
import { RemainderGraph } from './graph.js';
import { type Move, perform } from './moves.js';
import { offerRemainder, PER_EDGE, PER_STATEMENT, type Remainder, type ScarcityTask } from './task.js';

/** A sequence is cut short before the graph has grown so many times, and by so many edges. */
const MAX_SWELLING = 16;
const SPARE_EDGES = 1000;
const CHANGES_PER_ITERATION = 7;

/** The moves made on a graph so far. Any number of the last can be taken back. */
export class Course {
  readonly graph: RemainderGraph;
  readonly moves: Move[] = [];
  private readonly marks: number[] = [];
  private readonly sizes: number[] = [];

  constructor(readonly task: ScarcityTask) {
    this.graph = new RemainderGraph(task.dag, task.division);
  }

  /** What is minimized, in non-unit edges. Products that are no longer needed still count here. */
  get energy(): number {
    const { nonUnitEdges, edgeCount, values } = this.graph;
    const { vectors } = this.task;
    const ties = PER_EDGE * edgeCount + PER_STATEMENT * values.size;
    return nonUnitEdges + (vectors === undefined ? ties : (values.products + ties) / vectors);
  }

  wouldSwell(step: Step): boolean {
    return this.graph.edgeCount + productsOf(this.graph, step) > MAX_SWELLING * this.task.dag.from.length + SPARE_EDGES;
  }

  /** Makes the move if it applies. */
  play(move: Move): boolean {
    this.marks.push(this.graph.mark);
    this.sizes.push(this.graph.values.size);
    this.moves.push(move);
    const done = perform(this.graph, move);
    if (!done) this.rewind(this.moves.length - 1);
    return done;
  }

  /** Makes the move only if it lowers the energy. */
  improve(move: Move): boolean {
    const { energy } = this;
    if (!this.play(move)) return false;
    if (this.energy < energy) return true;
    this.rewind(this.moves.length - 1);
    return false;
  }

  /** Keeps the first moves. */
  rewind(length: number): void {
    if (length >= this.moves.length) return;
    this.graph.rewind(this.marks[length]);
    this.graph.values.truncate(this.sizes[length]);
    while (this.moves.length > length) {
      this.moves.pop();
      this.marks.pop();
      this.sizes.pop();
    }
  }

  /** Changes course to these moves, less those that do not apply. */
  follow(moves: readonly Move[]): void {
    let common = 0;
    while (common < moves.length && moves[common] === this.moves[common]) common++;
    this.rewind(common);
    for (let i = common; i < moves.length; i++) this.play(moves[i]);
  }

  /** Books the work done since the last call, and tells whether to go on. */
  spend(search: Search<Remainder>): boolean {
    const { work } = this.graph;
    this.graph.work = 0;
    return search.spend((1 + work) / CHANGES_PER_ITERATION);
  }

  submit(search: Search<Remainder>): boolean {
    const remainder = this.graph.remainder();
    this.graph.work += this.graph.size + this.graph.values.size;
    return offerRemainder(search, remainder, this.task.vectors);
  }
}

/** The moves of no preaccumulation, and of the full one if it is within reach. */
export function baselinesOf({ order }: ScarcityTask): Move[][] {
  return order ? [[], Array.from(order, vertexStep)] : [[]];
}
