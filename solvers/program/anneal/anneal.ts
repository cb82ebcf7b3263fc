import { scoreOf } from '../../../src/core/cost.js';
import { type Program, programCost } from '../../../src/core/program.js';
import type { Search } from '../../../src/core/search.js';
import { submit, type Task } from '../../space.js';
import { type Accumulation, inRowMajorOrder, programSpace } from '../space.js';
import { fingerprints, freeAlgebra } from './algebra.js';
import { evolve } from './evolve.js';
import { greedyStart, variedStarts } from './starts.js';

/** The best program so far, or else that of the best greedy order. */
export function startProgram(task: Task, search: Search<Accumulation>): Accumulation {
  if (search.incumbent.best) return search.incumbent.best.witness;
  const start = greedyStart(task, search);
  submit(programSpace, task, search, start);
  return start;
}

/** Anneals the program of a Jacobian. With `task.subtraction`, values are equal whether or not their terms are. */
export function annealProgram(task: Task, search: Search<Accumulation>): void {
  const { dag, minimize, subtraction } = task;
  const algebraOf = (cancels: boolean) => freeAlgebra(dag.labels.leaves, cancels, search.random);
  const [algebra, control] = [algebraOf(subtraction), algebraOf(subtraction)];
  // An entry whose terms all cancel is left out.
  const nonZero = (program: Program) => {
    const prints = fingerprints(program, control);
    return (_: number, index: number) => prints[index] !== 0 || prints[index + program.roots.length] !== 0;
  };
  const pruned = (program: Program): Program => ({ ...program, roots: program.roots.filter(nonZero(program)) });

  const first = inRowMajorOrder(dag, startProgram(task, search));
  const isKept = nonZero(first.program);
  const [rows, columns, roots] = [first.rows, first.columns, first.program.roots].map((items) => items.filter(isKept));
  const start = { ...first.program, roots };
  const expected = fingerprints(start, control);
  const nextStart = variedStarts(task, algebraOf(false), search);
  evolve(
    {
      minimize,
      algebra,
      isRight: (program) => fingerprints(program, control).every((residue, index) => residue === expected[index]),
      start: (iterations) => pruned(nextStart(iterations)),
      rate: (program) => ({ witness: program, ...scoreOf(programCost(program), minimize) }),
      witness: (program) => ({ rows, columns, program }),
    },
    start,
    search,
  );
}
