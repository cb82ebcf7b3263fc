import { type Cost, costOf } from '../core/cost.js';
import { CheckError, quote } from '../core/errors.js';
import type { Problem } from '../core/options.js';
import type { Statement } from '../core/solution.js';
import type { GraphInstance } from '../instance/graph.js';
import { type Label, numericValue, parseLabel, UNIT } from '../instance/label.js';
import { add, invert, multiply, negate, randomElement } from './field.js';

/** An expression at a random point: as written, and with every sign erased. */
export interface Value {
  readonly signed: bigint;
  readonly unsigned: bigint;
  /** It is ±1 by construction, so a product with it is free. */
  readonly unit: boolean;
}

const ONE: Value = { signed: 1n, unsigned: 1n, unit: true };
const variable = (): Value => ({ signed: randomElement(), unsigned: randomElement(), unit: false });
const withSign = (value: Value, negative: boolean): Value =>
  negative ? { signed: negate(value.signed), unsigned: value.unsigned, unit: value.unit } : value;

/** Stands for a label that is on several edges, where the problem takes each edge as its own variable. */
const AMBIGUOUS = -1;

/** The names that a program may use under a problem, with their values at one random point. */
export class Scope {
  /** The label of each edge of the instance. */
  readonly edges: readonly Value[];
  /** Programs run to millions of statements, so a name has a slot of three words, not an object. */
  private readonly slots = new Map<string, number>();
  private words = new BigUint64Array(3 * 64);

  constructor(
    { graph }: GraphInstance,
    private readonly problem: Problem,
    labels: Readonly<Record<string, number>> = {},
  ) {
    this.store(UNIT, ONE);
    this.edges = graph.mapEdges((_edge, { label }) => (label === undefined ? variable() : this.declare(label)));
    for (const name of Object.keys(labels)) {
      const value = this.edges[labels[name]];
      if (value === undefined) throw new CheckError(`labels: ${quote(name)} names no edge of the graph`);
      this.define(name, value, 'labels');
    }
  }

  valueOf(operand: Label, place: string): Value {
    const { name, negative } = parseLabel(operand);
    const slot = this.slots.get(name);
    if (slot === undefined) throw new CheckError(`${place}: ${quote(name)} is neither a label nor an earlier target`);
    if (slot === AMBIGUOUS) {
      throw new CheckError(`${place}: ${quote(name)} is on several edges, which ${this.problem} keeps apart`);
    }
    return withSign(
      { signed: this.words[slot], unsigned: this.words[slot + 1], unit: this.words[slot + 2] === 1n },
      negative,
    );
  }

  /** Evaluates the statements, defines their targets, and returns what they cost. */
  run(program: readonly Statement[], division = false): Cost {
    let multiplications = 0;
    let additions = 0;
    program.forEach(([target, operator, first, second], index) => {
      const place = `program[${index}]`;
      const left = this.valueOf(first, place);
      let right = this.valueOf(second, place);
      if (operator === '/') {
        if (!division) throw new CheckError(`${place}: division is not allowed`);
        if (right.signed === 0n) throw new CheckError(`${place}: the divisor ${quote(second)} is zero`);
        right = { signed: invert(right.signed), unsigned: invert(right.unsigned), unit: right.unit };
      }
      const isSum = operator === '+' || operator === '-';
      if (isSum) additions++;
      else if (!right.unit && (operator === '/' || !left.unit)) multiplications++;
      const combine = isSum ? add : multiply;
      const signed = combine(left.signed, operator === '-' ? negate(right.signed) : right.signed);
      const unit = !isSum && left.unit && right.unit;
      this.define(target, { signed, unsigned: combine(left.unsigned, right.unsigned), unit }, place);
    });
    return costOf(multiplications, additions);
  }

  private declare(label: Label): Value {
    const { name, negative } = parseLabel(label);
    const isKnown = this.slots.has(name);
    if (isKnown && (name === UNIT ? this.problem !== 'soja' : this.problem === 'oja'))
      return this.valueOf(label, 'edges');
    const value = variable();
    if (!isKnown) this.store(name, value);
    else if (name !== UNIT) this.slots.set(name, AMBIGUOUS);
    return withSign(value, negative);
  }

  private define(name: string, value: Value, place: string): void {
    if (name === '' || name.startsWith('-') || numericValue(name) !== undefined) {
      throw new CheckError(`${place}: ${quote(name)} cannot be used as a name`);
    }
    if (!this.store(name, value)) throw new CheckError(`${place}: ${quote(name)} is already a label or a target`);
  }

  /** Tells whether the name is new. */
  private store(name: string, { signed, unsigned, unit }: Value): boolean {
    const count = this.slots.size;
    const slot = 3 * count;
    if (slot === this.words.length) {
      const words = new BigUint64Array(2 * slot);
      words.set(this.words);
      this.words = words;
    }
    this.words[slot] = signed;
    this.words[slot + 1] = unsigned;
    this.words[slot + 2] = unit ? 1n : 0n;
    return this.slots.set(name, slot).size > count;
  }
}
