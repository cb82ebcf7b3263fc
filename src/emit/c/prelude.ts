// What a C file begins with: macros, helpers and private functions. Only what the code asks for is printed, and each
// behind a guard, so that several generated files can be compiled as one.
import { createHash } from 'node:crypto';
import type { Operator } from '../../ir/operators.js';
import type { Precision } from '../../ir/routine.js';
import { decimal } from '../dialect.js';
import { elementaryFunctions } from './elementary.js';
import { MACROS, vectorBasics } from './macros.js';

/** The condition under which some code can be compiled, in the macros of `OJA_LANES`. */
type Capability = string;

export const NATIVE_VECTORS: Capability = 'defined OJA_VECTORS';
export const withLanes = (relation: '==' | '>=', lanes: number): Capability => `OJA_LANES ${relation} ${lanes}`;

export class Prelude {
  readonly real: 'double' | 'float';
  readonly bytes: 8 | 4;
  private readonly definitions = new Map<string, { readonly text: string; readonly needs?: Capability }>();
  private capability: Capability | undefined;

  constructor(readonly precision: Precision) {
    this.real = precision === 'single' ? 'float' : 'double';
    this.bytes = precision === 'single' ? 4 : 8;
  }

  /** Never negative. */
  number(value: number): string {
    if (this.real === 'double') return decimal(value, 'INFINITY', 'NAN');
    return decimal(Number(Math.fround(value).toPrecision(9)), 'INFINITY', 'NAN', 'f');
  }

  signed(value: number): string {
    return (value < 0 ? '-' : '') + this.number(Math.abs(value));
  }

  /** Returns the name. What the text itself asks for is defined before it. */
  define(name: string, text: () => string, needs?: Capability): string {
    if (needs) this.macro('OJA_LANES');
    if (!this.definitions.has(name)) this.definitions.set(name, { text: text(), needs });
    return name;
  }

  macro(name: keyof typeof MACROS): string {
    return this.define(name, () => MACROS[name]);
  }

  /** Defines a function that is named after its own text, so that no other file's can clash with it. */
  private(stem: string, lines: (name: string) => readonly string[]): string {
    const text = lines('\0').join('\n');
    const name = `oja_${stem}_${createHash('sha256').update(text).digest('hex').slice(0, 8)}`;
    return this.define(name, () => text.replace('\0', name), this.capability);
  }

  /** The private functions that are defined meanwhile need a capability. */
  within<Result>(capability: Capability, write: () => Result): Result {
    this.capability = capability;
    const result = write();
    this.capability = undefined;
    return result;
  }

  /** Vectors of so many lanes, or as wide as the registers are. */
  vectors(lanes: number | 'native'): VectorType {
    return new VectorType(this, lanes);
  }

  lines(): string[] {
    return [...this.definitions].flatMap(([name, { text, needs }]) => {
      const guard = `OJA_HAS_${name.slice('oja_'.length).toUpperCase()}`;
      return [needs ? `#if ${needs} && !defined ${guard}` : `#ifndef ${guard}`, `#define ${guard}`, text, '#endif', ''];
    });
  }
}

/**
 * A vector type and its helpers. In their texts, `V` is the type, `M` that of its masks, `B` its bits, `R` a lane, `N` their
 * number, `@x` a helper, and `@@` the helper's own name.
 */
export class VectorType {
  readonly type: string;
  readonly mask: string;
  readonly width: string;
  private readonly texts: Readonly<Record<string, string>>;

  constructor(
    private readonly prelude: Prelude,
    private readonly lanes: number | 'native',
  ) {
    const { real, precision } = prelude;
    this.type = `oja_${real[0]}${lanes === 'native' ? 'n' : lanes}`;
    this.mask = `${this.type}_mask`;
    this.width = lanes === 'native' ? `(OJA_BYTES / ${prelude.bytes})` : String(lanes);
    this.texts = { ...vectorBasics(real, lanes), ...elementaryFunctions(precision, (value) => prelude.signed(value)) };
    this.define(this.type, this.texts.types);
  }

  helper(name: string, text = this.texts[name]): string {
    return this.define(`${this.type}_${name}`, text);
  }

  /** The helper for an operator. If there is none for whole vectors, it goes lane by lane as `spell` says. */
  operator(operator: Operator, arity: number, spell: (lanes: string[]) => string): string {
    if (operator in this.texts) return this.helper(operator);
    const operands = Array.from({ length: arity }, (_, i) => `x${i}`);
    const text = `static V @@(${operands.map((x) => `V ${x}`).join(', ')}) {
  for (int i = 0; i < N; i++) x0[i] = ${spell(operands.map((x) => `${x}[i]`))};
  return x0;
}`;
    return this.helper(`${operator === '%' ? 'fmod' : operator}${arity}`, text);
  }

  private define(name: string, text: string): string {
    const isNative = this.lanes === 'native';
    const words: Record<string, string> = {
      V: this.type,
      M: this.mask,
      B: `${this.type}_bits`,
      N: this.width,
      R: this.prelude.real,
    };
    const expand = () =>
      text
        .replace(/\b[VMBNR]\b/g, (word) => words[word])
        .replace(/^static /gm, '$&OJA_WIDE ')
        .replaceAll('@@', name)
        .replace(/@(\w+)/g, (_, other) => this.helper(other));
    return this.prelude.define(name, expand, isNative ? NATIVE_VECTORS : withLanes('>=', this.lanes));
  }
}
