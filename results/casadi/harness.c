// Times the functions of kernel.h and our batch of BATCH points, and prints for each its nanoseconds a point and its error.
// The rounds are short and interleaved, and the fastest counts, so that other work on the machine does little harm.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "kernel.h"

enum { POINTS = 64, COUNT = sizeof FUNCTIONS / sizeof *FUNCTIONS };
static const double NANOSECONDS = 4e8;

static double points[POINTS][INPUTS], outputs[OUTPUTS], batch_inputs[INPUTS * BATCH], batch_outputs[OUTPUTS * BATCH];
static long double exact[POINTS][OUTPUTS];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return 1e9 * time.tv_sec + time.tv_nsec;
}

static int draw_finite(int p) {
  long double point[INPUTS], sum = 0;
  for (int i = 0; i < INPUTS; i++) point[i] = points[p][i] = 0.1 + 0.8 * drand48();
  run_exact(point, exact[p]);
  for (int i = 0; i < OUTPUTS; i++) sum += exact[p][i];
  return isfinite(sum);
}

// The largest error of the derivative at a point, in roundings of its largest entry; the geometric mean over the points.
static double error(int function) {
  double sum = 0;
  for (int p = 0; p < POINTS; p++) {
    if (function < COUNT) FUNCTIONS[function](points[p], outputs);
    else for (int i = 0; i < OUTPUTS; i++) outputs[i] = batch_outputs[i * BATCH + p];
    long double scale = 0, worst = 0;
    for (int i = ROWS; i < OUTPUTS; i++) {
      scale = fmaxl(scale, fabsl(exact[p][i]));
      if (!(fabsl(outputs[i] - exact[p][i]) <= worst)) worst = fabsl(outputs[i] - exact[p][i]);
    }
    sum += log(0.01 + worst / scale / (DBL_EPSILON / 2));
  }
  return exp(sum / POINTS);
}

int main(void) {
  for (int p = 0, tries = 0; p < POINTS; p += draw_finite(p)) {
    if (++tries > 1000 * POINTS) return 1;
  }
  for (int i = 0; i < INPUTS * BATCH; i++) batch_inputs[i] = points[i % BATCH % POINTS][i / BATCH];
  double best[COUNT + 1];
  for (double round = 0, began = now(); round < 10 || now() - began < NANOSECONDS; round++) {
    for (int f = 0; f <= COUNT; f++) {
      double start = now();
      if (f == COUNT) run_batch(batch_inputs, batch_outputs);
      else for (int call = 0; call < 4 * POINTS; call++) FUNCTIONS[f](points[call % POINTS], outputs);
      double time = (now() - start) / (f == COUNT ? BATCH : 4 * POINTS);
      if (round == 0 || time < best[f]) best[f] = time;
    }
  }
  for (int f = 0; f <= COUNT; f++) printf("%.1f %.2f\n", best[f], error(f));
}
