import type { Search } from '../../../src/core/search.js';

/** The node of the empty set. */
export const EMPTY = -1;

/** The nodes below `elements` are the singletons. Node `elements + i` joins the disjoint `left[i]` and `right[i]`. */
export interface Unions {
  readonly elements: number;
  readonly left: readonly number[];
  readonly right: readonly number[];
  /** The node of each set. */
  readonly roots: readonly number[];
}

export class UnionBuilder {
  private readonly left: number[] = [];
  private readonly right: number[] = [];

  constructor(private readonly elements: number) {}

  join(left: number, right: number): number {
    if (left === EMPTY) return right;
    if (right === EMPTY) return left;
    this.left.push(left);
    return this.elements + this.right.push(right) - 1;
  }

  joinAll(nodes: readonly number[]): number {
    return nodes.reduce((union, node) => this.join(union, node), EMPTY);
  }

  /** Performs the unions with the given nodes as their elements, and returns where their roots ended up. */
  run({ left, right, roots }: Unions, elements: readonly number[]): number[] {
    const nodes = [...elements];
    for (let i = 0; i < left.length; i++) nodes.push(this.join(nodes[left[i]], nodes[right[i]]));
    return roots.map((root) => nodes[root]);
  }

  build(roots: readonly number[]): Unions {
    return { elements: this.elements, left: this.left, right: this.right, roots };
  }
}

export function offerUnions({ incumbent }: Search<Unions>, unions: Unions): void {
  incumbent.offer(unions, { count: unions.left.length, tie: 0 });
}

/**
 * The unions for the transposed pattern, by the reverse mode of differentiation: every path from an element to a set is
 * turned round. If no row is empty, their number changes by the rows less the columns that are not empty.
 */
export function transposeUnions({ elements, left, right, roots }: Unions): Unions {
  const builder = new UnionBuilder(roots.length);
  const adjoint = new Array<number>(elements + left.length).fill(EMPTY);
  const accumulate = (node: number, part: number) => {
    if (node !== EMPTY) adjoint[node] = builder.join(adjoint[node], part);
  };
  for (const [set, root] of roots.entries()) accumulate(root, set);
  for (let i = left.length - 1; i >= 0; i--) {
    accumulate(left[i], adjoint[elements + i]);
    accumulate(right[i], adjoint[elements + i]);
  }
  return builder.build(adjoint.slice(0, elements));
}
