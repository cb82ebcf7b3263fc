// The one form of numerical code: numbered operations in typed arrays. Operands come before their uses, and no operation
// comes twice. As in a `Program`, `literal ^ 1` is the negative of a number, and here also the negation of a condition.
// Every operation is pure and total, so a branch is a `select` between two sides that are both computed.
import { widened } from '../core/arrays.js';
import { checkLimit } from '../core/limits.js';
import { type Literal, literalOf, nodeOf, ONE } from '../core/program.js';
import { type Builder, FALSE, OPERATORS, type Operator, TRUE, ZERO } from './operators.js';

/**
 * What a node may be besides an operator. A `flag` is an argument that is a condition. A `loop` runs a `Region`, and a
 * `result` is what one of its variables holds in the end. `pack` makes a vector of numbers, `lane` takes one out,
 * and `shuffle` picks the lanes of a vector from two others.
 */
const FORMS = ['constant', 'true', 'argument', 'flag', 'loop', 'result', 'pack', 'lane', 'shuffle'] as const;
export type Opcode = Operator | (typeof FORMS)[number];
export type ValueType = 'number' | 'condition' | 'vector';

const OPCODES = [...FORMS, ...Object.keys(OPERATORS)] as readonly Opcode[];
const NUMBER_OF = new Map(OPCODES.map((opcode, number) => [opcode, number]));
const TYPES: readonly ValueType[] = ['number', 'condition', 'vector'];
const MOST_NODES = 12_000_000;

/** A variable of a loop. All three are literals of its body. */
export interface LoopVariable {
  /** The argument that stands for it during a turn. */
  readonly current: Literal;
  readonly initial: Literal;
  readonly next: Literal;
}

/** The body of a loop. It is repeated while its first variable, a condition, holds. */
export interface Region {
  readonly body: Ir;
  /** The argument of the body that stands for each operand of the loop. */
  readonly inputs: readonly Literal[];
  /** Each starts as an input or a constant. Differentiation adds more. */
  readonly variables: LoopVariable[];
}

export const isZero = (literal: Literal): boolean => nodeOf(literal) === nodeOf(ZERO);
export const isOperator = (opcode: Opcode): opcode is Operator => opcode in OPERATORS;

export class Ir implements Builder {
  size = 0;
  /** The values that a simplification has taken to be finite, as `0 * x = 0` does. */
  readonly assumed: Literal[] = [];
  /** From now on every product is one in which a zero stops an infinity or a NaN. */
  absorbs = false;
  private opcodes = new Uint8Array(64);
  private types = new Uint8Array(64);
  private widths = new Uint8Array(64);
  /** The value of a constant, which is never negative, or the index of a result or a lane. */
  private payloads = new Float64Array(64);
  private starts = new Int32Array(65);
  private pool = new Int32Array(128);
  /** A hash table of the operations, with open addressing. No operation has the literal 0, which marks a free slot. */
  private table = new Int32Array(128);
  private readonly constants = new Map<number, Literal>();
  private readonly regions = new Map<number, Region>();

  /** `exact` forgoes the simplifications that could change a result: a NaN, an infinity, or the sign of a zero. */
  constructor(public exact = false) {
    this.constant(1);
    this.constant(0);
    this.append('true', [], 'condition');
  }

  opcode(literal: Literal): Opcode {
    return OPCODES[this.opcodes[nodeOf(literal)]];
  }

  /** Those of a product or quotient are never negated. Those of `select` are a condition and its two sides. */
  operands(literal: Literal): Literal[] {
    const operands: Literal[] = [];
    for (let i = this.starts[nodeOf(literal)]; i < this.starts[nodeOf(literal) + 1]; i++) operands.push(this.pool[i]);
    return operands;
  }

  type(literal: Literal): ValueType {
    return TYPES[this.types[nodeOf(literal)]];
  }

  /** The numbers in a vector, and 1 for any other value. */
  lanes(literal: Literal): number {
    return this.widths[nodeOf(literal)];
  }

