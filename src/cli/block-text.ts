import type { BlockBaselines, BlockInstance, BlockSolution } from '../index.js';
import { table } from './output.js';
import { countText } from './solution-text.js';

/** The cost beside that of the plain modes, and how good it is. */
export function blockSummary(solution: BlockSolution, baselines: BlockBaselines): string {
  const { cost, within, tape, processors, lowerBound, optimal, gap, decision, method, stopped } = solution;
  const row = (name: string, total: number | undefined) => [name, total === undefined ? 'none' : countText(total)];
  const space = `all ${within === 'face' ? 'face eliminations' : 'block programs'}${tape === undefined ? '' : ` with tapes up to ${tape}`}`;
  const [counted, count] = processors
    ? [`makespan on ${processors} processors`, cost.makespan as number]
    : ['total', cost.total];
  return [
    ...(decision ? [`at most ${decision.atMost}: ${decision.answer}`, ''] : []),
    table([
      ['', 'fused multiply-adds'],
      row('this plan', cost.total),
      row('plain tangent', baselines.tangent),
      row('plain adjoint', baselines.adjoint),
      row('full preaccumulation', baselines.preaccumulation),
    ]),
    '',
    optimal
      ? `${counted}: ${count} is optimal among ${space} (lower bound ${lowerBound}, gap 0)`
      : `${counted}: ${count}, lower bound ${lowerBound} among ${space}, gap ${gap} (${((100 * gap) / count).toFixed(1)}%)`,
    `problem: blocks, method: ${method}, stopped: ${stopped}`,
    'The plan is verified.',
  ].join('\n');
}

/** A line for each statement: the block that it adds to, what to run, and what that costs. */
export function planText(
  { names, sizes, from, to, models }: BlockInstance,
  { program, schedule, jacobian }: BlockSolution,
): string {
  const ends = new Map(models.map((_, edge) => [`e${edge}`, [from[edge], to[edge]]]));
  const endsOf = (name: string) => ends.get(name) as number[];
  const rows = program.map(([target, operator, left, right]) => {
    const [source, middle] = endsOf(right === 'I' ? left : right);
    const end = endsOf(left === 'I' ? right : left)[1];
    ends.set(target, [source, end]);
    const [height, width] = [sizes[end], sizes[source]];
    const statement = [
      `${target} = ${left} ${operator === '+' ? '+' : '·'} ${right}`,
      `${names[source]} → ${names[end]}`,
      `${height} × ${width}`,
    ];
    if (operator === '+') return [...statement, '0', 'add'];
    if (operator === '*') return [...statement, `${height * sizes[middle] * width}`, 'multiply the dense blocks'];
    const [edge, seeds, count, lines] =
      operator === 'tangent' ? [left, right, width, 'column'] : [right, left, height, 'row'];
    const cost = count * (models[Number(edge.slice(1))][operator] as number);
    const route = endsOf(edge).map((vertex) => names[vertex]);
    const vectors = `${count === 1 ? `the ${lines}` : `the ${count} ${lines}s`} of ${seeds === 'I' ? 'the identity' : seeds}`;
    return [...statement, `${cost}`, `run the ${operator} of ${route.join(' → ')} on ${vectors}`];
  });
  const header = [...(schedule ? ['processor', 'start'] : []), 'statement', 'paths', 'size', 'cost', 'what to do'];
  const timed = schedule?.map((slot, index) => [...slot, ...rows[index]]).sort((a, b) => +a[1] - +b[1]);
  return [
    ...(rows.length > 0 ? [table([header, ...(timed ?? rows)], 'left'), ''] : []),
    ...jacobian.map(([output, input, operand]) => `J[${output}, ${input}] = ${operand}`),
  ].join('\n');
}
