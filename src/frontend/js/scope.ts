import { quote } from '../../core/errors.js';
import { refuse } from './limits.js';
import type { State } from './state.js';
import { type Cell, UNSET, type Value } from './values.js';

/** A way to leave statements early. Its flag is false, true, or a condition on the arguments. */
export interface Jump {
  /** As the source spells it: `return`, `break` or `continue outer`. */
  readonly names: readonly string[];
  readonly flag: Cell;
}

export class Scope {
  readonly variables = new Map<string, Cell>();

  constructor(
    readonly state: State,
    readonly parent: Scope | undefined,
    /** The result of the call in progress, and the jumps that are possible in it, innermost last. */
    readonly result: Cell = state.cell(undefined),
    readonly jumps: readonly Jump[] = [],
    /** The variables that sloppy code makes by assigning to them. Strict code has none. */
    public implicit: Scope | undefined = parent?.implicit,
  ) {}

  /** An inner scope, in which a new jump may be possible. */
  child(...names: string[]): Scope {
    const jumps = names.length > 0 ? [...this.jumps, { names, flag: this.state.cell(false) }] : this.jumps;
    return new Scope(this.state, this, this.result, jumps);
  }

  flag(name: string): Cell {
    return (this.jumps.findLast(({ names }) => names.includes(name)) as Jump).flag;
  }

  declare(name: string, value: Value, isConstant = false): void {
    this.variables.set(name, this.state.cell(value, undefined, isConstant));
  }

  /** A variable of the enclosing function, which is as old as the call even if a branch asks for it. */
  hoisted(name: string): Cell {
    if (this.parent?.result === this.result) return this.parent.hoisted(name);
    const cell = this.variables.get(name) ?? this.state.cell(undefined, this.result.born);
    this.variables.set(name, cell);
    return cell;
  }

  /** Gives a hoisted variable its first value. */
  initialize(name: string, value: Value): void {
    this.state.write(this.find(name) as Cell, value);
  }

  read(name: string): Value {
    const value = this.state.narrow((this.find(name) ?? refuse(`${quote(name)} is not defined`)).value);
    return value === UNSET ? refuse(`${quote(name)} is used before its declaration`) : value;
  }

  assign(name: string, value: Value): void {
    if (this.implicit && !this.find(name)) this.implicit.variables.set(name, this.state.cell(undefined, 0));
    const cell = this.find(name) ?? refuse(`${quote(name)} is not defined`);
    if (cell.isConstant) refuse(`${quote(name)} is a constant`);
    if (cell.value === UNSET) this.read(name);
    this.state.write(cell, value);
  }

  find(name: string): Cell | undefined {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      const cell = scope.variables.get(name);
      if (cell) return cell;
    }
    return undefined;
  }
}