  /** Which variable a result is, or which lane a lane. */
  index(literal: Literal): number {
    return this.payloads[nodeOf(literal)];
  }

  region(loop: Literal): Region {
    return this.regions.get(nodeOf(loop)) as Region;
  }

  /** The number that a literal stands for, if it is a constant. */
  numberAt(literal: Literal): number | undefined {
    if (this.opcodes[nodeOf(literal)] !== 0) return undefined;
    return literal & 1 ? -this.payloads[nodeOf(literal)] : this.payloads[nodeOf(literal)];
  }

  /** The operations that the roots need, operands first. Constants, arguments and what is `known` are left out. */
  live(roots: Iterable<Literal>, known?: (operation: Literal) => boolean): Literal[] {
    const { starts, pool } = this;
    const needed = new Uint8Array(this.size);
    for (const root of roots) needed[nodeOf(root)] = 1;
    const found: Literal[] = [];
    for (let node = this.size - 1; node >= 0; node--) {
      if (!needed[node] || (starts[node] === starts[node + 1] && !this.regions.has(node))) continue;
      if (known?.(literalOf(node))) continue;
      found.push(literalOf(node));
      for (let i = starts[node]; i < starts[node + 1]; i++) needed[nodeOf(pool[i])] = 1;
    }
    return found.reverse();
  }

  constant(signed: number): Literal {
    const value = Math.abs(signed);
    const literal = this.constants.get(value) ?? this.append('constant', [], 'number', value);
    this.constants.set(value, literal);
    return literal | Number(signed < 0 || Object.is(signed, -0));
  }

  argument(type: ValueType = 'number'): Literal {
    return this.append(type === 'condition' ? 'flag' : 'argument', [], type);
  }

  add(left: Literal, right: Literal): Literal {
    const folded = this.fold('+', [left, right]);
    if (folded !== undefined) return folded;
    if (this.exact) return this.intern('+', sorted(left, right));
    if (isZero(left)) return right;
    if (isZero(right)) return left;
    if (left === (right ^ 1)) return this.assume(left, ZERO);
    const [same, opposite] = [0, 1].map((sign) => this.table[this.slot('+', sorted(left ^ sign, right ^ sign), 0)]);
    return opposite && !(same && same < opposite) ? opposite ^ 1 : same || this.intern('+', sorted(left, right));
  }

  subtract(left: Literal, right: Literal): Literal {
    return this.add(left, right ^ 1);
  }

  multiply(left: Literal, right: Literal, operator: '*' | 'times' = this.absorbs ? 'times' : '*'): Literal {
    const [a, b] = sorted(left & ~1, right & ~1);
    const sign = (left ^ right) & 1;
    const folded = a === ONE ? b : this.fold(operator, [a, b]);
    if (folded !== undefined) return folded ^ sign;
    if (a === ZERO && operator === 'times') return ZERO;
    if (operator === 'times' && [a, b].some((x) => Number.isFinite(this.numberAt(x))))
      return this.multiply(left, right, '*');
    return (a === ZERO && !this.exact ? this.assume(b, ZERO) : this.intern(operator, [a, b])) ^ sign;
  }

  divide(left: Literal, right: Literal): Literal {
    const divisor = this.numberAt(right);
    if (divisor !== undefined && hasExactReciprocal(divisor)) return this.multiply(left, this.constant(1 / divisor));
    const operands = [left & ~1, right & ~1];
    const vanishes = isZero(left) && divisor === undefined && !this.exact;
    const quotient = vanishes ? this.assume(this.reciprocal(right), ZERO) : this.fold('/', operands);
    return (quotient ?? this.intern('/', operands)) ^ ((left ^ right) & 1);
  }

  reciprocal(operand: Literal): Literal {
    return this.divide(ONE, operand);
  }

  /** JavaScript's `pow` itself takes these shortcuts, so they change no digit. */
  power(base: Literal, exponent: Literal): Literal {
    const n = this.numberAt(exponent);
    if (n === 0) return ONE;
    if (n === 1) return base;
    if (n === 2) return this.multiply(base, base);
    if (n === -1) return this.reciprocal(base);
    if (n === 0.5 && !this.exact) return this.assume(base, this.apply('sqrt', base));
    return this.fold('pow', [base, exponent]) ?? this.intern('pow', [base, exponent]);
  }

