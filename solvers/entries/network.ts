import type { Budget } from '../../src/core/budget.js';
import { type Literal, nodeOf } from '../../src/core/program.js';
import { incidence } from '../../src/core/topology.js';
import type { Dag } from '../../src/instance/dag.js';

/** A cone is found once and then swept several times, and all of that is booked when it is found. */
const ITERATIONS_PER_EDGE = 0.15;

/**
 * A graph with one leaf on each edge, so its parallel edges are apart again. Along any path the edges ascend. The
 * entries are the same read in either direction, so the ends are sources and targets, not inputs and outputs.
 */
export interface LeafNetwork {
  readonly size: number;
  readonly leaves: number;
  readonly sources: Int32Array;
  readonly targets: Int32Array;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly label: Int32Array;
  /** How many edges carry each leaf. */
  readonly uses: Int32Array;
  /** The edges of a longest path. */
  readonly depth: number;
}

/** All that one source reaches: one column of the Jacobian, or one row. */
export interface SourceCone {
  readonly source: number;
  /** Each after all that lead to it. */
  readonly edges: Int32Array;
  readonly targets: readonly number[];
}

/** A network with as many of its cones as could be afforded. A bound for some of the entries holds for all. */
export interface Survey extends LeafNetwork {
  readonly cones: readonly SourceCone[];
  /** The edges of all those cones together, and their targets. */
  readonly work: number;
  readonly entries: number;
}

export function networkOf(dag: Dag): LeafNetwork {
  const { leaves, left, right, roots } = dag.labels;
  const [from, to, label] = [0, 0, 0].map(() => new Int32Array(roots.length + left.length));
  const uses = new Int32Array(leaves);
  const depths = new Int32Array(dag.size);
  const summands: Literal[] = [];
  let count = 0;
  let depth = 0;
  for (let slot = 0; slot < roots.length; slot++) {
    const edge = dag.incoming.edges[slot];
    depths[dag.to[edge]] = Math.max(depths[dag.to[edge]], depths[dag.from[edge]] + 1);
    depth = Math.max(depth, depths[dag.to[edge]]);
    for (let literal: Literal | undefined = roots[edge]; literal !== undefined; literal = summands.pop()) {
      const sum: number = nodeOf(literal) - leaves;
      if (sum >= 0) {
        summands.push(left[sum] ^ (literal & 1), right[sum] ^ (literal & 1));
      } else {
        from[count] = dag.from[edge];
        to[count] = dag.to[edge];
        label[count++] = literal;
        uses[nodeOf(literal)]++;
      }
    }
  }
  return { size: dag.size, leaves, sources: dag.inputs, targets: dag.outputs, from, to, label, uses, depth };
}

export function transposed(network: LeafNetwork): LeafNetwork {
  const { sources, targets, from, to, label } = network;
  const ends = { from: to.toReversed(), to: from.toReversed() };
  return { ...network, sources: targets, targets: sources, ...ends, label: label.toReversed() };
}

/** Whether a leaf is a variable that is on one edge only. */
export const isPrivate = ({ uses }: LeafNetwork, leaf: number): boolean => leaf > 0 && uses[leaf] === 1;

export function survey(network: LeafNetwork, budget: Budget): Survey {
  const { size, sources, from, to } = network;
  const outgoing = incidence(size, from);
  const isTarget = new Uint8Array(size);
  for (const target of network.targets) isTarget[target] = 1;
  const seenFrom = new Int32Array(size).fill(-1);
  const reached = new Int32Array(size);
  const found = new Int32Array(from.length);
  const cones: SourceCone[] = [];
  let work = 0;
  let entries = 0;
  for (const source of sources) {
    const targets: number[] = [];
    let count = 0;
    reached[0] = source;
    for (let head = 0, tail = 1; head < tail; head++) {
      const vertex = reached[head];
      if (isTarget[vertex]) targets.push(vertex);
      for (let slot = outgoing.start[vertex]; slot < outgoing.start[vertex + 1]; slot++) {
        const edge = outgoing.edges[slot];
        found[count++] = edge;
        if (seenFrom[to[edge]] !== source) reached[tail++] = to[edge];
        seenFrom[to[edge]] = source;
      }
    }
    cones.push({ source, edges: found.slice(0, count).sort(), targets });
    work += count;
    entries += targets.length;
    if (!budget.spend(1 + ITERATIONS_PER_EDGE * count)) break;
  }
  return { ...network, cones, work, entries };
}
