// The C that differs between compilers and processors. With OJA_PLAIN defined, all code is scalar C99.

const gnu = (name: string, attributes: string) => `#ifdef __GNUC__
#define ${name} __attribute__((${attributes}))
#else
#define ${name}
#endif`;

const hidden = (constraint: string) =>
  `#define OJA_R(x) __extension__({ __typeof__(x) oja_r = (x); __asm__("" : "+${constraint}"(oja_r)); oja_r; })`;

export const MACROS = {
  OJA_OUTLINED: gnu('OJA_OUTLINED', 'noinline'),
  OJA_RARE: gnu('OJA_RARE', 'noinline, cold'),
  // An empty `asm` hides where a value came from, and costs no instruction. The standard says the same of a call.
  OJA_R: `// The source's own products round as written: none is fused with a sum.
#if defined __GNUC__ && defined __SSE2__
${hidden('v')}
#elif defined __GNUC__ && defined __aarch64__
${hidden('w')}
#elif defined __GNUC__
${hidden('m')}
#else
static inline double oja_rounded(double x) { return x; }
#define OJA_R oja_rounded
#endif`,
  // Tuned for one processor, GCC keeps sums apart from their products and spills to integer registers, which is slower here.
  // On Windows it does not align the stack for AVX.
  OJA_LANES: `// Where there are vector types, OJA_VECTORS says whether their code can run, and OJA_BYTES is the size of a register.
// Unless the flags promise AVX2, the processor is asked. One point takes OJA_LANES lanes.
#if !defined __GNUC__ || defined OJA_PLAIN || !(defined __SSE2__ || defined __aarch64__)
#define OJA_LANES 1
#elif !defined __x86_64__ || defined _WIN32
#define OJA_WIDE __attribute__((unused))
#define OJA_VECTORS 1
#define OJA_BYTES 16
#ifdef __aarch64__
#define OJA_LANES 4
#else
#define OJA_LANES 1
#endif
#else
#ifdef __clang__
#define OJA_WIDE __attribute__((unused, target("avx2,fma")))
#else
#define OJA_WIDE __attribute__((unused, target("avx2,fma,tune=generic")))
#endif
#if defined __AVX2__ && defined __FMA__
#define OJA_VECTORS 1
#else
#define OJA_ASKS
#define OJA_VECTORS (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#endif
#ifdef __AVX512F__
#define OJA_BYTES 64
#else
#define OJA_BYTES 32
#endif
#define OJA_LANES (OJA_BYTES / 8)
#endif`,
};

/** The helpers that every vector type has, in the shorthand of `VectorType`. */
export function vectorBasics(real: 'double' | 'float', lanes: number | 'native'): Record<string, string> {
  const [size, letter, bits] = real === 'double' ? [8, 'd', '__UINT64_TYPE__'] : [4, 's', '__UINT32_TYPE__'];
  const bytes = lanes === 'native' ? 'OJA_BYTES' : String(lanes * size);
  /** An instruction of x86 that the vector types do not reach, and the loop that stands in elsewhere. */
  const instruction = (text: string, otherwise: string) => {
    const sse = lanes === 'native' ? `#elif defined __SSE2__\n  __asm__("${text});\n` : '';
    return `#if defined ${lanes === 'native' ? '__AVX__ || OJA_BYTES > 16' : '__SSE2__'}\n  __asm__("v${text});\n${sse}#else\n  ${otherwise}\n#endif`;
  };
  const signs = `  int some = 0;
${instruction(`movmskp${letter} %1, %0" : "=r"(some) : "x"(holds)`, 'for (int i = 0; i < N; i++) some |= holds[i] != 0;')}`;
  // AVX-512 gathers the lanes in a register for masks.
  const mask = `  unsigned short some;
  __asm__("vptestm${real === 'double' ? 'q' : 'd'} %1, %1, %0" : "=k"(some) : "v"(holds));`;
  const extremum = (beats: string, zeros: string) =>
    `static inline V @@(V a, V b) { return @select(a == b, (V)((B)a ${zeros} (B)b), @select((a ${beats} b) | (a != a), a, b)); }`;
  return {
    types: `typedef R V __attribute__((vector_size(${bytes})));
typedef ${bits} B __attribute__((vector_size(${bytes})));
typedef __typeof__(*(V *)0 < *(V *)0) M;`,
    loose: `typedef R @@ __attribute__((vector_size(${bytes}), aligned(${size}), may_alias));`,
    pair: 'typedef struct { V sine, cosine; } @@;',
    of: '#define @@(...) __extension__(V){__VA_ARGS__}',
    all: 'static inline V @@(R a) { const V zero = {0}; return a - zero; }',
    pick: `#if defined __clang__ || __GNUC__ >= 12
#define @@ __builtin_shufflevector
#else
#define @@(a, b, ...) __builtin_shuffle(a, b, __extension__(B){__VA_ARGS__})
#endif`,
    any: `static inline int @@(M holds) {
${lanes === 'native' ? `#if OJA_BYTES == 64\n${mask}\n#else\n${signs}\n#endif` : bytes === '64' ? mask : signs}
  return some;
}`,
    sqrt: `static inline V @@(V x) {
${instruction(`sqrtp${letter} %0, %0" : "+v"(x)`, `for (int i = 0; i < N; i++) x[i] = sqrt${real === 'float' ? 'f' : ''}(x[i]);`)}
  return x;
}`,
    select: 'static inline V @@(M holds, V a, V b) { return (V)(((B)holds & (B)a) | (~(B)holds & (B)b)); }',
    signs: 'static inline B @@(V x) { return (B)x & (B)-@all(0); }',
    abs: 'static inline V @@(V x) { return (V)((B)x & ~(B)-@all(0)); }',
    sign: 'static inline V @@(V x) { return @select(x > 0, @all(1), @select(x < 0, @all(-1), x)); }',
    min: extremum('<', '|'),
    max: extremum('>', '&'),
    // The empty `asm` keeps the compiler from calling memcpy, which is slower on so few bytes.
    copy: `static void @@(R *to, const R *from, long size) {
  for (long k = 0; k < size; k += N) {
    *(@loose *)(to + k) = *(const @loose *)(from + k);
    __asm__("");
  }
}`,
    fill: `static void @@(R *to, long size, R value) {
  if (value == 0) __builtin_memset(to, 0, size * sizeof *to);
  else for (long k = 0; k < size; k += N) *(@loose *)(to + (k < size - N ? k : size - N)) = @all(value);
}`,
  };
}
