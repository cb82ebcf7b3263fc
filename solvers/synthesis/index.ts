import type { Ending, Search } from '../../src/core/search.js';
import { type Accumulation, programSpace } from '../program/space.js';
import { submit, type Task } from '../space.js';
import { agendaOf } from './agenda.js';
import { assemble } from './assemble.js';
import { expand, MAX_EDGES } from './expand.js';
import { Goals } from './goals.js';
import { Halt, Meter, requireRoom } from './meter.js';
import { Planner } from './planner.js';
import { Monomials } from './polynomial.js';

/** Finds a shortest program and proves it so, where the instance is small. */
export function synthesize(task: Task, search: Search<Accumulation>): Ending {
  if (!search.incumbent.best)
    submit(programSpace, task, search, programSpace.fromOrder(task, task.dag.intermediates.toReversed()));
  try {
    requireRoom(task.dag.from.length <= MAX_EDGES);
    regroup(task, search);
  } catch (error) {
    if (error instanceof Halt) return error.ending;
    throw error;
  }
}

/** Tries ever higher counts. With subtraction the plans are only some of the programs, so failure proves nothing. */
function regroup(task: Task, search: Search<Accumulation>): void {
  const { incumbent } = search;
  const meter = new Meter(search, task.memory);
  const monomials = new Monomials(task.dag.labels.leaves, meter);
  const { rows, columns, entries } = expand(task.dag, monomials, task.subtraction);
  const goals = new Goals(monomials, task.minimize, meter, entries);
  const agenda = agendaOf(goals.for(...entries));
  const planner = new Planner(goals);
  for (let count = incumbent.lowerBound; count < incumbent.cutoff; count++) {
    if (planner.fits(agenda, count)) {
      submit(programSpace, task, search, { rows, columns, program: assemble(entries, planner.plan(agenda), goals) });
    } else if (!task.subtraction) incumbent.raise(count + 1);
  }
}
