/** A binary heap of the items 0 … capacity − 1, whose priorities may change. Ties go to the larger item. */
export class IndexedHeap {
  size = 0;
  private readonly items: Int32Array;
  /** Where each item is, or -1. */
  private readonly slots: Int32Array;
  private readonly priorities: Float64Array;

  constructor(capacity: number) {
    this.items = new Int32Array(capacity);
    this.slots = new Int32Array(capacity).fill(-1);
    this.priorities = new Float64Array(capacity);
  }

  /** The lowest priority, or `Infinity` if the heap is empty. */
  get lowest(): number {
    return this.size > 0 ? this.priorities[this.items[0]] : Infinity;
  }

  has(item: number): boolean {
    return this.slots[item] >= 0;
  }

  /** Inserts the item, or changes its priority. */
  set(item: number, priority: number): void {
    const slot = this.slots[item];
    const sinks = slot >= 0 && priority > this.priorities[item];
    this.priorities[item] = priority;
    if (sinks) this.sink(item, slot);
    else this.rise(item, slot >= 0 ? slot : this.size++);
  }

  /** Removes the item of the lowest priority. The heap must not be empty. */
  pop(): number {
    const top = this.items[0];
    if (--this.size > 0) this.sink(this.items[this.size], 0);
    this.slots[top] = -1;
    return top;
  }

  clear(): void {
    while (this.size > 0) this.slots[this.items[--this.size]] = -1;
  }

  private precedes(a: number, b: number): boolean {
    const { priorities } = this;
    return priorities[a] < priorities[b] || (priorities[a] === priorities[b] && a > b);
  }

  private rise(item: number, start: number): void {
    let slot = start;
    for (; slot > 0 && this.precedes(item, this.items[(slot - 1) >> 1]); slot = (slot - 1) >> 1) {
      this.place(this.items[(slot - 1) >> 1], slot);
    }
    this.place(item, slot);
  }

  private sink(item: number, start: number): void {
    const { items, size } = this;
    let slot = start;
    for (let child = 2 * slot + 1; child < size; slot = child, child = 2 * slot + 1) {
      if (child + 1 < size && this.precedes(items[child + 1], items[child])) child++;
      if (!this.precedes(items[child], item)) break;
      this.place(items[child], slot);
    }
    this.place(item, slot);
  }

  private place(item: number, slot: number): void {
    this.items[slot] = item;
    this.slots[item] = slot;
  }
}
