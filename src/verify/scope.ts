import { type Cost, costOf } from '../core/cost.js';
import { CheckError, quote } from '../core/errors.js';
import { ABSENT, NameIndex } from '../core/names.js';
import type { Problem } from '../core/options.js';
import { forEachRow, type Rows } from '../core/rows.js';
import type { Statement } from '../core/solution.js';
import type { Label } from '../instance/label.js';
import { add, invert, multiply, negate, randomElement } from './field.js';
import { bareName, isNegated, isNumber, ONE } from './operand.js';

/** Whether values are taken as written or with every sign erased. */
export type Reading = 'signed' | 'unsigned';

/** Twice the slot of a value in a scope, plus one if it is negated. */
export type SignedSlot = number;

/** Stands for a label that is on several edges, where the problem takes each edge as its own variable. */
const AMBIGUOUS = -1;

/** The names that a program may use under a problem, with their values at one random point. */
export class ValueScope {
  /** The label of each edge of the instance. */
  readonly edges: Int32Array;
  /** Whether any label or operand so far has had a sign. If not, both readings are the same. */
  hasSigns = false;
  private readonly names: NameIndex;
  /** For each name, what it refers to. */
  private readonly meanings: Int32Array;
  private size = 0;
  private readonly signed: Float64Array;
  private readonly unsigned: Float64Array;
  /** Whether a value is ±1 by construction, so that a product with it is free. */
  private readonly unit: Uint8Array;

  /** `aliases` are names for edges. `run` evaluates the program. */
  constructor(
    labels: readonly (Label | undefined)[],
    private readonly problem: Problem,
    aliases: Rows<readonly [name: string, edge: number]>,
    private readonly program: Rows<Statement>,
  ) {
    const slots = 1 + labels.length + program.length;
    this.names = new NameIndex(slots);
    this.meanings = new Int32Array(slots + aliases.length);
    this.signed = new Float64Array(slots);
    this.unsigned = new Float64Array(slots);
    this.unit = new Uint8Array(slots);
    this.meanings[this.names.add(ONE)] = this.store(1, 1, true);
    this.edges = new Int32Array(labels.length);
    for (let edge = 0; edge < labels.length; edge++) this.edges[edge] = this.declare(labels[edge]);
    forEachRow(aliases, ([name, edge]) => {
      const reference = this.edges[edge];
      if (reference === undefined) throw new CheckError(`labels: ${quote(name)} names no edge of the graph`);
      this.define(name, reference, 'labels');
    });
  }

  /** What an operand refers to. It stands at `list[index]` of the solution. */
  resolve(operand: Label, list: string, index: number): SignedSlot {
    const name = bareName(operand);
    const number = this.names.find(name);
    if (number === ABSENT) throw faultAt(list, index, `${quote(name)} is neither a label nor an earlier target`);
    if (this.meanings[number] === AMBIGUOUS) {
      throw faultAt(list, index, `${quote(name)} is on several edges, which ${this.problem} keeps apart`);
    }
    return this.meanings[number] ^ this.signOf(isNegated(operand));
  }

  valueOf(reference: SignedSlot, reading: Reading): number {
    if (reading === 'unsigned') return this.unsigned[reference >> 1];
    return reference & 1 ? negate(this.signed[reference >> 1]) : this.signed[reference >> 1];
  }

  isUnit(reference: SignedSlot): boolean {
    return this.unit[reference >> 1] === 1;
  }

  /** Evaluates the statements, defines their targets, and returns what they cost. */
  run(division = false): Cost {
    let multiplications = 0;
    let additions = 0;
    forEachRow(this.program, (statement, index) => {
      const operator = statement[1];
      const left = this.resolve(statement[2], 'program', index);
      const right = this.resolve(statement[3], 'program', index) ^ this.signOf(operator === '-');
      let signed = this.valueOf(right, 'signed');
      let unsigned = this.valueOf(right, 'unsigned');
      if (operator === '/') {
        if (!division) throw faultAt('program', index, 'division is not allowed');
        if (signed === 0) throw faultAt('program', index, `the divisor ${quote(statement[3])} is zero`);
        signed = invert(signed);
        unsigned = invert(unsigned);
      }
      const isSum = operator === '+' || operator === '-';
      if (isSum) additions++;
      else if (!this.isUnit(right) && (operator === '/' || !this.isUnit(left))) multiplications++;
      const combine = isSum ? add : multiply;
      const result = this.store(
        combine(this.valueOf(left, 'signed'), signed),
        combine(this.valueOf(left, 'unsigned'), unsigned),
        !isSum && this.isUnit(left) && this.isUnit(right),
      );
      this.define(statement[0], result, 'program', index);
    });
    return costOf(multiplications, additions);
  }

  private declare(label: Label | undefined): SignedSlot {
    if (label === undefined) return this.variable();
    const name = bareName(label);
    const sign = this.signOf(isNegated(label));
    const { size } = this.names;
    const number = this.names.add(name);
    if (number === size) this.meanings[number] = this.variable();
    else if (name === ONE ? this.problem === 'soja' : this.problem !== 'oja') {
      if (name !== ONE) this.meanings[number] = AMBIGUOUS;
      return this.variable() ^ sign;
    }
    return this.meanings[number] ^ sign;
  }

  private define(name: string, reference: SignedSlot, list: string, index?: number): void {
    if (name === '' || isNegated(name) || isNumber(name)) {
      throw faultAt(list, index, `${quote(name)} cannot be used as a name`);
    }
    const { size } = this.names;
    if (this.names.add(name) < size) throw faultAt(list, index, `${quote(name)} is already a label or a target`);
    this.meanings[size] = reference;
  }

  private signOf(negated: boolean): number {
    this.hasSigns ||= negated;
    return negated ? 1 : 0;
  }

  private variable(): SignedSlot {
    return this.store(randomElement(), randomElement(), false);
  }

  private store(signed: number, unsigned: number, unit: boolean): SignedSlot {
    this.signed[this.size] = signed;
    this.unsigned[this.size] = unsigned;
    this.unit[this.size] = Number(unit);
    return 2 * this.size++;
  }
}

/** A fault at `list[index]`. Lists run to millions of items, so the place is spelled out only for the one that fails. */
export function faultAt(list: string, index: number | undefined, message: string): CheckError {
  return new CheckError(`${list}${index === undefined ? '' : `[${index}]`}: ${message}`);
}
