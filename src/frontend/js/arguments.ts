// An argument learns what it is from the way it is used. A test such as `if (options)` may come before the use that
// tells; it is then answered with a guess, and if that proves wrong, the function is unrolled again with hindsight.
import type { Node } from '@babel/types';
import type { Literal } from '../../core/program.js';
import type { Ir } from '../../ir/ir.js';
import { FALSE } from '../../ir/operators.js';
import { accessor, type Keyword, type Scalar, type Shape, type Trace } from '../../ir/trace.js';
import { refuse, within } from './limits.js';

type ArgumentKind = 'a number' | 'an array' | 'an object';

/** What all arguments of one unrolling share. */
export interface Unrolling {
  readonly ir: Ir;
  readonly place: Node | undefined;
  /** Counts the arguments and their parts. */
  scalars: number;
  /** Each takes back something that has been learned about the length of an argument. */
  readonly retractions: (() => void)[];
}

/** What the arguments add to a trace. */
export interface Listing {
  readonly scalars: Scalar[];
  /** `isNull` says that the source expects null in place of one, and not undefined. */
  readonly optionals: (NonNullable<Trace['optionals']>[number] & { readonly isNull: boolean })[];
  /** Whether the result depends on an argument of the trace. */
  isUsed(literal: Literal): boolean;
}

/** An argument of the function, or a part of one. */
export class Argument {
  kind: ArgumentKind | undefined;
  /** Of an array, if it was declared. Otherwise the array ends with the last element that is used. */
  size: number | undefined;
  /** A type or a default has named all fields of this object. */
  isClosed = false;
  isWritten = false;
  /** Declares each new part, as the `number[]` of `number[][]` does. */
  declarePart: ((part: Argument) => void) | undefined;
  alias: string | undefined;
  preset: Scalar['preset'];
  hasDefault = false;
  /** The object whose default has given it its own, which is then wrong if a caller passes that object without it. */
  lender: Argument | undefined;
  /** The source tests a field to which it would lend a default, so its default is left to the source. */
  lendsNothing: boolean;
  /** What a type says that this flag is. */
  declared: 'string' | 'boolean' | undefined;
  /** The source asks whether it is something other than a number, or whether it equals another argument. */
  isDoubted = false;
  isMatched = false;
  /** The source asks whether it is an array or an object, and has no use for it otherwise. */
  private readonly isPresumedAggregate: boolean;
  private extent = 0;
  private mayBeUndefined = false;
  private lengthAskedAt: Node | undefined;
  private literal: Literal | undefined;
  private truthFlag: Literal | undefined;
  private omittedFlag: Literal | undefined;
  private readonly cases = new Map<Keyword, Literal>();
  /** What was known when a test first relied on it. */
  private guess: { isScalar: boolean; cases?: number } | undefined;
  private readonly parts = new Map<number | string, Argument>();

  constructor(
    private readonly state: Unrolling,
    readonly name: string,
    /** The same argument, as an earlier unrolling left it. */
    private readonly earlier?: Argument,
  ) {
    within(name.length, 'name', 'characters in the name of an argument');
    within(++state.scalars, 'scalars', 'numbers among the arguments');
    this.kind = earlier?.kind;
    this.lendsNothing = earlier?.lendsNothing ?? false;
    this.isPresumedAggregate = earlier?.isUnexplained ?? false;
    for (const keyword of earlier?.cases.keys() ?? []) this.cases.set(keyword, state.ir.argument('condition'));
  }

  get isNumber(): boolean {
    return this.kind === 'a number' && !this.declared;
  }

  /** A test relied on a guess about this argument, or about a part, that later uses have proved wrong. */
  get wasMisjudged(): boolean {
    const { guess } = this;
    if (guess && (guess.isScalar === this.isAggregate || (guess.cases ?? Infinity) < this.cases.size)) return true;
    if (this.isUnexplained && !this.isPresumedAggregate) return true;
    if (this.lendsNothing && !this.earlier?.lendsNothing) return true;
    return [...this.parts.values()].some((part) => part.wasMisjudged);
  }

  private get isAggregate(): boolean {
    return this.kind ? this.kind !== 'a number' : this.isPresumedAggregate;
  }

  private get isUnexplained(): boolean {
    return this.isDoubted && !this.kind && this.type === 'number';
  }

  /** Whether it is neither an array nor an object, as far as is known. */
  seemsScalar(): boolean {
    this.guess ??= { isScalar: !this.isAggregate };
    return !this.isAggregate;
  }

  /** The keywords that the source compares it with, and their flags. */
  knownCases(): ReadonlyMap<Keyword, Literal> {
    if (this.lender) this.lender.lendsNothing = true;
    this.guess = { isScalar: !this.isAggregate, cases: this.cases.size, ...this.guess };
    return this.cases;
  }

  /** What it is when it is none of its keywords. */
  get type(): 'number' | 'string' | 'boolean' {
    if (this.declared || this.kind) return this.declared ?? 'number';
    const types = [...this.cases.keys()].map((keyword) => typeof keyword);
    return types.includes('string') ? 'string' : types.includes('boolean') ? 'boolean' : 'number';
  }

