import type { Budget } from '../../../src/core/budget.js';
import { isBetter } from '../../../src/core/cost.js';
import type { Objective } from '../../../src/core/options.js';
import type { Program } from '../../../src/core/program.js';
import type { Candidate, Search } from '../../../src/core/search.js';
import type { Algebra } from './algebra.js';
import { MOVE_WORK, ProgramAnnealer } from './annealer.js';
import { throughBottlenecks } from './bottlenecks.js';
import { rankingPrices } from './prices.js';
import { afterRelinking, type CoolingSchedule, quench, reheating, settling, walk } from './schedules.js';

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

/** More lineages keep more regions to draw on, and each gets fewer turns. */
const LINEAGES = 8;
/** The share of the work that goes into new starts. The rest deepens the lineages that there are. */
const EXPLORATION = 0.7;
/** A start that has fewer sweeps left, or comes later in the budget, could not catch up. */
const LAST_START = { sweeps: 100, progress: 0.85 };
/**
 * The iterations for each statement that go into the order of a start. With fewer than `scarce` sweeps left there are
 * few starts, and each is `thorough`. Otherwise variety beats quality: most get the `least`, and a few `spread` times that.
 */
const START_EFFORT = { scarce: 10_000, thorough: 500, least: 45, spread: 8, rarity: 8 };
/** How often and how long a start is reheated before it is judged. More judges better, and leaves fewer starts. */
const FIRST_REHEATS = { rounds: 4, sweeps: 400, share: 0.02 };
/** Shorter programs have too few like dot products to share anything. Finding and settling them each get this share. */
const BOTTLENECKS = { statements: 2000, share: 0.15 };
/** The sweeps of a turn: at `most`, for each statement, as a share of those left, and the `fewest` on top of that. */
const TURN = { most: 3000, perStatement: 12, share: 0.25, fewest: 4 };
/** One turn in so many reheats, and the others walk. */
const TURNS_PER_REHEAT = 4;
/** The weights, in a lineage's promise, of what its first reheats and its last turn gained, and of its earlier promise. */
const PROMISE = { first: 0.25, last: 2, earlier: 0.5 };
/** What a turn without a gain takes off a lineage's promise, as a share of its count. More moves on sooner. */
const DISAPPOINTMENT = 0.003;
/** The work without a gain after which a search has stalled: a fraction of a second at 25 statements, 10 s at 80. */
const PATIENCE = { least: 15_000, perCubedStatement: 20 };

export const patienceFor = (statements: number): number =>
  PATIENCE.least + PATIENCE.perCubedStatement * statements ** 3;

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
      const isEarly = this.sweepsLeft() > LAST_START.sweeps && budget.progress < LAST_START.progress;
      if (isEarly && explored <= EXPLORATION * (before - began)) {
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
    if (this.size >= BOTTLENECKS.statements && this.goesOn()) this.turnDotProducts(lineage);
    const { count } = lineage.elite;
    const sweeps = Math.min(FIRST_REHEATS.sweeps, this.size, FIRST_REHEATS.share * this.sweepsLeft());
    for (let round = 0; round < FIRST_REHEATS.rounds && this.goesOn(); round++) this.reheat(lineage, sweeps);
    lineage.promise = PROMISE.first * (count - lineage.elite.count);
    // Few starts beat the leader, but many have a region in which they do.
    const [leader] = this.lineages.sort((a, b) => a.elite.count - b.elite.count);
    if (leader && this.goesOn()) this.absorb(leader, lineage.elite);
    if (this.lineages.length === LINEAGES) this.lineages.pop();
    this.lineages.push(lineage);
  }

  private effort(): number {
    const { scarce, thorough, least, spread, rarity } = START_EFFORT;
    return this.sweepsLeft() < scarce ? thorough : least * spread ** (this.search.random.fraction() ** rarity);
  }

  /** A young lineage gains most from reheating, and an old one from a long walk. */
  private turn(lineage: Lineage): void {
    const { random } = this.search;
    const { count } = lineage.elite;
    const sweeps = Math.min(TURN.most, TURN.perStatement * this.size, TURN.share * this.sweepsLeft() + TURN.fewest);
    const end = this.budget.spent + sweeps * this.size * MOVE_WORK;
    const wandering = walk(this.landscape.minimize, sweeps, random);
    const reheats = ++lineage.turns === 1 || random.below(TURNS_PER_REHEAT) === 0;
    do {
      if (reheats) this.reheat(lineage, sweeps);
      else this.wander(lineage, wandering);
    } while (this.budget.spent < end && this.goesOn());
    const donor = random.pick(this.lineages).elite;
    if (donor !== lineage.elite && this.goesOn()) this.relink(lineage, donor, settling(wandering));

    const gain = count - lineage.elite.count;
    const faded = PROMISE.earlier * lineage.promise;
    if (gain > 0) lineage.promise = faded + PROMISE.last * gain;
    else lineage.promise = Math.min(lineage.promise, faded) - DISAPPOINTMENT * count;
  }

  private turnDotProducts(lineage: Lineage): void {
    const turned = throughBottlenecks(lineage.elite.witness, this.budget.portion(BOTTLENECKS.share));
    const warm = walk(this.landscape.minimize, BOTTLENECKS.share * this.sweepsLeft(), this.search.random);
    if (turned) this.breed(lineage, turned, settling(warm));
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
    this.breed(lineage, relinked, afterRelinking(cooling));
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
