import type { Budget } from '../src/core/budget.js';
import type { SpaceName } from '../src/core/options.js';
import { eliminationBound } from './elimination/bounds/elimination.js';
import { vertexBound } from './elimination/vertex/bound.js';
import { programBound } from './entries/program.js';
import type { Task } from './space.js';

/** The shares of what is left of the budget. The bound for programs gets the rest. */
const VERTEX_SHARE = 0.3;
const ELIMINATION_SHARE = 0.8;

/**
 * The best quick bound on the minimized count that holds in the whole of a space. Finer spaces lend their bounds.
 */
export function lowerBound(within: SpaceName, task: Task, budget: Budget): number {
  if (within === 'program') return programBound(task, budget);
  return Math.max(
    within === 'vertex' ? vertexBound(task, budget.portion(VERTEX_SHARE)) : 0,
    eliminationBound(task, budget.portion(ELIMINATION_SHARE)),
    programBound({ ...task, subtraction: false }, budget),
  );
}
