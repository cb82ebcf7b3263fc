import { type Cost, costOf } from '../cost.js';
import { CheckError, quote } from '../errors.js';
import type { GraphInstance } from '../graph.js';
import { type Label, numericValue, parseLabel, UNIT } from '../label.js';
import type { Problem } from '../options.js';
import type { Statement } from '../solution.js';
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

/** The names that a program may use under a problem, with their values at one random point. */
export class Scope {
  /** The label of each edge of the instance. */
  readonly edges: readonly Value[];
  private readonly values = new Map([[UNIT, ONE]]);
  /** Labels that are on several edges, where the problem takes each edge as its own variable. */
  private readonly ambiguous = new Set<string>();

  constructor(
    { graph }: GraphInstance,
    private readonly problem: Problem,
    labels: Readonly<Record<string, number>> = {},
  ) {
    this.edges = graph.mapEdges((_edge, { label }) => (label === undefined ? variable() : this.declare(label)));
    for (const [name, edge] of Object.entries(labels)) {
      if (this.edges[edge] === undefined) throw new CheckError(`labels: ${quote(name)} names no edge of the graph`);
      this.define(name, this.edges[edge], 'labels');
    }
  }

  valueOf(operand: Label, place: string): Value {
    const { name, negative } = parseLabel(operand);
    if (this.ambiguous.has(name)) {
      throw new CheckError(`${place}: ${quote(name)} is on several edges, which ${this.problem} keeps apart`);
    }
    const value = this.values.get(name);
    if (!value) throw new CheckError(`${place}: ${quote(name)} is neither a label nor an earlier target`);
    return withSign(value, negative);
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
    const known = this.values.get(name);
    if (known && (name === UNIT ? this.problem !== 'soja' : this.problem === 'oja')) return withSign(known, negative);
    const value = variable();
    if (!known) this.values.set(name, value);
    else if (name !== UNIT) this.ambiguous.add(name);
    return withSign(value, negative);
  }

  private define(name: string, value: Value, place: string): void {
    if (name === '' || name.startsWith('-') || numericValue(name) !== undefined) {
      throw new CheckError(`${place}: ${quote(name)} cannot be used as a name`);
    }
    if (this.values.has(name)) throw new CheckError(`${place}: ${quote(name)} is already a label or a target`);
    this.values.set(name, value);
  }
}
