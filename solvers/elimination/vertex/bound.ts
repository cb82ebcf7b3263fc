import type { Budget } from '../../../src/core/budget.js';
import type { Task } from '../../space.js';
import { ClusterBound } from './exact/clusters.js';
import { KERNEL_ITERATIONS_PER_EDGE, kernelOf } from './exact/kernel.js';

/** A quick bound for vertex orders: what the reductions cost, and the separator bound of the rest. */
export function vertexBound(task: Task, budget: Budget): number {
  if (budget.iterationsLeft < KERNEL_ITERATIONS_PER_EDGE * task.dag.from.length) return 0;
  const { parts, constant } = kernelOf(task, budget);
  return Math.max(
    0,
    parts.reduce((sum, part) => sum + new ClusterBound(part, budget).bound, constant),
  );
}
