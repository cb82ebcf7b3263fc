import type { Budget } from '../../src/core/budget.js';
import type { Program } from '../../src/core/program.js';
import type { Random } from '../../src/core/random.js';
import type { Algebra } from './algebra.js';
import { Circuit } from './circuit.js';
import { crossover } from './crossover.js';
import type { Prices } from './prices.js';
import { resubstitute } from './resubstitute.js';
import { sweep } from './rewrite.js';

export interface Schedule {
  /** How often each node is visited while the temperature falls. */
  readonly sweeps: number;
  /** The first temperature. Held much above 0.35, a program melts and grows without bound. */
  readonly heat: number;
  readonly prices: Prices;
}

/** The iterations that one move takes, and one statement in a load, a crossover or an extraction. */
export const MOVE_WORK = 1 / 14;
const COPY_WORK = 1 / 6;
const COLD = 0.05;
/** The budget is consulted after this many moves. */
const STRIDE = 2 ** 14;
const RESUBSTITUTION = { every: 50, count: 24, window: 768 };

/** Anneals and recombines programs over one algebra, in a circuit that it keeps for all of them. */
export class Annealer {
  private circuit: Circuit | undefined;

  constructor(
    private readonly algebra: Algebra,
    private readonly random: Random,
  ) {}

  /** The program after one cooling. If the budget ends first, the program is still warm, and may have grown. */
  anneal(program: Program, { sweeps, heat, prices }: Schedule, budget: Budget): Program {
    const circuit = this.loaded(program, prices, program.operator.length, budget);
    const { every, count, window } = RESUBSTITUTION;
    for (let done = 0; done < sweeps && !budget.exhausted; done++) {
      const temperature = heat + ((COLD - heat) * (done + 1)) / sweeps;
      for (let begin = circuit.leaves, top = circuit.top; begin < top && !budget.exhausted; begin += STRIDE) {
        const end = Math.min(top, begin + STRIDE);
        sweep(circuit, this.random, temperature, begin, end);
        budget.spend((end - begin) * MOVE_WORK);
      }
      if (done % every !== every >> 1) continue;
      resubstitute(circuit, this.random, count, window);
      budget.spend(Math.min(count, circuit.size) * Math.min(window, circuit.top) * MOVE_WORK * 0.4);
    }
    return circuit.extract();
  }

  /** The program with the donor's better regions. */
  cross(program: Program, donor: Program, prices: Prices, budget: Budget): Program {
    const circuit = this.loaded(program, prices, donor.operator.length, budget);
    crossover(circuit, donor);
    budget.spend(2 * donor.operator.length * COPY_WORK);
    return circuit.extract();
  }

  private loaded(program: Program, prices: Prices, room: number, budget: Budget): Circuit {
    const needed = program.operator.length + room + 64;
    if (!this.circuit || this.circuit.capacity < needed)
      this.circuit = new Circuit(this.algebra, prices, Math.ceil(1.2 * needed));
    this.circuit.prices = prices;
    this.circuit.load(program);
    budget.spend(10 + (program.operator.length + program.leaves / 8) * COPY_WORK);
    return this.circuit;
  }
}