  and(left: Literal, right: Literal): Literal {
    if (this.implies(left, right)) return left;
    if (this.implies(right, left)) return right;
    if (this.implies(left, right ^ 1) || this.implies(right, left ^ 1)) return FALSE;
    return this.resolve(left, right) ?? this.resolve(right, left) ?? this.intern('and', sorted(left, right));
  }

  or(left: Literal, right: Literal): Literal {
    return this.and(left ^ 1, right ^ 1) ^ 1;
  }

  /** Chooses between two numbers, or two conditions. */
  select(condition: Literal, then: Literal, otherwise: Literal): Literal {
    if (condition & 1) return this.select(condition ^ 1, otherwise, then);
    if (condition === TRUE || then === otherwise) return then;
    if (this.type(then) === 'condition') return this.or(this.and(condition, then), this.and(condition ^ 1, otherwise));
    return this.intern('select', [condition, then, otherwise]);
  }

  /** Any operator, by its name. */
  apply(operator: Operator, ...operands: Literal[]): Literal {
    const [first, second, third] = operands;
    switch (operator) {
      case '+':
        return this.add(first, second);
      case '*':
      case 'times':
        return this.multiply(first, second, operator);
      case '/':
        return this.divide(first, second);
      case 'pow':
        return this.power(first, second);
      case 'and':
        return this.and(first, second);
      case 'select':
        return this.select(first, second, third);
      default:
        return this.fold(operator, operands) ?? this.intern(operator, operator === 'abs' ? [first & ~1] : operands);
    }
  }

  /** The two parts of a condition that is a conjunction, and otherwise none. */
  conjuncts(condition: Literal): readonly Literal[] {
    return this.opcode(condition) === 'and' && !(condition & 1) ? this.operands(condition) : [];
  }

  /** `closeLoop` is the easy way to a region. */
  loop(region: Region, operands: readonly Literal[]): Literal {
    const loop = this.append('loop', operands, 'number');
    this.regions.set(nodeOf(loop), region);
    return loop;
  }

  result(loop: Literal, variable: number): Literal {
    const { body, variables } = this.region(loop);
    return this.intern('result', [loop], body.type(variables[variable].current), variable);
  }

  pack(lanes: readonly Literal[]): Literal {
    return this.intern('pack', lanes, 'vector');
  }

  lane(vector: Literal, index: number): Literal {
    return this.intern('lane', [vector & ~1], 'number', index) ^ (vector & 1);
  }

  /** The lanes of `second` are numbered after those of `first`. */
  shuffle(first: Literal, second: Literal, picks: readonly number[]): Literal {
    return this.intern(
      'shuffle',
      [first, second],
      'vector',
      picks.reduce((digits, pick) => digits * 2 * picks.length + pick),
    );
  }

  picks(shuffle: Literal): number[] {
    const [digits, lanes] = [this.index(shuffle), this.lanes(shuffle)];
    return Array.from(
      { length: lanes },
      (_, lane) => Math.floor(digits / (2 * lanes) ** (lanes - 1 - lane)) % (2 * lanes),
    );
  }

  private assume(finite: Literal, simplified: Literal): Literal {
    this.assumed.push(finite);
    return simplified;
  }

  private implies(premise: Literal, conclusion: Literal): boolean {
    return premise === conclusion || conclusion === TRUE || this.conjuncts(premise).includes(conclusion);
  }

  /** a ∧ ¬(a ∧ b) is a ∧ ¬b, and ¬(a ∧ ¬b) ∧ ¬(a ∧ b) is ¬a. So conditions shrink again where branches meet. */
  private resolve(left: Literal, right: Literal): Literal | undefined {
    const [denied, alsoDenied] = [this.conjuncts(right ^ 1), this.conjuncts(left ^ 1)];
    for (const [index, a] of denied.entries()) {
      const b = denied[1 - index];
      if (left === a) return this.and(a, b ^ 1);
      if (alsoDenied.includes(a) && alsoDenied.includes(b ^ 1)) return a ^ 1;
    }
    return undefined;
  }

