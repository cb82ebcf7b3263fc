import type { BlockGraph } from './graph.js';
import type { BlockPlan } from './plan.js';

// A value of a block program is a set of paths between two vertices. What a product costs depends on its ends and on
// what is in the middle, never on the sets. The bound and the searches reason about these shapes, not about statements.

/**
 * The shape of a product from `source` to `target`: with a vertex in the middle (`*`), or with the edge that a tangent
 * model adds at the end or an adjoint model at the start.
 */
export interface ProductShape {
  readonly operator: '*' | 'tangent' | 'adjoint';
  readonly source: number;
  readonly middle: number;
  readonly target: number;
  readonly cost: number;
}

/** Numbers the shapes as they are met. */
export class ShapeTable {
  readonly shapes: ProductShape[] = [];
  private readonly numbers = new Map<number, number>();

  constructor(readonly graph: BlockGraph) {}

  product(source: number, middle: number, target: number): number {
    const { sizes } = this.graph;
    return this.intern('*', source, middle, target, sizes[source] * sizes[middle] * sizes[target]);
  }

  tangent(source: number, edge: number): number {
    const { sizes, to, tangent } = this.graph;
    return this.intern('tangent', source, edge, to[edge], sizes[source] * tangent[edge]);
  }

  adjoint(edge: number, target: number): number {
    const { sizes, from, adjoint } = this.graph;
    return this.intern('adjoint', from[edge], edge, target, sizes[target] * adjoint[edge]);
  }

  /** The shape that makes the edges `start` up to `end` of a path, split at `split` as in `bracket`. */
  along(path: readonly number[], start: number, split: number, end: number): number {
    const { from, to } = this.graph;
    const [source, target] = [from[path[start]], to[path[end - 1]]];
    if (split === start) return this.adjoint(path[start], target);
    return split === end ? this.tangent(source, path[end - 1]) : this.product(source, from[path[split]], target);
  }

  /** The shapes of a program's products, in their order. */
  shapesOf({ operators, lefts, rights, sources, targets }: BlockPlan): number[] {
    return operators.flatMap((operator, step) => {
      const [value, left, right] = [this.graph.from.length + step, lefts[step], rights[step]];
      if (operator === '+') return [];
      if (operator === '*') return this.product(sources[value], targets[right], targets[value]);
      return operator === 'tangent' ? this.tangent(sources[value], left) : this.adjoint(right, targets[value]);
    });
  }

  numberOf({ operator, source, middle, target, cost }: ProductShape): number {
    return this.intern(operator, source, middle, target, cost);
  }

  private intern(operator: ProductShape['operator'], source: number, middle: number, target: number, cost: number) {
    const vertices = this.graph.sizes.length;
    const key =
      ((3 * middle + (operator === '*' ? 0 : operator === 'tangent' ? 1 : 2)) * vertices + source) * vertices + target;
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.shapes.push({ operator, source, middle, target, cost }) - 1;
      this.numbers.set(key, number);
    }
    return number;
  }
}
