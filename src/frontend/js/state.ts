// Where a condition depends on the arguments, both sides are unrolled, one after the other. A journal records what a
// side writes, so that it can be undone, and afterwards each cell that was written holds a choice between the sides.
// A side that throws leaves nothing behind but the condition under which it does.
import type { Node } from '@babel/types';
import type { Literal } from '../../core/program.js';
import { Ir } from '../../ir/ir.js';
import { FALSE, TRUE } from '../../ir/operators.js';
import { Argument, type Unrolling } from './arguments.js';
import { Refusal, Thrown, within } from './limits.js';
import { settle } from './ranges.js';
import {
  ABSENT,
  Callable,
  type Cell,
  Condition,
  Either,
  HeapObject,
  isPrimitive,
  List,
  MAY_BE,
  PENDING,
  Real,
  Unavailable,
  type Value,
} from './values.js';

/** A number is known to be one of at most this many. More allow longer filtered arrays, and slow down counters. */
const MOST_OPTIONS = 256;

interface Assumption {
  readonly condition: Literal;
  readonly began: number;
  readonly before: Map<Cell, Value>;
  /** The condition and its conjuncts, less those that were in force already. */
  readonly implied: readonly Literal[];
  /** The flag of a jump that is assumed not to have been made. */
  readonly jump?: Cell;
  /** The conjunction of all conditions up to this one, once it has been asked for. */
  path?: Literal;
}

export type Changes = ReadonlyMap<Cell, Value>;

/** The conditions under which the source throws, and under which the trace cannot follow it. */
export interface Escapes {
  readonly throws: Literal;
  readonly strays: Literal;
}

export class State implements Unrolling {
  readonly ir = new Ir(true);
  readonly objectPrototype = new HeapObject(0, undefined);
  readonly arrayPrototype = new HeapObject(0, this.objectPrototype);
  readonly functionPrototype = new HeapObject(0, this.objectPrototype);
  /** The methods of strings, numbers and regular expressions. */
  readonly primitivePrototype = new HeapObject(0, this.objectPrototype);
  /** What is being unrolled, for messages. */
  place: Node | undefined;
  /** Where `undefined` was first taken for a number, which explains a value that is always NaN. */
  undefinedAt: Node | undefined;
  /** Counts the assumptions that have been made. */
  clock = 0;
  /** The functions whose calls are in progress. */
  calls: readonly Node[] = [];
  closures = 0;
  scalars = 0;
  /** The top level of the files is being run. */
  isLoading = true;
  hasRolled = false;
  /** A recursion has compared numbers. If it is then refused, it is tried again with `settlesRecursion`. */
  hasRecurred = false;
  settlesRecursion = false;
  escapes: Escapes = { throws: FALSE, strays: FALSE };
  /** Where an index has depended on the arguments. While `keepsIndexes` holds, no other index may. */
  readonly chosenIndexes = new Set<Node | undefined>();
  keepsIndexes = false;
  /** Set by the innermost `try`. */
  onThrow: (() => void) | undefined;

  readonly retractions: (() => void)[] = [];
  private readonly homes = new Map<Argument, Cell>();
  private steps = 0;
  private readonly assumptions: Assumption[] = [];
  private readonly inForce = new Set([TRUE]);

  get depth(): number {
    return this.assumptions.length;
  }

  spend(steps: number): void {
    this.steps += steps;
    within(this.steps, 'steps', 'steps to unroll (is a loop endless?)');
    within(this.ir.size, 'operations', 'operations (is a loop endless?)');
  }

  cell(value: Value, born = this.clock, isConstant = false): Cell {
    return { value, born, isConstant };
  }

  /** Where a part of an argument is kept, for the function may overwrite it. */
  home(part: Argument): Cell {
    const cell = this.homes.get(part) ?? this.cell(part, 0);
    this.homes.set(part, cell);
    return cell;
  }

  object(prototype: HeapObject | undefined = this.objectPrototype): HeapObject {
    return new HeapObject(this.clock, prototype);
  }

  callable(call: Callable['call']): Callable {
    return new Callable(this.clock, this.functionPrototype, call);
  }

  /** An array, which is typed if its model is. */
  list(items: readonly Value[], model?: Pick<List, 'prototype' | 'store'>): List {
    within(items.length, 'elements', 'elements in an array');
    this.spend(items.length);
    const store = model?.store;
    const elements = items.map((item) => this.cell(store ? store(item) : item));
    return new List(model?.prototype ?? this.arrayPrototype, this.cell(items.length), elements, store);
  }

  unavailable(message: string): Unavailable {
    return new Unavailable(new Refusal(message, this.place));
  }

  /** A value, less the choices that the conditions in force have decided. */
  narrow(value: Value): Value {
    let narrowed = value;
    while (this.inForce.size > 1) {
      if (narrowed instanceof Condition) return this.condition(this.decide(narrowed.literal));
      const choice = narrowed instanceof Real ? narrowed.origin : narrowed;
      if (!(choice instanceof Either)) break;
      const decided = this.decide(choice.condition);
      if (decided !== TRUE && decided !== FALSE) break;
      this.spend(1);
      narrowed = decided === TRUE ? choice.first : choice.second;
    }
    return narrowed;
  }

