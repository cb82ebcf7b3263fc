import type { Ending, Search } from '../../src/core/search.js';
import { type Step, vertexStep } from '../elimination/steps.js';
import type { Order, Task } from '../space.js';
import { annealOrder } from '../vertex/anneal.js';
import { type EdgeSequence, submitSteps } from './space.js';
import { Sweep } from './sweep.js';

/**
 * Simulated annealing over edge eliminations. A good sequence is a good vertex order with a few edges taken early, so
 * the search starts from the best order and stays cool enough to keep its outline.
 */

const HOT = 0.35;
const COLD = 0.12;
const VERTEX_SHARE = 0.35;
const TRIALS_PER_STEP = 8;
const CHANGES_PER_ITERATION = 10;

export function annealEdges(task: Task, search: Search<EdgeSequence>): Ending {
  const orders = search.fork<Order>(VERTEX_SHARE);
  orders.incumbent.lowerBound = search.incumbent.lowerBound;
  annealOrder(task, orders);
  let best: readonly Step[] = Array.from(orders.incumbent.best?.witness ?? [], vertexStep);
  submitSteps(task, search, best);

  const size = task.dag.intermediates.length;
  for (let sweeps = 2, failures = 0; failures < 4 + size / 2; sweeps = Math.min(2 * sweeps, 6 * size)) {
    const cooled = cool(task, search, best, sweeps);
    if (!cooled) return;
    failures = submitSteps(task, search, cooled) ? 0 : failures + 1;
    best = cooled;
  }
  return 'stalled';
}

/** Returns the last of the cheapest sequences on the way down, the first included, unless there is no budget at all. */
function cool(task: Task, search: Search<EdgeSequence>, start: readonly Step[], sweeps: number) {
  // A pass that is begun has to be finished and spelled out.
  const affordable = () => search.spend(0) && search.budget.iterationsLeft > (search.incumbent.best?.count ?? 0);
  if (!affordable()) return undefined;
  let [steps, best, lowest] = [start, start, Infinity];
  for (let pass = 0; pass < sweeps && affordable(); pass++) {
    const temperature = HOT * (COLD / HOT) ** ((pass + 1) / sweeps);
    const sweep = new Sweep(task, steps, search.random);
    lowest = Math.min(lowest, sweep.price);
    search.spend(10);
    for (; !sweep.finished; sweep.advance()) {
      for (let trial = 0; trial < TRIALS_PER_STEP && search.spend(sweep.takeWork() / CHANGES_PER_ITERATION); trial++) {
        sweep.propose(-temperature * Math.log(search.random.fraction()));
      }
    }
    steps = sweep.done;
    if (sweep.price <= lowest) [best, lowest] = [steps, sweep.price];
  }
  return best;
}
