// The self-check of the derivative. Every body of a routine, and its fallback, is run as it will be printed, and its
// product with a random direction is compared with the reference.
import { CheckError } from '../core/errors.js';
import type { Literal } from '../core/program.js';
import { Random } from '../core/random.js';
import { CHECKED_TURNS, evaluator, type Valuation } from '../ir/evaluate.js';
import { type Block, type Body, bodyRoots, type Fallback, type Port, type Routine } from '../ir/routine.js';
import type { Point } from '../ir/trace.js';
import type { Placement } from './layout.js';
import { forwardMode, type SlopeEstimate } from './reference.js';

/** Terms cancel in a shortcut, even across rows, so it may err so many times as much as all rows together. */
const SHORTCUT_SLACK = 100;
/** Past so many steps in all, the fallback is run only at the points that need it. */
const INTERPRETED_STEPS = 10_000;
const NEGLIGIBLE = 1e-200;
/** A product of a few numbers beyond this size, or its inverse, may underflow in one grouping and not in another. */
const EXTREME = 1e60;

/** What a routine is to compute. */
export interface Specification {
  /** The arguments of the columns. */
  readonly seeds: readonly Literal[];
  readonly values: readonly Literal[];
  /** For second derivatives: a program for the gradient that shares nothing with the search. It is checked as well. */
  readonly gradient?: readonly Literal[];
  readonly placement?: Placement;
  /** The vectors are weights of the values. */
  readonly isAdjoint: boolean;
}

type Comparison = readonly [found: number, expected: SlopeEstimate];

/** Throws a `CheckError` if the derivative is wrong. Returns the number of points at which all of it could be compared. */
export function checkRoutine(routine: Routine, specification: Specification, points: readonly Point[]): number {
  const { ir, ports, fallback } = routine;
  const { seeds, values, gradient, placement, isAdjoint } = specification;
  const random = new Random(1);
  const draw = (list: readonly Literal[]) => list.map(() => 2 * random.fraction() - 1);
  const pair = (literals: readonly Literal[] = [], numbers: readonly number[]) =>
    literals.map((x, i) => [x, numbers[i]] as const);
  const bodies = [routine.scalar, ...routine.wide].map((body) => ({
    body,
    evaluate: evaluator(ir, bodyRoots(body)),
  }));
  let [compared, interpreted] = [0, 0];
  for (const given of points) {
    const [direction, weights] = [draw(seeds), draw(values)];
    const vector = isAdjoint ? weights : direction;
    const point = new Map([...given, ...pair(routine.weights, weights), ...pair(routine.vector, vector)]);
    const along = (roots: readonly Literal[]) => forwardMode(ir, roots, point, new Map(pair(seeds, direction)));
    const slopes = along(values);
    const expected = gradient ? along(gradient) : slopes;
    // A gradient g is held to the identity g·v = w·(J v).
    const asGradient = (found: readonly number[]): Comparison => [
      dot(found, direction),
      {
        slope: dot(
          slopes.map(({ slope }) => slope),
          weights,
        ),
        error: slopes.reduce((sum, { error }) => sum + error, 0),
      },
    ];
    const asProduct = (found: readonly number[]): Comparison[] =>
      isAdjoint ? [asGradient(found)] : found.map((slope, row) => [slope, expected[row]]);

    const comparisons = bodies.flatMap(({ body, evaluate }) =>
      compareBody(body, evaluate([...point, ...inRows(body.grouped?.vectors, vector)])),
    );
    function compareBody({ once, sweeps, shortcut, grouped }: Body, at: Valuation): Comparison[] {
      const isTrusted = (block: Block) => block.watched.every((x) => lanesOf(x, at).every(Number.isFinite));
      if (!isTrusted(once)) return [];
      const read = reader(once, at);
      const found = gradient ? [asGradient(seeds.map((_, i) => read(ports[1], i)))] : [];
      if (placement) {
        const product = expected.map(() => 0);
        for (const cell of placement.cells)
          product[cell.row] += read(placement.port, placement.positions(cell)[0]) * direction[cell.column];
        return [...found, ...asProduct(product)];
      }
      const port = ports[ports.length - 1];
      const ofSweep = (block: Block, row = 0) => {
        const stored = reader(block, at);
        const product = Array.from({ length: port.length }, (_, i) => stored(port, row * port.length + i) / 2 ** row);
        return isTrusted(block) ? asProduct(product) : [];
      };
      const rows = grouped
        ? Array.from({ length: grouped.vectors.length / vector.length }, (_, row) => ofSweep(grouped, row))
        : [];
      const divided = shortcut !== undefined && at(shortcut) > 0 ? ofSweep(sweeps[0]) : [];
      const slack = SHORTCUT_SLACK * divided.reduce((sum, [, { error }]) => sum + error, 0);
      return [
        ...found,
        ...ofSweep(sweeps[sweeps.length - 1]),
        ...rows.flat(),
        ...divided.map(([x, { slope }]): Comparison => [x, { slope, error: slack }]),
      ];
    }
    if (fallback && (comparisons.length === 0 || interpreted < INTERPRETED_STEPS)) {
      interpreted += fallback.steps.length;
      const start = fallback.start.map((x) => ir.numberAt(x) ?? (x & 1 ? -1 : 1) * (point.get(x & ~1) ?? 1));
      const { value, slope } = interpret(fallback, start, vector);
      const rows = placement?.rows;
      comparisons.push(
        ...(rows
          ? rows.map((row, i): Comparison => [slope(fallback.references[i]), expected[row]])
          : asProduct(fallback.references.map(slope))),
      );
      if (gradient) comparisons.push(asGradient(fallback.plain[1].references.map(value)));
    }

    const decided = comparisons.filter(([, { slope, error }]) => Number.isFinite(slope + error));
    const wrong = decided.find(([found, { slope, error }]) => !(Math.abs(found - slope) <= error + NEGLIGIBLE));
    if (wrong && isExtreme(point)) continue;
    if (wrong) throw new CheckError(`the derived code failed its check: it gives ${wrong[0]} for ${wrong[1].slope}`);
    if (decided.length === comparisons.length) compared++;
  }
  return compared;

  function isExtreme(point: Point): boolean {
    const at = evaluator(ir, values)(point);
    const sizes = ir.live(values).map((operation) => Math.abs(at(operation)));
    return sizes.some((size) => size > 0 && size < Infinity && Math.max(size, 1 / size) > EXTREME);
  }

  function lanesOf(value: Literal, at: Valuation): number[] {
    return Array.from({ length: ir.lanes(value) }, (_, lane) => at(value, lane));
  }

  function reader({ stores }: Block, at: Valuation): (port: Port, position: number) => number {
    const memory = new Map(ports.map((port) => [port, new Map<number, number>()]));
    for (const { port, position, value } of stores)
      for (const [lane, x] of lanesOf(value, at).entries()) memory.get(port)?.set(position + lane, x);
    return (port, position) => memory.get(port)?.get(position) ?? 0;
  }
}

