import { widened } from '../core/arrays.js';
import { checkLimit, LIMITS } from '../core/limits.js';

export const END = -1;
/** A mode is counted without its edges, and so may pass the limit on fill a little. */
const MOST_BLOCKS = 2 * LIMITS.fill;

/**
 * The edges into each vertex, as sparse bit sets. A block holds the edges from 32 consecutive tails to one head, so
 * joining dense layers takes one step for 32 products. Blocks are slots in flat arrays, on a list for their head and on
 * a hash chain. The arrays are replaced when they grow.
 */
export class EdgeSets {
  /** The first block of each head. */
  readonly first: Int32Array;
  next = new Int32Array(0);
  /** The tails of a block are 32 · word + bit. */
  word = new Int32Array(0);
  present = new Int32Array(0);
  /** The edges that are ±1. */
  unit = new Int32Array(0);
  private head = new Int32Array(0);
  private previous = new Int32Array(0);
  /** The next block in a hash chain, or the next free one. */
  private chain = new Int32Array(0);
  private buckets = new Int32Array(0);
  private free = END;

  constructor(vertices: number) {
    this.first = new Int32Array(vertices).fill(END);
    this.grow(2 ** Math.ceil(Math.log2(vertices + 16)));
  }

  find(head: number, word: number): number {
    let block = this.buckets[this.bucket(head, word)];
    while (block !== END && (this.head[block] !== head || this.word[block] !== word)) block = this.chain[block];
    return block;
  }

  /** Finds a block, or adds an empty one. */
  open(head: number, word: number): number {
    const known = this.find(head, word);
    if (known !== END) return known;
    if (this.free === END) {
      checkLimit(this.chain.length, MOST_BLOCKS, 'edges filled in by this sequence');
      this.grow(2 * this.chain.length);
    }
    const block = this.free;
    this.free = this.chain[block];
    this.head[block] = head;
    this.word[block] = word;
    this.present[block] = this.unit[block] = 0;
    this.previous[block] = END;
    this.next[block] = this.first[head];
    if (this.first[head] !== END) this.previous[this.first[head]] = block;
    this.first[head] = block;
    this.hash(block);
    return block;
  }

  drop(block: number): void {
    const { next, previous, chain, buckets } = this;
    if (previous[block] === END) this.first[this.head[block]] = next[block];
    else next[previous[block]] = next[block];
    if (next[block] !== END) previous[next[block]] = previous[block];
    const bucket = this.bucket(this.head[block], this.word[block]);
    let before = buckets[bucket];
    if (before === block) buckets[bucket] = chain[block];
    else {
      while (chain[before] !== block) before = chain[before];
      chain[before] = chain[block];
    }
    chain[block] = this.free;
    this.free = block;
  }

  /** Neighbouring heads lie side by side, which spares a long, narrow graph most of its trips to memory. */
  private bucket(head: number, word: number): number {
    return ((Math.imul(word, 0x9e3779b1) >>> 5) + head) & (this.buckets.length - 1);
  }

  private hash(block: number): void {
    const bucket = this.bucket(this.head[block], this.word[block]);
    this.chain[block] = this.buckets[bucket];
    this.buckets[bucket] = block;
  }

  /** Called only when every block is in use. */
  private grow(capacity: number): void {
    const used = this.chain.length;
    for (const key of ['next', 'word', 'present', 'unit', 'head', 'previous', 'chain'] as const) {
      this[key] = widened(this[key], capacity);
    }
    this.buckets = new Int32Array(capacity).fill(END);
    for (let block = 0; block < used; block++) this.hash(block);
    for (let block = used; block < capacity; block++) this.chain[block] = block + 1 < capacity ? block + 1 : END;
    this.free = used;
  }
}

/** A list of numbers for each vertex, in one pool of cells. */
export class VertexLists {
  private readonly first: Int32Array;
  private item = new Int32Array(16);
  private next = new Int32Array(16);
  private used = 0;
  private free = END;

  constructor(vertices: number) {
    this.first = new Int32Array(vertices).fill(END);
  }

  push(vertex: number, item: number): void {
    let cell = this.free;
    if (cell === END) cell = this.used++;
    else this.free = this.next[cell];
    if (cell === this.item.length)
      [this.item, this.next] = [widened(this.item, 2 * cell), widened(this.next, 2 * cell)];
    this.item[cell] = item;
    this.next[cell] = this.first[vertex];
    this.first[vertex] = cell;
  }

  /** Empties the list of a vertex, and returns what it held. */
  take(vertex: number): number[] {
    const items = [];
    for (let cell = this.first[vertex]; cell !== END; cell = this.first[vertex]) {
      items.push(this.item[cell]);
      this.first[vertex] = this.next[cell];
      this.next[cell] = this.free;
      this.free = cell;
    }
    return items;
  }
}
