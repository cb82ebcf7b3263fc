import { forEachRow, listRows } from '../core/rows.js';
import type { BlockBaselines, BlockInstance, BlockSolution } from '../index.js';
import { table } from './output.js';
import { countText, entryText, section } from './solution-text.js';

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

/** A long plan is aligned so many rows at a time, so that its text is never held whole. */
const ROWS_IN_A_TABLE = 4096;

/** The summary, a line for each statement in the order of their starts, and the blocks of the Jacobian. */
export function* planText(instance: BlockInstance, solution: BlockSolution, summary: string): Generator<string> {
  const { schedule } = solution;
  const { length } = listRows(solution, 'program');
  const describe = describer(instance, solution);
  const steps = new Int32Array(length).map((_, step) => step);
  if (schedule) steps.sort((a, b) => schedule[a][1] - schedule[b][1] || a - b);
  const header = [...(schedule ? ['processor', 'start'] : []), 'statement', 'paths', 'size', 'cost', 'what to do'];
  yield summary;
  for (let start = 0; start < length; start += ROWS_IN_A_TABLE) {
    const piece = steps.subarray(start, start + ROWS_IN_A_TABLE);
    const rows = Array.from(piece, (step) => [...(schedule?.[step] ?? []), ...describe(step)]);
    yield `\n\n${table([header, ...rows], 'left')}`;
  }
  yield* section(listRows(solution, 'jacobian'), entryText);
}

/** The cells for a statement of the solver's own: the block that it adds to, its cost, and what to run. */
function describer({ names, sizes, from, to, models }: BlockInstance, solution: BlockSolution) {
  const program = listRows(solution, 'program');
  const numberOf = (name: string) => Number(name.slice(1)) + (name[0] === 't' ? models.length - 1 : 0);
  const [sources, targets] = [[...from], [...to]];
  forEachRow(program, ([, , left, right]) => {
    sources.push(sources[numberOf(right === 'I' ? left : right)]);
    targets.push(targets[numberOf(left === 'I' ? right : left)]);
  });
  const route = (value: number) => `${names[sources[value]]} → ${names[targets[value]]}`;

  return (step: number): (string | number)[] => {
    const [[target, operator, left, right]] = program.slice(step, step + 1);
    const value = models.length + step;
    const [height, width] = [sizes[targets[value]], sizes[sources[value]]];
    const cells = [
      `${target} = ${left} ${operator === '+' ? '+' : '·'} ${right}`,
      route(value),
      `${height} × ${width}`,
    ];
    if (operator === '+') return [...cells, 0, 'add'];
    if (operator === '*')
      return [...cells, height * sizes[targets[numberOf(right)]] * width, 'multiply the dense blocks'];
    const [edge, seeds, count, line] =
      operator === 'tangent' ? [numberOf(left), right, width, 'column'] : [numberOf(right), left, height, 'row'];
    const vectors = count === 1 ? `the ${line}` : `the ${count} ${line}s`;
    const task = `run the ${operator} of ${route(edge)} on ${vectors} of ${seeds === 'I' ? 'the identity' : seeds}`;
    return [...cells, count * (models[edge][operator] as number), task];
  };
}
