import type { Budget } from '../../../src/core/budget.js';
import type { Certifier, ProofLine } from '../../../src/core/proof.js';
import { type CaseRules, writeCases } from '../../support/cases.js';
import { groupBy } from '../../support/groups.js';
import { certifyParts, type NamedPattern } from '../../support/parts.js';
import { onesOf, type Pattern } from '../../support/pattern.js';
import { cliqueBound } from './bound.js';
import { proveVertexCover } from './index.js';
import { coverCore } from './kernel.js';

/** The iterations that each piece of work takes. */
const WORK = { state: 2, edge: 0.02, vertex: 0.1 };

/** The edges at leaves are disjoint, so they make one part. The components of the rest are the others. */
export const certifyCover: Certifier<NamedPattern> = (task, budget, target) => {
  const { leafEdges, components } = coverCore(task);
  const partOf = (vertices: readonly number[]): ProofLine => ['part', vertices.map((vertex) => task.names[0][vertex])];
  const cliques: ProofLine = ['cliques', ...leafEdges.map((_, edge) => [2 * edge, 2 * edge + 1])];
  return certifyParts(
    { bound: leafEdges.length, lines: [partOf(leafEdges.flat()), cliques] },
    components,
    proveVertexCover,
    ({ pattern, columns }, own, wanted) => {
      const rules = coverCases(pattern, own);
      const start = new Uint8Array(pattern.width);
      const { bound, lines } = writeCases(rules, start, rules.evidence(start, wanted), wanted, own, task.memory);
      return { bound, lines: [partOf(columns), ...lines] };
    },
    budget,
    target,
  );
};

/** A state marks the vertices that are gone. */
function coverCases(graph: Pattern, budget: Budget): CaseRules<Uint8Array> {
  const { rows } = graph;
  const work = WORK.state + WORK.edge * onesOf(graph) + WORK.vertex * rows.length;
  const without = (isGone: Uint8Array, vertices: readonly number[]) => {
    const next = isGone.slice();
    for (const vertex of vertices) next[vertex] = 1;
    return next;
  };
  return {
    key: (isGone) => Buffer.from(isGone).toString('latin1'),
    evidence(isGone) {
      budget.spend(work);
      const cliqueOf = new Int32Array(rows.length);
      const bound = cliqueBound(graph, isGone, cliqueOf);
      const cliques = () =>
        groupBy(
          [...rows.keys()].filter((vertex) => !isGone[vertex]),
          (vertex) => cliqueOf[vertex],
        );
      return { bound, lines: () => [['cliques', ...cliques().filter(({ length }) => length > 1)]] };
    },
    split(isGone) {
      budget.spend(work);
      const around = rows.map((row, vertex) => (isGone[vertex] ? [] : row.filter((other) => !isGone[other])));
      const leaf = around.findIndex(({ length }) => length === 1);
      if (leaf >= 0) {
        const on = [leaf, around[leaf][0]];
        return { on, cases: [{ name: '', cost: 1, state: without(isGone, on) }] };
      }
      const busiest = around.reduce((best, { length }, vertex) => (length > around[best].length ? vertex : best), 0);
      if (around[busiest].length === 0) return undefined;
      const cases = [
        { name: 'in', cost: 1, state: without(isGone, [busiest]) },
        { name: 'out', cost: around[busiest].length, state: without(isGone, [busiest, ...around[busiest]]) },
      ];
      return { on: [busiest], cases };
    },
  };
}
