import type { Budget } from '../../../src/core/budget.js';
import { type Pattern, transpose } from '../../support/pattern.js';

const TOLERANCE = 1e-6;
const SIZES_PER_ITERATION = 500;
const ONES_PER_ITERATION = 100;

/**
 * A bound for patterns that are too large for `Prices`, by the same argument: a union that h sets hold can charge each
 * of them 1/h. Here h is bounded from the size of the union alone, so the cheapest tree of a set depends on sizes only.
 * No set may be empty. Sets that the budget does not reach count nothing.
 */
export function sizeBound(pattern: Pattern, budget: Budget): number {
  const holders = transpose(pattern);
  const mostWithAPair: number[] = [];
  for (const overlaps of overlapsOf(holders, pattern, budget)) {
    mostWithAPair.push(overlaps.reduce((most, overlap) => Math.max(most, overlap), 1));
  }
  let total = 0;
  let set = 0;
  for (const overlaps of overlapsOf(pattern, holders, budget)) {
    // A subset of s elements lies only in sets that overlap this one by s or more, and in no more than any of its pairs.
    const byPair = pattern.rows[set++].map((element) => mostWithAPair[element]).sort((a, b) => b - a);
    if (!budget.spend(byPair.length ** 2 / SIZES_PER_ITERATION)) break;
    const byOverlap = new Int32Array(byPair.length + 1);
    for (const overlap of overlaps) for (let size = 2; size <= overlap; size++) byOverlap[size]++;
    total += cheapestTree(byPair.length, (size) => 1 / Math.min(1 + byOverlap[size], byPair[size - 1]));
  }
  return Math.ceil(total - TOLERANCE);
}

/** For each row, how many columns it shares with each other row that it meets. */
function* overlapsOf({ rows }: Pattern, transposed: Pattern, budget: Budget): Generator<number[]> {
  const shared = new Int32Array(rows.length);
  for (const [row, columns] of rows.entries()) {
    if (
      !budget.spend(1 + columns.reduce((sum, column) => sum + transposed.rows[column].length, 0) / ONES_PER_ITERATION)
    )
      return;
    const met: number[] = [];
    for (const column of columns) {
      for (const other of transposed.rows[column]) if (other !== row && shared[other]++ === 0) met.push(other);
    }
    yield met.map((other) => shared[other]);
    for (const other of met) shared[other] = 0;
  }
}

function cheapestTree(leaves: number, priceOf: (size: number) => number): number {
  const cheapest = [0, 0];
  for (let size = 2; size <= leaves; size++) {
    let parts = Infinity;
    for (let left = 1; 2 * left <= size; left++) parts = Math.min(parts, cheapest[left] + cheapest[size - left]);
    cheapest.push(parts + priceOf(size));
  }
  return cheapest[leaves];
}
