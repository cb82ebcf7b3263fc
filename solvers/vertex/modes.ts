import type { Search } from '../../src/core/search.js';
import { type Order, submit, type Task } from '../space.js';
import { vertexSpace } from './space.js';

export function forward(task: Task, search: Search<Order>): void {
  submit(vertexSpace, task, search, task.dag.intermediates);
}

export function reverse(task: Task, search: Search<Order>): void {
  submit(vertexSpace, task, search, task.dag.intermediates.toReversed());
}
