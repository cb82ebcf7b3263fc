import type { Program } from '../../src/core/program.js';
import type { Search } from '../../src/core/search.js';
import { evolve } from '../program/anneal/evolve.js';
import { greedyStart, variedStarts } from '../program/anneal/starts.js';
import { laneStarts } from './lanes.js';
import { symmetricStarts } from './symmetric.js';
import { type DerivativeProgram, type DerivativeTask, rate, type Starts } from './task.js';

/** Anneals a Jacobian or a Hessian over the function's own values, with constants folded. */
export function annealDerivative(task: DerivativeTask, search: Search<DerivativeProgram>): void {
  const starts = task.lanes ? laneStarts : task.mirror ? symmetricStarts : plainStarts;
  const { first, start, algebra = task.algebra } = starts(task, search);
  const witness = (program: Program) => ({ ...first, program });
  const rated = rate(task, first.program, first.seeds);
  search.incumbent.offer(witness(rated.witness), rated);
  const landscape = { minimize: task.minimize, algebra, witness, start };
  evolve({ ...landscape, rate: (program) => rate(task, program, first.seeds) }, rated.witness, search);
}

function plainStarts(task: DerivativeTask, search: Search<DerivativeProgram>): Starts {
  const { program, rows, columns } = greedyStart(task, search);
  const entries = Array.from(rows, (row, root) => ({ row, column: columns[root], root }));
  return { first: { program, entries, seeds: [] }, start: variedStarts(task, task.algebra, search) };
}
