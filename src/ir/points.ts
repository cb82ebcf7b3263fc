// Finds arguments at which to check a function. Plain ranges come first. If the function is finite in none, a local
// search repairs the best of them. Then finite points are varied, and a variant is kept if it takes a side of a branch
// that no point has taken yet. The function's own constants tell where its thresholds and its scales lie.
import { type Literal, nodeOf } from '../core/program.js';
import { Random } from '../core/random.js';
import { EndlessLoop, evaluator, type Valuation } from './evaluate.js';
import type { Keyword, Point, Scalar, Trace } from './trace.js';

/** Ranges that all arguments are drawn from at once: small numbers first, then the scales of physics. */
const RANGES = [
  [0.1, 0.9],
  [-2, 2],
  [1, 4],
  [0.9, 1.1],
  [280, 400],
  [-0.9, -0.1],
  [5, 50],
  [1e-3, 1e-2],
  [5e4, 2e5],
  [5e-10, 2e-9],
];
/** Arguments that move to one scale together end up within such a factor of it. */
const SPREADS = [1.4, 10];
/** More points catch more, and each costs the checks an evaluation. Branches may call for more than the usual number. */
const POINTS = { fewest: 3, usual: 15, most: 24 };
/**
 * The operations that each stage of the search may evaluate, and the variants: of a repair, between its jumps, and in
 * vain in a row.
 */
const WORK = 1_000_000;
const PATIENCE = { repair: 10_000, jump: 250, explore: 300 };
/**
 * What the loops of one evaluation may cost. The next allowance is tried if most points run out of this one. In the
 * end the loops are cut short.
 */
const LOOP_ALLOWANCES = [
  { work: 3_000, draws: RANGES.length },
  { work: 60_000, draws: RANGES.length },
  { work: 2_000_000, draws: 3 },
  { work: undefined, draws: RANGES.length },
];
/** A string that stands for all those which the source does not name. */
const OTHER = '(other)';

/** What each scalar is given, and then whether each optional array or object is left out. */
type Passed = (number | Keyword)[];

interface Sounding {
  readonly call: Passed;
  /** 0 if the function returns finite values, and otherwise the higher the further it is from that. */
  readonly flaw: number;
  /** The comparisons and flags that mattered, each negated if it did not hold. */
  readonly sides: readonly Literal[];
}

/**
 * Points at which the function returns, and every value that it computes is finite. There may be none. `at` has typical
 * values for the `literal` of some scalars. A point lies on a tie only if the source tests for that tie.
 */
export function findPoints(trace: Trace, at: ReadonlyMap<Literal, number> = new Map()): Point[] {
  const random = new Random(1);
  const { operations, judge } = judging(trace);
  const { draw, vary } = sampling(trace, operations, at, random);
  const { ir } = trace;
  const hasLoops = operations.some((operation) => ir.opcode(operation) === 'loop');
  // A negative number has only whole powers.
  const hasPowers = operations.some((x) => ir.opcode(x) === 'pow' && ir.numberAt(ir.operands(x)[1]) === undefined);

  let allowance: number | undefined;
  let affordable = 0;
  let drawn: Sounding[] = [];
  for (const { work, draws } of hasLoops ? LOOP_ALLOWANCES : [{ work: 0, draws: RANGES.length }]) {
    allowance = work;
    const cost = operations.length + trace.scalars.length + (work ?? WORK) + 1;
    affordable = Math.max(POINTS.fewest, Math.floor(WORK / cost));
    drawn = [];
    // Where evaluations are dear, more ranges are drawn only until the function is finite in one.
    for (const range of RANGES.slice(0, draws))
      if (drawn.length < affordable || drawn.every(({ flaw }) => flaw > 0)) drawn.push(judge(draw(range), allowance));
    const finished = drawn.filter(({ flaw }) => flaw < Infinity).length;
    if (finished > (affordable < POINTS.usual ? 0 : drawn.length / 2)) break;
  }

  let best = drawn.reduce((a, b) => (b.flaw < a.flaw ? b : a));
  for (let left = Math.min(affordable, PATIENCE.repair); left > 0 && best.flaw > 0 && best.flaw < Infinity; left--) {
    const mayTie = left % 4 === 0;
    const variant = judge(vary(best.call, mayTie, mayTie && hasPowers), allowance);
    // A tie must gain something. Now and then a loss is taken, to get out of a local minimum.
    const isJump = left % PATIENCE.jump === 1 && variant.flaw < Infinity;
    if (isJump || variant.flaw < best.flaw || (variant.flaw === best.flaw && !mayTie)) best = variant;
  }
  if (best.flaw > 0) return [];

  const kept = [best];
  const taken = new Set(best.sides);
  const keepIfNew = (outcome: Sounding) => {
    const isNew = outcome.flaw === 0 && outcome.sides.some((side) => !taken.has(side));
    if (isNew) kept.push(outcome);
    if (isNew) for (const side of outcome.sides) taken.add(side);
    return isNew;
  };
  const spare = drawn.filter((outcome) => outcome !== best && outcome.flaw === 0 && !keepIfNew(outcome));
  if (trace.scalars.some(({ preset }) => preset !== undefined)) {
    const plain = judge(
      best.call.map((value, index) => trace.scalars[index]?.preset ?? value),
      allowance,
    );
    if (plain.flaw === 0) kept.push(plain);
  }
  const most = Math.min(affordable, POINTS.most);
  for (let tried = 0, vain = 0; tried < affordable && vain < PATIENCE.explore && kept.length < most; tried++) {
    if ([...taken].every((side) => taken.has(side ^ 1))) break;
    const { call } = random.pick(kept);
    vain = keepIfNew(judge(vary(random.below(3) ? call : vary(call, false), vain % 2 === 1), allowance)) ? 0 : vain + 1;
  }

  const usual = Math.min(affordable, POINTS.usual);
  kept.push(...spare.slice(0, Math.max(0, usual - kept.length)));
  for (let tried = 0; tried < 2 * usual && kept.length < usual; tried++) {
    const step = 0.2 * 0.8 ** tried;
    const nudge = (value: Passed[number]) =>
      typeof value === 'number' ? value * (1 + step * (random.fraction() - 0.5)) : value;
    const variant = judge(kept[tried % kept.length].call.map(nudge), allowance);
    if (variant.flaw === 0) kept.push(variant);
  }
  return kept.slice(0, most).map(({ call }) => pointOf(trace, call));
}

