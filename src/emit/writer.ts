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

/** The sum that is finite if all watched numbers are, that for vectors, and the array of what several parts share. */
export const [TEST, VECTOR_TEST, SHARED] = ['oja_test', 'oja_tests', 'oja_shared'];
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
  private names: Map<Literal, string>;
  private readonly loops = new Map<Literal, string[]>();
  private exact: ReadonlySet<Literal> = new Set();
  private isSplit = false;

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
  body(body: Body, vector: readonly Literal[] = []): string[] {
    const { ir, dialect } = this;
    const { once, sweeps, shortcut } = body;
    this.exact = new Set(ir.live(body.exact));
    const rows: Port = { name: 'vectors', rows: 'vectors', length: vector.length };
    for (const [index, argument] of vector.entries()) this.names.set(argument, dialect.element(rows, TURN, index));
    const seeded = dependents(ir, ir.live(bodyRoots(body)), vector);
    const labelsOf = (block: Block) =>
      [...rootsOf(block), ...ir.live(rootsOf(block)).flatMap((x) => (seeded.has(x) ? ir.operands(x) : []))].filter(
        (x) => !seeded.has(x & ~1),
      );
    const each = (block: Block) => dialect.count(TURN, dialect.vectorCount, this.block(block));
    if (shortcut === undefined) return [...this.block(once, sweeps.flatMap(labelsOf), true), ...sweeps.flatMap(each)];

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
    const turnOf = new Map(order.map((operation, turn) => [operation, turn]));
    const isOwn = new Set(operations);
    const inputsOf = (x: Literal): Literal[] =>
      ir
        .operands(x)
        .flatMap((operand) =>
          isOwn.has(operand & ~1) && !turnOf.has(operand & ~1) ? inputsOf(operand & ~1) : [operand & ~1],
        );
    const lastUse = new Map(order.flatMap((operation, turn) => inputsOf(operation).map((input) => [input, turn])));
    for (const value of kept) lastUse.set(value & ~1, Infinity);
    const longest =
      maySplit && order.length > (dialect.longestPart ?? Infinity) ? (dialect.longestPart as number) : Infinity;
    const partOf = (turn: number) => Math.floor(turn / longest);
    const isSplit = longest < Infinity;
    this.isSplit ||= isSplit;

    const parts: string[][] = [[]];
    const write = (...lines: string[]) => void parts[parts.length - 1].push(...lines);
    const releases = new Map<Literal, () => void>();
    const claim = (operation: Literal) => {
      const turn = turnOf.get(operation) as number;
      const { target, name, release } = this.variable(
        ir.type(operation),
        isSplit && partOf(lastUse.get(operation) ?? turn) !== partOf(turn),
      );
      names.set(operation, name);
      releases.set(operation, release);
      return target;
    };
    const release = (value: Literal) => {
      releases.get(value)?.();
      releases.delete(value);
    };
    const tests = this.tests(write);
    const duties = new Map<Literal, (() => void)[]>();
    const late: (() => void)[] = [];
    const after = (value: Literal, duty: () => void) =>
      (isOwn.has(value & ~1) ? (duties.get(value & ~1) ?? duties.set(value & ~1, []).get(value & ~1)) : late)?.push(
        duty,
      );
    for (const store of stores) after(store.value, () => write(this.store(store)));
    // A value that waits for its test keeps its temporary.
    for (const value of watched)
      after(value, () => tests.add(value, () => void ((lastUse.get(value) ?? 0) <= now && release(value))));
    const angles = new Map(
      order.filter((x) => ['sin', 'cos'].includes(ir.opcode(x))).map((x) => [`${ir.opcode(x)} ${ir.operands(x)}`, x]),
    );

    let now = 0;
    for (const operation of order) {
      if (partOf(now) === parts.length) {
        tests.flush();
        parts.push([]);
      }
      const [opcode, [angle]] = [ir.opcode(operation), ir.operands(operation)];
      const pair =
        opcode === 'sin' || opcode === 'cos' ? ['sin', 'cos'].map((name) => angles.get(`${name} ${angle}`)) : [];
      if (opcode === 'loop') write(...this.loop(operation, isSplit));
      else if (!names.has(operation) && pair.length > 0 && !isSplit && dialect.sineAndCosine?.(ir, angle, '')) {
        const [sine, cosine] = pair.map((x) => (x === undefined ? undefined : claim(x)));
        write(...(dialect.sineAndCosine(ir, angle, this.operand(angle), sine, cosine) as string[]));
      }
      const expression = names.has(operation) ? undefined : this.expression(operation);
      const isFree = (value: Literal) => (lastUse.get(value) ?? 0) <= now && !tests.holds(value);
      for (const input of inputsOf(operation)) if (isFree(input)) release(input);
      if (expression !== undefined) write(dialect.assign(claim(operation), expression));
      for (const duty of duties.get(operation) ?? []) duty();
      if (isFree(operation)) release(operation);
      now++;
    }
    for (const duty of late) duty();
    tests.flush();
    return isSplit ? parts.flatMap((lines, index) => dialect.part?.(index, lines) ?? lines) : parts[0];
  }

  /** Where the test is kept. */
  get test(): string {
    return this.isSplit ? `${SHARED}[0]` : TEST;
  }

  /** Adds watched values to the test three at a time, as a * b + c, which takes two instructions. */
  private tests(write: (line: string) => void) {
    const waiting = { number: new Map<Literal, () => void>(), vector: new Map<Literal, () => void>() };
    const flush = (type: keyof typeof waiting) => {
      const entries = [...waiting[type]];
      waiting[type].clear();
      const terms = entries.map(([value]) => this.operand(value));
      if (terms.length > 1 && !this.dialect.isNarrow) terms.splice(0, 2, `${terms[0]} * ${terms[1]}`);
      const sum = type === 'vector' ? VECTOR_TEST : this.test;
      if (terms.length > 0)
        write(this.dialect.assign(sum, `${sum} + ${terms.length > 1 ? `(${terms.join(' + ')})` : terms[0]}`));
      for (const [, done] of entries) done();
    };
    return {
      add: (value: Literal, done: () => void) => {
        const type = this.ir.type(value) as keyof typeof waiting;
        if (waiting[type].set(value, done).size === 3) flush(type);
      },
      holds: (value: Literal) => waiting.number.has(value) || waiting.vector.has(value),
      flush: () => [flush('number'), flush('vector')],
    };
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
