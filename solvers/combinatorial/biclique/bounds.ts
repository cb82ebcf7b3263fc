import type { Budget } from '../../../src/core/budget.js';
import { RowSpace } from '../../support/modular.js';
import { type Pattern, transpose } from '../../support/pattern.js';

export type PatternCell = readonly [row: number, column: number];

/** The echelon form is dense, and stops growing at 64 MB. */
const MAX_DENSE_CELLS = 2 ** 24;
const ENTRIES_PER_ITERATION = 300;
const ONES_PER_ITERATION = 200;

/** A biclique is a matrix of rank one, and the pattern is their sum. The rows that the budget allows bound it too. */
export function rankBound({ width, rows }: Pattern, budget: Budget): number {
  const space = new RowSpace();
  for (const row of rows) {
    if (space.rank === width || space.rank * width > MAX_DENSE_CELLS) break;
    const dense = new Int32Array(width);
    for (const column of row) dense[column] = 1;
    space.add(dense);
    if (!budget.spend(1 + ((space.rank + 2) * width) / ENTRIES_PER_ITERATION)) break;
  }
  return space.rank;
}

/**
 * A fooling set: ones of which no two fit into one biclique. Two ones fit only if both other corners of their rectangle
 * are ones. It takes about linear time, and can exceed the rank.
 */
export function greedyFoolingSet(pattern: Pattern, budget: Budget): PatternCell[] {
  const { rows } = pattern;
  const columns = transpose(pattern).rows;
  const chosenColumn = new Int32Array(rows.length).fill(-1);
  const inRow = new Int32Array(pattern.width).fill(-1);
  const cells: PatternCell[] = [];
  for (const row of [...rows.keys()].sort((a, b) => rows[a].length - rows[b].length)) {
    for (const column of rows[row]) inRow[column] = row;
    const fools = (column: number) => columns[column].every((other) => inRow[chosenColumn[other]] !== row);
    chosenColumn[row] = rows[row].toSorted((a, b) => columns[a].length - columns[b].length).find(fools) ?? -1;
    if (chosenColumn[row] >= 0) cells.push([row, chosenColumn[row]]);
    if (!budget.spend(1 + rows[row].reduce((sum, column) => sum + columns[column].length, 0) / ONES_PER_ITERATION))
      break;
  }
  return cells;
}
