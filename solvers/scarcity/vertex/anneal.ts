import type { Ending, Search } from '../../../src/core/search.js';
import type { Dag } from '../../../src/instance/dag.js';
import { IndexedHeap } from '../../support/heap.js';
import { coarsen } from '../coarsen.js';
import { Course } from '../course.js';
import { PER_EDGE, type Remainder, type ScarcityTask } from '../task.js';
import { offerSet } from './remainder.js';
import { countNonUnit, type InEdge, READS_PER_VISIT, Sources } from './sources.js';

// Annealing over the set of eliminated vertices, one vertex at a time. That cannot cross the long rise on the way to a
// bottleneck between dense layers, so every other cooling starts from a greedy elimination, which can.

/** In non-unit edges. A hotter start forgets more of the set that it began with. */
const HOT = 0.7;
const COLD = 0.1;
/** Moves for each intermediate: the first cooling only descends, and each later one is twice as long, up to a limit. */
const FIRST_SWEEPS = 2;
const MOST_SWEEPS = 256;
/** So many coolings in a row that gain nothing end the search, and one more for every few intermediates. */
const PATIENCE = 6;
const INTERMEDIATES_PER_COOLING = 4;
/** The most of the budget that one greedy start takes. */
const START_SHARE = 0.5;

export function annealSets(task: ScarcityTask, search: Search<Remainder>): Ending {
  const { dag } = task;
  const course = new Course(task);
  const greedyStart = () => {
    coarsen(course, search.phase(START_SHARE));
    const eliminated = new Uint8Array(dag.size);
    for (const { pivot } of course.moves) eliminated[pivot] = 1;
    return eliminated;
  };
  let best: ScoredSet = { eliminated: new Uint8Array(dag.size), energy: Infinity };
  const patience = PATIENCE + dag.intermediates.length / INTERMEDIATES_PER_COOLING;
  for (let round = 0, failures = 0; failures < patience; round++, failures++) {
    const sweeps = Math.min(FIRST_SWEEPS * 2 ** round, MOST_SWEEPS);
    const found = cool(
      dag,
      round % 2 === 0 ? greedyStart() : best.eliminated,
      sweeps,
      round === 0 ? COLD : HOT,
      search,
    );
    if (found.energy < best.energy) {
      [best, failures] = [found, 0];
      offerSet(dag, best.eliminated, search);
    }
    if (!search.spend(0)) return;
  }
  return 'stalled';
}

interface ScoredSet {
  readonly eliminated: Uint8Array;
  readonly energy: number;
}

/** Returns the best set that it met at the end of a sweep. */
function cool(dag: Dag, start: Uint8Array, sweeps: number, hot: number, search: Search<Remainder>): ScoredSet {
  const walk = new SetWalk(dag, start);
  let best = { eliminated: start, energy: walk.energy };
  for (let sweep = 1; sweep <= sweeps && search.spend(1); sweep++) {
    const temperature = hot * (COLD / hot) ** (sweep / sweeps);
    for (const vertex of dag.intermediates) {
      if (!search.spend(walk.takeWork())) break;
      walk.toggle(vertex, -temperature * Math.log(search.random.fraction()));
    }
    if (walk.energy < best.energy) best = { eliminated: walk.eliminated.slice(), energy: walk.energy };
  }
  return best;
}

class SetWalk extends Sources {
  /** The non-unit edges, with all edges as a small fraction. */
  energy = 0;
  private readonly stale: IndexedHeap;

  constructor(dag: Dag, start: Uint8Array) {
    super(dag);
    this.stale = new IndexedHeap(dag.size);
    this.eliminated.set(start);
    for (let vertex = 0; vertex < dag.size; vertex++) {
      this.into[vertex] = this.gather(vertex);
      this.energy += this.energyAt(vertex);
    }
  }

  /** Eliminates a kept vertex or restores an eliminated one, unless that adds more than the allowance. */
  toggle(vertex: number, allowance: number): void {
    const { eliminated, into, stale } = this;
    const before = new Map<number, readonly InEdge[]>();
    let rise = -this.energyAt(vertex);
    eliminated[vertex] ^= 1;
    rise += this.energyAt(vertex);
    // The change runs on through eliminated vertices, in topological order.
    for (this.markSuccessors(vertex); stale.size > 0; ) {
      const head = stale.pop();
      before.set(head, into[head]);
      rise -= this.energyAt(head);
      into[head] = this.gather(head);
      rise += this.energyAt(head);
      if (eliminated[head]) this.markSuccessors(head);
    }
    if (rise <= allowance) this.energy += rise;
    else {
      eliminated[vertex] ^= 1;
      for (const [head, edges] of before) into[head] = edges;
    }
  }

  private markSuccessors(vertex: number): void {
    const { outgoing, to } = this.dag;
    for (let at = outgoing.start[vertex]; at < outgoing.start[vertex + 1]; at++) {
      this.stale.set(to[outgoing.edges[at]], to[outgoing.edges[at]]);
    }
    this.reads += READS_PER_VISIT * (outgoing.start[vertex + 1] - outgoing.start[vertex]);
  }

  private energyAt(vertex: number): number {
    const edges = this.leftAt(vertex);
    return countNonUnit(edges) + PER_EDGE * edges.length;
  }
}
