import { rowMajor, type Space, type Task } from '../../solvers/space.js';
import type { Cost } from '../core/cost.js';
import { LIMITS } from '../core/limits.js';
import { OPTIONS, type Settings, type SpaceName } from '../core/options.js';
import { ProgramBuilder } from '../core/program.js';
import { type Claim, type Entry, writeProgram } from '../core/solution.js';
import type { Naming } from '../instance/dag.js';
import type { Reserve } from './job.js';

// After a search, its witness is built, verified and printed. On a large graph that takes a good part of the time limit.

const MS_PER_EDGE = 0.008;
const MS_PER_STATEMENT = 0.004;
/** The statements that are built for each second of the time limit. That leaves half of it for finding them. */
const STATEMENTS_PER_SECOND = 120_000;

/** When the search has to end, and how much earlier still if its program is long. */
export function leaveTime(
  started: number,
  edges: number,
  within: SpaceName,
  { time, minimize }: Settings,
): { deadline: number; reserve: Reserve } {
  return {
    deadline: started + 1000 * time - Math.min(300 * time, MS_PER_EDGE * edges),
    reserve: {
      count: MS_PER_STATEMENT,
      tie: minimize === 'total' ? 0 : MS_PER_STATEMENT,
      most: (within === 'program' ? 600 : 400) * time,
    },
  };
}

export function isTooLong(cost: Cost, { time }: Settings): boolean {
  const seconds = time === Infinity ? OPTIONS.time.default : time;
  return cost.total > Math.min(LIMITS.statements, STATEMENTS_PER_SECOND * (seconds + 1));
}

export function build<Witness>(
  space: Space<Witness>,
  task: Task,
  witness: Witness,
  naming: Naming,
): Pick<Claim, 'program' | 'jacobian'> {
  const builder = new ProgramBuilder(task.dag.labels.leaves);
  const { rows, columns, values } = rowMajor(task.dag, space.accumulate(task, witness, builder));
  const { statements, roots } = writeProgram(builder.build(values), naming);
  const jacobian = roots.map((operand, i): Entry => [naming.vertices[rows[i]], naming.vertices[columns[i]], operand]);
  return { program: statements, jacobian };
}
