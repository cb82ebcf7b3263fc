// Times the functions of kernel.h, and prints for each its nanoseconds a call and its distance from the first one.
// The rounds are short and interleaved, and the fastest counts, so that other work on the machine does little harm.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "kernel.h"

enum { POINTS = 64, REPEATS = 4, ROUNDS = 1500, OUTPUTS = ROWS * (1 + COLUMNS) };
enum { COUNT = sizeof FUNCTIONS / sizeof *FUNCTIONS };

static double points[POINTS][COLUMNS], outputs[OUTPUTS], expected[OUTPUTS];

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return 1e9 * time.tv_sec + time.tv_nsec;
}

static int draw_finite(double *point) {
  for (int i = 0; i < COLUMNS; i++) point[i] = 0.1 + 0.8 * drand48();
  FUNCTIONS[0](point, outputs);
  double sum = 0;
  for (int i = 0; i < OUTPUTS; i++) sum += outputs[i];
  return isfinite(sum);
}

// The largest difference at any point, relative to the largest output there.
static double distance(int function) {
  double worst = 0;
  for (int p = 0; p < POINTS; p++) {
    FUNCTIONS[0](points[p], expected);
    FUNCTIONS[function](points[p], outputs);
    double scale = 0;
    for (int i = 0; i < OUTPUTS; i++) scale = fmax(scale, fabs(expected[i]));
    for (int i = 0; i < OUTPUTS; i++) worst = fmax(worst, fabs(outputs[i] - expected[i]) / scale);
  }
  return worst;
}

int main(void) {
  for (int p = 0, tries = 0; p < POINTS; p += draw_finite(points[p])) {
    if (++tries > 1000 * POINTS) return 1;
  }
  double best[COUNT];
  for (int round = 0; round < ROUNDS; round++) {
    for (int f = 0; f < COUNT; f++) {
      double start = now();
      for (int call = 0; call < REPEATS * POINTS; call++) FUNCTIONS[f](points[call % POINTS], outputs);
      double time = (now() - start) / (REPEATS * POINTS);
      if (round == 0 || time < best[f]) best[f] = time;
    }
  }
  for (int f = 0; f < COUNT; f++) printf("%.1f %.1e\n", best[f], distance(f));
}
