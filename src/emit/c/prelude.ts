// The helpers that a C file begins with. Only those that the code asks for are printed, each behind a guard, so that
// several generated files can be compiled as one.
import type { Operator } from '../../ir/operators.js';
import type { Precision } from '../../ir/routine.js';
import { decimal } from '../dialect.js';
import { elementaryFunctions } from './elementary.js';

/** Where the compiler has vector types, and where the processor makes four lanes pay. */
export const VECTORS = 'defined __GNUC__ && !defined OJA_PLAIN && (defined __SSE2__ || defined __aarch64__)';
export const WIDE = 'defined __GNUC__ && !defined OJA_PLAIN && (defined __AVX2__ || defined __aarch64__)';

/** An empty `asm` hides where a value came from, so that it is rounded before a sum takes it. It costs no instruction. */
const ROUNDED = (type: string, name: string) => `static inline ${type} ${name}(${type} x) {
#if defined __GNUC__ && defined __SSE2__
  __asm__("" : "+v"(x));
#elif defined __GNUC__ && defined __aarch64__
  __asm__("" : "+w"(x));
#elif defined __GNUC__
  __asm__("" : "+m"(x));
#endif
  return x;
}`;

class Definitions {
  private readonly texts = new Map<string, string>();

  /** Returns the name. What the text itself asks for is defined before it. */
  define(name: string, text: () => string): string {
    if (!this.texts.has(name)) this.texts.set(name, text());
    return name;
  }

  lines(): string[] {
    return [...this.texts].flatMap(([name, text]) => {
      const guard = `OJA_HAS_${name.slice('oja_'.length).toUpperCase()}`;
      return [`#ifndef ${guard}`, `#define ${guard}`, text, '#endif'];
    });
  }
}

export class Prelude {
  readonly real: 'double' | 'float';
  private readonly common = new Definitions();
  private readonly types: VectorType[] = [];

  constructor(readonly precision: Precision) {
    this.real = precision === 'single' ? 'float' : 'double';
  }

  number(value: number): string {
    return this.real === 'double'
      ? decimal(value, 'INFINITY', 'NAN')
      : decimal(Number(Math.fround(value).toPrecision(9)), 'INFINITY', 'NAN', 'f');
  }

  rounded(): string {
    const name = this.real === 'double' ? 'oja_r' : 'oja_rf';
    return this.common.define(
      name,
      () => `// The source's own products round as written: none is fused with a sum.\n${ROUNDED(this.real, name)}`,
    );
  }

  rarely(): string {
    return this.gnu('OJA_RARELY', '(x) __builtin_expect(x, 0)', '(x) (x)');
  }

  outlined(): string {
    return this.gnu('OJA_OUTLINED', ' __attribute__((noinline))', '');
  }

  /** Vectors of four lanes, or as wide as the registers are. */
  vectors(lanes: number | 'native'): VectorType {
    return this.types[this.types.push(new VectorType(this, lanes)) - 1];
  }

  lines(): string[] {
    const vectors = this.types.flatMap((type) => type.lines());
    const lines = [...this.common.lines(), ...vectors];
    return lines.length > 0 ? [...lines, ''] : [];
  }

  private gnu(name: string, withGnu: string, without: string): string {
    return this.common.define(
      name,
      () => `#ifdef __GNUC__\n#define ${name}${withGnu}\n#else\n#define ${name}${without}\n#endif`,
    );
  }
}

/** A vector type and its helpers. In their texts, `V` is the type, `M` that of its masks, `B` its bits, and `@x` a helper. */
export class VectorType {
  readonly type: string;
  readonly mask: string;
  readonly width: string;
  private readonly definitions = new Definitions();
  private readonly texts: Readonly<Record<string, string>>;

  constructor(
    private readonly prelude: Prelude,
    private readonly lanes: number | 'native',
  ) {
    const { real } = prelude;
    this.type = `oja_${real[0]}${lanes === 'native' ? 'n' : lanes}`;
    this.mask = `${this.type}_mask`;
    this.width = lanes === 'native' ? `(int)(OJA_BYTES / sizeof(${real}))` : String(lanes);
    this.texts = {
      ...basics(real, lanes),
      ...elementaryFunctions(prelude.precision, (value) => (value < 0 ? '-' : '') + prelude.number(Math.abs(value))),
    };
  }

