/** A partial order in time on the vertices of a part, kept transitive. */
export class Precedence {
  private readonly matrix: Uint8Array;

  constructor(readonly size: number) {
    this.matrix = new Uint8Array(size * size);
  }

  precedes(early: number, late: number): boolean {
    return this.matrix[early * this.size + late] === 1;
  }

  isOpen(a: number, b: number): boolean {
    return !this.precedes(a, b) && !this.precedes(b, a);
  }

  clear(): void {
    this.matrix.fill(0);
  }

  /** Decides an open pair. */
  impose(early: number, late: number): void {
    const { matrix, size } = this;
    for (let a = 0; a < size; a++) {
      if (a !== early && !this.precedes(a, early)) continue;
      for (let b = 0; b < size; b++) matrix[a * size + b] |= matrix[late * size + b];
      matrix[a * size + late] = 1;
    }
  }
}
