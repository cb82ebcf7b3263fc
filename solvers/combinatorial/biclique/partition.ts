import type { Search } from '../../../src/core/search.js';

export interface Biclique {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
}

/** Every one of the pattern lies in exactly one of the bicliques, and no zero lies in any. */
export type Partition = readonly Biclique[];

export function offerPartition({ incumbent }: Search<Partition>, partition: Partition): void {
  incumbent.offer(partition, { count: partition.length, tie: 0 });
}

export function transposePartition(partition: Partition): Partition {
  return partition.map(({ rows, columns }) => ({ rows: columns, columns: rows }));
}
