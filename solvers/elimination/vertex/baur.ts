import { type Cost, costOf } from '../../../src/core/cost.js';
import { isUnit, programCost } from '../../../src/core/program.js';
import type { Dag } from '../../../src/instance/dag.js';

/**
 * The cost of Baur's formula taken literally: the product along each path by itself, and then the sum for each of the
 * Jacobian's entries. Counts above 2^53 are rounded, and those above 10^308 are `Infinity`.
 */
export function countPathByPath(dag: Dag, entries: number): Cost {
  // For the paths from an input to each vertex: their number, how many have a non-unit edge, and their multiplications.
  const [paths, nonUnitPaths, products] = [0, 0, 0].map(() => new Float64Array(dag.size));
  for (const input of dag.inputs) paths[input] = 1;
  for (const edge of dag.incoming.edges) {
    const [from, to] = [dag.from[edge], dag.to[edge]];
    const unit = isUnit(dag.labels.roots[edge]);
    paths[to] += paths[from];
    nonUnitPaths[to] += unit ? nonUnitPaths[from] : paths[from];
    products[to] += products[from] + (unit ? 0 : nonUnitPaths[from]);
  }
  const atOutputs = (counts: Float64Array) => dag.outputs.reduce((sum, output) => sum + counts[output], 0);
  return costOf(atOutputs(products), programCost(dag.labels).additions + atOutputs(paths) - entries);
}
