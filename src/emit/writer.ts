// Turns code into statements, in the scheduler's order. A temporary is used again once its value is dead.
import type { Literal } from '../core/program.js';
import { neededVariables } from '../ir/copy.js';
import type { CostModel } from '../ir/cost.js';
import type { Ir, ValueType } from '../ir/ir.js';
import { isSmallPower, OPERATORS, type Operator, TRUE } from '../ir/operators.js';
import { type Block, type Body, bodyRoots, dependents, type Port, rootsOf, type Store } from '../ir/routine.js';
import { schedule } from '../ir/schedule.js';
import { Slots } from '../ir/slots.js';
import type { Dialect } from './dialect.js';
import { FiniteTest, TEST, VECTOR_TEST } from './finite-test.js';
import { Lifetimes } from './lifetimes.js';

/** The array of what several parts share. */
export const SHARED = 'oja_shared';
/** Counts the caller's vectors. */
export const TURN = 'oja_v';
const SUFFIX: Record<ValueType, string> = { number: '', condition: 'c', vector: 'v' };
const NOTHING: Block = { stores: [], watched: [] };

/** The temporaries of one function. */
export class Temporaries {
  readonly pools = { number: new Slots(), condition: new Slots(), vector: new Slots() };
  /** The first holds the test. */
  readonly shared = new Slots(1);
}

export class Writer {
  /** Some block has been cut into parts. */
  isSplit = false;
  private names: Map<Literal, string>;
  private readonly loops = new Map<Literal, string[]>();
  private exact: ReadonlySet<Literal> = new Set();

  /** `names` has the text of each argument. */
  constructor(
    private readonly ir: Ir,
    private readonly dialect: Dialect,
    private readonly model: CostModel,
    names: Iterable<readonly [Literal, string]>,
    readonly temporaries = new Temporaries(),
  ) {
    this.names = new Map([[TRUE, dialect.truth], ...names]);
  }

  operand(literal: Literal): string {
    const value = this.ir.numberAt(literal & ~1);
    const text = value === undefined ? (this.names.get(literal & ~1) as string) : this.dialect.number(value);
    return literal & 1 ? (this.ir.type(literal) === 'condition' ? this.dialect.not : '-') + text : text;
  }

  /** What depends on no vector is computed ahead of the loop over them. `vector` has the arguments that stand for one. */
  body(body: Body, vector: readonly Literal[] = [], kept: readonly Literal[] = []): string[] {
    const { ir, dialect } = this;
    const { once, sweeps, shortcut, grouped } = body;
    this.exact = new Set(ir.live(body.exact));
    const rows: Port = { name: 'vectors', rows: 'vectors', length: vector.length };
    const lists = [vector, grouped?.vectors ?? []];
    for (const list of lists)
      for (const [index, argument] of list.entries()) this.names.set(argument, dialect.element(rows, TURN, index));
    const seeded = dependents(ir, ir.live(bodyRoots(body)), lists.flat());
    const labelsOf = (block: Block) =>
      [...rootsOf(block), ...ir.live(rootsOf(block)).flatMap((x) => (seeded.has(x) ? ir.operands(x) : []))].filter(
        (x) => !seeded.has(x & ~1),
      );
    const each = (block: Block) => dialect.count(TURN, dialect.vectorCount, this.block(block));
    if (grouped && dialect.inGroups) {
      const ahead = this.block(once, [...sweeps, grouped].flatMap(labelsOf));
      return [...ahead, ...dialect.inGroups(TURN, this.model.lanes, this.block(grouped), sweeps.flatMap(each))];
    }
    if (shortcut === undefined)
      return [...this.block(once, [...kept, ...sweeps.flatMap(labelsOf)], true), ...sweeps.flatMap(each)];

    const first = this.block(once, [shortcut, ...ir.live([...rootsOf(once), shortcut])]);
    const [then, otherwise] = sweeps.map((block) => {
      const { names } = this;
      this.names = new Map(names);
      const lines = [...this.block(NOTHING, labelsOf(block)), ...each(block)];
      this.names = names;
      return lines;
    });
    return [...first, ...dialect.when(dialect.any(this.operand(shortcut ^ 1)), otherwise, then)];
  }

