import type { Budget } from '../../src/core/budget.js';
import type { SpaceName } from '../../src/core/options.js';
import type { Task } from '../space.js';

/** The best quick bound on the minimized count that holds in the whole of a space. */
export function lowerBound(_within: SpaceName, _task: Task, _budget: Budget): number {
  return 0;
}
