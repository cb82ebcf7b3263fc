// The rule `clusters`. The edges of a vertex at its turn cut every path from it to a vertex that goes later, so they are
// at least as many as there are disjoint such paths. Within a cluster, all orders are tried.

import type { ProofReader } from './reader.js';
import type { CheckedKernel, EdgeCount, OrderCase } from './vertex-kernel.js';

const LARGEST_CLUSTER = 12;

export function checkClusters({ kernel, part }: OrderCase, proof: ProofReader): number {
  const left = new Set(part);
  let bound = 0;
  for (const line of proof.each('cluster')) {
    const members = proof.integers(line);
    proof.require(members.length <= LARGEST_CLUSTER, 'the cluster is too large');
    for (const member of members) proof.require(left.delete(member), `vertex ${member} is not free to join a cluster`);
    bound += cheapestOrder(kernel, members);
  }
  for (const vertex of left) {
    const [ins, outs] = kernel.sides.map((edges) => floorOf(edges[vertex]));
    bound += kernel.charge(ins, outs);
  }
  return bound;
}

/** An edge is always left, and an edge that is no unit always leaves such an edge behind. */
function floorOf(edges: ReadonlyMap<number, boolean>): EdgeCount {
  return { all: 1, paid: Number([...edges.values()].includes(false)) };
}

function cheapestOrder(kernel: CheckedKernel, members: readonly number[]): number {
  const known = new Map<string, EdgeCount>();
  const widths = (side: number, centre: number, gone: readonly number[]) => {
    const reached = kernel.reach(side, centre, (near) => near === centre || gone.includes(near));
    const passed = gone.filter((member) => reached.has(member));
    const key = `${side} ${centre} ${passed}`;
    const width = known.get(key) ?? floorOf(kernel.sides[side][centre]);
    if (known.has(key)) return width;
    const isLater = (vertex: number) =>
      !kernel.isIntermediate(vertex) || (reached.has(vertex) && members.includes(vertex));
    const count = (avoided: Iterable<number>) =>
      disjointPaths(kernel.sides[side], [centre, ...passed], new Set(avoided), isLater);
    // The edge to a vertex with a path of units to the centre may be a unit.
    const mayBeUnit = () =>
      kernel.reach(side, centre, (near, unit) => unit && (passed.includes(near) || near === centre || !isLater(near)));
    if (kernel.addition) width.all = Math.max(width.all, count([]));
    if (kernel.multiplication) width.paid = Math.max(width.paid, count(mayBeUnit()));
    known.set(key, width);
    return width;
  };
  // The least charges of each set of members, if they go before the others.
  const least = [0];
  for (let set = 1; set < 2 ** members.length; set++) {
    const inSet = members.filter((_, i) => (set >> i) & 1);
    const options = inSet.map((last) => {
      const gone = inSet.filter((member) => member !== last);
      return least[set - 2 ** members.indexOf(last)] + kernel.charge(widths(0, last, gone), widths(1, last, gone));
    });
    least.push(Math.min(...options));
  }
  return least[least.length - 1];
}

/** The most paths from the starts to ends that share no other vertex, by augmenting paths (Ford and Fulkerson). */
function disjointPaths(
  edges: readonly ReadonlyMap<number, boolean>[],
  starts: readonly number[],
  avoided: Set<number>,
  isEnd: (vertex: number) => boolean,
): number {
  for (const start of starts) avoided.add(start);
  // The vertex before each on its path. Node 2v is the way into vertex v, and 2v + 1 the way out.
  const before = new Map<number, number>();
  const firstSteps = new Set(starts.flatMap((start) => [...edges[start].keys()].filter((far) => !avoided.has(far))));
  // All starts act as one. A search that fails leaves its nodes closed, since no later path can open them.
  const closed = new Set<number>();
  let paths = 0;
  for (const first of firstSteps) {
    const cameFrom = new Map([[2 * first, 2 * starts[0] + 1]]);
    const pending = [2 * first];
    let node = pending.pop();
    for (; node !== undefined && !(node % 2 === 1 && isEnd(node >> 1)); node = pending.pop()) {
      const vertex = node >> 1;
      const onward =
        node % 2 === 0 ? [2 * (before.get(vertex) ?? vertex) + 1] : Array.from(edges[vertex].keys(), (far) => 2 * far);
      if (node % 2 === 1 && before.has(vertex)) onward.push(2 * vertex);
      for (const next of onward) {
        if (cameFrom.has(next) || closed.has(next) || avoided.has(next >> 1)) continue;
        cameFrom.set(next, node);
        pending.push(next);
      }
    }
    if (node === undefined) for (const searched of cameFrom.keys()) closed.add(searched);
    else paths++;
    for (; node !== undefined && cameFrom.has(node); node = cameFrom.get(node)) {
      const from = (cameFrom.get(node) as number) >> 1;
      if (node % 2 === 1) continue;
      if (from === node >> 1) before.delete(from);
      else before.set(node >> 1, from);
    }
  }
  return paths;
}