  become(kind: ArgumentKind): void {
    if (kind === 'an array' && this.lengthAskedAt) this.checkLength(true);
    if (this.kind && this.kind !== kind) refuse(`the argument ${this.name} is ${this.kind}, but is used as ${kind}`);
    this.kind = kind;
  }

  asNumber(): Literal {
    if (this.declared === 'string') refuse(`the argument ${this.name} is a string, but is used as a number`);
    this.become('a number');
    return this.asComparand();
  }

  /** Its number, for a test of equality, which does not show that it is one. */
  asComparand(): Literal {
    this.literal ??= this.state.ir.argument();
    return this.literal;
  }

  /** The condition that it is strictly equal to a keyword. A missing array or object is null and undefined alike. */
  is(keyword: Keyword): Literal {
    const { ir } = this.state;
    if (this.lender) this.lender.lendsNothing = true;
    if (keyword === undefined && this.hasDefault) return FALSE;
    if (!this.seemsScalar()) {
      this.omittedFlag ??= ir.argument('condition');
      this.mayBeUndefined ||= keyword === undefined;
      return keyword === undefined || keyword === null ? this.omittedFlag : FALSE;
    }
    return this.admit(keyword);
  }

  /** Makes a keyword one of its cases. */
  admit(keyword: Keyword): Literal {
    if (!this.cases.has(keyword)) this.cases.set(keyword, this.state.ir.argument('condition'));
    return this.cases.get(keyword) as Literal;
  }

  /** The condition that it is truthy, for what may be a string as well as a number. */
  truth(): Literal {
    if (this.lender) this.lender.lendsNothing = true;
    if (!this.seemsScalar()) return this.is(undefined) ^ 1;

    this.truthFlag ??= this.state.ir.argument('condition');
    return this.truthFlag;
  }

  resize(size: number): void {
    this.become('an array');
    if ((this.size ?? size) !== size || this.extent > size) refuse(`the argument ${this.name} is given two sizes`);
    within(size, 'scalars', 'numbers among the arguments');
    this.size = size;
  }

  /** With `asUsed`, an array of unknown length ends with the last element that has been used. */
  length(asUsed = false): number {
    this.become('an array');
    if (this.size !== undefined || asUsed) return this.size ?? this.extent;
    return refuse(this.unknownLength);
  }

  /** `rod.length` is taken for a field, which stands if the argument has others. */
  presumeLengthField(): void {
    if (this.kind) return;
    this.lengthAskedAt = this.state.place;
    this.become('an object');
  }

  checkLength(isArray = this.parts.size === 1): void {
    if (this.lengthAskedAt && isArray) refuse(this.unknownLength, this.lengthAskedAt);
    for (const part of this.parts.values()) part.checkLength();
  }

  private get unknownLength(): string {
    return `the length of the argument ${this.name} is unknown: give it a tuple type, or pass --size ${this.name}=3`;
  }

  /** The fields that have been declared or used. */
  keys(): string[] {
    return [...this.parts.keys()].map(String);
  }

  part(key: number | string): Argument {
    this.become(typeof key === 'number' ? 'an array' : 'an object');
    if (typeof key === 'number' && !(Number.isInteger(key) && key >= 0 && key < this.extent)) this.extend(key);
    const known = this.parts.get(key);
    if (known) return known;
    const part = new Argument(this.state, this.name + accessor(key), this.earlier?.parts.get(key));
    this.declarePart?.(part);
    this.parts.set(key, part);
    return part;
  }

  /** Settles what is still open, and lists the scalars in the order of the columns. */
  finish(listing: Listing, parameter: number, path: Scalar['path'] = [], outer: Scalar['aliases'] = []): Shape {
    const { name, preset, type } = this;
    const aliases = this.alias === undefined ? outer : [...outer, this.alias];
    const finish = (key: number | string) => this.part(key).finish(listing, parameter, [...path, key], aliases);
    const used = (flag?: Literal) => (flag !== undefined && listing.isUsed(flag) ? flag : undefined);
    const omitted = used(this.omittedFlag);
    if (omitted !== undefined) listing.optionals.push({ parameter, path, flag: omitted, isNull: !this.mayBeUndefined });
    if (this.kind === 'an array') return Array.from({ length: this.length(true) }, (_, index) => finish(index));
    if (this.kind === 'an object') return new Map(this.keys().map((key) => [key, finish(key)]));
    if (this.isUnexplained) refuse(`nothing tells what the argument ${name} is: give it a type, a default or --size`);
    if (this.isMatched && type === 'string') refuse(`the string ${name} can be compared only with constants`);
    const cases = [...this.cases].flatMap(([keyword, flag]) => (used(flag) === undefined ? [] : [{ keyword, flag }]));
    const [literal, truth, isFlag] = [this.asComparand(), used(this.truthFlag), type !== 'number'];
    listing.scalars.push({ name, parameter, path, literal, aliases, preset, cases, truth, isFlag });
    return 'number';
  }

  private extend(index: number): void {
    const { extent } = this;
    if (!Number.isInteger(index) || index < 0 || index >= (this.size ?? Infinity))
      refuse(`${this.name} has no element ${index}`);
    within(index, 'scalars', 'numbers among the arguments');
    this.extent = index + 1;
    this.state.retractions.push(() => {
      this.extent = extent;
    });
  }
}
