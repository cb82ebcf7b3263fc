import { type Incidence, incidence } from '../../src/core/topology.js';
import type { EdgeModels } from '../../src/instance/blocks.js';

/** A block graph as the solvers see it: plain data, in topological order. A missing model costs `Infinity`. */
export interface BlockGraph {
  readonly sizes: readonly number[];
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly tangent: readonly number[];
  readonly adjoint: readonly number[];
  readonly given: readonly boolean[];
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
  readonly intermediates: readonly number[];
  /** The edges at each vertex. */
  readonly into: readonly (readonly number[])[];
  readonly outOf: readonly (readonly number[])[];
}

export function blockGraph(
  { sizes, from, to }: Pick<BlockGraph, 'sizes' | 'from' | 'to'>,
  models: readonly EdgeModels[],
): BlockGraph {
  const lists = ({ start, edges }: Incidence) => sizes.map((_, v) => [...edges.subarray(start[v], start[v + 1])]);
  const [into, outOf] = [to, from].map((ends) => lists(incidence(sizes.length, ends)));
  const having = (before: boolean, after: boolean) =>
    [...sizes.keys()].filter((v) => into[v].length > 0 === before && outOf[v].length > 0 === after);
  return {
    sizes,
    from,
    to,
    tangent: models.map(({ tangent = Infinity }) => tangent),
    adjoint: models.map(({ adjoint = Infinity }) => adjoint),
    given: models.map(({ given = false }) => given),
    inputs: having(false, true),
    outputs: having(true, false),
    intermediates: having(true, true),
    into,
    outOf,
  };
}

/** The cost of having the dense block of an edge. */
export function accumulationCost({ sizes, from, to, tangent, adjoint, given }: BlockGraph, edge: number): number {
  return given[edge] ? 0 : Math.min(sizes[from[edge]] * tangent[edge], sizes[to[edge]] * adjoint[edge]);
}

/** The number of paths from an input to an output. */
export function countPaths({ sizes, from, into, outputs }: BlockGraph): number {
  const counts: number[] = [];
  for (const v of sizes.keys()) counts.push(into[v].reduce((sum, edge) => sum + counts[from[edge]], 0) || 1);
  return outputs.reduce((sum, v) => sum + counts[v], 0);
}

/** What a solver of block graphs is asked. */
export interface BlockTask {
  readonly graph: BlockGraph;
  readonly within: 'program' | 'face';
  /** With more than one, the makespan is minimized in place of the cost. */
  readonly processors: number;
  /** Megabytes for the table of an exact search. */
  readonly memory: number;
}
