import { type Literal, literalOf, nodeOf } from '../core/program.js';
import { type Ir, isOperator, type Region } from './ir.js';
import { OPERATORS, TRUE } from './operators.js';

/** A number for each literal, or for each lane of a vector. True is 1 and false is -1. */
export type Valuation = (literal: Literal, lane?: number) => number;

/** The loops of an evaluation have used up their work. */
export class EndlessLoop extends Error {}

/**
 * A loop carries its slopes along, so they are right after any turn. To check them it is enough to make this many, if
 * all that is compared stops there.
 */
export const CHECKED_TURNS = 256;

/** The operations that loops may still do, and the turns after which each is cut short. */
interface LoopLimits {
  work: number;
  turns: number;
}

/**
 * Prepares the operations that the roots need, to be evaluated at many points. A valuation holds until the next one.
 * Arguments that a point leaves out keep their last value. Given `work`, loops run to their end within so many
 * operations, or `EndlessLoop` is thrown. Otherwise each stops after `CHECKED_TURNS`.
 */
export function evaluator(
  ir: Ir,
  roots: readonly Literal[],
): (point: Iterable<readonly [Literal, number]>, work?: number) => Valuation {
  const limits: LoopLimits = { work: 0, turns: 0 };
  const { item, set, run } = compile(ir, roots, limits);
  return (point, work) => {
    for (const [argument, value] of point) set(argument, value);
    limits.work = work ?? Infinity;
    limits.turns = work === undefined ? CHECKED_TURNS : Infinity;
    run();
    return item;
  };
}

function compile(ir: Ir, roots: readonly Literal[], limits: LoopLimits) {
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
          picks.map((pick) => item(pick < picks.length ? a : b, pick % picks.length)),
        );
    }
    if (opcode === 'loop') {
      const repeat = compileLoop(ir.region(operation), limits);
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

function compileLoop({ body, inputs, variables }: Region, limits: LoopLimits): (operands: number[]) => number[] {
  const { at, set, run } = compile(
    body,
    variables.map(({ next }) => next),
    limits,
  );
  return (operands) => {
    for (const [i, input] of inputs.entries()) set(input, operands[i]);
    let state = variables.map(({ initial }) => at(initial));
    for (let turn = 0; state[0] > 0 && turn < limits.turns; turn++) {
      for (const [i, { current }] of variables.entries()) set(current, state[i]);
      const work = run() + variables.length;
      limits.work -= work;
      if (limits.work < 0) throw new EndlessLoop();
      state = variables.map(({ next }) => at(next));
    }
    return state;
  };
}