  /** Computes what is stored, watched or `kept`. What is kept can be named afterwards. */
  block({ stores, watched }: Block, kept: readonly Literal[] = [], maySplit = false): string[] {
    const { ir, dialect, names } = this;
    const roots = [...stores.map(({ value }) => value), ...watched, ...kept];
    const operations = ir.live(roots, (x) => names.has(x));
    const { order } = schedule(ir, operations, roots, this.exact, this.model);
    const lives = new Lifetimes(ir, operations, order, kept, maySplit ? dialect.parts : undefined);
    const { isSplit } = lives;
    this.isSplit ||= isSplit;

    let turn = 0;
    const parts: string[][] = [[]];
    const write = (...lines: string[]) => void parts[parts.length - 1].push(...lines);
    const releases = new Map<Literal, () => void>();
    const claim = (operation: Literal) => {
      const { target, name, release } = this.variable(ir.type(operation), lives.crossesParts(operation));
      names.set(operation, name);
      releases.set(operation, release);
      return target;
    };
    // A value that waits for its test keeps its temporary.
    const releaseIfDead = (value: Literal) => {
      if (lives.isNeededAfter(value, turn) || tests.some((test) => test.holds(value))) return;
      releases.get(value)?.();
      releases.delete(value);
    };
    const tests = [this.test, VECTOR_TEST].map(
      (sum) =>
        new FiniteTest(dialect, sum, (statement, tested) => {
          write(statement);
          tested.forEach(releaseIfDead);
        }),
    );

    // A value is stored and tested as soon as it is there. If it was there before, that is done last.
    const duties = new Map<Literal | 'last', (() => void)[]>();
    const after = (value: Literal, duty: () => void) => {
      const moment = lives.owns(value) ? value & ~1 : 'last';
      if (!duties.get(moment)?.push(duty)) duties.set(moment, [duty]);
    };
    for (const store of stores) after(store.value, () => write(this.store(store)));
    for (const value of watched)
      after(value, () => tests[Number(ir.type(value) === 'vector')].add(value, this.operand(value)));

    const pairs = isSplit ? undefined : sinesAndCosines(ir, order);
    for (const operation of order) {
      if (lives.partOf(turn) === parts.length) {
        for (const test of tests) test.flush();
        parts.push([]);
      }
      const [angle] = ir.operands(operation);
      const pair = names.has(operation) ? undefined : pairs?.get(operation);
      if (ir.opcode(operation) === 'loop') write(...this.loop(operation, isSplit));
      else if (pair && dialect.sineAndCosine?.(ir, angle, '')) {
        const [sine, cosine] = pair.map((x) => (x === undefined ? undefined : claim(x)));
        write(...(dialect.sineAndCosine(ir, angle, this.operand(angle), sine, cosine) as string[]));
      }
      const expression = names.has(operation) ? undefined : this.expression(operation);
      lives.inputsOf(operation).forEach(releaseIfDead);
      if (expression !== undefined) write(dialect.assign(claim(operation), expression));
      for (const duty of duties.get(operation) ?? []) duty();
      releaseIfDead(operation);
      turn++;
    }
    for (const duty of duties.get('last') ?? []) duty();
    for (const test of tests) test.flush();
    return isSplit ? parts.flatMap((lines, index) => dialect.part?.(index, lines) ?? lines) : parts[0];
  }

  /** Where the test is kept. */
  get test(): string {
    return this.isSplit ? `${SHARED}[0]` : TEST;
  }

  private variable(type: ValueType, isShared: boolean) {
    const pool = isShared ? this.temporaries.shared : this.temporaries.pools[type];
    const slot = pool.take();
    const target = isShared ? `${SHARED}[${slot}]` : `t${slot}${SUFFIX[type]}`;
    return {
      target,
      name: isShared && type === 'condition' ? `(${target} != 0)` : target,
      release: () => pool.release(slot),
    };
  }

  private store({ port, position, value }: Store): string {
    const { dialect } = this;
    const [row, index] =
      typeof port.rows === 'number'
        ? [Math.floor(position / port.length), position % port.length]
        : [port.rows && TURN, position];
    const write = this.ir.type(value) === 'vector' ? dialect.storeVector : dialect.assign;
    const isSplat = dialect.isMasked && this.ir.numberAt(value) !== undefined;
    return write?.(dialect.element(port, row, index), isSplat ? this.first(value) : this.operand(value)) as string;
  }

  /** An operand that is fit to be stored in a variable. */
  private first(value: Literal): string {
    return (
      (this.ir.numberAt(value) !== undefined && this.dialect.variable?.(this.operand(value))) || this.operand(value)
    );
  }

