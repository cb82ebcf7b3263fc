import { linePieces, listRows, type Rows, recordRows } from '../core/rows.js';
import type { Baselines, Cost, Entry, labelCounts, Solution, Statement } from '../index.js';
import { table } from './output.js';

const SPACE_NAMES = {
  program: 'programs',
  face: 'face eliminations',
  edge: 'edge eliminations',
  vertex: 'vertex orders',
};

type LabelCounts = ReturnType<typeof labelCounts>;

/** The counts beside those of the textbook methods, and how good they are. */
export function summaryText(solution: Solution, baselines: Baselines, read: LabelCounts): string {
  const { cost, problem, minimize, within, lowerBound, optimal, gap, decision, withoutRefill, method, stopped } =
    solution;
  const row = (name: string, counts: Cost | undefined) =>
    counts ? [[name, ...[counts.multiplications, counts.additions, counts.total].map(countText)]] : [];
  const terms = within === 'program' ? ` ${solution.subtraction ? 'with' : 'without'} subtraction` : '';
  const space = `all ${SPACE_NAMES[within]}${terms}`;
  const share = ((100 * gap) / cost[minimize]).toFixed(1);
  return [
    ...(decision ? [`at most ${decision.atMost}: ${decision.answer}`, ''] : []),
    table([
      ['', 'multiplications', 'additions', 'total'],
      ...row('this solution', cost),
      ...row('forward', baselines.forward),
      ...row('reverse', baselines.reverse),
      ...row('Markowitz', baselines.markowitz),
      ...row('path by path', baselines.paths),
    ]),
    '',
    optimal
      ? `${minimize}: ${cost[minimize]} is optimal among ${space} (lower bound ${lowerBound}, gap 0)`
      : `${minimize}: ${cost[minimize]}, lower bound ${lowerBound} among ${space}, gap ${gap} (${share}%)`,
    ...(withoutRefill ? [`without refill: lower bound ${withoutRefill.lowerBound}`] : []),
    `problem: ${problem}, method: ${method}, stopped: ${stopped}`,
    labelsText(solution, read),
    solution.built === false
      ? 'The program is too long to build in the time given: the sequence was counted and verified without it.'
      : 'The program is verified.',
  ].join('\n');
}

/** The summary, and then the sequence, the statements and the entries, in pieces. */
export function* solutionText(solution: Solution, baselines: Baselines, read: LabelCounts): Generator<string> {
  const { sequence = [] } = solution;
  yield summaryText(solution, baselines, read);
  yield* section(recordRows(solution, 'labels'), ([name, edge]) => `${name} = the label of edges[${edge}]`);
  if (sequence.length > 0) yield '\n\nsequence: ';
  yield* linePieces<(typeof sequence)[number]>(
    sequence,
    (step) => (typeof step === 'string' ? step : `(${step.join(' ')})`),
    ' ',
  );
  yield* section(listRows(solution, 'program'), statementText);
  yield* section(listRows(solution, 'jacobian'), entryText);
}

/** The counts rest on these, so a label that was not meant as one shows here. */
function labelsText(
  { problem }: Solution,
  { unitEdges, repeatedLabels, edgesWithRepeatedLabels }: LabelCounts,
): string {
  const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;
  const units = counted(problem === 'soja' ? 0 : unitEdges, 'unit edge');
  if (problem !== 'oja' || repeatedLabels === 0) return `labels: ${units}, none shared`;
  return `labels: ${units}, ${edgesWithRepeatedLabels} edges with ${counted(repeatedLabels, 'shared label')}`;
}

export function* section<Row>(rows: Rows<Row>, lineOf: (row: Row) => string): Generator<string> {
  if (rows.length > 0) yield '\n\n';
  yield* linePieces(rows, lineOf);
}

export const statementText = ([target, operator, left, right]: Statement) => `${target} = ${left} ${operator} ${right}`;

export const entryText = ([output, input, operand]: Entry) => `J[${output}, ${input}] = ${operand}`;

export function countText(count: number): string {
  if (count === Infinity) return '>1e+308';
  return Number.isSafeInteger(count) ? String(count) : count.toPrecision(3);
}
