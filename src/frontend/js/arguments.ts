import type { Literal } from '../../core/program.js';
import { accessor, type Scalar, type Shape } from '../../ir/trace.js';
import { refuse, within } from './limits.js';
import type { State } from './state.js';
import type { Cell } from './values.js';

type Kind = 'a number' | 'an array' | 'an object';

/** An argument of the function, or a part of one. What nothing declares, it learns from the way it is used. */
export class Argument {
  /** Once it is known to be a number. */
  literal: Literal | undefined;
  kind: Kind | undefined;
  /** Of an array, if it was declared. Otherwise the array ends with the last element that is used. */
  size: number | undefined;
  /** Declares each new part, as the `number[]` of `number[][]` does. */
  declarePart: ((part: Argument) => void) | undefined;
  alias: string | undefined;
  preset: number | undefined;
  private extent = 0;
  private readonly parts = new Map<number | string, { part: Argument; cell: Cell }>();

  constructor(
    private readonly state: State,
    readonly name: string,
  ) {
    within(name.length, 'name', 'characters in the name of an argument');
    within(++state.scalars, 'scalars', 'numbers among the arguments');
  }

  become(kind: Kind): void {
    if (this.kind && this.kind !== kind) refuse(`the argument ${this.name} is ${this.kind}, but is used as ${kind}`);
    this.kind = kind;
  }

  asNumber(): Literal {
    this.become('a number');
    this.literal ??= this.state.ir.argument();
    return this.literal;
  }

  resize(size: number): void {
    this.become('an array');
    if ((this.size ?? size) !== size || this.extent > size) refuse(`the argument ${this.name} is given two sizes`);
    within(size, 'scalars', 'numbers among the arguments');
    this.size = size;
  }

  length(): number {
    this.become('an array');
    const hint = `give it a tuple type, or pass --size ${this.name}=3`;
    return this.size ?? refuse(`the length of the argument ${this.name} is unknown: ${hint}`);
  }

  part(key: number | string): Argument {
    return this.slot(key).part;
  }

  /** Where the part is kept, for the function may overwrite it. */
  cell(key: number | string): Cell {
    return this.slot(key).cell;
  }

  /** Settles what is still open, and lists the numbers in the order of the columns. */
  finish(scalars: Scalar[], parameter: number, path: Scalar['path'] = [], outer: Scalar['aliases'] = []): Shape {
    const aliases = this.alias === undefined ? outer : [...outer, this.alias];
    const finish = (key: number | string) => this.part(key).finish(scalars, parameter, [...path, key], aliases);
    if (this.kind === 'an array') return Array.from({ length: this.size ?? this.extent }, (_, index) => finish(index));
    if (this.kind === 'an object') return new Map([...this.parts.keys()].map((key) => [String(key), finish(key)]));
    scalars.push({ name: this.name, parameter, path, literal: this.asNumber(), aliases, preset: this.preset });
    return 'number';
  }

  private slot(key: number | string) {
    const known = this.parts.get(key);
    if (known) return known;
    if (typeof key === 'number') {
      this.become('an array');
      if (!Number.isInteger(key) || key < 0 || key >= (this.size ?? Infinity))
        refuse(`${this.name} has no element ${key}`);
      within(key, 'scalars', 'numbers among the arguments');
      this.extent = Math.max(this.extent, key + 1);
    } else {
      this.become('an object');
    }
    const part = new Argument(this.state, this.name + accessor(key));
    this.declarePart?.(part);
    const slot = { part, cell: this.state.cell(part, 0) };
    this.parts.set(key, slot);
    return slot;
  }
}