  write(cell: Cell, value: Value): undefined {
    const last = this.assumptions.at(-1);
    if (last && cell.born < last.began && !last.before.has(cell)) last.before.set(cell, cell.value);
    cell.value = value;
  }

  real(literal: Literal, options?: readonly number[], origin?: Either): Value {
    if (!options) return this.ir.numberAt(literal) ?? new Real(literal, undefined, origin);
    const distinct = options.every(Number.isInteger) ? [...new Set(options)] : undefined;
    const few = distinct && distinct.length <= MOST_OPTIONS ? distinct : undefined;
    return this.ir.numberAt(literal) ?? new Real(literal, few, origin);
  }

  condition(literal: Literal): Value {
    return literal === TRUE || literal === FALSE ? literal === TRUE : new Condition(literal);
  }

  /** `TRUE` or `FALSE` if the conditions in force settle this one, and else the condition itself. */
  decide(condition: Literal): Literal {
    return this.inForce.has(condition) ? TRUE : this.inForce.has(condition ^ 1) ? FALSE : condition;
  }

  /** A `<` or `<=`. In a recursion that ends no other way, the conditions in force are searched for its answer. */
  compare(comparison: Literal): Value {
    const { ir, calls } = this;
    if (this.inForce.size === 1 || new Set(calls).size === calls.length) return this.condition(comparison);
    this.hasRecurred = true;
    if (!this.settlesRecursion) return this.condition(comparison);
    this.spend(this.inForce.size);
    const settled = settle(ir, comparison, this.inForce);
    // Only a NaN can make it false after all.
    if (settled === TRUE) this.escape('strays', comparison ^ 1);
    return this.condition(settled);
  }

  /** Unrolls the side that the condition picks, or both. */
  branch(condition: Literal, then: () => Value, otherwise: () => Value = () => undefined): Value {
    const decided = this.decide(condition);
    if (decided === TRUE || decided === FALSE) return decided === TRUE ? then() : otherwise();
    const [first, second] = [this.side(condition, then), this.side(condition ^ 1, otherwise)];
    if (first instanceof Thrown || second instanceof Thrown) {
      const other = first instanceof Thrown ? second : first;
      if (other instanceof Thrown) throw other;
      this.redo(other.changes);
      return other.result;
    }
    this.join(condition, first.changes, second.changes);
    return this.choose(condition, first.result, second.result);
  }

  /** Applies an action to each value that a choice may be, under the conditions that lead to it. */
  split(value: Value, action: (value: Value) => Value): Value {
    if (!(value instanceof Either)) return action(value);
    this.spend(1);
    const side = (chosen: Value) => () => this.split(chosen, action);
    return this.branch(value.condition, side(value.first), side(value.second));
  }

  /** As `split`, but faster, for an action that changes nothing. It also reaches the arguments behind a number. */
  map(value: Value, action: (value: Value) => Value, reachesArguments = false): Value {
    const known = new Map<Either, Value>();
    const visit = (side: Value): Value => {
      const narrowed = this.narrow(side);
      const isOpened = reachesArguments && narrowed instanceof Real && mayBe(narrowed) & MAY_BE.argument;
      const choice = isOpened ? narrowed.origin : narrowed;
      if (!(choice instanceof Either)) return action(narrowed);
      this.spend(1);
      if (!known.has(choice))
        known.set(choice, this.choose(choice.condition, visit(choice.first), visit(choice.second)));
      return known.get(choice);
    };
    return visit(value);
  }

  choose(condition: Literal, first: Value, second: Value): Value {
    if (condition === TRUE || Object.is(first, second) || second === PENDING) return first;
    if (condition === FALSE || first === PENDING) return second;
    const [p, q] = [asCondition(first), asCondition(second)];
    if (p !== undefined && q !== undefined) return this.condition(this.ir.select(condition, p, q));
    const choice = new Either(condition, first, second, mayBe(first) | mayBe(second));
    if (!isNumber(first) || !isNumber(second)) return choice;
    const [a, b] = [optionsOf(first), optionsOf(second)];
    const selected = this.ir.select(condition, this.literalOf(first), this.literalOf(second));
    return this.real(selected, a && b && [...a, ...b], choice);
  }

  /** Runs steps that may call `provided`. Their assumptions end with them. */
  sequence(steps: () => void): void {
    const { depth, calls, place } = this;
    try {
      steps();
    } catch (error) {
      if (!(error instanceof Thrown) || this.depth === depth) throw error;
      // The last assumption leads to a throw, so wherever the values matter, it is false.
      const { jump } = this.assumptions[this.depth - 1];
      this.undo();
      Object.assign(this, { calls, place });
      if (jump) this.write(jump, true);
    }
    while (this.depth > depth) this.join(this.assumptions[this.depth - 1].condition, this.undo());
  }

