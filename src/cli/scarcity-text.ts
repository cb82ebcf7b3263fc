import type { ScarcitySolution, Tradeoff } from '../index.js';
import { table } from './output.js';

/** A remainder for people: its cost beside the baselines, the bound, the program and the edges. */
export function scarcityText(solution: ScarcitySolution): string {
  const { program, remainder } = solution;
  const statements = program.map(([target, operator, left, right]) => `${target} = ${left} ${operator} ${right}`);
  const edges = remainder.edges.map(([from, to, label]) => `${from} → ${to}  ${label}`);
  const names = Object.entries(solution.labels ?? {}).map(([name, edge]) => `${name} = label of edges[${edge}]`);
  const sections = [[comparison(solution)], verdict(solution), names.concat(statements), edges];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function formula({ preaccumulation, nonUnitEdges }: Tradeoff): string {
  return `${preaccumulation > 0 ? `${preaccumulation} + ` : ''}${nonUnitEdges}p`;
}

function comparison({ baselines, cost, nonUnitEdges, vectors }: ScarcitySolution): string {
  const ways = Object.entries({ ...baselines, found: { preaccumulation: cost.multiplications, nonUnitEdges } });
  const counts = vectors ? [vectors.count] : [];
  return table([
    ['preaccumulation', 'non-unit edges', 'multiplications for p vectors', ...counts.map((p) => `p = ${p}`)],
    ...ways.map(([name, way]) => [
      name,
      way.nonUnitEdges,
      formula(way),
      ...counts.map((p) => way.preaccumulation + p * way.nonUnitEdges),
    ]),
  ]);
}

function verdict(solution: ScarcitySolution): string[] {
  const { within, sequence, lowerBound, gap, optimal, method, stopped, exhausted, choices } = solution;
  const claim = within ? 'No set of vertex eliminations leaves' : 'No graph has';
  const changes = choices.map((choice) => `${choice.name} (${formula(choice)}) from p = ${choice.fromVectors}`);
  return [
    `${claim} fewer than ${lowerBound} non-unit edges: ${optimal ? 'optimal' : `gap ${gap}`} (${method}, ${stopped}).`,
    ...(exhausted && !optimal ? ['No sequence of edge eliminations does better.'] : []),
    ...(sequence ? [`Eliminated: ${sequence.join(' ') || 'no vertex'}`] : []),
    `Cheapest: ${changes.join(', ')}.`,
  ];
}