/** What a caller passes for a scalar at a point. */
export function givenAt({ literal, cases, isFlag }: Scalar, point: Point): number | Keyword {
  const match = cases?.find(({ flag }) => point.get(flag) === 1);
  const number = point.get(literal) as number;
  if (match || !isFlag) return match ? match.keyword : number;
  return Number.isNaN(number) ? OTHER : number !== 0;
}

function pointOf({ scalars, optionals = [] }: Trace, call: Passed): Point {
  const sign = (holds: unknown) => (holds ? 1 : -1);
  const omitted = optionals.filter((_, index) => call[scalars.length + index]);
  const isOmitted = ({ parameter, path }: Pick<Scalar, 'parameter' | 'path'>) =>
    omitted.some((outer) => outer.parameter === parameter && outer.path.every((key, i) => key === path[i]));
  const point = new Map(optionals.map((optional) => [optional.flag, sign(isOmitted(optional))]));
  for (const [index, scalar] of scalars.entries()) {
    const given = isOmitted(scalar) ? scalar.preset : call[index];
    point.set(scalar.literal, Number(given));
    if (scalar.truth !== undefined) point.set(scalar.truth, sign(given));
    for (const { keyword, flag } of scalar.cases ?? []) point.set(flag, sign(given === keyword));
  }
  return point;
}

/** From a half to 1, growing with the gap between two numbers on any scale. */
function remoteness(a: number, b: number): number {
  const gap = Math.abs(Math.asinh(a) - Math.asinh(b));
  return gap < Infinity ? (1 + gap) / (2 + gap) : 1;
}

function judging(trace: Trace) {
  const { ir, values, throws } = trace;
  const roots = [...values, throws];
  const operations = ir.live(roots);
  const evaluate = evaluator(ir, roots);
  const backwards = operations.toReversed().map((literal) => ({
    literal,
    opcode: ir.opcode(literal),
    operands: ir.operands(literal),
  }));

  /** A value that the source spells as NaN or Infinity is meant. */
  const isSound = (value: Literal, at: Valuation): boolean => {
    let source = value;
    while (!Number.isFinite(at(source)) && ir.opcode(source) === 'select') {
      const [condition, then, otherwise] = ir.operands(source);
      source = at(condition) > 0 ? then : otherwise;
    }
    return Number.isFinite(at(source)) || ir.opcode(source) === 'constant';
  };

  const judge = (call: Passed, allowance?: number): Sounding => {
    let at: Valuation;
    try {
      at = evaluate(pointOf(trace, call), allowance);
    } catch (error) {
      if (error instanceof EndlessLoop) return { call, flaw: Infinity, sides: [] };
      throw error;
    }
    const matters = new Uint8Array(ir.size);
    const sides: Literal[] = [];
    const mark = (literal: Literal) => {
      const opcode = matters[nodeOf(literal)] ? undefined : ir.opcode(literal);
      if (opcode === 'flag' || opcode === '<' || opcode === '<=' || opcode === '==')
        sides.push(literal ^ Number(at(literal) < 0));
      matters[nodeOf(literal)] = 1;
    };
    roots.forEach(mark);
    let spoiled = 0;
    for (const { literal, opcode, operands } of backwards) {
      if (!matters[nodeOf(literal)]) continue;
      // Roots, logarithms and arcs are defined next to 0, so a smaller operand is nearer to their domain.
      if (opcode !== 'loop' && !Number.isFinite(at(literal))) spoiled += remoteness(at(operands[0]), 0);
      const idle = opcode === 'select' ? (at(operands[0]) > 0 ? 2 : 1) : -1;
      for (let i = 0; i < operands.length; i++) if (i !== idle) mark(operands[i]);
    }
    const isFiniteHere = values.every((value) => isSound(value, at));
    return {
      call,
      sides,
      flaw: (isFiniteHere ? 0 : 1 + spoiled) + (at(throws) > 0 ? 1 + distance(throws ^ 1, at) : 0),
    };
  };

  /** How far a condition is from holding: all parts of a conjunction must, but only one of a disjunction. */
  const distance = (goal: Literal, at: Valuation): number => {
    const distances = new Map<Literal, number>();
    const of = (literal: Literal) => (at(literal) > 0 ? 0 : (distances.get(literal) ?? 1));
    for (const { literal, opcode, operands } of backwards.toReversed()) {
      if (ir.type(literal) !== 'condition' || opcode === 'result') continue;
      const [a, b] = operands;
      const own = remoteness(at(a), at(b));
      distances.set(literal, opcode === 'and' ? of(a) + of(b) : own);
      distances.set(literal ^ 1, opcode === 'and' ? Math.min(of(a ^ 1), of(b ^ 1)) : own);
    }
    return Math.min(of(goal), operations.length);
  };

  return { operations, judge };
}

