import type { Search, Solver } from '../../../src/core/search.js';
import type { Task } from '../../space.js';
import { fillInEdges, markowitzEdges } from '../edge/greedy.js';
import type { EdgeSequence } from '../edge/space.js';
import { submitFaces } from './refill.js';
import { Schedule } from './schedule.js';
import type { Faces } from './space.js';
import { startFromEdges } from './steps.js';

/**
 * Greedy rules for faces. The faces of an edge share its Markowitz degree, so the rules for edges give the outline. What
 * faces add is the single product that an existing edge absorbs: it makes no fill, and it leaves a hole that all later
 * fill inherits. Before each step, such a face goes first if that lowers the cost of what follows.
 */

export function markowitzFaces(task: Task, search: Search<Faces>): void {
  absorbEarly(task, search, markowitzEdges);
}

export function fillInFaces(task: Task, search: Search<Faces>): void {
  absorbEarly(task, search, fillInEdges);
}

const ANY_GAIN = -1e-3;
const ITERATIONS_PER_STEP = 20;

function absorbEarly(task: Task, search: Search<Faces>, rule: Solver<Task, EdgeSequence>): void {
  const steps = startFromEdges(task, search, rule, 0.6);
  if (!steps || !search.spend(0)) return;
  const schedule = new Schedule(task, steps, search.random);
  const { cost } = schedule;
  const budget = search.budget.portion(0.5, 100_000 + ITERATIONS_PER_STEP * steps.length);
  for (; !schedule.finished; schedule.advance()) {
    const step = steps[schedule.cursor];
    for (const face of budget.exhausted ? [] : schedule.absorbedFaces()) {
      if (steps[schedule.cursor] === step && budget.spend(schedule.takeIterations())) schedule.insert(face, ANY_GAIN);
    }
  }
  if (schedule.cost < cost) submitFaces(task, search, schedule.faces());
}
