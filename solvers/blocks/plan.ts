import type { BlockOperator } from '../../src/core/block-solution.js';
import { checkLimit } from '../../src/core/limits.js';
import type { BlockGraph } from './graph.js';

/** As an operand of a model, the identity. In a sum, nothing. */
export const NONE = -1;

/** More would not fit, with their schedule, in a file that can be read. */
export const MOST_STEPS = 4_000_000;

/** A block program. The edges are its first values, and each step makes the next. */
export interface BlockPlan {
  /** For each step. */
  readonly operators: readonly BlockOperator[];
  readonly lefts: readonly number[];
  readonly rights: readonly number[];
  readonly costs: readonly number[];
  /** The values that are blocks of the Jacobian. */
  readonly results: readonly number[];
  /** For each value, the vertices between which its paths run. */
  readonly sources: readonly number[];
  readonly targets: readonly number[];
}

export class PlanBuilder {
  readonly sources: number[];
  readonly targets: number[];
  private readonly operators: BlockOperator[] = [];
  private readonly lefts: number[] = [];
  private readonly rights: number[] = [];
  private readonly costs: number[] = [];

  constructor(private readonly graph: BlockGraph) {
    this.sources = [...graph.from];
    this.targets = [...graph.to];
  }

  tangent(edge: number, value: number): number {
    const { sizes, tangent, to } = this.graph;
    const source = this.sources[value === NONE ? edge : value];
    return this.append('tangent', edge, value, source, to[edge], sizes[source] * tangent[edge]);
  }

  adjoint(value: number, edge: number): number {
    const { sizes, adjoint, from } = this.graph;
    const target = this.targets[value === NONE ? edge : value];
    return this.append('adjoint', value, edge, from[edge], target, sizes[target] * adjoint[edge]);
  }

  product(late: number, early: number): number {
    const { sizes } = this.graph;
    const [source, middle, target] = [this.sources[early], this.targets[early], this.targets[late]];
    return this.append('*', late, early, source, target, sizes[source] * sizes[middle] * sizes[target]);
  }

  /** A product of the shape. A model's edge takes the place of one operand. */
  perform({ operator, middle }: { operator: BlockOperator; middle: number }, late: number, early: number): number {
    if (operator === '*') return this.product(late, early);
    return operator === 'tangent' ? this.tangent(middle, early) : this.adjoint(late, middle);
  }

  sum(left: number, right: number): number {
    if (left === NONE || right === NONE) return Math.max(left, right);
    return this.append('+', left, right, this.sources[left], this.targets[left], 0);
  }

  /** The dense block of an edge, in the cheapest way. */
  accumulate(edge: number): number {
    const { sizes, from, to, tangent, adjoint, given } = this.graph;
    if (given[edge]) return edge;
    const isTangent = sizes[from[edge]] * tangent[edge] <= sizes[to[edge]] * adjoint[edge];
    return isTangent ? this.tangent(edge, NONE) : this.adjoint(NONE, edge);
  }

  build(results: readonly number[]): BlockPlan {
    const { operators, lefts, rights, costs, sources, targets } = this;
    return { operators, lefts, rights, costs, results, sources, targets };
  }

  private append(operator: BlockOperator, left: number, right: number, source: number, target: number, cost: number) {
    checkLimit(this.costs.length, MOST_STEPS, 'statements in the program');
    this.operators.push(operator);
    this.lefts.push(left);
    this.rights.push(right);
    this.costs.push(cost);
    this.sources.push(source);
    return this.targets.push(target) - 1;
  }
}

export const costOfPlan = ({ costs }: BlockPlan): number => costs.reduce((sum, cost) => sum + cost, 0);
