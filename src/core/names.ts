import { widened } from './arrays.js';

export const ABSENT = -1;

/**
 * Numbers names in the order of their arrival. A `Map` takes most of the time on a graph of a million names, because it
 * scatters them over memory. Large graphs count their names up, as in `v1`, `v2`, …, and this hash keeps such
 * neighbours side by side.
 */
export class NameIndex {
  size = 0;
  /** It has room for all that are expected, since a list that grows leaves twice its size behind as garbage. */
  private readonly list: string[];
  private hashes = new Int32Array(0);
  /** The next name in the same bucket. */
  private chain = new Int32Array(0);
  private buckets = new Int32Array(0);

  constructor(expected = 0) {
    this.list = new Array(expected + 1);
    this.resize(2 ** Math.ceil(Math.log2(expected + 16)));
  }

  get names(): string[] {
    if (this.list.length > this.size) this.list.length = this.size;
    return this.list;
  }

  /** The number of a name, or `ABSENT`. */
  find(name: string): number {
    return this.search(name, hashOf(name));
  }

  /** The number of a name, which is `size` as it was before if the name is new. */
  add(name: string): number {
    const hash = hashOf(name);
    const known = this.search(name, hash);
    if (known !== ABSENT) return known;
    const number = this.size;
    if (number === this.chain.length) this.resize(2 * number);
    this.list[this.size++] = name;
    this.hashes[number] = hash;
    this.link(number);
    return number;
  }

  private search(name: string, hash: number): number {
    let number = this.buckets[hash & (this.buckets.length - 1)];
    while (number !== ABSENT && (this.hashes[number] !== hash || this.list[number] !== name)) {
      number = this.chain[number];
    }
    return number;
  }

  private link(number: number): void {
    const bucket = this.hashes[number] & (this.buckets.length - 1);
    this.chain[number] = this.buckets[bucket];
    this.buckets[bucket] = number;
  }

  private resize(capacity: number): void {
    this.hashes = widened(this.hashes, capacity);
    this.chain = new Int32Array(capacity);
    this.buckets = new Int32Array(capacity).fill(ABSENT);
    for (let number = 0; number < this.size; number++) this.link(number);
  }
}

/** All characters but the last two are mixed well. Those two only add a small offset. */
function hashOf(name: string): number {
  const stem = Math.max(0, name.length - 2);
  let hash = 0;
  for (let i = 0; i < stem; i++) {
    hash = Math.imul(hash ^ name.charCodeAt(i), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  let offset = 0;
  for (let i = stem; i < name.length; i++) offset = 11 * offset + name.charCodeAt(i);
  return (hash + offset) | 0;
}
