/** Hands out small numbers for values, and takes them back when the values are dead. */
export class Slots {
  private readonly free: number[] = [];

  /** So many are in use from the start. */
  constructor(public count = 0) {}

  take(): number {
    return this.free.pop() ?? this.count++;
  }

  release(slot: number): void {
    this.free.push(slot);
  }
}