  private fold(operator: Operator, operands: readonly Literal[]): Literal | undefined {
    for (const operand of operands) if (this.opcodes[nodeOf(operand)] !== 0) return undefined;
    const { evaluate, isCondition } = OPERATORS[operator];
    const result = evaluate(...operands.map((operand) => this.numberAt(operand) as number));
    if (isCondition) return result > 0 ? TRUE : FALSE;
    return this.constant(result);
  }

  private intern(opcode: Opcode, operands: readonly Literal[], type?: ValueType, payload = 0): Literal {
    if (2 * this.size > this.table.length) this.rehash();
    const slot = this.slot(opcode, operands, payload);
    this.table[slot] ||= this.append(opcode, operands, type ?? this.typeOf(opcode as Operator, operands), payload);
    return this.table[slot];
  }

  /** A number that meets a vector is copied to all its lanes. */
  private typeOf(operator: Operator, operands: readonly Literal[]): ValueType {
    if (OPERATORS[operator].isCondition) return 'condition';
    if (operator === 'like') return this.type(operands[0]);
    return operands.some((operand) => this.type(operand) === 'vector') ? 'vector' : 'number';
  }

  /** Where an operation is in the table, or would go. */
  private slot(opcode: Opcode, operands: readonly Literal[], payload: number): number {
    const { table, starts, pool } = this;
    const number = NUMBER_OF.get(opcode) as number;
    let hash = number + 64 * payload;
    for (const operand of operands) hash = Math.imul(Math.imul(hash, 31) ^ (hash >>> 15) ^ operand, 0x9e3779b1);
    const mask = table.length - 1;
    for (let slot = hash >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      const node = nodeOf(table[slot]);
      if (node === 0) return slot;
      if (this.opcodes[node] !== number || this.payloads[node] !== payload) continue;
      const start = starts[node];
      if (starts[node + 1] - start === operands.length && operands.every((x, i) => x === pool[start + i])) return slot;
    }
  }

  private rehash(): void {
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(4 * this.size)));
    for (let node = 0; node < this.size; node++) {
      const literal = literalOf(node);
      const operands = this.operands(literal);
      if (operands.length > 0) this.table[this.slot(this.opcode(literal), operands, this.payloads[node])] = literal;
    }
  }

  private append(opcode: Opcode, operands: readonly Literal[], type: ValueType, payload = 0): Literal {
    const node = this.size++;
    if (node === this.opcodes.length) {
      checkLimit(node, MOST_NODES, 'operations in the function and its derivative');
      this.opcodes = widened(this.opcodes, 2 * node);
      this.types = widened(this.types, 2 * node);
      this.widths = widened(this.widths, 2 * node);
      this.payloads = widened(this.payloads, 2 * node);
      this.starts = widened(this.starts, 2 * node + 1);
    }
    const end = this.starts[node] + operands.length;
    if (end > this.pool.length) this.pool = widened(this.pool, 2 * end);
    for (let i = 0; i < operands.length; i++) this.pool[this.starts[node] + i] = operands[i];
    this.starts[node + 1] = end;
    this.opcodes[node] = NUMBER_OF.get(opcode) as number;
    this.types[node] = TYPES.indexOf(type);
    this.widths[node] =
      type !== 'vector' ? 1 : opcode === 'pack' ? operands.length : Math.max(...operands.map((x) => this.lanes(x)));
    this.payloads[node] = payload;
    return literalOf(node);
  }
}

const sorted = (a: Literal, b: Literal) => (a <= b ? [a, b] : [b, a]);

function hasExactReciprocal(value: number): boolean {
  const exponent = Math.round(Math.log2(Math.abs(value)));
  return Math.abs(exponent) < 1000 && Math.abs(value) === 2 ** exponent;
}
