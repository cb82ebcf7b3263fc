import type { Search } from '../../../src/core/search.js';
import { membersOf, popcount } from '../../support/bits.js';
import type { Pattern } from '../../support/pattern.js';
import type { Biclique, Partition } from './partition.js';

// Take a large biclique out, and repeat. Each is grown from a random row by adding the row that keeps the most columns.
// This finds the blocks of a matrix that was made of large ones, which flips reach only by a long way uphill.

/** Each biclique is the best of so many. More make a peeling better, and all peelings more alike. */
const SEEDS = 6;
const WORDS_PER_ITERATION = 400;

/** Nothing if the budget runs out or the partition would have more than `limit` bicliques. */
export function peelBicliques(pattern: Pattern, limit: number, search: Search<Partition>): Partition | undefined {
  const words = Math.ceil(pattern.width / 32);
  const matrix = pattern.rows.map((row) => {
    const bits = new Int32Array(words);
    for (const column of row) bits[column >> 5] |= 1 << column;
    return bits;
  });
  const partition: Biclique[] = [];
  for (let open = [...matrix.keys()]; open.length > 0; open = open.filter((row) => matrix[row].some(Boolean))) {
    if (partition.length === limit) return undefined;
    let best: Grown | undefined;
    for (let seed = 0; seed < SEEDS; seed++) {
      const grown = grow(matrix, open, search.random.pick(open), search);
      if (!best || grown.worth > best.worth) best = grown;
    }
    if (!best || !search.spend(0)) return undefined;
    for (const row of best.rows) for (let i = 0; i < words; i++) matrix[row][i] ^= best.columns[i];
    partition.push({ rows: best.rows, columns: membersOf(best.columns) });
  }
  return partition;
}

interface Grown {
  readonly rows: number[];
  readonly columns: Int32Array;
  /** The cells beyond one row and one column. */
  readonly worth: number;
}

function grow(matrix: readonly Int32Array[], open: readonly number[], seed: number, search: Search<Partition>): Grown {
  const columns = matrix[seed].slice();
  const rows = [seed];
  let best = { height: 1, columns: columns.slice(), worth: 0 };
  const others = open.filter((row) => row !== seed);
  while (others.length > 0 && search.spend(1 + (others.length * (columns.length + 2)) / WORDS_PER_ITERATION)) {
    let [next, width] = [0, 0];
    for (let i = 0; i < others.length; i++) {
      const row = matrix[others[i]];
      let common = 0;
      for (let j = 0; j < columns.length; j++) common += popcount(row[j] & columns[j]);
      if (common <= width) continue;
      next = i;
      width = common;
    }
    if (width === 0 || (rows.length + others.length) * (width - 1) < best.worth) break;
    const [row] = others.splice(next, 1);
    for (let j = 0; j < columns.length; j++) columns[j] &= matrix[row][j];
    const worth = rows.length * (width - 1);
    rows.push(row);
    if (worth >= best.worth) best = { height: rows.length, columns: columns.slice(), worth };
  }
  return { ...best, rows: rows.slice(0, best.height) };
}
