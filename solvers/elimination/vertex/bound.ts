import type { Budget } from '../../../src/core/budget.js';
import type { Task } from '../../space.js';
import { KERNEL_ITERATIONS_PER_EDGE, kernelOf } from './exact/kernel.js';
import { separatorBound } from './exact/separators.js';

/** A quick bound for vertex orders: what the reductions cost, and the separator bound of the rest. */
export function vertexBound(task: Task, budget: Budget): number {
  if (budget.iterationsLeft < KERNEL_ITERATIONS_PER_EDGE * task.dag.from.length) return 0;
  const { parts, constant } = kernelOf(task, budget);
  return Math.max(
    0,
    parts.reduce((sum, part) => sum + separatorBound(part, budget), constant),
  );
}
