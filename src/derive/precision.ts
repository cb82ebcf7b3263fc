import { InputError } from '../core/errors.js';
import type { Literal } from '../core/program.js';
import { neededVariables } from '../ir/copy.js';
import type { Ir } from '../ir/ir.js';

const SMALLEST_SINGLE = 2 ** -126;
const LARGEST_COUNT = 2 ** 24;

/** Refuses a function that would mean something else in single precision. */
export function checkPrecision(ir: Ir, values: readonly Literal[]): void {
  const operations = ir.live(values);
  for (const x of [...values, ...operations.flatMap((operation) => ir.operands(operation))]) {
    const size = Math.abs(ir.numberAt(x) ?? 0);
    if (size > 0 && size < Infinity && (size < SMALLEST_SINGLE || Math.fround(size) === Infinity))
      throw new InputError(`--precision single cannot hold the constant ${size}`);
  }
  for (const loop of operations.filter((x) => ir.opcode(x) === 'loop')) {
    const region = ir.region(loop);
    const { body, variables } = region;
    // A loop is sure to end only if its condition rests on whole numbers that are counted exactly.
    const deciding = neededVariables(region, [])
      .slice(1)
      .map((index) => variables[index]);
    const sources = body
      .live([variables[0].next, ...deciding.map(({ next }) => next)])
      .flatMap((x) => body.operands(x));
    const isCounted = (x: Literal, value = body.numberAt(x) ?? 0) =>
      Number.isInteger(value) && Math.abs(value) <= LARGEST_COUNT;
    const isInput = (x: Literal) => region.inputs.includes(x & ~1) && body.type(x) === 'number';
    if ([...sources, ...deciding.map(({ initial }) => initial)].some((x) => isInput(x) || !isCounted(x)))
      throw new InputError(
        '--precision single does not fit a loop that runs until a tolerance is met: it might never end',
      );
    checkPrecision(
      body,
      variables.map(({ next }) => next),
    );
  }
}
