/** Union-find over the members 0 … size − 1, with path halving. */
export class DisjointSets {
  private readonly parent: Int32Array;

  constructor(size: number) {
    this.parent = new Int32Array(size);
    for (let member = 0; member < size; member++) this.parent[member] = member;
  }

  /** The representative of a member's set. */
  find(member: number): number {
    const { parent } = this;
    let node = member;
    while (parent[node] !== node) node = parent[node] = parent[parent[node]];
    return node;
  }

  /** Joins two sets under the representative of the second, and tells whether they were apart. */
  unite(first: number, second: number): boolean {
    const joining = this.find(first);
    const staying = this.find(second);
    this.parent[joining] = staying;
    return joining !== staying;
  }
}
