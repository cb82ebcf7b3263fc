import type { Budget } from '../../src/core/budget.js';
import { type Literal, nodeOf } from '../../src/core/program.js';
import { Random } from '../../src/core/random.js';
import type { Dag } from '../../src/instance/dag.js';
import type { Mode } from '../elimination/vertex/reach.js';
import { add, multiply, negate, randomResidue, SampledRank, subtract } from '../support/modular.js';

/**
 * Bounds on the non-unit edges of every graph with a given Jacobian, with or without division. Each is the rank of a
 * matrix whose rows are drawn at random. Bad luck, or an end of the budget, can only make it lower.
 */

/** The widest matrix whose rank is taken: more columns could show a higher rank, in cubic time. */
const MAX_COLUMNS = 4096;
/** A sweep takes as long for each edge as so many modular products. */
const PRODUCTS_PER_EDGE = 4;
/** The share of the budget for the spans. The dimension is nearly always the higher bound. */
const SPAN_SHARE = 0.2;

export function scarcityBound(dag: Dag, budget: Budget): number {
  const sampler = new Sampler(dag);
  const spans = budget.portion(SPAN_SHARE);
  const span = Math.max(spanBound(sampler, 'forward', spans), spanBound(sampler, 'reverse', spans));
  return Math.max(span, dimension(sampler, budget));
}

/**
 * The dimension of the set of Jacobians: the rank of the derivative of the map from labels to entries. A remainder
 * with k non-unit edges factors that map through k numbers. A row is the gradient of wᵀ·J·v for random v and w.
 */
function dimension(sampler: Sampler, budget: Budget): number {
  const { dag } = sampler;
  const { labels, from, to } = dag;
  const point = sampler.point();
  return sampler.rank(labels.leaves, 2, budget, () => {
    const tangent = sampler.sweep('forward', point, sampler.draw(dag.inputs.length));
    const adjoint = sampler.sweep('reverse', point, sampler.draw(dag.outputs.length));
    const slopes = new Int32Array(labels.leaves + labels.left.length);
    const credit = (literal: Literal, slope: number) => {
      slopes[nodeOf(literal)] = add(slopes[nodeOf(literal)], signed(slope, literal));
    };
    for (let edge = 0; edge < from.length; edge++) {
      credit(labels.roots[edge], multiply(tangent[from[edge]], adjoint[to[edge]]));
    }
    for (let i = labels.left.length - 1; i >= 0; i--) {
      credit(labels.left[i], slopes[labels.leaves + i]);
      credit(labels.right[i], slopes[labels.leaves + i]);
    }
    return slopes.fill(0, 0, 1).subarray(0, labels.leaves);
  });
}

/**
 * Split each path of a remainder at its last non-unit edge. Then J·v is a part that no label changes, plus a multiple of
 * one fixed vector for each non-unit edge. So the differences of J·v between two points span no more dimensions than
 * there are such edges, and likewise for Jᵀ·w. This sees entries that depend on each other, but not linearly.
 */
function spanBound(sampler: Sampler, mode: Mode, budget: Budget): number {
  const { inputs, outputs } = sampler.dag;
  const [seeds, ends] = mode === 'forward' ? [inputs, outputs] : [outputs, inputs];
  const origin = sampler.point();
  return sampler.rank(ends.length, 3, budget, () => {
    const vector = sampler.draw(seeds.length);
    const [here, there] = [origin, sampler.point()].map((point) => sampler.sweep(mode, point, vector));
    return ends.map((end) => subtract(here[end], there[end]));
  });
}

const signed = (residue: number, literal: Literal): number => (literal & 1 ? negate(residue) : residue);

class Sampler {
  private readonly random = new Random(1);
  private readonly backwards: Int32Array;

  constructor(readonly dag: Dag) {
    this.backwards = dag.outgoing.edges.toReversed();
  }

  draw(length: number): Int32Array {
    return new Int32Array(length).map(() => randomResidue(this.random));
  }

  /** A value for each edge. The statements of the labels are all additions, of parallel edges. */
  point(): Int32Array {
    const { leaves, left, right, roots } = this.dag.labels;
    const values = this.draw(leaves + left.length).fill(1, 0, 1);
    const valueAt = (literal: Literal) => signed(values[nodeOf(literal)], literal);
    for (let i = 0; i < left.length; i++) values[leaves + i] = add(valueAt(left[i]), valueAt(right[i]));
    return roots.map(valueAt);
  }

  /** Pushes a vector through the graph, and returns what arrives at each vertex. */
  sweep(mode: Mode, point: Int32Array, vector: Int32Array): Int32Array {
    const { size, inputs, outputs, from, to, incoming } = this.dag;
    const [seeds, edges, tails, heads] =
      mode === 'forward' ? [inputs, incoming.edges, from, to] : [outputs, this.backwards, to, from];
    const flow = new Int32Array(size);
    for (let i = 0; i < seeds.length; i++) flow[seeds[i]] = vector[i];
    for (const edge of edges) flow[heads[edge]] = add(flow[heads[edge]], multiply(point[edge], flow[tails[edge]]));
    return flow;
  }

  /** The rank of rows that take about so many sweeps each. */
  rank(width: number, sweeps: number, budget: Budget, drawRow: () => Int32Array): number {
    const products = PRODUCTS_PER_EDGE * sweeps * this.dag.from.length;
    return new SampledRank(Math.min(width, MAX_COLUMNS), products, budget).sample(drawRow);
  }
}