  private loop(loop: Literal, isShared: boolean): string[] {
    const { ir, dialect } = this;
    const region = ir.region(loop);
    const { body, inputs, variables } = region;
    const own = variables.map(({ current }) => this.variable(body.type(current), isShared));
    const texts = [
      ...ir.operands(loop).map((x, i) => [inputs[i], this.operand(x)] as const),
      ...own.map(({ name }, i) => [variables[i].current, name] as const),
    ];
    const inner = new Writer(body, dialect, this.model, texts, this.temporaries);
    const exact = [...this.exact]
      .filter((x) => ir.opcode(x) === 'result' && ir.operands(x)[0] === loop)
      .map((x) => ir.index(x));
    inner.exact = new Set(body.live(neededVariables(region, exact).map((index) => variables[index].next)));
    const start = variables.map(({ initial }, i) => dialect.assign(own[i].target, inner.first(initial)));
    const goes = variables[0].current;
    // All variables change at once, so one that takes the value of another takes it by way of a temporary.
    const nexts = variables.map(({ current, next }) =>
      dialect.isMasked
        ? body.select(goes, next, current)
        : body.operands(next).length === 0 && next !== current && body.numberAt(next) === undefined
          ? body.apply('like', next, next)
          : next,
    );
    const turn = [
      ...inner.block(NOTHING, nexts),
      ...nexts.flatMap((next, i) =>
        next === variables[i].current ? [] : dialect.assign(own[i].target, inner.first(next)),
      ),
    ];
    this.names.set(loop, '');
    this.loops.set(
      loop,
      own.map(({ name }) => name),
    );
    return [...start, ...dialect.repeat(dialect.any(own[0].name), turn)];
  }

  private expression(operation: Literal): string {
    const { ir, dialect } = this;
    const [opcode, operands] = [ir.opcode(operation), ir.operands(operation)];
    if (opcode === 'result') return this.loops.get(operands[0])?.[ir.index(operation)] as string;
    // Only a product that has no statement of its own is without a name.
    const texts = operands.map((x) =>
      this.names.has(x & ~1) || ir.numberAt(x) !== undefined
        ? this.operand(x)
        : (x & 1 ? '-' : '') + this.expression(x & ~1),
    );
    const [a, b] = texts;
    const isExact = this.exact.has(operation);
    const product = (text: string) => (isExact && dialect.rounded?.(text)) || text;
    const exponent = opcode === 'pow' ? ir.numberAt(operands[1]) : undefined;
    if (opcode === '+')
      return operands[1] & 1 ? `${a} - ${b.slice(1)}` : operands[0] & 1 ? `${b} - ${a.slice(1)}` : `${a} + ${b}`;
    if (opcode === '*') return product(`${a} * ${b}`);
    if (isSmallPower(exponent) && (!isExact || dialect.multipliesPowers))
      return product(power(a, exponent as number, dialect.number(1)));
    return dialect.special?.(ir, operation, texts) ?? spell(dialect, opcode as Operator, texts);
  }
}

/** For each sine and cosine, the sine and the cosine of its angle, as far as they are among the operations. */
function sinesAndCosines(ir: Ir, operations: readonly Literal[]): Map<Literal, (Literal | undefined)[]> {
  const byAngle = new Map<Literal, (Literal | undefined)[]>();
  const pairs = new Map<Literal, (Literal | undefined)[]>();
  for (const operation of operations) {
    const index = ['sin', 'cos'].indexOf(ir.opcode(operation));
    if (index < 0) continue;
    const [angle] = ir.operands(operation);
    const pair = byAngle.get(angle) ?? [];
    pair[index] = operation;
    byAngle.set(angle, pair);
    pairs.set(operation, pair);
  }
  return pairs;
}

export function spell(dialect: Dialect, operator: Operator, operands: readonly string[]): string {
  const { spelling } = OPERATORS[operator];
  const template = spelling?.[dialect.language] ?? spelling?.all;
  if (template === undefined) return dialect.call(operator, operands);
  return (dialect.adapt?.(template) ?? template).replace(/\$(\d)/g, (_, index) => operands[index]);
}

/** By repeated squaring. A compiler computes equal factors once. */
function power(base: string, exponent: number, one: string): string {
  if (exponent < 0) return `${one} / ${power(base, -exponent, one)}`;
  if (exponent === 1) return base;
  const half = power(base, exponent >> 1, one);
  return `(${half} * ${half}${exponent & 1 ? ` * ${base}` : ''})`;
}
