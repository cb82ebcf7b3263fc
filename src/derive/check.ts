// The numerical check. The reference is forward mode over the source's operations, with the slope of each call taken
// from difference quotients, so it shares no rule with the code under test. A running bound on its error gives a
// tolerance that is tight for a tame function, and raises no false alarm for a wild one.
import { CheckError } from '../core/errors.js';
import { type Literal, nodeOf } from '../core/program.js';
import { Random } from '../core/random.js';
import { type Expressions, TRUE } from './expressions.js';
import { compute, isCondition, type Operation } from './operations.js';
import type { Routine, Sweep } from './routine.js';

/** A function may be defined only for some arguments, so the points come from several ranges. */
const RANGES = [
  [0.1, 0.9],
  [-2, 2],
  [1, 4],
  [0.9, 1.1],
  [0, 300],
];
const POINTS = 15;
/** For large functions fewer points are tried, so that the check takes about this many operations. */
const WORK = 3_000_000;
const ROUNDING = 1e-9;
const UNDERFLOW = 1e-300;

/** Throws a `CheckError` if the derivative is wrong. Returns the number of points at which it could be compared. */
export function checkRoutine(routine: Routine): number {
  const { expressions, scalars, columns, values, derivative } = routine;
  const random = new Random(1);
  const draw = ([low, high]: number[]) => low + (high - low) * random.fraction();
  const operations = expressions.operations(values);
  const points = Math.max(RANGES.length, Math.min(POINTS, Math.floor(WORK / expressions.nodes.length)));
  let compared = 0;
  for (let point = 0; point < points; point++) {
    const given = new Map(scalars.map(({ literal }) => [literal, draw(RANGES[point % RANGES.length])]));
    const [direction, weights] = [columns, values].map((list) => list.map(() => draw([-1, 1])));
    const sweeps = derivative.mode === 'jacobian' ? [] : [derivative.sweep, derivative.shortcut?.sweep];
    for (const sweep of sweeps) {
      sweep?.seeds.forEach((seed, i) => void given.set(seed, (derivative.mode === 'tangent' ? direction : weights)[i]));
    }
    const at = evaluate(expressions, given);
    const seeds = new Map(columns.map(({ literal }, column) => [literal, direction[column]]));
    const expected = forwardMode(expressions, operations, at, seeds, values);
    const pairs = comparisons(routine, at, direction, weights, expected);
    const finite = pairs.filter(([found, { slope, error }]) => Number.isFinite(found + slope + error));
    const wrong = finite.find(([found, { slope, error }]) => Math.abs(found - slope) > error + 1e-200);
    if (wrong) throw new CheckError(`the derived code failed its check: it gives ${wrong[0]} for ${wrong[1].slope}`);
    if (finite.length === pairs.length) compared++;
  }
  return compared;
}

type Valuation = (literal: Literal) => number;

interface Estimate {
  readonly slope: number;
  readonly error: number;
}

function evaluate({ nodes }: Expressions, given: ReadonlyMap<Literal, number>): Valuation {
  const results = new Float64Array(nodes.length);
  const at = (literal: Literal) => (literal & 1 ? -results[nodeOf(literal)] : results[nodeOf(literal)]);
  for (const [literal, value] of given) results[nodeOf(literal)] = value;
  results[nodeOf(TRUE)] = 1;
  nodes.forEach(({ operator, operands, value }, node) => {
    if (operands.length > 0) results[node] = compute(operator as Operation, operands.map(at));
    else if (value !== undefined) results[node] = value;
  });
  return at;
}

/** Pairs what the routine gives with what it should. An adjoint is held to the identity wᵀ(Jv) = vᵀ(Jᵀw). */
function comparisons(
  { derivative }: Routine,
  at: Valuation,
  direction: number[],
  weights: number[],
  expected: Estimate[],
): [number, Estimate][] {
  if (derivative.mode === 'jacobian') {
    const found = expected.map(() => 0);
    for (const { row, column, value } of derivative.entries) found[row] += at(value) * direction[column];
    return found.map((slope, row) => [slope, expected[row]]);
  }
  const { mode, sweep, shortcut } = derivative;
  const compare = ({ results }: Sweep): [number, Estimate][] => {
    if (mode === 'tangent') return results.map((result, row) => [at(result), expected[row]]);
    const found = results.reduce((sum, result, column) => sum + at(result) * direction[column], 0);
    const slope = expected.reduce((sum, row, i) => sum + row.slope * weights[i], 0);
    return [[found, { slope, error: expected.reduce((sum, { error }) => sum + error, 0) }]];
  };
  const pairs = compare(sweep);
  if (!shortcut || at(shortcut.safe) < 0) return pairs;
  // Terms cancel in a shortcut, even across rows, so its error scales with the largest of them.
  const slack = pairs.reduce((sum, [, { error }]) => sum + 100 * error, 0);
  return [
    ...pairs,
    ...compare(shortcut.sweep).map(([found, { slope }]): [number, Estimate] => [found, { slope, error: slack }]),
  ];
}

function forwardMode(
  { nodes }: Expressions,
  operations: readonly number[],
  at: Valuation,
  seeds: ReadonlyMap<Literal, number>,
  values: readonly Literal[],
): Estimate[] {
  const [slopes, errors] = [new Float64Array(nodes.length), new Float64Array(nodes.length)];
  const slopeOf = (literal: Literal) => (literal & 1 ? -1 : 1) * slopes[nodeOf(literal)];
  for (const [literal, slope] of seeds) {
    slopes[nodeOf(literal)] = slope;
    errors[nodeOf(literal)] = ROUNDING * Math.abs(slope);
  }
  for (const node of operations) {
    const { operator, operands } = nodes[node];
    if (isCondition(operator)) continue;
    const numbers = operands.map(at);
    operands.forEach((operand, index) => {
      const inherited = errors[nodeOf(operand)];
      if (inherited === 0 || (operator === 'select' && index !== (numbers[0] > 0 ? 1 : 2))) return;
      const { slope, error } = localSlope(operator as Operation, numbers, index);
      slopes[node] += slope * slopeOf(operand);
      errors[node] += Math.abs(slope) * inherited + error * (Math.abs(slopeOf(operand)) + inherited) + UNDERFLOW;
    });
  }
  return values.map((value) => ({ slope: slopeOf(value), error: errors[nodeOf(value)] }));
}

function localSlope(operator: Operation, operands: readonly number[], index: number): Estimate {
  const [a, b] = operands;
  if (operator === '+' || operator === 'select') return { slope: 1, error: 0 };
  if (operator === '*') return { slope: operands[1 - index], error: 0 };
  if (operator === '/') return { slope: index === 0 ? 1 / b : -a / b / b, error: 0 };
  const x = operands[index];
  const step = 1e-6 * Math.min(Math.abs(x) || 1, 1);
  const y = compute(operator, operands);
  const [left, right] = [x - step, x + step].map((to) => (compute(operator, operands.with(index, to)) - y) / (to - x));
  const slope = (left + right) / 2;
  // The true slope lies between the two quotients, but for their rounding and near a point of inflection.
  return { slope, error: Math.abs(right - left) + (1e-15 * Math.abs(y)) / step + 1e-8 * Math.abs(slope) + 1e-11 };
}
