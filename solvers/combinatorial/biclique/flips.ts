import type { Random } from '../../../src/core/random.js';
import type { Ending, Search } from '../../../src/core/search.js';
import { membersOf } from '../../support/bits.js';
import { onesOf, type Pattern } from '../../support/pattern.js';
import { offerPartition, type Partition } from './partition.js';
import { peelBicliques } from './peeling.js';

// A walk on partitions, after the flip graphs of Kauers and Moosbauer for matrix products. Two bicliques that have rows
// in common give those rows to a biclique with the columns of both. That makes one fewer if they had the same rows, as
// many if the rows of one lie among those of the other, and one more otherwise. The same goes for columns.

/** Work is counted in words read. */
const READS = { perIteration: 400, perTry: 12, perFlip: 20, perFlippedWord: 3, perBiclique: 200, perListedWord: 20 };
/** A peeling so many times longer than the best partition is not worth a walk. */
const PEELING_EXCESS = 1.5;
const MAX_WORDS = 2 ** 24;
/** A walk ends after so many tries without a gain, for each pair of bicliques. */
const PATIENCE = 200;
const TRIES_PER_ROUND = 256;
/**
 * A flip that makes one biclique more is allowed with this chance divided by the number of pairs. Any more often, and
 * the walk gains bicliques faster than the level flips can find the way down.
 */
const RISE = 0.1;
/** A walk stays within so many bicliques of its best. */
const MAX_EXCESS = 2;

/** Walks start in turn from a fresh peeling and from the best partition so far. */
export function flipBicliques(pattern: Pattern, search: Search<Partition>): Ending {
  const best = () => search.incumbent.best?.witness as Partition;
  const { width, rows } = pattern;
  if (Math.max(2 * best().length, rows.length) * (width + rows.length) > 32 * MAX_WORDS) return 'memory';
  for (let idle = 0; idle < onesOf(pattern); idle++) {
    const { length } = best();
    const peeled = peelBicliques(pattern, Math.ceil(PEELING_EXCESS * length), search);
    for (const start of peeled ? [peeled, best()] : [best()]) walkFrom(pattern, start, search);
    if (!search.spend(0)) return;
    if (best().length < length) idle = 0;
  }
  return 'stalled';
}

function walkFrom(pattern: Pattern, start: Partition, search: Search<Partition>): void {
  offerPartition(search, start);
  const walk = new PartitionWalk(pattern, start, search.random);
  let best = start.length;
  for (let idle = 0; idle < PATIENCE * best ** 2 && search.spend(walk.takeWork()); idle += TRIES_PER_ROUND) {
    for (let tries = 0; tries < TRIES_PER_ROUND; tries++) {
      walk.step(best);
      if (walk.size >= best) continue;
      [best, idle] = [walk.size, 0];
      if (best < (search.incumbent.best?.count ?? Infinity)) offerPartition(search, walk.partition());
    }
  }
}

class PartitionWalk {
  size = 0;
  /** A biclique is `stride` words: a bit set of rows, and from `split` on one of columns. */
  private readonly bits: Int32Array;
  private readonly split: number;
  private readonly stride: number;
  private reads = 0;

  constructor(
    { width, rows }: Pattern,
    start: Partition,
    private readonly random: Random,
  ) {
    this.split = Math.ceil(rows.length / 32);
    this.stride = this.split + Math.ceil(width / 32);
    this.bits = new Int32Array((start.length + MAX_EXCESS + 1) * this.stride);
    for (const biclique of start) {
      const at = this.size++ * this.stride;
      for (const row of biclique.rows) this.bits[at + (row >> 5)] |= 1 << row;
      for (const column of biclique.columns) this.bits[at + this.split + (column >> 5)] |= 1 << column;
    }
  }

  step(best: number): void {
    const { bits, stride, random } = this;
    const a = random.below(this.size) * stride;
    const b = random.below(this.size) * stride;
    const byRows = random.bits() < 0;
    const from = byRows ? 0 : this.split;
    const to = byRows ? this.split : stride;
    let common = 0;
    let onlyA = 0;
    let onlyB = 0;
    for (let i = from; i < to; i++) {
      common |= bits[a + i] & bits[b + i];
      onlyA |= bits[a + i] & ~bits[b + i];
      onlyB |= bits[b + i] & ~bits[a + i];
    }
    this.reads += READS.perTry + to - from;
    if (common === 0 || a === b) return;
    const rises = onlyA !== 0 && onlyB !== 0;
    if (rises && (this.size >= best + MAX_EXCESS || random.fraction() * this.size ** 2 > RISE)) return;
    const joint = this.size++ * stride;
    for (let i = 0; i < stride; i++) {
      const isShared = i >= from && i < to;
      bits[joint + i] = isShared ? bits[a + i] & bits[b + i] : bits[a + i] | bits[b + i];
      if (!isShared) continue;
      bits[a + i] ^= bits[joint + i];
      bits[b + i] ^= bits[joint + i];
    }
    // Removing one moves the last into its place, so the later one goes first.
    if ((a > b ? onlyA : onlyB) === 0) this.remove(Math.max(a, b));
    if ((a > b ? onlyB : onlyA) === 0) this.remove(Math.min(a, b));
    this.reads += READS.perFlip + READS.perFlippedWord * stride;
  }

  partition(): Partition {
    const { bits, split, stride } = this;
    this.reads += this.size * (READS.perBiclique + READS.perListedWord * stride);
    return Array.from({ length: this.size }, (_, index) => ({
      rows: membersOf(bits.subarray(index * stride, index * stride + split)),
      columns: membersOf(bits.subarray(index * stride + split, (index + 1) * stride)),
    }));
  }

  takeWork(): number {
    const work = this.reads / READS.perIteration;
    this.reads = 0;
    return work;
  }

  private remove(at: number): void {
    const last = --this.size * this.stride;
    for (let i = 0; i < this.stride; i++) this.bits[at + i] = this.bits[last + i];
  }
}
