import type { Search } from '../../../src/core/search.js';
import { onesOf, type Pattern } from '../../support/pattern.js';
import { type Cover, searchVertexCover } from '../vertex-cover/index.js';
import type { PatternCell } from './bounds.js';

/** The graph of the pairs of ones grows with the square of their number. */
const MAX_ONES = 500;
const PAIRS_PER_ITERATION = 30;

/** Often larger than the greedy one: the complement of a cover of the pairs of ones that fit together. */
export async function searchFoolingSet(pattern: Pattern, search: Search<Cover>): Promise<PatternCell[]> {
  if (onesOf(pattern) > MAX_ONES) return [];
  const inRow = pattern.rows.map((row) => new Set(row));
  const ones = pattern.rows.flatMap((columns, row) => columns.map((column): PatternCell => [row, column]));
  const fit = (a: PatternCell, b: PatternCell) => a !== b && inRow[a[0]].has(b[1]) && inRow[b[0]].has(a[1]);
  const rows = ones.map((cell) => [...ones.keys()].filter((other) => fit(cell, ones[other])));
  search.spend(ones.length ** 2 / PAIRS_PER_ITERATION);
  await searchVertexCover({ width: ones.length, rows }, search);
  const cover = new Set(search.incumbent.best?.witness);
  return ones.filter((_, index) => !cover.has(index));
}
