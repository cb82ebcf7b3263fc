import type { Search, Solver } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { fillInEdges, markowitzEdges } from '../edge/greedy.js';
import type { EdgeSequence } from '../edge/space.js';
import { SequencePass } from '../graph/pass.js';
import { FaceGround } from './ground.js';
import type { Faces } from './space.js';
import { startFromEdges, submitGroups } from './steps.js';

/**
 * Greedy rules for faces. The faces of an edge share its Markowitz degree, so the rules for edges give the outline. What
 * faces add is the single product that an existing edge absorbs: it makes no fill, and it leaves a hole that all later
 * fill inherits. Before each step, such a face goes first if that lowers the cost of what follows.
 */

/** The shares of what is left of the budget, and the iterations after which no more faces are tried. */
const EDGE_SHARE = 0.6;
const FACE_SHARE = 0.5;
const PATIENCE = 100_000;
const PATIENCE_PER_STEP = 20;
/** An allowance that only a gain meets. */
const ANY_GAIN = -1e-3;

export function markowitzFaces(task: Task, search: Search<Faces>): void {
  absorbEarly(task, search, markowitzEdges);
}

export function fillInFaces(task: Task, search: Search<Faces>): void {
  absorbEarly(task, search, fillInEdges);
}

function absorbEarly(task: Task, search: Search<Faces>, rule: Solver<Task, EdgeSequence>): void {
  const steps = startFromEdges(task, search, rule, EDGE_SHARE);
  if (!steps || !search.spend(0)) return;
  const pass = new SequencePass(() => new FaceGround(task.dag), task.minimize, steps);
  const { price } = pass;
  const budget = search.budget.portion(FACE_SHARE, PATIENCE + PATIENCE_PER_STEP * steps.length);
  for (; pass.next; pass.advance()) {
    const faces = budget.exhausted ? [] : pass.ground.absorbedFaces(pass.next.via);
    faces.some((face) => budget.spend(pass.takeWork()) && pass.insert(face, ANY_GAIN));
  }
  if (pass.price < price) submitGroups(task, search, pass.done);
}
