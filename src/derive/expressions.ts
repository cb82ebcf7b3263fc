import { checkLimit } from '../core/limits.js';
import { type Literal, literalOf, nodeOf, ONE } from '../core/program.js';
import { compute, isCondition, type Operation } from './operations.js';

export interface Expression {
  readonly operator: Operation | 'constant' | 'argument' | 'true';
  /** Those of `*` and `/` are never negated. Those of `select` are a condition and its two sides. */
  readonly operands: readonly Literal[];
  /** Of a constant, which is never negative. */
  readonly value?: number;
}

const MOST_EXPRESSIONS = 3_000_000;

export const ZERO: Literal = literalOf(1);
export const TRUE: Literal = literalOf(2);
export const FALSE: Literal = TRUE ^ 1;

export const isZero = (literal: Literal): boolean => nodeOf(literal) === nodeOf(ZERO);

/**
 * The one intermediate form: a list of expressions in which operands come before their uses, and no expression comes
 * twice. As in a `Program`, `literal ^ 1` is the negative of a number, and here also the negation of a condition.
 * Constants are folded, and no simplification changes a finite result, but for the sign of a zero.
 */
export class Expressions {
  readonly nodes: Expression[] = [];
  private readonly constants = new Map<number, Literal>();
  /** A hash table of the operations, with open addressing. No operation has the literal 0, which marks a free slot. */
  private table = new Int32Array(64);

  /** `keepsSignOfZero` forgoes the simplifications that could turn 0 into -0, or back. */
  constructor(public keepsSignOfZero = false) {
    this.constant(1);
    this.constant(0);
    this.append({ operator: 'true', operands: [] });
  }

  at(literal: Literal): Expression {
    return this.nodes[nodeOf(literal)];
  }

  /** The number that a literal stands for, if it is a constant. */
  numberAt(literal: Literal): number | undefined {
    const { value } = this.at(literal);
    return value !== undefined && literal & 1 ? -value : value;
  }

  constant(signed: number): Literal {
    const value = Math.abs(signed);
    const literal = this.constants.get(value) ?? this.append({ operator: 'constant', operands: [], value });
    this.constants.set(value, literal);
    return literal | Number(signed < 0 || Object.is(signed, -0));
  }

  argument(): Literal {
    return this.append({ operator: 'argument', operands: [] });
  }

  add(left: Literal, right: Literal): Literal {
    const folded = this.fold('+', [left, right]);
    if (folded !== undefined) return folded;
    if (this.keepsSignOfZero) return this.intern('+', sorted(left, right));
    if (isZero(left)) return right;
    if (isZero(right)) return left;
    if (left === (right ^ 1)) return ZERO;
    const opposite = this.table[this.slot('+', sorted(left ^ 1, right ^ 1))];
    return opposite ? opposite ^ 1 : this.intern('+', sorted(left, right));
  }

  subtract(left: Literal, right: Literal): Literal {
    return this.add(left, right ^ 1);
  }

  multiply(left: Literal, right: Literal): Literal {
    const operands = sorted(left & ~1, right & ~1);
    const simple = operands[0] === ONE ? operands[1] : this.absorbs(operands[0]);
    return (this.fold('*', operands) ?? simple ?? this.intern('*', operands)) ^ ((left ^ right) & 1);
  }

  divide(left: Literal, right: Literal): Literal {
    const divisor = this.numberAt(right);
    if (divisor !== undefined && hasExactReciprocal(divisor)) return this.multiply(left, this.constant(1 / divisor));
    const operands = [left & ~1, right & ~1];
    return (this.fold('/', operands) ?? this.absorbs(left) ?? this.intern('/', operands)) ^ ((left ^ right) & 1);
  }

  reciprocal(operand: Literal): Literal {
    return this.divide(ONE, operand);
  }

