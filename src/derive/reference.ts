// What the self-check holds the code to: forward mode, with the slope of each call taken from difference quotients, so
// that it shares no rule with the code under test. A running bound on its error gives a tolerance that is tight for a
// tame function, and raises no false alarm for a wild one.
import { type Literal, nodeOf } from '../core/program.js';
import { CHECKED_TURNS } from '../ir/evaluate.js';
import type { Ir, Opcode } from '../ir/ir.js';
import { OPERATORS, type Operator } from '../ir/operators.js';

const ROUNDING = 1e-9;
const UNDERFLOW = 1e-300;
/** The relative step of a difference quotient. */
const STEP = 1e-6;
/** Next to a large number a step must be this large, relatively, or it would be lost in rounding. */
const LEAST_STEP = 1e-10;
/** These are constant between their jumps, or are meant to be taken for the identity. */
const KNOWN_SLOPES: Partial<Record<Opcode, number>> = {
  sign: 0,
  floor: 0,
  ceil: 0,
  round: 0,
  trunc: 0,
  fround: 1,
  '+': 1,
};

export interface SlopeEstimate {
  readonly slope: number;
  /** Zero if nothing that varies reaches the value. */
  readonly error: number;
}

const NO_SLOPE: SlopeEstimate = { slope: Number.NaN, error: Number.NaN };

interface Tracked extends SlopeEstimate {
  readonly value: number;
}

/** The slopes of the roots along a direction. Loops stop after `CHECKED_TURNS`. */
export function forwardMode(
  ir: Ir,
  roots: readonly Literal[],
  point: ReadonlyMap<Literal, number>,
  direction: ReadonlyMap<Literal, number>,
): SlopeEstimate[] {
  const given = [...point].map(([argument, value]): [Literal, Tracked] => {
    const slope = direction.get(argument) ?? 0;
    return [argument, { value, slope, error: ROUNDING * Math.abs(slope) }];
  });
  return roots.map(run(ir, ir.live(roots), given));
}

function run(
  ir: Ir,
  operations: readonly Literal[],
  given: readonly (readonly [Literal, Tracked])[],
): (literal: Literal) => Tracked {
  const duals = new Array<Tracked | undefined>(ir.size).fill(undefined);
  for (const [argument, dual] of given) duals[nodeOf(argument)] = dual;
  const results = new Map<Literal, Tracked[]>();
  const at = (literal: Literal): Tracked => {
    const dual = duals[nodeOf(literal)] ?? { value: ir.numberAt(literal & ~1) ?? 1, slope: 0, error: 0 };
    return literal & 1 ? { value: -dual.value, slope: -dual.slope, error: dual.error } : dual;
  };
  for (const operation of operations) {
    const [opcode, operands] = [ir.opcode(operation), ir.operands(operation)];
    if (opcode === 'loop') {
      const { body, inputs, variables } = ir.region(operation);
      const turn = body.live(variables.map(({ next }) => next));
      const fixed = inputs.map((input, i) => [input, at(operands[i])] as const);
      let state = variables.map(({ initial }) => initial).map(run(body, [], fixed));
      for (let turns = 0; state[0].value > 0 && turns < CHECKED_TURNS; turns++) {
        const current = variables.map((variable, i) => [variable.current, state[i]] as const);
        state = variables.map(({ next }) => next).map(run(body, turn, [...fixed, ...current]));
      }
      results.set(operation, state);
    } else if (opcode === 'result')
      duals[nodeOf(operation)] = results.get(operands[0])?.[ir.index(operation)] as Tracked;
    else duals[nodeOf(operation)] = apply(opcode as Operator, operands.map(at));
  }
  return at;
}

function apply(operator: Operator, operands: readonly Tracked[]): Tracked {
  const numbers = operands.map(({ value }) => value);
  const { evaluate, isCondition } = OPERATORS[operator];
  const value = evaluate(...numbers);
  if (operator === 'select' || operator === 'like')
    return { ...operands[operator === 'like' || numbers[0] > 0 ? 1 : 2], value };
  let [slope, error] = [0, 0];
  for (const [index, operand] of operands.entries()) {
    if (isCondition || operand.error === 0) continue;
    const local = localSlope(operator, numbers, index, value);
    if (local.slope === 0 && local.error === 0) continue;
    slope += local.slope * operand.slope;
    error +=
      Math.abs(local.slope) * operand.error + local.error * (Math.abs(operand.slope) + operand.error) + UNDERFLOW;
  }
  return { value, slope, error };
}

function localSlope(operator: Operator, operands: readonly number[], index: number, y: number): SlopeEstimate {
  const [a, b] = operands;
  if (operator in KNOWN_SLOPES) return { slope: KNOWN_SLOPES[operator] as number, error: 0 };
  if (operator === '*' || operator === 'times') return { slope: operands[1 - index], error: 0 };
  if (operator === '/')
    return { slope: index === 0 ? 1 / b : -a / b / b, error: a === 0 && index === 1 ? 0 : UNDERFLOW };
  // A step may cross many periods of a remainder.
  if (operator === '%') return { slope: index === 0 ? 1 : (y - a) / b, error: 0 };
  // A negative number has only whole powers.
  if (operator === 'pow' && index === 1 && a < 0) return NO_SLOPE;
  const x = operands[index];
  const quotient = (to: number) => (OPERATORS[operator].evaluate(...operands.with(index, to)) - y) / (to - x);
  const isPeriodic = operator === 'sin' || operator === 'cos' || operator === 'tan';
  const scale = Math.abs(x) || Math.hypot(...operands) || 1;
  // A step must not cross a pole of the tangent.
  const room = operator === 'tan' ? Math.abs(Math.cos(x)) : 1;
  const step = Math.max(STEP * Math.min(scale, room), isPeriodic ? 0 : LEAST_STEP * Math.abs(x));
  const [left, right] = [quotient(x - step), quotient(x + step)];
  const slope = (left + right) / 2;
  // At 0 a slope can be infinite and the quotients still agree, as for a cube root. They then grow as the step shrinks.
  if (x === 0 && Math.abs(quotient(step / 64)) > 1.1 * Math.abs(right) + 1e-6) return NO_SLOPE;
  // The true slope lies between the two quotients, but for their rounding and near a point of inflection.
  return { slope, error: Math.abs(right - left) + (1e-15 * Math.abs(y)) / step + 1e-8 * Math.abs(slope) + 1e-11 };
}
