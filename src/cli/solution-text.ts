import type { Baselines, Cost, Solution } from '../index.js';
import { table } from './output.js';

const SPACE_NAMES = {
  program: 'programs',
  face: 'face eliminations',
  edge: 'edge eliminations',
  vertex: 'vertex orders',
};

/** The counts beside those of the textbook methods, and how good they are. */
export function summaryText(solution: Solution, baselines: Baselines): string {
  const { cost, problem, minimize, within, lowerBound, optimal, gap, decision, withoutRefill, method, stopped } =
    solution;
  const row = (name: string, counts: Cost | undefined) =>
    counts ? [[name, ...[counts.multiplications, counts.additions, counts.total].map(countText)]] : [];
  const space = `all ${SPACE_NAMES[within]}${solution.subtraction ? ' with subtraction' : ''}`;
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
    solution.built === false
      ? 'The program is too long to build in the time given: the sequence was counted and verified without it.'
      : 'The program is verified.',
  ].join('\n');
}

/** The sequence, the statements and the entries. */
export function programText({ labels, sequence, program, jacobian }: Solution): string {
  const steps = sequence?.map((step) => (typeof step === 'string' ? step : `(${step.join(' ')})`));
  const sections = [
    Object.entries(labels ?? {}).map(([name, edge]) => `${name} = the label of edges[${edge}]`),
    steps?.length ? [`sequence: ${steps.join(' ')}`] : [],
    program.map(([target, operator, left, right]) => `${target} = ${left} ${operator} ${right}`),
    jacobian.map(([output, input, operand]) => `J[${output}, ${input}] = ${operand}`),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}

function countText(count: number): string {
  if (count === Infinity) return '>1e+308';
  return Number.isSafeInteger(count) ? String(count) : count.toPrecision(3);
}
