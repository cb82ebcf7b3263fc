import type { Budget } from '../../src/core/budget.js';
import { isBetter } from '../../src/core/cost.js';
import type { Objective } from '../../src/core/options.js';
import type { Program } from '../../src/core/program.js';
import type { Candidate, Search } from '../../src/core/search.js';
import type { Algebra } from './algebra.js';
import { Annealer, MOVE_WORK, type Schedule } from './annealer.js';
import { pricesOf, rankingPrices } from './prices.js';

// The outer loop of the search over programs. Annealing keeps to the basin of the elimination that it starts from, so
// the loop draws many starts, reheats each until it stops improving, and crosses each with the best so far.

/** What is being searched for. All its programs compute the same roots in the same order. */
export interface Landscape<Witness> {
  readonly minimize: Objective;
  readonly algebra: Algebra;
  /** A second opinion before a program is kept, because fingerprints can collide. */
  isRight?(program: Program): boolean;
  /** Another starting point, found within so many iterations. */
  start(iterations: number): Program;
  rate(program: Program): Candidate<Program>;
  witness(program: Program): Witness;
}

type Member = Candidate<Program>;

/** The work without a gain after which the search has stalled: a fraction of a second up to 25 statements, 10 s at 80. */
export const patienceFor = (statements: number): number => 15_000 + 20 * statements ** 3;

/** Improves on a first program until the budget ends or the search stalls. */
export function evolve<Witness>(landscape: Landscape<Witness>, first: Program, search: Search<Witness>): void {
  new Evolution(landscape, first, search).run();
}

class Evolution<Witness> {
  private readonly annealer: Annealer;
  private readonly budget: Budget;
  private best: Member;
  private gainedAt: number;

  constructor(
    private readonly landscape: Landscape<Witness>,
    first: Program,
    private readonly search: Search<Witness>,
  ) {
    this.annealer = new Annealer(landscape.algebra, search.random);
    this.budget = search.budget;
    this.best = landscape.rate(first);
    this.gainedAt = this.budget.spent;
  }

  run(): void {
    this.reheat(this.best, this.quench());
    for (let generation = 1; this.goesOn(); generation++) {
      if (this.sweepsLeft() > 100) {
        const start = this.landscape.start(this.size * Math.min(600, 30 * 2 ** generation));
        const child = this.polish(this.reheat(this.landscape.rate(start), this.quench()), Math.min(generation, 8));
        if (this.goesOn()) this.cross(this.best, child.witness);
        if (this.goesOn()) this.cross(child, this.best.witness);
      }
      this.polish(this.best, Math.min(generation, 4));
    }
  }

  /** Reheats until so many rounds in a row bring nothing. Members that lag far behind get fewer. */
  private polish(start: Member, rounds: number): Member {
    let member = start;
    for (let idle = 0; idle < rounds && this.goesOn(); ) {
      const { count } = member;
      member = this.reheat(member, this.schedule(rounds));
      const lag = member.count / Math.max(1, this.best.count) - 1;
      idle = member.count < count ? 0 : idle + Math.max(1, 40 * lag);
    }
    return member;
  }

  private reheat(member: Member, schedule: Schedule): Member {
    const offspring = this.record(this.annealer.anneal(member.witness, schedule, this.budget));
    const crossed = this.cross(member, offspring.witness);
    return isBetter(offspring, crossed) ? offspring : crossed;
  }

  private cross(member: Member, donor: Program): Member {
    const prices = rankingPrices(this.landscape.minimize);
    const crossed = this.record(this.annealer.cross(member.witness, donor, prices, this.budget));
    return isBetter(member, crossed) ? member : crossed;
  }

  /** Rates a program, and offers it if it is the best. Among equals the newest is kept, so that the search drifts. */
  private record(program: Program): Member {
    const member = this.landscape.rate(program);
    if (isBetter(this.best, member) || this.landscape.isRight?.(member.witness) === false) return member;
    if (member.count < this.best.count) this.gainedAt = this.budget.spent;
    this.best = member;
    const { incumbent } = this.search;
    if (isBetter(member, incumbent.best)) incumbent.offer(this.landscape.witness(member.witness), member);
    return member;
  }

  /** Mostly downhill. It takes the easy gains of a fresh elimination. */
  private quench(): Schedule {
    return {
      sweeps: Math.min(30, Math.ceil(this.sweepsLeft() / 20)),
      heat: 0.15,
      prices: pricesOf(this.landscape.minimize, 0.3),
    };
  }

  /** A short schedule can start hotter than a long one, because melting takes time. */
  private schedule(depth: number): Schedule {
    const { random } = this.search;
    const wanted = Math.min(4 * this.size, 100 * depth) * 4 ** (random.fraction() - 0.5) + 20;
    const sweeps = Math.ceil(Math.min(wanted, this.sweepsLeft() / 4 + 4));
    const limit = sweeps < wanted ? 0.25 : 0.45 - 0.08 * Math.log10(sweeps / 100);
    const prices = pricesOf(this.landscape.minimize, 0.1 + 0.5 * random.fraction());
    return { sweeps, heat: limit * (1 - 0.2 * random.fraction()), prices };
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
