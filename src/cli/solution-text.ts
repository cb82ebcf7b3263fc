import type { Baselines, Cost, labelCounts, Solution } from '../index.js';
import { table } from './output.js';

const SPACE_NAMES = {
  program: 'programs',
  face: 'face eliminations',
  edge: 'edge eliminations',
  vertex: 'vertex orders',
};

type LabelCounts = ReturnType<typeof labelCounts>;

const LINES_IN_A_PIECE = 2048;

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
  const { labels = {}, sequence = [], program, jacobian } = solution;
  yield summaryText(solution, baselines, read);
  const steps = sequence.map((step) => (typeof step === 'string' ? step : `(${step.join(' ')})`));
  yield* section(Object.keys(labels), (name) => `${name} = the label of edges[${labels[name]}]`);
  if (steps.length > 0) yield `\n\nsequence: ${steps.join(' ')}`;
  yield* section(program, ([target, operator, left, right]) => `${target} = ${left} ${operator} ${right}`);
  yield* section(jacobian, ([output, input, operand]) => `J[${output}, ${input}] = ${operand}`);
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

function* section<Item>(items: readonly Item[], lineOf: (item: Item) => string): Generator<string> {
  for (let start = 0; start < items.length; start += LINES_IN_A_PIECE) {
    yield (start === 0 ? '\n\n' : '\n') +
      items
        .slice(start, start + LINES_IN_A_PIECE)
        .map(lineOf)
        .join('\n');
  }
}

export function countText(count: number): string {
  if (count === Infinity) return '>1e+308';
  return Number.isSafeInteger(count) ? String(count) : count.toPrecision(3);
}
