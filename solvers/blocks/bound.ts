import type { BlockGraph } from './graph.js';

/**
 * A bound for graphs of any size. An edge without a block has one of its models run at least once, in a statement of its
 * own, and on no fewer vectors than the smallest vertex before it, or after it, has numbers.
 */
export function modelBound({ sizes, from, to, tangent, adjoint, given, into, outOf }: BlockGraph): number {
  const [before, after] = [[...sizes], [...sizes]];
  for (const v of sizes.keys()) for (const edge of into[v]) before[v] = Math.min(before[v], before[from[edge]]);
  for (const v of [...sizes.keys()].reverse())
    for (const edge of outOf[v]) after[v] = Math.min(after[v], after[to[edge]]);
  const least = (edge: number) => Math.min(before[from[edge]] * tangent[edge], after[to[edge]] * adjoint[edge]);
  return given.reduce((sum, isGiven, edge) => (isGiven ? sum : sum + least(edge)), 0);
}
