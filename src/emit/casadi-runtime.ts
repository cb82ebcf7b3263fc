// The C that every file for CasADi shares.
import { wrapped } from './dialect.js';

/** CasADi asks for at most so many directions at once. */
export const MOST_DIRECTIONS = 64;

const EVERY_FORWARD = Array.from({ length: MOST_DIRECTIONS }, (_, k) => `OJA_ONE_FORWARD(${k + 1},__VA_ARGS__)`);

export const CASADI_RUNTIME = String.raw`#ifndef OJA_CASADI
#define OJA_CASADI
#ifndef casadi_int
#define casadi_int long long int
#endif
#ifdef __cplusplus
#define OJA_LINKAGE extern "C"
#else
#define OJA_LINKAGE
#endif
#ifdef _WIN32
#define OJA_EXPORT OJA_LINKAGE __declspec(dllexport)
#else
#define OJA_EXPORT OJA_LINKAGE
#endif

#define OJA_FUNCTION(f) OJA_EXPORT int f(const double **arg, double **res, casadi_int *iw, double *w, int mem)
#define OJA_SIZES(f, inputs, outputs, work) \
  OJA_EXPORT casadi_int f##_n_in(void) { return inputs; } \
  OJA_EXPORT casadi_int f##_n_out(void) { return outputs; } \
  OJA_EXPORT int f##_work(casadi_int *arg, casadi_int *res, casadi_int *iw, casadi_int *w) { \
    return oja_set(arg, inputs), oja_set(res, outputs), oja_set(iw, 0), oja_set(w, work), 0; \
  }
#define OJA_DESCRIBE(f, inputs, outputs, work, names, patterns) \
  OJA_SIZES(f, inputs, outputs, work) \
  OJA_EXPORT const char *f##_name_in(casadi_int i) { return i < inputs ? names[i] : 0; } \
  OJA_EXPORT const char *f##_name_out(casadi_int i) { return i < outputs ? names[inputs + i] : 0; } \
  OJA_EXPORT const casadi_int *f##_sparsity_in(casadi_int i) { return i < inputs ? patterns[i] : 0; } \
  OJA_EXPORT const casadi_int *f##_sparsity_out(casadi_int i) { return i < outputs ? patterns[inputs + i] : 0; }

#ifdef __GNUC__
#define OJA_HELPER static inline __attribute__((unused))
#define OJA_SHARED static __attribute__((noinline))
#else
#define OJA_SHARED static
#define OJA_HELPER static inline
#endif

// A null argument stands for zeros, and a null result is not wanted.
OJA_HELPER void oja_set(casadi_int *to, casadi_int value) {
  if (to) *to = value;
}

OJA_HELPER void oja_copy(double *to, const double *from, int count) {
  if (to && from) for (int i = 0; i < count; i++) to[i] = from[i];
  else if (to) for (int i = 0; i < count; i++) to[i] = 0;
}

OJA_HELPER void oja_gather(double *to, const double *w, const int *sources, int count) {
  if (to) for (int i = 0; i < count; i++) to[i] = w[sources[i]];
}

OJA_HELPER int oja_any(const double *seeds, int count) {
  if (seeds) for (int i = 0; i < count; i++) if (seeds[i] != 0) return 1;
  return 0;
}

// Adds a sparse block times some seeds. Most seeds are zero.
OJA_HELPER void oja_multiply(double *to, int rows, const double *seeds, int columns, int count,
                             const double *w, const int *pointers, const int *indices, const int *sources) {
  if (to && seeds)
    for (int k = 0; k < count; k++, to += rows, seeds += columns)
      for (int j = 0; j < columns; j++) {
        double seed = seeds[j];
        if (seed != 0) for (int p = pointers[j]; p < pointers[j + 1]; p++) to[indices[p]] += seed * w[sources[p]];
      }
}

// Forward derivatives in any number of directions, from one evaluation. They are only for a loader that puts them into
// the function's cache, as oja.accelerate does: left to itself, CasADi would call the one for one direction many times.
#ifdef OJA_FORWARD
// A pattern side by side with itself. CasADi copies it before it asks for the next.
OJA_SHARED const casadi_int *oja_repeat(casadi_int *to, const casadi_int *pattern, casadi_int count) {
  casadi_int columns = pattern[1], nonzeros = pattern[2 + columns];
  to[0] = pattern[0], to[1] = count * columns, to[2] = 0;
  for (casadi_int j = 0; j < to[1]; j++) to[3 + j] = j / columns * nonzeros + pattern[3 + j % columns];
  for (casadi_int p = 0; p < count * nonzeros; p++) to[3 + to[1] + p] = pattern[3 + columns + p % nonzeros];
  return to;
}
#define OJA_ONE_FORWARD(count, f, given, inputs, outputs, work, patterns) \
  OJA_SIZES(fwd##count##_##f, inputs, outputs, work) \
  OJA_EXPORT const casadi_int *fwd##count##_##f##_sparsity_in(casadi_int i) { \
    return oja_repeat(oja_wide_##f, patterns[i], i < given ? 1 : count); \
  } \
  OJA_EXPORT const casadi_int *fwd##count##_##f##_sparsity_out(casadi_int i) { \
    return oja_repeat(oja_wide_##f, patterns[inputs + i], count); \
  } \
  OJA_FUNCTION(fwd##count##_##f) { return (void)iw, (void)mem, oja_forward_##f(arg, res, w, count); }
#define OJA_EVERY_FORWARD(...) \
  ${wrapped(EVERY_FORWARD.join(' ')).join(' \\\n  ')}
#endif
#endif
`;
