import { quote } from '../../core/errors.js';
import { refuse } from './limits.js';
import type { State } from './state.js';
import { type Cell, PENDING, type Value } from './values.js';

/** How a call in progress is being left. The flags are false, true, or conditions on the arguments. */
export interface Frame {
  readonly result: Cell;
  readonly returned: Cell;
  readonly broke: Cell;
  readonly continued: Cell;
}

export interface Variable {
  readonly cell: Cell;
  readonly constant: boolean;
}

export class Scope {
  readonly variables = new Map<string, Variable>();
  /** The scope of the enclosing function, to which a `var` belongs. */
  readonly home: Scope;
  readonly frame: Frame;

  constructor(
    readonly state: State,
    readonly parent?: Scope,
    isFunction = false,
  ) {
    this.home = parent && !isFunction ? parent.home : this;
    const flag = () => state.cell(false);
    this.frame = this.home.frame ?? {
      result: state.cell(PENDING),
      returned: flag(),
      broke: flag(),
      continued: flag(),
    };
  }

  child(): Scope {
    return new Scope(this.state, this);
  }

  declare(name: string, value: Value, constant = false): void {
    this.variables.set(name, { cell: this.state.cell(value), constant });
  }

  read(name: string): Value {
    return this.state.read(this.find(name).cell);
  }

  assign(name: string, value: Value): void {
    const { cell, constant } = this.find(name);
    if (constant) refuse(`${quote(name)} is a constant`);
    this.state.write(cell, value);
  }

  private find(name: string): Variable {
    for (let scope: Scope | undefined = this; scope; scope = scope.parent) {
      const variable = scope.variables.get(name);
      if (variable) return variable;
    }
    return refuse(`${quote(name)} is not defined`);
  }
}
