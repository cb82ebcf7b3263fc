import type { Ending, Search } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { annealEdges } from '../edge/anneal.js';
import { SequenceAnnealer } from '../graph/annealer.js';
import { FaceGround } from './ground.js';
import type { Faces } from './space.js';
import { type FaceGroup, startFromEdges, submitGroups } from './steps.js';

/** Most of the gain lies in the vertex order and the edges. Faces add a last few products, and find them quickly. */
const EDGE_SHARE = 0.75;

/** Starts from the best edge sequence that the search for those finds, and so is never worse. */
export function annealFaces(task: Task, search: Search<Faces>): Ending {
  const start = startFromEdges(task, search, annealEdges, EDGE_SHARE);
  if (!start) return 'memory';
  const submit = (steps: readonly FaceGroup[], turn: Search<Faces>) => submitGroups(task, turn, steps);
  return new SequenceAnnealer(task, start, () => new FaceGround(task.dag), submit).run(search);
}