/** Each row of a group is twice the one before. That tells them apart, and changes no digit. */
const inRows = (group: readonly Literal[] = [], vector: readonly number[]) =>
  group.map((x, i) => [x, vector[i % vector.length] * 2 ** Math.floor(i / vector.length)] as const);

const dot = (a: readonly number[], b: readonly number[]) => a.reduce((sum, x, i) => sum + x * b[i], 0);

/** One pass of the fallback, as the printed interpreter makes it, but with loops cut short. */
function interpret({ slots, rules, steps }: Fallback, start: readonly number[], direction: readonly number[]) {
  const [values, slopes] = [new Float64Array(slots), new Float64Array(slots)];
  values.set(start);
  slopes.set(direction);
  const [value, slope] = [values, slopes].map(
    (list) => (reference: number) => (reference & 1 ? -1 : 1) * list[reference >> 1],
  );
  const evaluators = rules.map((rule) => evaluator(rule.ir, [rule.value, rule.slope]));
  const turns = new Int32Array(steps.length);
  for (let next = 0; next < steps.length; ) {
    const [number, slot, ...references] = steps[next++];
    const rule = rules[number];
    if (rule) {
      const at = evaluators[number](
        references.flatMap((x, i) => [[rule.operands[i], value(x)] as const, [rule.slopes[i], slope(x)] as const]),
      );
      [values[slot], slopes[slot]] = [at(rule.value), at(rule.slope)];
    } else if (value(references[0]) < 0 || turns[next - 1]++ === CHECKED_TURNS) {
      turns[next - 1] = 0;
      next = slot;
    }
  }
  return { value, slope };
}