  helper(name: string, text = this.texts[name]): string {
    this.definitions.define(this.type, () => this.expand(this.texts.types));
    return this.definitions.define(`${this.type}_${name}`, () =>
      this.expand(text.replaceAll('@@', `${this.type}_${name}`)),
    );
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

  lines(): string[] {
    const lines = this.definitions.lines();
    return lines.length > 0 ? [`#if ${this.lanes === 'native' ? VECTORS : WIDE}`, ...lines, '#endif'] : [];
  }

  private expand(text: string): string {
    const words: Record<string, string> = {
      V: this.type,
      M: this.mask,
      B: `${this.type}_bits`,
      N: this.width,
      R: this.prelude.real,
    };
    return text.replace(/\b[VMBNR]\b/g, (word) => words[word]).replace(/@(\w+)/g, (_, name) => this.helper(name));
  }
}

function basics(real: 'double' | 'float', lanes: number | 'native'): Record<string, string> {
  const [size, letter, whole] = real === 'double' ? [8, 'd', '__INT64_TYPE__'] : [4, 's', '__INT32_TYPE__'];
  const bytes = lanes === 'native' ? 'OJA_BYTES' : String(lanes * size);
  const widest = `#ifndef OJA_BYTES
#if defined __AVX512F__
#define OJA_BYTES 64
#elif defined __AVX2__
#define OJA_BYTES 32
#else
#define OJA_BYTES 16
#endif
#endif
`;
  const extremum = (beats: string, zeros: string) =>
    `static inline V @@(V a, V b) { return @select(a == b, (V)((B)a ${zeros} (B)b), @select((a ${beats} b) | (a != a), a, b)); }`;
  return {
    types: `${lanes === 'native' ? widest : ''}typedef R V __attribute__((vector_size(${bytes})));
typedef ${whole.replace('__', '__U')} B __attribute__((vector_size(${bytes})));
typedef __typeof__(*(V *)0 < *(V *)0) M;`,
    loose: `typedef R @@ __attribute__((vector_size(${bytes}), aligned(${size}), may_alias));`,
    pair: 'typedef struct { V sine, cosine; } @@;',
    of: 'static inline V @@(R a, R b, R c, R d) { const V x = {a, b, c, d}; return x; }',
    all: 'static inline V @@(R a) { const V zero = {0}; return a - zero; }',
    pick: `#if defined __clang__ || __GNUC__ >= 12
#define @@ __builtin_shufflevector
#else
#define @@(a, b, ...) __builtin_shuffle(a, b, __extension__(B){__VA_ARGS__})
#endif`,
    rounded: ROUNDED('V', '@@'),
    any: `static inline int @@(M holds) {
#if defined __SSE2__ && ${bytes} <= 32
  int signs;
#ifdef __AVX__
  __asm__("vmovmskp${letter} %1, %0" : "=r"(signs) : "x"(holds));
#else
  __asm__("movmskp${letter} %1, %0" : "=r"(signs) : "x"(holds));
#endif
  return signs;
#else
  ${whole} some = 0;
  for (int i = 0; i < N; i++) some |= holds[i];
  return some != 0;
#endif
}`,
    select: 'static inline V @@(M holds, V a, V b) { return (V)(((B)holds & (B)a) | (~(B)holds & (B)b)); }',
    signs: 'static inline B @@(V x) { return (B)x & (B)-@all(0); }',
    abs: 'static inline V @@(V x) { return (V)((B)x & ~(B)-@all(0)); }',
    sign: 'static inline V @@(V x) { return @select(x > 0, @all(1), @select(x < 0, @all(-1), x)); }',
    min: extremum('<', '|'),
    max: extremum('>', '&'),
    sqrt: `static inline V @@(V x) {
#if defined __AVX__
  __asm__("vsqrtp${letter} %0, %0" : "+v"(x));
#elif defined __SSE2__
  __asm__("sqrtp${letter} %0, %0" : "+x"(x));
#else
  for (int i = 0; i < N; i++) x[i] = sqrt${real === 'float' ? 'f' : ''}(x[i]);
#endif
  return x;
}`,
  };
}
