import type { Objective } from '../../core/options.js';
import type { ProofGraph } from './graph.js';
import type { ProofReader } from './reader.js';
import { checkClusters } from './vertex-clusters.js';
import { CheckedKernel, type OrderCase } from './vertex-kernel.js';
import { checkPaths } from './vertex-paths.js';
import { checkViews } from './vertex-views.js';

/** For each vertex that has any, those that are known to go later. */
type Later = ReadonlyMap<number, ReadonlySet<number>>;

/**
 * A bound on vertex orders. A vertex with a in-edges and b out-edges at its turn, a′ and b′ of them no units, is charged
 * a′b′ multiplications and (a − 1)(b − 1) additions. The count is the kernel's constant plus the charges, and each part
 * has a proof of its own for its charges. Those of a part that is not named are at least zero.
 */
export function checkOrders(graph: ProofGraph, proof: ProofReader, count: Objective): number {
  const kernel = new CheckedKernel(graph, count, proof);
  const done = new Set<number>();
  let bound = kernel.constant;
  for (const [named] of proof.each('part')) {
    const vertex = proof.integer(named);
    proof.require(kernel.isIntermediate(vertex) && !done.has(vertex), `vertex ${vertex} is in no new part`);
    const part = kernel.partOf(vertex);
    for (const member of part) done.add(member);
    bound += checkCase(kernel, part, new Map(), proof);
  }
  return Math.max(0, bound);
}

function checkCase(kernel: CheckedKernel, part: ReadonlySet<number>, later: Later, proof: ProofReader): number {
  const precedes = (early: number, late: number) => later.get(early)?.has(late) === true;
  const split = proof.accept('before');
  if (split) {
    const [a, b] = proof.integers(split);
    const isOpen = part.has(a) && part.has(b) && a !== b && !precedes(a, b) && !precedes(b, a);
    proof.require(isOpen, 'these are not two vertices of the part whose order is open');
    return Math.min(...[impose(later, a, b), impose(later, b, a)].map((half) => checkCase(kernel, part, half, proof)));
  }
  const orders = { kernel, part, precedes };
  if (proof.accept('decided')) return checkDecided(orders, proof);
  if (proof.accept('clusters')) return checkClusters(orders, proof);
  const paths = proof.accept('paths');
  const scale = proof.integer((paths ?? proof.expect('views'))[0], 1, 2 ** 24);
  return Math.ceil((paths ? checkPaths : checkViews)(orders, scale, proof) / scale);
}

function impose(later: Later, early: number, late: number): Later {
  const gained = [late, ...(later.get(late) ?? [])];
  const result = new Map(later).set(early, later.get(early) ?? new Set());
  for (const [vertex, after] of result)
    if (vertex === early || after.has(early)) result.set(vertex, new Set([...after, ...gained]));
  return result;
}

/** If the order of all vertices that are joined by a path is known, so are the edges of each at its turn. */
function checkDecided({ kernel, part, precedes }: OrderCase, proof: ProofReader): number {
  let cost = 0;
  for (const centre of part) {
    const [ins, outs] = kernel.sides.map((edges, side) => {
      const members = [...kernel.reach(side, centre)].sort((a, b) => (side === 0 ? b - a : a - b));
      const units = new Map(edges[centre]);
      for (const near of members.filter((member) => part.has(member))) {
        proof.require(precedes(near, centre) || precedes(centre, near), 'the order is not decided');
        if (!units.has(near) || precedes(centre, near)) continue;
        for (const [far, unit] of edges[near]) units.set(far, unit && units.get(near) === true && !units.has(far));
        units.delete(near);
      }
      return { all: units.size, paid: [...units.values()].filter((unit) => !unit).length };
    });
    cost += kernel.charge(ins, outs);
  }
  return cost;
}
