import type { Budget } from '../../../src/core/budget.js';
import type { Program } from '../../../src/core/program.js';
import type { Random } from '../../../src/core/random.js';
import type { Algebra } from './algebra.js';
import { Circuit } from './circuit.js';
import { crossover } from './crossover.js';
import type { StatementPrices } from './prices.js';
import { resubstitute } from './resubstitute.js';
import { sweep } from './rewrite.js';
import type { CoolingSchedule } from './schedules.js';

/** The iterations that one move takes, and one statement in a load, a crossover or an extraction. */
export const MOVE_WORK = 1 / 14;
const COPY_WORK = 1 / 6;
/** The budget is consulted after this many moves. */
const STRIDE = 2 ** 14;
const RESUBSTITUTION = { count: 12, window: 768 };

/** Anneals and recombines programs over one algebra, in a circuit that it keeps for all of them. */
export class ProgramAnnealer {
  private circuit: Circuit | undefined;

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

  /** The program with the donor's better regions. */
  cross(program: Program, donor: Program, prices: StatementPrices, budget: Budget): Program {
    const circuit = this.loaded(program, prices, donor.operator.length, budget);
    crossover(circuit, donor);
    budget.spend(2 * donor.operator.length * COPY_WORK);
    return circuit.extract();
  }

  private follow(circuit: Circuit, { sweeps, first, last }: CoolingSchedule, budget: Budget): void {
    for (let done = 0; done < sweeps && !budget.exhausted; done++) {
      const temperature = first + (last - first) * Math.min(1, (done + 1) / sweeps);
      for (let begin = circuit.leaves, top = circuit.top; begin < top && !budget.exhausted; begin += STRIDE) {
        const end = Math.min(top, begin + STRIDE);
        sweep(circuit, this.random, temperature, begin, end);
        budget.spend((end - begin) * MOVE_WORK);
      }
      // Where terms cancel or the leaves are related, many identities are found in no other way.
      if (done % (this.algebra.acyclic ? 300 : 30) !== 20) continue;
      const { count, window } = RESUBSTITUTION;
      resubstitute(circuit, this.random, count, window);
      budget.spend(Math.min(count, circuit.size) * Math.min(window, circuit.top) * MOVE_WORK * 0.4);
    }
  }

  private loaded(program: Program, prices: StatementPrices, room: number, budget: Budget): Circuit {
    const needed = program.operator.length + room + 64;
    if (!this.circuit || this.circuit.capacity < needed)
      this.circuit = new Circuit(this.algebra, prices, Math.ceil(1.2 * needed));
    this.circuit.prices = prices;
    this.circuit.load(program);
    budget.spend(10 + (program.operator.length + program.leaves / 8) * COPY_WORK);
    return this.circuit;
  }
}
