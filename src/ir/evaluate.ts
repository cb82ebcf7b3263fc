import { type Literal, literalOf, nodeOf } from '../core/program.js';
import { type Ir, isOperator, LANES, type Region } from './ir.js';
import { OPERATORS, TRUE } from './operators.js';

/** A number for each literal, or for each lane of a vector. True is 1 and false is -1. */
export type Valuation = (literal: Literal, lane?: number) => number;

/** The loops of an evaluation have used up their turns. */
export class EndlessLoop extends Error {}

/** Loops are given up after this many operations in all. */
const LOOP_WORK = 20_000_000;

/**
 * Prepares the operations that the roots need, to be evaluated at many points. A valuation holds until the next one.
 * Arguments that a point leaves out keep their last value.
 */
export function evaluator(
  ir: Ir,
  roots: readonly Literal[],
): (point: Iterable<readonly [Literal, number]>, work?: number) => Valuation {
  const meter = { work: 0 };
  const { item, set, run } = compile(ir, roots, meter);
  return (point, work = LOOP_WORK) => {
    for (const [argument, value] of point) set(argument, value);
    meter.work = work;
    run();
    return item;
  };
}

function compile(ir: Ir, roots: readonly Literal[], meter: { work: number }) {
  const numbers = Float64Array.from({ length: ir.size }, (_, node) => ir.numberAt(literalOf(node)) ?? Number.NaN);
  numbers[nodeOf(TRUE)] = 1;
  /** The lanes of each vector, and the results of each loop. */
  const lists = new Map<number, number[]>();
  const at = (literal: Literal) => (literal & 1 ? -numbers[literal >> 1] : numbers[literal >> 1]);
  const set = (literal: Literal, value: number) => {
    numbers[nodeOf(literal)] = literal & 1 ? -value : value;
  };
  const item = (literal: Literal, index = 0) => {
    const list = lists.get(nodeOf(literal));
    return list ? (literal & 1 ? -1 : 1) * list[index] : at(literal);
  };

  const steps = ir.live(roots).map((operation): (() => unknown) => {
    const [node, opcode, operands] = [nodeOf(operation), ir.opcode(operation), ir.operands(operation)];
    const [a, b] = operands;
    if (opcode === 'pack') return () => lists.set(node, operands.map(at));
    if (opcode === 'shuffle') {
      const picks = ir.picks(operation);
      return () =>
        lists.set(
          node,
          picks.map((pick) => item(pick < LANES ? a : b, pick % LANES)),
        );
    }
    if (opcode === 'loop') {
      const repeat = compileLoop(ir.region(operation), meter);
      return () => lists.set(node, repeat(operands.map(at)));
    }
    if (!isOperator(opcode)) return () => set(operation, item(a, ir.index(operation)));
    const { evaluate } = OPERATORS[opcode];
    if (ir.type(operation) === 'vector') {
      const vector = nodeOf(operands.find((operand) => ir.type(operand) === 'vector') as Literal);
      const lane = (_: number, index: number) => evaluate(...operands.map((operand) => item(operand, index)));
      return () => lists.set(node, (lists.get(vector) as number[]).map(lane));
    }
    if (operands.length === 2) return () => set(operation, evaluate(at(a), at(b)));
    return () => set(operation, evaluate(...operands.map(at)));
  });
  const run = () => {
    for (const step of steps) step();
    return steps.length;
  };
  return { at, item, set, run };
}

function compileLoop({ body, inputs, variables }: Region, meter: { work: number }): (operands: number[]) => number[] {
  const { at, set, run } = compile(
    body,
    variables.map(({ next }) => next),
    meter,
  );
  return (operands) => {
    for (const [i, input] of inputs.entries()) set(input, operands[i]);
    let state = variables.map(({ initial }) => at(initial));
    while (state[0] > 0) {
      for (const [i, { current }] of variables.entries()) set(current, state[i]);
      const work = run() + variables.length;
      meter.work -= work;
      if (meter.work < 0) throw new EndlessLoop();
      state = variables.map(({ next }) => at(next));
    }
    return state;
  };
}
