import type { Budget } from '../../../src/core/budget.js';
import type { Program } from '../../../src/core/program.js';
import { Random } from '../../../src/core/random.js';
import { AccuracyGuard } from './accuracy.js';
import { type Algebra, CONSTANT } from './algebra.js';
import { MOVE_WORK, ProgramAnnealer } from './annealer.js';
import { pricesOf } from './prices.js';
import { polishing } from './schedules.js';

// Shortens finished numerical code. Each round anneals a copy with redefinition, heedless of rounding errors, and then
// takes from it the regions that are both shorter and accurate.

/** The rounds without a gain after which it gives up. */
const PATIENCE = 12;
/** The shares of its tolerance that a value may use. Small errors can add up in a root, and then the next is tried. */
const LENIENCIES = [1, 0.7, 0.5];
/** The iterations that the guard takes for a node, in one pass over a program. */
const GUARD_WORK = 1;

/**
 * A program with the same roots and no more statements, not counting those on constants. Every leaf is taken to be free.
 * `samples[point][leaf]` is the value of a leaf at a point, and eight points are enough. At those points no root is
 * further from its exact value than the rounding errors of the original explain. A budget without a deadline makes the
 * result depend on the arguments alone.
 */
export function shortenProgram(
  program: Program,
  algebra: Algebra,
  samples: readonly ArrayLike<number>[],
  budget: Budget,
): Program {
  const random = new Random(1);
  const annealer = new ProgramAnnealer(algebra, random);
  const guard = new AccuracyGuard(algebra, samples);
  const prices = pricesOf('total', 1);
  let best = program;
  for (let idle = 0; idle < PATIENCE && best.operator.length > 0; idle++) {
    const pass = GUARD_WORK * (best.leaves + best.operator.length);
    const schedule = polishing(budget.iterationsLeft / (best.operator.length * MOVE_WORK), random);
    if (!schedule || !budget.spend(pass)) break;
    guard.adopt(best);
    const offspring = annealer.anneal(best, schedule, budget);
    for (const leniency of LENIENCIES) {
      const crossed = annealer.cross(best, offspring, prices, budget, guard.suspects(offspring, leniency));
      budget.spend(2 * pass);
      const gain = lengthOf(best, algebra) - lengthOf(crossed, algebra);
      if (gain < 0 || !guard.passes(crossed)) continue;
      if (gain > 0) idle = -1;
      best = crossed;
      break;
    }
  }
  return best;
}

/** The statements that are left once those on constants are folded. */
function lengthOf({ operator, left, right }: Program, { tier }: Algebra): number {
  const varies = Array.from(tier, (of) => of !== CONSTANT);
  for (let i = 0; i < operator.length; i++) varies.push(varies[left[i] >> 1] || varies[right[i] >> 1]);
  return varies.slice(tier.length).filter(Boolean).length;
}