  /** JavaScript's `pow` itself takes these shortcuts, so they change no digit. */
  power(base: Literal, exponent: Literal): Literal {
    switch (this.numberAt(exponent)) {
      case -1:
        return this.reciprocal(base);
      case 0:
        return ONE;
      case 0.5:
        return this.apply('sqrt', base);
      case 1:
        return base;
      case 2:
        return this.multiply(base, base);
      default:
        return this.fold('pow', [base, exponent]) ?? this.intern('pow', [base, exponent]);
    }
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

  /** Chooses between two numbers. */
  select(condition: Literal, then: Literal, otherwise: Literal): Literal {
    if (condition & 1) return this.select(condition ^ 1, otherwise, then);
    return condition === TRUE || then === otherwise ? then : this.intern('select', [condition, then, otherwise]);
  }

  /** Chooses between two conditions. */
  either(condition: Literal, then: Literal, otherwise: Literal): Literal {
    return then === otherwise ? then : this.or(this.and(condition, then), this.and(condition ^ 1, otherwise));
  }

  /** Any operation, by its name. */
  apply(operator: Operation, ...operands: Literal[]): Literal {
    const [first, second, third] = operands;
    switch (operator) {
      case '+':
        return this.add(first, second);
      case '*':
        return this.multiply(first, second);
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

  /** The operations that the roots need, as node numbers in ascending order. */
  operations(roots: Iterable<Literal>): number[] {
    const needed = new Uint8Array(this.nodes.length);
    for (const root of roots) needed[nodeOf(root)] = 1;
    const found: number[] = [];
    for (let node = needed.length - 1; node >= 0; node--) {
      if (!needed[node] || this.nodes[node].operands.length === 0) continue;
      found.push(node);
      for (const operand of this.nodes[node].operands) needed[nodeOf(operand)] = 1;
    }
    return found.reverse();
  }

  /** The two parts of a condition that is a conjunction, and otherwise none. */
  conjuncts(condition: Literal): readonly Literal[] {
    const { operator, operands } = this.at(condition);
    return operator === 'and' && !(condition & 1) ? operands : [];
  }

  private absorbs(factor: Literal): Literal | undefined {
    return isZero(factor) && !this.keepsSignOfZero ? ZERO : undefined;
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

  private fold(operator: Operation, operands: readonly Literal[]): Literal | undefined {
    if (!operands.every((operand) => this.at(operand).operator === 'constant')) return undefined;
    const result = compute(
      operator,
      operands.map((operand) => this.numberAt(operand) as number),
    );
    if (isCondition(operator)) return result > 0 ? TRUE : FALSE;
    return this.constant(result);
  }

  private intern(operator: Operation, operands: readonly Literal[]): Literal {
    if (2 * this.nodes.length > this.table.length) this.rehash();
    const slot = this.slot(operator, operands);
    this.table[slot] ||= this.append({ operator, operands });
    return this.table[slot];
  }

  /** Where an operation is in the table, or would go. */
  private slot(operator: Expression['operator'], operands: readonly Literal[]): number {
    let hash = operator.charCodeAt(0);
    for (const operand of operands) hash = Math.imul(hash ^ (hash >>> 15) ^ operand, 0x9e3779b1);
    const mask = this.table.length - 1;
    for (let slot = hash >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      if (!this.table[slot]) return slot;
      const other = this.at(this.table[slot]);
      const isAlike = other.operator === operator && other.operands.length === operands.length;
      if (isAlike && operands.every((operand, index) => operand === other.operands[index])) return slot;
    }
  }

  private rehash(): void {
    this.table = new Int32Array(2 ** Math.ceil(Math.log2(3 * this.nodes.length)));
    this.nodes.forEach(({ operator, operands }, node) => {
      if (operands.length > 0) this.table[this.slot(operator, operands)] = literalOf(node);
    });
  }

  private append(expression: Expression): Literal {
    checkLimit(this.nodes.length, MOST_EXPRESSIONS, 'operations in the function and its derivative');
    return literalOf(this.nodes.push(expression) - 1);
  }
}

const sorted = (a: Literal, b: Literal) => (a <= b ? [a, b] : [b, a]);

function hasExactReciprocal(value: number): boolean {
  const exponent = Math.round(Math.log2(Math.abs(value)));
  return Math.abs(exponent) < 1000 && Math.abs(value) === 2 ** exponent;
}
