import type { Budget } from '../../../src/core/budget.js';
import type { Program } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import type { Algebra } from './algebra.js';
import { Circuit } from './circuit.js';
import { crossover } from './crossover.js';
import type { StatementPrices } from './prices.js';
import { Redefiner } from './redefine.js';
import { resubstitute } from './resubstitute.js';
import { sweep } from './rewrite.js';
import type { CoolingSchedule } from './schedules.js';

/** The iterations that one move takes, and one statement in a load, a crossover or an extraction. */
export const MOVE_WORK = 1 / 14;
const COPY_WORK = 1 / 6;
/** The iterations to try one operand in a resubstitution, and those of a load, however short, and for each leaf in it. */
const PROBE_WORK = 1 / 35;
const LOAD_WORK = 10;
const LEAF_WORK = 1 / 48;
/** The budget is consulted after this many moves. */
const STRIDE = 2 ** 14;
/**
 * So many nodes are tried against so many others, once in a period of sweeps. Where terms cancel or the leaves are
 * related, rewriting cannot find many identities, so the time is better spent there.
 */
const RESUBSTITUTION = { count: 12, window: 768, firstSweep: 20, freePeriod: 300, relatedPeriod: 30 };
/** Foresight falls to this by the middle of a schedule, and then only breaks ties. */
const LEAST_FORESIGHT = 0.1;
/** Room for the pieces of a move in a tiny program, and the factor by which a circuit is made larger than needed. */
const SPARE_NODES = 64;
const HEADROOM = 1.2;

/** Anneals and recombines programs over one algebra, in a circuit that it keeps for all of them. */
export class ProgramAnnealer {
  private circuit: Circuit | undefined;
  private redefiner: Redefiner | undefined;

  constructor(
    private readonly algebra: Algebra,
    private readonly random: Random,
  ) {}

  /** The program at the end of a schedule. If the budget ends first, it is still warm, and may have grown. */
  anneal(program: Program, schedule: CoolingSchedule, budget: Budget): Program {
    const { donor } = schedule;
    const circuit = this.loaded(
      program,
      schedule.prices,
      program.operator.length + (donor?.operator.length ?? 0),
      budget,
    );
    if (donor) circuit.borrow(donor, () => this.follow(circuit, schedule, budget));
    else this.follow(circuit, schedule, budget);
    return circuit.extract();
  }

  /** The program with the donor's better regions, except those that have a `barred` statement. */
  cross(program: Program, donor: Program, prices: StatementPrices, budget: Budget, barred?: Uint8Array): Program {
    const circuit = this.loaded(program, prices, donor.operator.length, budget);
    crossover(circuit, donor, barred);
    budget.spend(2 * donor.operator.length * COPY_WORK);
    return circuit.extract();
  }

  private follow(circuit: Circuit, { sweeps, first, last, redefinition }: CoolingSchedule, budget: Budget): void {
    const period = this.algebra.acyclic ? RESUBSTITUTION.freePeriod : RESUBSTITUTION.relatedPeriod;
    for (let done = 0, credit = 0; done < sweeps && !budget.exhausted; done++) {
      const progress = Math.min(1, (done + 1) / sweeps);
      const temperature = first + (last - first) * progress;
      for (let begin = circuit.leaves, top = circuit.top; begin < top && !budget.exhausted; begin += STRIDE) {
        const end = Math.min(top, begin + STRIDE);
        sweep(circuit, this.random, temperature, begin, end);
        budget.spend((end - begin) * MOVE_WORK);
      }
      if (redefinition) {
        this.redefiner ??= new Redefiner(circuit, this.random);
        const foresight = LEAST_FORESIGHT + redefinition.foresight * Math.max(0, 1 - 2 * progress);
        for (credit += redefinition.effort * circuit.size * MOVE_WORK; credit > 0 && !budget.exhausted; ) {
          const work = this.redefiner.step(temperature, foresight);
          credit -= work;
          budget.spend(work);
        }
      }
      if (done % period === RESUBSTITUTION.firstSweep) this.resubstitute(circuit, budget);
    }
  }

  private resubstitute(circuit: Circuit, budget: Budget): void {
    const { count, window } = RESUBSTITUTION;
    resubstitute(circuit, this.random, count, window);
    budget.spend(Math.min(count, circuit.size) * Math.min(window, circuit.top) * PROBE_WORK);
  }

  private loaded(program: Program, prices: StatementPrices, room: number, budget: Budget): Circuit {
    const needed = program.operator.length + room + SPARE_NODES;
    if (!this.circuit || this.circuit.capacity < needed) {
      this.circuit = new Circuit(this.algebra, prices, Math.ceil(HEADROOM * needed));
      this.redefiner = undefined;
    }
    this.circuit.prices = prices;
    this.circuit.load(program);
    budget.spend(LOAD_WORK + program.operator.length * COPY_WORK + program.leaves * LEAF_WORK);
    return this.circuit;
  }
}
