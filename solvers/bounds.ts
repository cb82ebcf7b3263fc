import type { Budget } from '../src/core/budget.js';
import type { SpaceName } from '../src/core/options.js';
import { eliminationBound } from './elimination/bounds/elimination.js';
import { vertexBound } from './elimination/vertex/bound.js';
import { programBound } from './program/bounds/program.js';
import type { Task } from './space.js';

/** The best quick bound on the minimized count that holds in the whole of a space. Finer spaces lend their bounds. */
export function lowerBound(within: SpaceName, task: Task, budget: Budget): number {
  if (within === 'program') return programBound(task, budget);
  return Math.max(
    within === 'vertex' ? vertexBound(task, budget.portion(0.3)) : 0,
    eliminationBound(task, budget.portion(0.8)),
    programBound({ ...task, subtraction: false }, budget),
  );
}
