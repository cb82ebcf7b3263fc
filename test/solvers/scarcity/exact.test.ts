import { expect, test } from 'vitest';
import { branchAndBound } from '../../../solvers/elimination/graph/branch.js';
import { scarcityBound } from '../../../solvers/scarcity/bound.js';
import { Course } from '../../../solvers/scarcity/course.js';
import { RemainderPosition } from '../../../solvers/scarcity/exact.js';
import { Budget } from '../../../src/core/budget.js';
import { Search } from '../../../src/core/search.js';
import { edgesOf, smallTasks, successorsOf } from '../../support/edge-sequences.js';

/** The lowest count at any point of any sequence. It does not see labels cancel. */
function bruteForce(task, solved = new Map(), state = edgesOf(task)) {
  const key = JSON.stringify([...state.edges].sort());
  if (!solved.has(key)) {
    const here = [...state.edges.values()].filter((unit) => !unit).length * (task.vectors ?? 1);
    const later = successorsOf(task, state).next.map(
      (after) => (task.vectors ? after.cost.multiplications : 0) + bruteForce(task, solved, after),
    );
    solved.set(key, Math.min(here, ...later));
  }
  return solved.get(key);
}

function exhaust(task) {
  const search = new Search();
  branchAndBound(new RemainderPosition(new Course(task), search), search, 64);
  expect(search.incumbent.settled).toBe(true);
  return search.incumbent.best.count;
}

test.each([undefined, 2])('branch and bound equals brute force, for %s vectors', (vectors) => {
  for (const task of smallTasks(40, 8, { problem: 'soja', vectors })) {
    expect(exhaust(task)).toBe(bruteForce(task));
  }
});

test.each(['soja', 'soja1', 'oja'])('no sequence goes below the bound, under %s', (problem) => {
  for (const task of smallTasks(40, 8, { problem })) {
    const optimum = exhaust(task);
    expect(optimum).toBeLessThanOrEqual(bruteForce(task));
    expect(scarcityBound(task.dag, new Budget())).toBeLessThanOrEqual(optimum);
  }
});
