import type { BlockClaim } from '../core/block-solution.js';
import { CheckError, InputError, quote } from '../core/errors.js';
import { forEachRow, listRows, type Rows } from '../core/rows.js';
import type { Entry } from '../core/solution.js';
import type { BlockInstance } from '../instance/blocks.js';
import { checkBlockFaces } from './block-faces.js';
import { checkSchedule } from './block-schedule.js';
import { BlockScope } from './block-scope.js';
import { parseBlockClaim } from './claim.js';
import { checkBound } from './solution.js';
import { differ, plus, randomSquare, type Square, times, ZERO } from './squares.js';

/**
 * Checks a solution of a block graph, whoever made it, and returns its claim. Throws an `InputError` if it has not the
 * form of one, and a `CheckError` for the first fault.
 */
export function verifyBlocks(instance: BlockInstance, solution: unknown): BlockClaim {
  const claim = parseBlockClaim(solution);
  const program = listRows(claim, 'program');
  const scope = new BlockScope(instance, claim.tape ?? Infinity, program.length);
  forEachRow(program, (statement) => scope.perform(statement));
  const { costs } = scope;
  const cost = costs.reduce((sum, one) => sum + one, 0);
  checkBlocks(instance, scope, listRows(claim, 'jacobian'));
  if (cost > Number.MAX_SAFE_INTEGER)
    throw new InputError('the program costs 2^53 or more, which cannot be counted exactly');
  if (cost !== claim.cost.total)
    throw new CheckError(`miscount: cost.total is ${claim.cost.total}, but the program takes ${cost}`);
  if (claim.within === 'face') checkBlockFaces(instance, claim);
  checkBound(claim.processors === undefined ? cost : checkSchedule(claim, costs), claim);
  return claim;
}

/** One sweep with a random matrix for each input checks all blocks of an output at once. */
function checkBlocks({ names, inputs, outputs }: BlockInstance, scope: BlockScope, jacobian: Rows<Entry>): void {
  const rows = new Map(outputs.map((output) => [output, new Map<number, Square>()]));
  const isInput = new Set(inputs);
  forEachRow(jacobian, ([output, input, operand], index) => {
    const place = `jacobian[${index}], for ${quote(output)} by ${quote(input)}`;
    const value = scope.find(operand);
    if (!value) throw new CheckError(`${place}: ${quote(operand)} is neither a target nor a given edge`);
    const row = rows.get(value.to);
    if (names[value.from] !== input || names[value.to] !== output) {
      throw new CheckError(
        `${place}: ${quote(operand)} runs from ${quote(names[value.from])} to ${quote(names[value.to])}`,
      );
    }
    if (!row || !isInput.has(value.from)) throw new CheckError(`${place}: these are not an output and an input`);
    if (row.has(value.from)) throw new CheckError(`${place}: the block is listed twice`);
    row.set(value.from, value.matrix);
  });

  const inOrder = scope.edges.toSorted((a, b) => a.from - b.from);
  const wrongOutput = (seeded: readonly number[]) => {
    const sums = names.map(() => ZERO);
    for (const input of seeded) sums[input] = randomSquare();
    for (const { from, to, matrix } of inOrder) sums[to] = plus(sums[to], times(matrix, sums[from]));
    const claimed = (row: Map<number, Square>) =>
      [...row].reduce((sum, [input, block]) => plus(sum, times(block, sums[input])), ZERO);
    return [...rows].find(([output, row]) => differ(sums[output], claimed(row)))?.[0];
  };
  if (wrongOutput(inputs) === undefined) return;
  let suspects = inputs;
  while (suspects.length > 1) {
    const half = suspects.slice(0, suspects.length / 2);
    suspects = wrongOutput(half) === undefined ? suspects.slice(half.length) : half;
  }
  const output = wrongOutput(suspects) as number;
  const fault = rows.get(output)?.has(suspects[0]) ? 'wrong' : 'missing';
  throw new CheckError(`the block of ${quote(names[output])} by ${quote(names[suspects[0]])} is ${fault}`);
}
