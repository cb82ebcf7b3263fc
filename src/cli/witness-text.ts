import type { CombinatorialSolution } from '../index.js';

const COUNTED = { ensemble: 'unions', biclique: 'bicliques', 'vertex-cover': 'vertices' };

/** A solution of one of the combinatorial problems, for reading. */
export function witnessText(solution: CombinatorialSolution): string {
  const { problem, size, lowerBound, optimal, gap, decision, method, stopped } = solution;
  const quality = optimal ? 'optimal' : `lower bound ${lowerBound}, gap ${gap}`;
  return [
    ...(decision ? [`at most ${decision.atMost}: ${decision.answer}`] : []),
    `${COUNTED[problem]}: ${size} (${quality})`,
    `method: ${method} (${stopped})`,
    '',
    ...witnessLines(solution),
  ].join('\n');
}

function witnessLines(solution: CombinatorialSolution): string[] {
  const braced = (names: readonly string[]) => `{${names.join(', ')}}`;
  switch (solution.problem) {
    case 'ensemble':
      return [
        ...solution.unions.map(([target, left, right]) => `${target} = ${left} ∪ ${right}`),
        ...solution.results.map((result, index) => `set ${index + 1}: ${result ?? '{}'}`),
      ];
    case 'biclique':
      return solution.bicliques.map(({ rows, columns }) => `${braced(rows)} × ${braced(columns)}`);
    case 'vertex-cover':
      return [braced(solution.cover)];
  }
}
