import type { BlockClaim } from '../core/block-solution.js';
import { CheckError, InputError } from '../core/errors.js';
import { forEachRow, listRows } from '../core/rows.js';

/** Checks that each statement waits for its operands and has its processor to itself, and returns the makespan. */
export function checkSchedule(claim: BlockClaim, costs: readonly number[]): number {
  const { schedule = [], processors = 1, cost } = claim;
  const program = listRows(claim, 'program');
  if (schedule.length !== program.length) {
    throw new CheckError(`the schedule has ${schedule.length} slots for ${program.length} statements`);
  }
  const ends = new Map<string, number>();
  let makespan = 0;
  forEachRow(program, ([target, , ...operands], index) => {
    const [processor, start] = schedule[index];
    if (processor >= processors) throw new CheckError(`schedule[${index}]: there is no processor ${processor}`);
    const late = operands.find((operand) => (ends.get(operand) ?? 0) > start);
    if (late) throw new CheckError(`schedule[${index}]: ${target} starts before ${late} has ended`);
    ends.set(target, start + costs[index]);
    makespan = Math.max(makespan, start + costs[index]);
  });
  if (!Number.isSafeInteger(makespan)) throw new InputError('the schedule ends at 2^53 or later');
  const free = new Map<number, number>();
  for (const index of [...costs.keys()].filter((i) => costs[i] > 0).sort((a, b) => schedule[a][1] - schedule[b][1])) {
    const [processor, start] = schedule[index];
    if ((free.get(processor) ?? 0) > start)
      throw new CheckError(`schedule[${index}]: processor ${processor} is still busy`);
    free.set(processor, start + costs[index]);
  }
  if (makespan !== cost.makespan)
    throw new CheckError(`miscount: cost.makespan is ${cost.makespan}, but the schedule ends at ${makespan}`);
  return makespan;
}
