import type { Search } from '../../../src/core/search.js';
import { type Pattern, transpose } from '../../support/pattern.js';
import { offerPartition, type Partition, transposePartition } from './partition.js';

// Row packing: each row, shortest first, joins the bicliques whose columns fit into what is left of it, and the rest
// opens a new one. There are never more bicliques than rows, and the same is tried with the columns.

/** The iterations for each one of a row, and each biclique that might fit it. */
const WORK_PER_ITEM = 0.2;

export function packLines(pattern: Pattern, search: Search<Partition>): void {
  offerPartition(search, packRows(pattern, search));
  offerPartition(search, transposePartition(packRows(transpose(pattern), search)));
}

function packRows({ width, rows }: Pattern, search: Search<Partition>): Partition {
  const partition: { rows: number[]; columns: readonly number[] }[] = [];
  const startingAt = Array.from({ length: width }, (): typeof partition => []);
  const openIn = new Int32Array(width).fill(-1);
  for (const row of [...rows.keys()].sort((a, b) => rows[a].length - rows[b].length)) {
    const isOpen = (column: number) => openIn[column] === row;
    for (const column of rows[row]) openIn[column] = row;
    const candidates = search.spend(1) ? rows[row].flatMap((column) => startingAt[column]) : [];
    for (const biclique of candidates.sort((a, b) => b.columns.length - a.columns.length)) {
      if (!biclique.columns.every(isOpen)) continue;
      biclique.rows.push(row);
      for (const column of biclique.columns) openIn[column] = -1;
    }
    search.spend(WORK_PER_ITEM * (candidates.length + rows[row].length));
    const rest = { rows: [row], columns: rows[row].filter(isOpen) };
    if (rest.columns.length === 0) continue;
    partition.push(rest);
    startingAt[rest.columns[0]].push(rest);
  }
  return partition;
}
