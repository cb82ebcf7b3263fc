import type { Literal } from '../core/program.js';
import { neededVariables } from './copy.js';
import { type Ir, isOperator, type Opcode } from './ir.js';
import { isSmallPower, OPERATORS } from './operators.js';

/** What a search for code minimizes. */
export interface CostModel {
  price(opcode: Opcode): number;
  /** A product and the sum that takes it are one instruction. */
  readonly fuses: boolean;
  /** The numbers in a vector, or 1. */
  readonly lanes: number;
  /** Those that hold values. The compiler needs two more, for constants and for values in passing. */
  readonly registers: number;
}

const rowOf = (opcode: Opcode) => (isOperator(opcode) ? OPERATORS[opcode] : undefined);

/** For researchers, and for languages in which every operation takes about as long. */
export const OPERATION_COUNT: CostModel = {
  price: (opcode) => (rowOf(opcode)?.counts ? 1 : 0),
  fuses: false,
  lanes: 1,
  registers: 14,
};
/** Compiled code on any processor. */
export const SCALAR_TIME: CostModel = { ...OPERATION_COUNT, price: (opcode) => rowOf(opcode)?.time ?? 1 };
/** Compiled code under AVX2, or under NEON with two registers for a vector. */
export const VECTOR_TIME: CostModel = { ...SCALAR_TIME, fuses: true, lanes: 4 };
export const AVX_512_TIME: CostModel = { ...VECTOR_TIME, lanes: 8, registers: 30 };

/** A small constant power is a few multiplications. */
export function priceOf(ir: Ir, operation: Literal, model: CostModel): number {
  const price = model.price(ir.opcode(operation));
  const isSmall = ir.opcode(operation) === 'pow' && isSmallPower(ir.numberAt(ir.operands(operation)[1]));
  return isSmall ? Math.min(price, 3 * model.price('*')) : price;
}

/** Operations by kind. A change of sign is free. */
export interface OperationCounts {
  readonly total: number;
  readonly additions: number;
  readonly multiplications: number;
  readonly divisions: number;
  readonly calls: number;
  /** Comparisons and choices. */
  readonly branches: number;
}

/** An operation on a vector counts once, and so does the body of a loop. */
export function countOperations(
  ir: Ir,
  roots: readonly Literal[],
  only?: (operation: Literal) => boolean,
): OperationCounts {
  const counts = { total: 0, additions: 0, multiplications: 0, divisions: 0, calls: 0, branches: 0 };
  const visit = (code: Ir, operations: readonly Literal[]) => {
    for (const operation of operations) {
      const kind = rowOf(code.opcode(operation))?.counts;
      if (kind) counts[kind]++;
      if (kind) counts.total++;
      if (code.opcode(operation) !== 'loop') continue;
      const { body } = code.region(operation);
      visit(body, body.live(turnRoots(code, operation, operations)));
    }
  };
  const operations = ir.live(roots);
  visit(ir, only ? operations.filter(only) : operations);
  return counts;
}

/** What a turn of a loop must compute for those of its results that are among the operations. */
export function turnRoots(ir: Ir, loop: Literal, operations: Iterable<Literal>): Literal[] {
  const region = ir.region(loop);
  const results = [...operations].filter((x) => ir.opcode(x) === 'result' && ir.operands(x)[0] === loop);
  return neededVariables(
    region,
    results.map((result) => ir.index(result)),
  ).map((index) => region.variables[index].next);
}
