import type { Budget } from '../../src/core/budget.js';
import type { SpaceName } from '../../src/core/options.js';
import type { Task } from '../space.js';
import { programBound } from './program.js';

/** The best quick bound on the minimized count that holds in the whole of a space. */
export function lowerBound(within: SpaceName, task: Task, budget: Budget): number {
  return programBound({ ...task, subtraction: task.subtraction && within === 'program' }, budget);
}
