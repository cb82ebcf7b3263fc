import type { Budget } from '../../src/core/budget.js';
import type { Dag } from '../../src/core/dag.js';
import { type Literal, nodeOf } from '../../src/core/program.js';
import { Random } from '../../src/core/random.js';
import { add, multiply, negate, RowSpace, randomResidue } from '../support/modular.js';

/** More labels than this share columns, which can only lower the rank. */
const MAX_COLUMNS = 4096;
const PRODUCTS_PER_ITERATION = 300;

/**
 * The dimension of the set of Jacobians that a graph can have (Griewank and Vogel, 2005): the rank of the derivative of
 * the map from labels to entries. A remainder with k non-unit edges factors that map through k numbers, so no
 * remainder has fewer, with or without division.
 *
 * Each row is the gradient of wᵀ·J·v for random v and w, which takes two sweeps. Such rows span the row space, so the
 * first that adds nothing ends the work. Bad luck, or an end of the budget, only makes the bound lower.
 */
export function dimension(dag: Dag, budget: Budget): number {
  const random = new Random(1);
  const { labels, from, to } = dag;
  const columns = Math.min(labels.leaves, MAX_COLUMNS);
  const value = new Int32Array(labels.leaves + labels.operator.length).map((_, node) =>
    node === 0 ? 1 : randomResidue(random),
  );
  const signed = (residue: number, literal: Literal) => (literal & 1 ? negate(residue) : residue);
  const valueAt = (literal: Literal) => signed(value[nodeOf(literal)], literal);
  // The statements of the labels are all additions, of parallel edges.
  labels.left.forEach((left, i) => {
    value[labels.leaves + i] = add(valueAt(left), valueAt(labels.right[i]));
  });
  const weights = labels.roots.map(valueAt);

  const sweep = (seeds: Int32Array, edges: Int32Array, tails: Int32Array, heads: Int32Array) => {
    const flow = new Int32Array(dag.size);
    for (const seed of seeds) flow[seed] = randomResidue(random);
    for (const edge of edges) flow[heads[edge]] = add(flow[heads[edge]], multiply(weights[edge], flow[tails[edge]]));
    return flow;
  };
  const backwards = dag.outgoing.edges.toReversed();
  const gradient = () => {
    const tangent = sweep(dag.inputs, dag.incoming.edges, from, to);
    const adjoint = sweep(dag.outputs, backwards, to, from);
    const slopes = new Int32Array(value.length);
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
    const row = new Int32Array(columns);
    for (let leaf = 1; leaf < labels.leaves; leaf++) row[leaf % columns] = add(row[leaf % columns], slopes[leaf]);
    return row;
  };

  const space = new RowSpace();
  const work = () => (8 * from.length + space.rank * (columns - space.rank / 2)) / PRODUCTS_PER_ITERATION;
  while (space.add(gradient()) && budget.spend(work()));
  return space.rank;
}
