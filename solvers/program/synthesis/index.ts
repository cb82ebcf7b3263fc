import type { Program } from '../../../src/core/program.js';
import type { Ending, Search } from '../../../src/core/search.js';
import { submit, type Task } from '../../space.js';
import { startProgram } from '../anneal/anneal.js';
import { type Accumulation, programSpace } from '../space.js';
import { agendaOf } from './agenda.js';
import { assemble } from './assemble.js';
import { enumerate } from './enumerate.js';
import { expand } from './expand.js';
import { Goals } from './goals.js';
import { Halt, Meter, requireRoom } from './meter.js';
import { Planner } from './planner.js';
import type { Monomials, Polynomial } from './polynomial.js';

/** Sets up a search, which finds a program of at most a given count or shows that it has none. */
type Synthesizer = (
  entries: readonly Polynomial[],
  monomials: Monomials,
  meter: Meter,
) => (count: number) => Program | undefined;

/** With more labels and entries than this, not even two further statements could be enumerated. */
const MAX_ENUMERATED = 64;
/** With subtraction, the share of the budget for programs that only regroup. The enumeration gets the rest. */
const REGROUPING_SHARE = 0.5;

/** Finds a shortest program and proves it so, where the instance is small. */
export function synthesize(task: Task, search: Search<Accumulation>): Ending {
  const { minimize, subtraction } = task;
  startProgram(task, search);

  const downwards: Synthesizer = (entries, monomials, meter) => {
    const goals = new Goals(monomials, minimize, meter, entries);
    const agenda = agendaOf(goals.for(...entries));
    const planner = new Planner(goals);
    return (count) => (planner.fits(agenda, count) ? assemble(entries, planner.plan(agenda), goals) : undefined);
  };
  const upwards: Synthesizer = (entries, monomials, meter) => {
    requireRoom(monomials.leaves + entries.length <= MAX_ENUMERATED);
    return (count) => enumerate(entries, count, monomials, meter, search.random);
  };

  if (!subtraction) return deepen(downwards, true, task, search);
  // Only the enumeration covers programs that cancel, and it would never run out of free statements.
  if (minimize !== 'total') return deepen(downwards, false, task, search);
  deepen(downwards, false, task, search.phase(REGROUPING_SHARE));
  return deepen(upwards, true, task, search);
}

/** Tries ever higher counts. A failure raises the bound only if the engine `covers` every program. */
function deepen(engine: Synthesizer, covers: boolean, task: Task, search: Search<Accumulation>): Ending {
  const { incumbent } = search;
  if (!search.spend(0)) return;
  try {
    const meter = new Meter(search, task.memory);
    const { rows, columns, entries, monomials } = expand(task.dag, task.subtraction, meter);
    const find = engine(entries, monomials, meter);
    for (let count = incumbent.lowerBound; count < incumbent.cutoff; count++) {
      const program = find(count);
      if (program) submit(programSpace, task, search, { rows, columns, program });
      else if (covers) incumbent.raise(count + 1);
    }
  } catch (error) {
    if (error instanceof Halt) return error.ending;
    throw error;
  }
}
