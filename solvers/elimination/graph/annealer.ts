import type { Ending, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { type Playground, SequencePass } from './pass.js';

// Simulated annealing over edge or face eliminations. A good sequence is a good vertex order with a few edges or faces
// taken early, so the search starts from such an order and stays cool enough to keep its outline.

/** In operations. A hotter search loses the order faster than its own moves can mend it. */
const HOT = 0.35;
const COLD = 0.12;
const TRIALS_PER_STEP = 8;
/** The passes of the first cooling. Each later one has twice as many, up to so many for each intermediate. */
const FIRST_PASSES = 2;
const MOST_PASSES_PER_VERTEX = 6;
/** So many coolings in a row that gain nothing end the search, and so many more for each intermediate. */
const PATIENCE = 4;
const PATIENCE_PER_VERTEX = 0.5;
/** The iterations that it takes to begin a pass on the smallest graph. */
const SET_UP = 10;

/** Coolings of growing length, each from the best sequence so far. It can be paused for other work. */
export class SequenceAnnealer<Move, Witness> {
  private passes = FIRST_PASSES;
  private failures = 0;

  /** `submit` offers a sequence, and tells whether that was a gain. */
  constructor(
    private readonly task: Task,
    private best: readonly Move[],
    private readonly open: () => Playground<Move>,
    private readonly submit: (steps: readonly Move[], search: Search<Witness>) => boolean,
  ) {}

  run(search: Search<Witness>): Ending {
    const size = this.task.dag.intermediates.length;
    while (this.failures < PATIENCE + PATIENCE_PER_VERTEX * size) {
      if (!affordsPass(search)) return;
      this.failures = this.cool(search) ? 0 : this.failures + 1;
      this.passes = Math.min(2 * this.passes, MOST_PASSES_PER_VERTEX * size);
    }
    return 'stalled';
  }

  /** Tells whether it gained anything. */
  private cool(search: Search<Witness>): boolean {
    const { random } = search;
    let steps = this.best;
    let lowest = Infinity;
    let hasGained = false;
    for (let count = 1; count <= this.passes && affordsPass(search); count++) {
      const temperature = HOT * (COLD / HOT) ** (count / this.passes);
      const pass = new SequencePass(this.open, this.task.minimize, steps);
      if (count === 1) lowest = pass.price;
      while (pass.next) {
        for (let trial = 0; trial < TRIALS_PER_STEP && search.spend(pass.takeWork()); trial++) {
          pass.perturb(-temperature * Math.log(random.fraction()), random);
        }
        if (pass.next) pass.advance();
      }
      steps = pass.done;
      if (pass.price > lowest) continue;
      // Without refill, a cheaper sequence may be refused, and is then no place to go on from.
      const isGain = pass.price < lowest && this.submit(steps, search);
      if (isGain || pass.price === lowest || this.task.refill) [this.best, lowest] = [steps, pass.price];
      hasGained ||= isGain;
    }
    return hasGained;
  }
}

/** A pass that is begun has to be finished and spelled out, which takes about an iteration for each operation. */
function affordsPass<Witness>(search: Search<Witness>): boolean {
  const { count = 0, tie = 0 } = search.incumbent.best ?? {};
  return search.spend(SET_UP) && search.budget.affords(count + tie);
}
