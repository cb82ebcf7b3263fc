const FIRST_CAPACITY = 256;

/** Two numbers for each set of vertices. Sets are stored in full, so no collision can spoil a proof. */
export class SetTable {
  /** Slots of a bound, a vertex, and the words of the set. An empty slot has the bound 0. */
  private slots: Int32Array;
  private readonly key: Int32Array;
  private readonly stride: number;
  private count = 0;

  constructor(
    vertices: number,
    private readonly bytes: number,
  ) {
    this.key = new Int32Array(Math.ceil(vertices / 32));
    this.stride = this.key.length + 2;
    this.slots = new Int32Array(FIRST_CAPACITY * this.stride);
  }

  /** Where the set is, or would be. Good until the next `store`. */
  find(set: readonly number[]): number {
    this.key.fill(0);
    for (const vertex of set) this.key[vertex >> 5] |= 1 << vertex;
    return this.probe(this.key, 0);
  }

  boundAt(slot: number): number {
    return Math.max(0, this.slots[slot] - 1);
  }

  /** -1 if none was stored. */
  vertexAt(slot: number): number {
    return this.slots[slot + 1] - 1;
  }

  /** Tells whether there was room. */
  store(set: readonly number[], bound: number, vertex: number): boolean {
    if (2 * this.count * this.stride > this.slots.length && !this.grow()) return false;
    const slot = this.find(set);
    if (this.slots[slot] === 0) this.count++;
    this.slots[slot] = bound + 1;
    this.slots[slot + 1] = vertex + 1;
    this.slots.set(this.key, slot + 2);
    return true;
  }

  private probe(words: Int32Array, offset: number): number {
    const { slots, stride } = this;
    const { length } = this.key;
    let hash = 0;
    for (let i = 0; i < length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[offset + i], 0x9e3779b1);
    for (let slot = Math.floor(((hash >>> 0) / 2 ** 32) * (slots.length / stride)) * stride; ; slot += stride) {
      if (slot === slots.length) slot = 0;
      let same = 0;
      while (same < length && slots[slot + 2 + same] === words[offset + same]) same++;
      if (same === length || slots[slot] === 0) return slot;
    }
  }

  private grow(): boolean {
    const old = this.slots;
    if (3 * old.byteLength > this.bytes) return false;
    this.slots = new Int32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += this.stride) {
      if (old[slot] === 0) continue;
      const target = this.probe(old, slot + 2);
      for (let i = 0; i < this.stride; i++) this.slots[target + i] = old[slot + i];
    }
    return true;
  }
}
