import { listRows, recordRows } from '../core/rows.js';
import type { ScarcitySolution, Tradeoff } from '../index.js';
import { table } from './output.js';
import { section, statementText } from './solution-text.js';

/** A remainder for people: its cost beside the baselines, the bound, the program and the edges. */
export function* scarcityText(solution: ScarcitySolution): Generator<string> {
  yield `${comparison(solution)}\n\n${verdict(solution).join('\n')}`;
  yield* section(recordRows(solution, 'labels'), ([name, edge]) => `${name} = label of edges[${edge}]`);
  yield* section(listRows(solution, 'program'), statementText);
  yield* section(solution.remainder.edges, ([from, to, label]) => `${from} → ${to}  ${label}`);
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