  /** Returns a function that comes back to this point after a refusal, and gives the refusal its place. */
  checkpoint(): (refusal: Refusal) => Refusal {
    const { depth, calls, place } = this;
    return (refusal) => {
      const located = refusal.place ? refusal : new Refusal(refusal.message, this.place);
      while (this.depth > depth) this.undo();
      Object.assign(this, { calls, place });
      return located;
    };
  }

  /** Tells whether to go on. If the condition is open, the rest of the sequence happens only under it. */
  provided(condition: Literal, jump?: Cell): boolean {
    const decided = this.decide(condition);
    if (decided !== TRUE && decided !== FALSE) this.assume(decided, jump);
    return decided !== FALSE;
  }

  /** Runs something under a condition, and undoes its writes. With `isAlone`, `path` forgets the other conditions. */
  trial<Result>(condition: Literal, run: () => Result, isAlone = false): { result: Result; changes: Changes } {
    const restore = this.checkpoint();
    this.assume(condition, undefined, isAlone ? condition : undefined);
    try {
      return { result: run(), changes: this.undo() };
    } catch (error) {
      throw error instanceof Refusal ? restore(error) : error;
    }
  }

  redo(changes: Changes): void {
    for (const [cell, value] of changes) this.write(cell, value);
  }

  /** The cells that have been written since the assumption at a depth was made, and are older than it. */
  writtenSince(depth: number): Cell[] {
    const cells = this.assumptions.slice(depth).flatMap(({ before }) => [...before.keys()]);
    this.spend(cells.length);
    return cells.filter(({ born }) => born < this.assumptions[depth].began);
  }

  /** The condition under which the source gets here. */
  path(): Literal {
    const { ir, assumptions } = this;
    const known = assumptions.findLastIndex(({ path }) => path !== undefined);
    let path = assumptions[known]?.path ?? TRUE;
    for (const assumption of assumptions.slice(known + 1)) path = assumption.path = ir.and(path, assumption.condition);
    return path;
  }

  /** Notes that the source escapes here, if a condition holds. */
  escape(how: keyof Escapes, condition = TRUE): void {
    const { ir, escapes } = this;
    if (how === 'throws') this.onThrow?.();
    this.escapes = { ...escapes, [how]: ir.or(escapes[how], ir.and(this.path(), condition)) };
  }

  /** The source throws here. The message is for the case that it always does. */
  throw(message: string): never {
    this.escape('throws');
    throw new Thrown(message, this.place);
  }

  /** A trial that may end with a throw. */
  side(condition: Literal, run: () => Value) {
    try {
      return this.trial(condition, run);
    } catch (error) {
      if (error instanceof Thrown) return error;
      throw error;
    }
  }

  private assume(condition: Literal, jump?: Cell, path?: Literal): void {
    within(this.depth + 1, 'conditions', 'nested conditions on values');
    const implied: Literal[] = [];
    for (const pending = [condition]; pending.length > 0; ) {
      const literal = pending.pop() as Literal;
      if (this.inForce.has(literal)) continue;
      this.inForce.add(literal);
      implied.push(literal);
      pending.push(...this.ir.conjuncts(literal));
    }
    this.assumptions.push({ condition, began: ++this.clock, before: new Map(), implied, jump, path });
    this.steps += implied.length;
  }

  private undo(): Changes {
    const { before, implied } = this.assumptions.pop() as Assumption;
    for (const literal of implied) this.inForce.delete(literal);
    this.steps += before.size;
    // The journal becomes the list of changes.
    for (const [cell, value] of before) {
      before.set(cell, cell.value);
      cell.value = value;
    }
    return before;
  }

  private join(condition: Literal, first: Changes, second?: Changes): void {
    for (const [cell, value] of first)
      this.write(cell, this.choose(condition, value, second?.has(cell) ? second.get(cell) : cell.value));
    for (const [cell, value] of second ?? [])
      if (!first.has(cell)) this.write(cell, this.choose(condition, cell.value, value));
  }

  private literalOf(value: number | Real | Argument): Literal {
    if (typeof value === 'number') return this.ir.constant(value);
    return value instanceof Real ? value.literal : value.asNumber();
  }
}

export function mayBe(value: Value): number {
  if (isPrimitive(value)) return typeof value === 'string' ? MAY_BE.text : 0;
  if (value instanceof Either) return value.mayBe;
  if (value instanceof Real) return MAY_BE.variable | (value.origin?.mayBe ?? 0);
  if (value instanceof Unavailable) return MAY_BE.variable | MAY_BE.text | MAY_BE.unavailable;
  return value === ABSENT ? MAY_BE.absent : MAY_BE.variable | (value instanceof Argument ? MAY_BE.argument : 0);
}

export function optionsOf(value: Value): readonly number[] | undefined {
  return typeof value === 'number' ? [value] : value instanceof Real ? value.options : undefined;
}

export function isNumber(value: Value): value is number | Real | Argument {
  return typeof value === 'number' || value instanceof Real || (value instanceof Argument && value.isNumber);
}

export function asCondition(value: Value): Literal | undefined {
  if (typeof value === 'boolean') return value ? TRUE : FALSE;
  return value instanceof Condition ? value.literal : undefined;
}
