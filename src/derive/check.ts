// The self-check of the derivative. Every body of a routine, and its fallback, is run as it will be printed, and its
// product with a random direction is compared with the reference.
import { CheckError } from '../core/errors.js';
import type { Literal } from '../core/program.js';
import { Random } from '../core/random.js';
import { CHECKED_TURNS, evaluator, type Valuation } from '../ir/evaluate.js';
import type { Ir } from '../ir/ir.js';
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
  const { ir, fallback } = routine;
  const random = new Random(1);
  const bodies = [routine.scalar, ...routine.wide].map((body) => ({ body, evaluate: evaluator(ir, bodyRoots(body)) }));
  let [compared, interpreted] = [0, 0];
  for (const given of points) {
    const probe = new Probe(routine, specification, given, random);
    const comparisons = bodies.flatMap(({ body, evaluate }) =>
      probe.ofBody(body, evaluate([...probe.point, ...inRows(body.grouped?.vectors, probe.vector)])),
    );
    if (fallback && (comparisons.length === 0 || interpreted < INTERPRETED_STEPS)) {
      interpreted += fallback.steps.length;
      for (const comparison of probe.ofFallback(fallback)) comparisons.push(comparison);
    }

    const decided = comparisons.filter(([, { slope, error }]) => Number.isFinite(slope + error));
    const wrong = decided.find(([found, { slope, error }]) => !(Math.abs(found - slope) <= error + NEGLIGIBLE));
    if (wrong && isExtreme(ir, specification.values, probe.point)) continue;
    if (wrong) throw new CheckError(`the derived code failed its check: it gives ${wrong[0]} for ${wrong[1].slope}`);
    if (decided.length === comparisons.length) compared++;
  }
  return compared;
}

/** One point, a random direction and random weights, and what the reference expects of them. */
class Probe {
  readonly point: Point;
  /** What a product is taken with. */
  readonly vector: readonly number[];
  private readonly direction: readonly number[];
  /** The slope of each row, and that of the weighted sum of the values. */
  private readonly rows: readonly SlopeEstimate[];
  private readonly sum: SlopeEstimate;

  constructor(
    private readonly routine: Routine,
    private readonly specification: Specification,
    given: Point,
    random: Random,
  ) {
    const { seeds, values, gradient, isAdjoint } = specification;
    const [direction, weights] = [seeds, values].map((list) => list.map(() => 2 * random.fraction() - 1));
    this.direction = direction;
    this.vector = isAdjoint ? weights : direction;
    this.point = new Map([...given, ...paired(routine.weights, weights), ...paired(routine.vector, this.vector)]);
    const along = (roots: readonly Literal[]) =>
      forwardMode(routine.ir, roots, this.point, new Map(paired(seeds, direction)));
    const slopes = along(values);
    this.rows = gradient ? along(gradient) : slopes;
    this.sum = { slope: slopes.reduce((sum, { slope }, i) => sum + slope * weights[i], 0), error: errorOf(slopes) };
  }

  /** Nothing, where the body would leave the point to the fallback. */
  ofBody(body: Body, at: Valuation): Comparison[] {
    const { seeds, gradient, placement } = this.specification;
    const read = reader(this.routine.ir, body.once, at);
    if (!read) return [];
    const found = gradient ? [this.ofGradient(seeds.map((_, i) => read(this.routine.ports[1], i)))] : [];
    if (!placement) return [...found, ...this.ofSweeps(body, at)];
    const product = this.rows.map(() => 0);
    for (const cell of placement.cells)
      product[cell.row] += read(placement.port, placement.positions(cell)[0]) * this.direction[cell.column];
    return [...found, ...this.ofProduct(product)];
  }

  ofFallback(fallback: Fallback): Comparison[] {
    const { gradient, placement } = this.specification;
    const numberOf = (x: Literal) => this.routine.ir.numberAt(x) ?? (x & 1 ? -1 : 1) * (this.point.get(x & ~1) ?? 1);
    const { value, slope } = interpret(fallback, fallback.start.map(numberOf), this.vector);
    const slopes = fallback.references.map(slope);
    return [
      ...(placement?.rows.map((row, i): Comparison => [slopes[i], this.rows[row]]) ?? this.ofProduct(slopes)),
      ...(gradient ? [this.ofGradient(fallback.plain[1].references.map(value))] : []),
    ];
  }

  private ofSweeps({ sweeps, shortcut, grouped }: Body, at: Valuation): Comparison[] {
    const { ir, ports } = this.routine;
    const port = ports[ports.length - 1];
    const ofSweep = (block: Block, row = 0) => {
      const read = reader(ir, block, at);
      if (!read) return [];
      return this.ofProduct(
        Array.from({ length: port.length }, (_, i) => read(port, row * port.length + i) / 2 ** row),
      );
    };
    const rows = grouped
      ? Array.from({ length: grouped.vectors.length / this.vector.length }, (_, row) => ofSweep(grouped, row))
      : [];
    const divided = shortcut !== undefined && at(shortcut) > 0 ? ofSweep(sweeps[0]) : [];
    const slack = SHORTCUT_SLACK * errorOf(divided.map(([, expected]) => expected));
    return [
      ...ofSweep(sweeps[sweeps.length - 1]),
      ...rows.flat(),
      ...divided.map(([x, { slope }]): Comparison => [x, { slope, error: slack }]),
    ];
  }

  private ofProduct(found: readonly number[]): Comparison[] {
    return this.specification.isAdjoint ? [this.ofGradient(found)] : found.map((slope, row) => [slope, this.rows[row]]);
  }

  /** A gradient g is held to the identity g·v = w·(J v). */
  private ofGradient(found: readonly number[]): Comparison {
    return [found.reduce((sum, x, i) => sum + x * this.direction[i], 0), this.sum];
  }
}

function isExtreme(ir: Ir, values: readonly Literal[], point: Point): boolean {
  const at = evaluator(ir, values)(point);
  const sizes = ir.live(values).map((operation) => Math.abs(at(operation)));
  return sizes.some((size) => size > 0 && size < Infinity && Math.max(size, 1 / size) > EXTREME);
}

/** What a block leaves in the ports, unless it fails its test. */
function reader(ir: Ir, { stores, watched }: Block, at: Valuation) {
  const lanesOf = (value: Literal) => Array.from({ length: ir.lanes(value) }, (_, lane) => at(value, lane));
  if (!watched.flatMap(lanesOf).every(Number.isFinite)) return undefined;
  const memory = new Map<Port, Map<number, number>>();
  for (const { port, position, value } of stores) {
    const numbers = memory.get(port) ?? new Map<number, number>();
    for (const [lane, x] of lanesOf(value).entries()) numbers.set(position + lane, x);
    memory.set(port, numbers);
  }
  return (port: Port, position: number) => memory.get(port)?.get(position) ?? 0;
}

const paired = (literals: readonly Literal[] = [], numbers: readonly number[]) =>
  literals.map((x, i) => [x, numbers[i]] as const);
const errorOf = (estimates: readonly SlopeEstimate[]) => estimates.reduce((sum, { error }) => sum + error, 0);

/** Each row of a group is twice the one before. That tells them apart, and changes no digit. */
const inRows = (group: readonly Literal[] = [], vector: readonly number[]) =>
  group.map((x, i) => [x, vector[i % vector.length] * 2 ** Math.floor(i / vector.length)] as const);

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
