import type { Budget } from '../../../src/core/budget.js';
import { isBetter } from '../../../src/core/cost.js';
import type { Objective } from '../../../src/core/options.js';
import type { Program } from '../../../src/core/program.js';
import type { Candidate, Search } from '../../../src/core/search.js';
import type { Algebra } from './algebra.js';
import { MOVE_WORK, ProgramAnnealer } from './annealer.js';
import { rankingPrices } from './prices.js';
import { type CoolingSchedule, quench, reheating, settling, walk } from './schedules.js';

// The outer loop of the search over programs. Annealing keeps to the basin of the elimination that it starts from, so
// the loop holds a lineage for each of many starts, and gives the next turn to the one that promises most. A turn makes
// offspring, and the lineage's elite takes from each the regions in which it is better.

/** What is being searched for. All its programs compute the same roots in the same order. */
export interface Landscape<Witness> {
  readonly minimize: Objective;
  readonly algebra: Algebra;
  /** Another starting point, found within so many iterations. */
  start(iterations: number): Program;
  rate(program: Program): Candidate<Program>;
  /** A second opinion before a program is kept, because fingerprints can collide. */
  isRight?(program: Program): boolean;
  witness(program: Program): Witness;
}

interface Lineage {
  elite: Candidate<Program>;
  /** A warm program that goes on wandering where it left off. */
  walker: Program;
  /** The gain to be expected, judging by the last turns. It turns negative while they bring nothing. */
  promise: number;
  turns: number;
}

const LINEAGES = 8;
/** The share of the work that goes into new starts. */
const EXPLORATION = 0.7;
const FIRST_REHEATS = { rounds: 4, sweeps: 400 };
const MOST_SWEEPS_IN_A_TURN = 3000;
/** What a turn without a gain takes off a lineage's promise, as a share of its count. */
const DISAPPOINTMENT = 0.003;

/** The work without a gain after which a search has stalled: a fraction of a second at 25 statements, 10 s at 80. */
export const patienceFor = (statements: number): number => 15_000 + 20 * statements ** 3;

/** Improves on a first program until the budget ends or the search stalls. */
export function evolve<Witness>(landscape: Landscape<Witness>, first: Program, search: Search<Witness>): void {
  new Evolution(landscape, first, search).run();
}

class Evolution<Witness> {
  private readonly annealer: ProgramAnnealer;
  private readonly budget: Budget;
  private readonly lineages: Lineage[] = [];
  private best: Candidate<Program>;
  private gainedAt: number;

  constructor(
    private readonly landscape: Landscape<Witness>,
    first: Program,
    private readonly search: Search<Witness>,
  ) {
    this.annealer = new ProgramAnnealer(landscape.algebra, search.random);
    this.budget = search.budget;
    this.best = landscape.rate(first);
    this.gainedAt = this.budget.spent;
  }

  run(): void {
    const { budget, lineages } = this;
    const began = budget.spent;
    if (this.goesOn()) this.found(this.best.witness);
    for (let explored = 0; this.goesOn(); ) {
      const before = budget.spent;
      // A late start could not catch up.
      if (explored <= EXPLORATION * (before - began) && this.sweepsLeft() > 100 && budget.progress < 0.85) {
        this.found(this.landscape.start(this.size * this.effort()));
        explored += budget.spent - before;
      } else {
        lineages.sort((a, b) => a.elite.count - a.promise - (b.elite.count - b.promise));
        this.turn(lineages[0]);
      }
    }
  }

  private found(start: Program): void {
    const lineage = { elite: this.record(start), walker: start, promise: 0, turns: 0 };
    this.breed(lineage, start, quench(this.landscape.minimize, this.sweepsLeft()));
    const { count } = lineage.elite;
    const sweeps = Math.min(FIRST_REHEATS.sweeps, this.size, this.sweepsLeft() / 50);
    for (let round = 0; round < FIRST_REHEATS.rounds && this.goesOn(); round++) this.reheat(lineage, sweeps);
    lineage.promise = (count - lineage.elite.count) / 4;
    // Few starts beat the leader, but many have a region in which they do.
    const [leader] = this.lineages.sort((a, b) => a.elite.count - b.elite.count);
    if (leader && this.goesOn()) this.absorb(leader, lineage.elite);
    if (this.lineages.length === LINEAGES) this.lineages.pop();
    this.lineages.push(lineage);
  }

