// Where a condition depends on the arguments, both sides are unrolled, one after the other. A journal records what a
// side writes, so that it can be undone, and afterwards each cell that was written holds a choice between the sides.
import type { Node } from '@babel/types';
import type { Literal } from '../../core/program.js';
import { Ir } from '../../ir/ir.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { Argument } from './arguments.js';
import { refuse, within } from './limits.js';
import { type Cell, Choice, Condition, List, PENDING, Real, type Value } from './values.js';

interface Branch {
  readonly condition: Literal;
  readonly began: number;
  readonly before: Map<Cell, Value>;
  readonly assumptions: readonly Literal[];
}

type Changes = ReadonlyMap<Cell, Value>;

export class State {
  readonly ir = new Ir(true);
  /** What is being unrolled, for messages. */
  place: Node | undefined;
  /** Counts the branches that have begun. */
  clock = 0;
  calls = 0;
  scalars = 0;
  /** The condition under which a `throw` has been reached. */
  throws = FALSE;
  private steps = 0;
  private readonly branches: Branch[] = [];
  private readonly assumed = new Set([TRUE]);

  get depth(): number {
    return this.branches.length;
  }

  spend(steps: number): void {
    this.steps += steps;
    within(this.steps, 'steps', 'steps to unroll (is a loop endless?)');
    within(this.ir.size, 'operations', 'operations (is a loop endless?)');
  }

  cell(value: Value, born = this.clock): Cell {
    return { value, born };
  }

  list(items: readonly Value[]): List {
    within(items.length, 'elements', 'elements in an array');
    this.spend(items.length);
    return new List(
      this.cell(items.length),
      items.map((item) => this.cell(item)),
    );
  }

  /** The value of a cell, less the choices that the conditions in force have decided. */
  read(cell: Cell | undefined): Value {
    let value = cell?.value;
    while (this.depth > 0) {
      const choice = this.asChoice(value);
      const decided = choice && this.decide(choice.condition);
      if (!choice || (decided !== TRUE && decided !== FALSE)) break;
      this.spend(1);
      value = decided === TRUE ? choice.first : choice.second;
    }
    return value;
  }

  write(cell: Cell, value: Value): void {
    const branch = this.branches.at(-1);
    if (branch && cell.born < branch.began && !branch.before.has(cell)) branch.before.set(cell, cell.value);
    cell.value = value;
  }

  real(literal: Literal): Value {
    return this.ir.numberAt(literal) ?? new Real(literal);
  }

  condition(literal: Literal): Value {
    return literal === TRUE || literal === FALSE ? literal === TRUE : new Condition(literal);
  }

  /** `TRUE` or `FALSE` if the conditions in force settle this one, and else the condition itself. */
  decide(condition: Literal): Literal {
    return this.assumed.has(condition) ? TRUE : this.assumed.has(condition ^ 1) ? FALSE : condition;
  }

  /** Unrolls the side that the condition picks, or both. */
  branch(condition: Literal, then: () => Value, otherwise: () => Value): Value {
    const decided = this.decide(condition);
    if (decided === TRUE || decided === FALSE) return decided === TRUE ? then() : otherwise();
    this.assume(condition);
    const [first, firstChanges] = [then(), this.undo()];
    this.assume(condition ^ 1);
    const [second, secondChanges] = [otherwise(), this.undo()];
    this.join(condition, firstChanges, secondChanges);
    return this.choose(condition, first, second);
  }

  /** Applies an action to each value that a choice may be. */
  split(value: Value, action: (value: Value) => Value): Value {
    if (!(value instanceof Choice)) return action(value);
    this.spend(1);
    const side = (chosen: Value) => () => this.split(chosen, action);
    return this.branch(value.condition, side(value.first), side(value.second));
  }

  /** What follows, up to `release`, happens only under this condition. */
  assume(condition: Literal): void {
    within(this.depth + 1, 'conditions', 'nested conditions on values (does a loop lack a constant bound?)');
    const assumptions: Literal[] = [];
    for (const pending = [condition]; pending.length > 0; ) {
      const literal = pending.pop() as Literal;
      if (this.assumed.has(literal)) continue;
      this.assumed.add(literal);
      assumptions.push(literal);
      pending.push(...this.ir.conjuncts(literal));
    }
    this.spend(assumptions.length);
    this.branches.push({ condition, began: ++this.clock, before: new Map(), assumptions });
  }

  /** Ends the assumptions that were made since `depth`. */
  release(depth: number): void {
    while (this.depth > depth) this.join(this.branches[this.depth - 1].condition, this.undo(), new Map());
  }

  /** Notes that the function throws under the conditions in force. */
  throw(): void {
    const { ir } = this;
    this.spend(this.depth);
    const reached = this.branches.reduce((all, { condition }) => ir.and(all, condition), TRUE);
    this.throws = ir.or(this.throws, reached);
    if (this.throws === TRUE) refuse('the function throws whatever its arguments are');
  }

  choose(condition: Literal, first: Value, second: Value): Value {
    if (first === second || second === PENDING) return first;
    if (first === PENDING) return second;
    const [a, b] = [this.asNumber(first), this.asNumber(second)];
    if (a !== undefined && b !== undefined) return this.real(this.ir.select(condition, a, b));
    const [p, q] = [asCondition(first), asCondition(second)];
    if (p !== undefined && q !== undefined) return this.condition(this.ir.select(condition, p, q));
    return new Choice(condition, first, second);
  }

  private undo(): Changes {
    const { before, assumptions } = this.branches.pop() as Branch;
    for (const literal of assumptions) this.assumed.delete(literal);
    this.spend(before.size);
    const changes = new Map<Cell, Value>();
    for (const [cell, value] of before) {
      changes.set(cell, cell.value);
      cell.value = value;
    }
    return changes;
  }

  private join(condition: Literal, first: Changes, second: Changes): void {
    const after = (changes: Changes, cell: Cell) => (changes.has(cell) ? changes.get(cell) : cell.value);
    for (const cell of new Set([...first.keys(), ...second.keys()])) {
      this.write(cell, this.choose(condition, after(first, cell), after(second, cell)));
    }
  }

  private asNumber(value: Value): Literal | undefined {
    if (typeof value === 'number') return this.ir.constant(value);
    return value instanceof Real || value instanceof Argument ? value.literal : undefined;
  }

  private asChoice(value: Value): Choice | undefined {
    if (value instanceof Choice) return value;
    if (!(value instanceof Real)) return undefined;
    const operands = this.ir.operands(value.literal);
    const side = (index: number) => this.real(operands[index] ^ (value.literal & 1));
    return this.ir.opcode(value.literal) === 'select' ? new Choice(operands[0], side(1), side(2)) : undefined;
  }
}

function asCondition(value: Value): Literal | undefined {
  if (typeof value === 'boolean') return value ? TRUE : FALSE;
  return value instanceof Condition ? value.literal : undefined;
}