function sampling(trace: Trace, operations: readonly Literal[], at: ReadonlyMap<Literal, number>, random: Random) {
  const { ir, scalars, optionals = [] } = trace;
  const between = ([low, high]: readonly number[]) => low + (high - low) * random.fraction();
  const constantsOf = (list: readonly Literal[]) => {
    const numbers = new Set<number | undefined>([1]);
    for (const operation of list) for (const operand of ir.operands(operation)) numbers.add(ir.numberAt(operand));
    return [...numbers].filter((number): number is number => Number.isFinite(number));
  };
  const constants = constantsOf(operations);
  const thresholds = constantsOf(operations.filter((operation) => ir.type(operation) === 'condition'));
  const equalities = operations.filter((operation) => ir.opcode(operation) === '==');
  const ties = equalities.length > 0 ? constantsOf(equalities) : [];

  const keywords = scalars.map(({ cases = [], isFlag, truth, preset }) => {
    const named: Passed = cases.map(({ keyword }) => keyword);
    if (preset !== undefined) named.push(preset);
    if (truth !== undefined) named.push(isFlag ? false : 0);
    if (!isFlag) return named;
    return named.some((keyword) => typeof keyword === 'string') ? [...named, OTHER] : [...named, true, false];
  });

  const near = (value: number) => value + (Math.abs(value) || 1) * between([-1, 1]) * 10 ** between([-4, -1]);
  const someNumber = (): number => {
    const sign = random.below(4) ? 1 : -1;
    const kind = random.below(5);
    if (kind === 0) return between(random.pick(RANGES));
    if (kind === 1) return sign * 10 ** between([-12, 12]);
    if (kind === 2) return sign * Math.abs(random.pick(constants) || 1) * 10 ** between([-1, 1]);
    return sign * near(random.pick(kind === 3 ? constants : thresholds));
  };

  const draw = (range: readonly number[]): Passed => [
    ...scalars.map(({ literal, isFlag }, index) => {
      const typical = at.get(literal);
      if (isFlag) return random.pick(keywords[index]);
      return typical === undefined ? between(range) : near(typical);
    }),
    ...optionals.map(() => false),
  ];

  /** Changes one scalar, or all those of one parameter, or all. */
  const vary = (call: Passed, mayTie: boolean, mayRound = false): Passed => {
    const index = random.below(call.length);
    if (index >= scalars.length) return call.length > 0 ? call.with(index, !call[index]) : call;
    const { isFlag, parameter, literal } = scalars[index];
    if (isFlag || (keywords[index].length > 0 && random.below(2)))
      return call.with(index, random.pick(keywords[index]));
    const other = random.pick(call);
    const [kind, old, scale] = [random.below(8), Number(call[index]) || 1, someNumber()];
    const isTie = mayTie && ties.length > 0;
    if (kind === 0) return call.with(index, old * 2 ** between([-2, 2]));
    if (kind === 1 && typeof other === 'number') return call.with(index, isTie ? other : near(other));
    if (kind === 2) return call.with(index, at.get(literal) ?? (isTie || mayRound ? Math.round(old) : -old));
    if (kind < 6) return call.with(index, isTie ? random.pick(ties) : scale);
    const tie = isTie ? random.pick(ties) : undefined;
    const isMoved = (i: number) => typeof call[i] === 'number' && (kind === 7 || scalars[i].parameter === parameter);
    const spread = random.pick(SPREADS);
    return call.map((value, i) => (isMoved(i) ? (tie ?? scale * spread ** between([-1, 1])) : value));
  };

  return { draw, vary };
}
