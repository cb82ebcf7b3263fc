import type { Ending, Search } from '../../../src/core/search.js';
import type { Order, Task } from '../../space.js';
import type { Step } from '../graph/steps.js';
import { annealOrder } from '../vertex/anneal.js';
import { type EdgeSequence, stepsOfSequence, submitSteps, vertexSteps } from './space.js';
import { Sweep } from './sweep.js';

/**
 * Simulated annealing over edge eliminations. A good sequence is a good vertex order with a few edges taken early, so
 * the search starts from the best order and stays cool enough to keep its outline.
 */

const HOT = 0.35;
const COLD = 0.12;
const VERTEX_SHARE = 0.55;
const TRIALS_PER_STEP = 8;
const CHANGES_PER_ITERATION = 10;
const SETUP = 10;

export function annealEdges(task: Task, search: Search<EdgeSequence>): Ending {
  return new EdgeAnnealer(task, search).run(search);
}

/** Coolings of growing length, each from the best sequence so far. It can be paused for other work. */
export class EdgeAnnealer {
  private best: readonly Step[];
  private sweeps = 2;
  private failures = 0;

  constructor(
    private readonly task: Task,
    search: Search<EdgeSequence>,
  ) {
    const orders = search.fork<Order>(VERTEX_SHARE);
    orders.incumbent.lowerBound = search.incumbent.lowerBound;
    this.best = vertexSteps(task, orders, annealOrder);
    const { incumbent } = search;
    const isGain = submitSteps(task, search, this.best);
    if (incumbent.isWarm && !isGain) this.best = stepsOfSequence(incumbent.best?.witness as EdgeSequence);
  }

  run(search: Search<EdgeSequence>): Ending {
    const size = this.task.dag.intermediates.length;
    for (; this.failures < 4 + size / 2; this.sweeps = Math.min(2 * this.sweeps, 6 * size)) {
      if (!canSweep(search)) return;
      this.cool(search);
      this.failures = submitSteps(this.task, search, this.best) ? 0 : this.failures + 1;
    }
    return 'stalled';
  }

  private cool(search: Search<EdgeSequence>): void {
    let steps = this.best;
    let lowest = Infinity;
    for (let pass = 1; pass <= this.sweeps && canSweep(search); pass++) {
      const temperature = HOT * (COLD / HOT) ** (pass / this.sweeps);
      const sweep = new Sweep(this.task, steps, search.random);
      lowest = Math.min(lowest, sweep.price);
      for (; !sweep.finished; sweep.advance()) {
        for (let i = 0; i < TRIALS_PER_STEP && search.spend(sweep.takeWork() / CHANGES_PER_ITERATION); i++) {
          sweep.propose(-temperature * Math.log(search.random.fraction()));
        }
      }
      steps = sweep.done;
      if (sweep.price <= lowest) [this.best, lowest] = [steps, sweep.price];
    }
  }
}

/** A pass that is begun has to be finished and spelled out, which takes about an iteration for each operation. */
function canSweep(search: Search<EdgeSequence>): boolean {
  const { count = 0, tie = 0 } = search.incumbent.best ?? {};
  return search.spend(SETUP) && search.budget.affords(count + tie);
}
