import type { Search } from '../../../src/core/search.js';
import { onesOf, type Pattern } from '../../support/pattern.js';
import { type Cover, searchVertexCover } from '../vertex-cover/index.js';
import type { Partition } from './partition.js';

const MAX_ONES = 500;

/** A larger fooling set than `foolingBound` finds: the complement of a cover of the pairs of ones that fit together. */
export async function searchFoolingSet(pattern: Pattern, search: Search<Partition>): Promise<void> {
  if (onesOf(pattern) > MAX_ONES) return;
  const inRow = pattern.rows.map((row) => new Set(row));
  const ones = pattern.rows.flatMap((columns, row) => columns.map((column) => ({ row, column })));
  const rows = ones.map((a) =>
    [...ones.keys()].filter((index) => {
      const b = ones[index];
      return a !== b && inRow[a.row].has(b.column) && inRow[b.row].has(a.column);
    }),
  );
  search.spend(ones.length ** 2 / 30);
  const covering = search.fork<Cover>(1);
  await searchVertexCover({ width: ones.length, rows }, covering);
  search.incumbent.raise(ones.length - (covering.incumbent.best?.count as number));
}
