import { expect, test } from 'vitest';
import { Budget, now } from '../../src/core/budget.js';
import { resolveSettings } from '../../src/core/options.js';

const drain = (budget) => {
  while (budget.spend(1));
  return budget.spent;
};

test('a budget ends at its last iteration', () => {
  const budget = new Budget({ iterations: 1000 });
  expect([drain(budget), budget.exhausted, budget.progress]).toEqual([1000, 'iterations', 1]);
});

test('a portion is a share of what is left, and is charged to the whole', () => {
  const budget = new Budget({ iterations: 1000 });
  expect([drain(budget.portion(0.5)), drain(budget.portion(0.5)), drain(budget.portion(1, 10))]).toEqual([
    500, 250, 10,
  ]);
  expect([budget.spent, budget.exhausted]).toEqual([760, undefined]);
});

test('a deadline and an interruption reach a portion', () => {
  const late = new Budget({ deadline: now() - 1 }).portion(0.5);
  const interrupted = new Budget({ interrupt: Int32Array.of(1) }).portion(0.5);
  expect([late.spend(1), late.exhausted]).toEqual([false, 'time']);
  expect([interrupted.spend(1), interrupted.exhausted]).toEqual([false, 'interrupted']);
});

test('iterations alone lift the time limit', () => {
  const times = [{}, { iterations: 5 }, { iterations: 5, time: 2 }].map((options) => resolveSettings(options).time);
  expect(times).toEqual([10, Infinity, 2]);
});