  /** The iterations for each statement to spend on a start. Where there is time for many, variety beats quality. */
  private effort(): number {
    return this.sweepsLeft() < 10_000 ? 500 : 45 * 8 ** (this.search.random.fraction() ** 8);
  }

  /** A young lineage gains most from reheating, and an old one from a long walk. */
  private turn(lineage: Lineage): void {
    const { random } = this.search;
    const { count } = lineage.elite;
    const sweeps = Math.min(MOST_SWEEPS_IN_A_TURN, 12 * this.size, this.sweepsLeft() / 4 + 4);
    const end = this.budget.spent + sweeps * this.size * MOVE_WORK;
    const wandering = walk(this.landscape.minimize, sweeps, random);
    const reheats = ++lineage.turns === 1 || random.below(4) === 0;
    do {
      if (reheats) this.reheat(lineage, sweeps);
      else this.wander(lineage, wandering);
    } while (this.budget.spent < end && this.goesOn());
    const donor = random.pick(this.lineages).elite;
    if (donor !== lineage.elite && this.goesOn()) this.relink(lineage, donor, settling(wandering));

    const gain = count - lineage.elite.count;
    if (gain > 0) lineage.promise = lineage.promise / 2 + 2 * gain;
    else lineage.promise = Math.min(lineage.promise, lineage.promise / 2) - DISAPPOINTMENT * count;
  }

  private reheat(lineage: Lineage, sweeps: number): void {
    this.breed(lineage, lineage.elite.witness, reheating(this.landscape.minimize, sweeps, this.search.random));
    lineage.walker = lineage.elite.witness;
  }

  private wander(lineage: Lineage, wandering: CoolingSchedule): void {
    lineage.walker = this.annealer.anneal(lineage.walker, wandering, this.budget);
    this.breed(lineage, lineage.walker, settling(wandering));
  }

  /** Reaches regions of the donor that a crossover cannot take, because they need a change nearby. */
  private relink(lineage: Lineage, donor: Candidate<Program>, cooling: CoolingSchedule): void {
    const relinked = this.annealer.anneal(lineage.elite.witness, { ...cooling, donor: donor.witness }, this.budget);
    this.breed(lineage, relinked, { ...cooling, sweeps: 4 * cooling.sweeps, first: 0.28 });
    this.absorb(lineage, donor);
  }

  private breed(lineage: Lineage, parent: Program, schedule: CoolingSchedule): void {
    const offspring = this.record(this.annealer.anneal(parent, schedule, this.budget));
    this.absorb(lineage, offspring);
    // Rating may rewrite a program. The two then have other fingerprints, and a crossover cannot take all that is better.
    if (isBetter(offspring, lineage.elite)) lineage.elite = offspring;
  }

  /** Among equals the newest is kept, so that the elite drifts. */
  private absorb(lineage: Lineage, donor: Candidate<Program>): void {
    const prices = rankingPrices(this.landscape.minimize);
    const crossed = this.budget.exhausted
      ? donor
      : this.record(this.annealer.cross(lineage.elite.witness, donor.witness, prices, this.budget));
    if (!isBetter(lineage.elite, crossed)) lineage.elite = crossed;
  }

  /** Rates a program, and offers it if it is the best. */
  private record(program: Program): Candidate<Program> {
    const rated = this.landscape.rate(program);
    if (!isBetter(rated, this.best) || this.landscape.isRight?.(rated.witness) === false) return rated;
    if (rated.count < this.best.count) this.gainedAt = this.budget.spent;
    this.best = rated;
    this.search.incumbent.offer(this.landscape.witness(rated.witness), rated);
    return rated;
  }

  private get size(): number {
    return this.best.witness.operator.length + 1;
  }

  private sweepsLeft(): number {
    return this.budget.iterationsLeft / (this.size * MOVE_WORK);
  }

  private goesOn(): boolean {
    return this.search.spend(0) && this.budget.spent - this.gainedAt < patienceFor(this.size);
  }
}
