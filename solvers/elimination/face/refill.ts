import { Tally } from '../../../src/core/program.js';
import type { Search } from '../../../src/core/search.js';
import { submit, type Task } from '../../space.js';
import type { DualGraph } from '../graph/dual-graph.js';
import { type Faces, faceSpace, replayFaces } from './space.js';

/** A face by its three vertices. Without refill, no two steps of a sequence have the same name. */
export function faceName({ nodes }: DualGraph, first: number, second: number): string {
  return `${nodes.from[first]} ${nodes.to[first]} ${nodes.to[second]}`;
}

/** Offers a sequence, unless it refills where the task forbids that. */
export function submitFaces(task: Task, search: Search<Faces>, faces: Faces): boolean {
  if (!task.refill) {
    const names = new Set<string>();
    replayFaces(task.dag, faces, new Tally(), (dual, first, second) => names.add(faceName(dual, first, second)));
    if (names.size < faces.length / 2) return false;
  }
  return submit(faceSpace, task, search, faces);
}
