import type { Literal } from '../core/program.js';
import type { Ir } from '../ir/ir.js';
import type { Dialect } from './dialect.js';

/** From which turn to which the values of an ordered block are alive, and in which of its parts. */
export class Lifetimes {
  readonly isSplit: boolean;
  private readonly partLength: number;
  private readonly own: ReadonlySet<Literal>;
  private readonly births: ReadonlyMap<Literal, number>;
  private readonly lastUses: Map<Literal, number>;

  /** The `order` has those of the operations that get a statement. What is `kept` outlives the block. */
  constructor(
    private readonly ir: Ir,
    operations: readonly Literal[],
    order: readonly Literal[],
    kept: readonly Literal[],
    parts: Dialect['parts'],
  ) {
    this.partLength = parts && order.length > parts.longestWhole ? parts.length : Infinity;
    this.isSplit = this.partLength < Infinity;
    this.own = new Set(operations);
    this.births = new Map(order.map((operation, turn) => [operation, turn]));
    this.lastUses = new Map(order.flatMap((operation, turn) => this.inputsOf(operation).map((input) => [input, turn])));
    for (const value of kept) this.lastUses.set(value & ~1, Infinity);
  }

  /** Whether the block computes a value. */
  owns(value: Literal): boolean {
    return this.own.has(value & ~1);
  }

  /** The values that a statement reads, among them the factors of a product that is written inside it. */
  inputsOf(operation: Literal): Literal[] {
    const operands = this.ir.operands(operation).map((operand) => operand & ~1);
    return operands.flatMap((x) => (this.own.has(x) && !this.births.has(x) ? this.inputsOf(x) : x));
  }

  isNeededAfter(value: Literal, turn: number): boolean {
    return (this.lastUses.get(value) ?? 0) > turn;
  }

  partOf(turn: number): number {
    return this.isSplit ? Math.floor(turn / this.partLength) : 0;
  }

  crossesParts(operation: Literal): boolean {
    const birth = this.births.get(operation) as number;
    return this.partOf(this.lastUses.get(operation) ?? birth) !== this.partOf(birth);
  }
}
