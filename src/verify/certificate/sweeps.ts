import type { Objective } from '../../core/options.js';
import type { ProofEdge, ProofGraph } from './graph.js';
import type { ProofReader } from './reader.js';

/**
 * Two bounds for graphs whose entries are too long to write out. The line ranks some variables from the lowest up, above
 * all others, and names the inputs to sweep from. Backward, it names outputs and every edge is turned round.
 *
 * Additions: if two paths with the same ends differ in their highest variables, the difference of their exponents ends
 * in the higher one. Differences that end in different variables are independent, and each takes a sum.
 *
 * Multiplications: let z be on one edge only, and x < z the highest variable on any path that leads to that edge. Of an
 * entry's terms with z, the lexicographically greatest has x. At some product, x first meets a higher variable of that
 * term. The operand that brings x has nothing higher at all, or there were a greater term. So x is the lower of the two
 * operands' highest variables, and no two variables are that for one product.
 */
export function checkSweeps(graph: ProofGraph, count: Objective, subtraction: boolean, proof: ProofReader): number {
  const cancels = graph.edges.some(({ negative }) => negative);
  const holds = count === 'additions' ? !(subtraction && cancels) : count === 'multiplications' && !subtraction;
  proof.require(holds, 'sweeps do not bound this count here');
  const backward = proof.accept('backward');
  const [sources, ranking] = backward ?? proof.expect('forward');
  const ranks = new Map(proof.integers(ranking, 1).map((variable, place) => [variable, place + 1]));
  const uses = new Map<number, number>();
  const leaving = Array.from({ length: graph.size }, (): ProofEdge[] => []);
  for (const edge of graph.edges) {
    uses.set(edge.variable, (uses.get(edge.variable) ?? 0) + 1);
    leaving[backward ? edge.to : edge.from].push(backward ? { ...edge, from: edge.to, to: edge.from } : edge);
  }

  const found = new Set<number>();
  for (const source of proof.integers(sources)) {
    proof.require((backward ? graph.outputs : graph.inputs).has(source), `no sweep starts at vertex ${source}`);
    const cone = new Set([source]);
    for (const vertex of cone) for (const { to } of leaving[vertex]) cone.add(to);
    // For each vertex, the highest rank on one path to it: the least such for additions, and the greatest for products.
    const highest = new Map([[source, 0]]);
    for (const vertex of Int32Array.from(cone).sort((a, b) => (backward ? b - a : a - b))) {
      const before = highest.get(vertex) as number;
      for (const { to, variable } of leaving[vertex]) {
        const rank = ranks.get(variable) ?? 0;
        const own = Math.max(before, rank);
        const other = highest.get(to) ?? own;
        if (count === 'additions' && other !== own) found.add(Math.max(own, other));
        if (count === 'multiplications' && uses.get(variable) === 1 && rank > before && before > 0) found.add(before);
        highest.set(to, (count === 'additions' ? Math.min : Math.max)(own, other));
      }
    }
  }
  return found.size;
}
