import type { Search } from '../../src/core/search.js';
import { submit, type Task } from '../space.js';
import { type EdgeSequence, edgeSpace } from './space.js';

export function annealEdges(task: Task, search: Search<EdgeSequence>): void {
  submit(edgeSpace, task, search, edgeSpace.fromOrder(task, task.dag.intermediates.toReversed()));
}
