import type { BlockStatement } from '../core/block-solution.js';
import { CheckError, quote } from '../core/errors.js';
import { ABSENT, NameIndex } from '../core/names.js';
import type { BlockInstance } from '../instance/blocks.js';
import { IDENTITY, plus, randomSquare, type Square, times } from './squares.js';

// Each edge is a random 2 × 2 matrix over a prime field, so factors in the wrong order give another result. Each value
// also knows the vertices between which it runs: they must fit, and they give its size.

export interface BlockValue {
  readonly from: number;
  readonly to: number;
  readonly matrix: Square;
}

/** The values of a block program by name. The edges come first. */
export class BlockScope {
  readonly edges: readonly BlockValue[];
  /** Of the statements so far. */
  readonly costs: number[] = [];
  private readonly names: NameIndex;
  /** A program can have millions of values, so theirs are in flat arrays. */
  private readonly ends: Int32Array;
  private readonly entries: Float64Array;

  constructor(
    private readonly instance: BlockInstance,
    private readonly tape: number,
    statements: number,
  ) {
    const { models, from, to } = instance;
    this.edges = models.map((_, edge) => ({ from: from[edge], to: to[edge], matrix: randomSquare() }));
    this.names = new NameIndex(models.length + statements);
    for (const edge of models.keys()) this.names.add(`e${edge}`);
    this.ends = new Int32Array(2 * statements);
    this.entries = new Float64Array(4 * statements);
  }

  /** The value of a target or of a given edge. */
  find(name: string): BlockValue | undefined {
    const { edges, ends, entries } = this;
    const number = this.names.find(name);
    if (number < edges.length) return this.instance.models[number]?.given ? edges[number] : undefined;
    const step = number - edges.length;
    const at = 4 * step;
    const matrix: Square = [entries[at], entries[at + 1], entries[at + 2], entries[at + 3]];
    return { from: ends[2 * step], to: ends[2 * step + 1], matrix };
  }

  perform(statement: BlockStatement): void {
    const [target] = statement;
    if (target === 'I' || this.names.find(target) !== ABSENT) this.fail(`the name ${quote(target)} is taken`);
    const { value, cost } = this.evaluate(statement);
    const step = this.names.add(target) - this.edges.length;
    this.ends[2 * step] = value.from;
    this.ends[2 * step + 1] = value.to;
    for (let i = 0; i < 4; i++) this.entries[4 * step + i] = value.matrix[i];
    this.costs.push(cost);
  }

  private evaluate(statement: BlockStatement): { value: BlockValue; cost: number } {
    const { sizes } = this.instance;
    const [, operator, left, right] = statement;
    switch (operator) {
      case 'tangent': {
        const { edge, price } = this.model(left, operator);
        const seeds = right === 'I' ? identityAt(edge.from) : this.dense(right);
        return { value: this.product(edge, seeds, statement), cost: sizes[seeds.from] * price };
      }
      case 'adjoint': {
        const { edge, price } = this.model(right, operator);
        const seeds = left === 'I' ? identityAt(edge.to) : this.dense(left);
        return { value: this.product(seeds, edge, statement), cost: sizes[seeds.to] * price };
      }
      case '*': {
        const [a, b] = [this.dense(left), this.dense(right)];
        return { value: this.product(a, b, statement), cost: sizes[a.to] * sizes[a.from] * sizes[b.from] };
      }
      case '+': {
        const [a, b] = [this.dense(left), this.dense(right)];
        if (a.from !== b.from || a.to !== b.to) this.misfit(a, b, statement);
        return { value: { from: a.from, to: a.to, matrix: plus(a.matrix, b.matrix) }, cost: 0 };
      }
      default:
        return this.fail(`${quote(operator)} is not an operator`);
    }
  }

  private dense(name: string): BlockValue {
    return this.find(name) ?? this.fail(`${quote(name)} is neither an earlier target nor a given edge`);
  }

  private model(name: string, kind: 'tangent' | 'adjoint'): { edge: BlockValue; price: number } {
    const number = this.names.find(name);
    const models = this.instance.models[number] ?? this.fail(`${quote(name)} is not an edge`);
    const price = models[kind] ?? this.fail(`${name} has no ${kind} model`);
    if (kind === 'adjoint' && (models.tape ?? price) > this.tape) {
      this.fail(`the tape of ${name} exceeds the limit ${this.tape}`);
    }
    return { edge: this.edges[number], price };
  }

  private product(late: BlockValue, early: BlockValue, statement: BlockStatement): BlockValue {
    if (late.from !== early.to) this.misfit(late, early, statement);
    return { from: early.from, to: late.to, matrix: times(late.matrix, early.matrix) };
  }

  private misfit(a: BlockValue, b: BlockValue, [, , left, right]: BlockStatement): never {
    const { names } = this.instance;
    const span = ({ from, to }: BlockValue) => `from ${quote(names[from])} to ${quote(names[to])}`;
    return this.fail(`${quote(left)} runs ${span(a)} and ${quote(right)} ${span(b)}, so they do not fit`);
  }

  private fail(fault: string): never {
    throw new CheckError(`program[${this.costs.length}]: ${fault}`);
  }
}

const identityAt = (vertex: number): BlockValue => ({ from: vertex, to: vertex, matrix: IDENTITY });
