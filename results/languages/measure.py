"""Reads generated Python and a point as JSON, and prints the nanoseconds that it takes for each point."""

import json
import sys
import time
import timeit

import numpy as np

ROUND_SECONDS = 0.03


def nanoseconds(call, points=1):
    timer = timeit.Timer(call, timer=time.process_time)
    count = 1
    while timer.timeit(count) < ROUND_SECONDS:
        count *= 2
    return round(1e9 * min(timer.repeat(5, count)) / count / points)


job = json.load(sys.stdin)
names = {}
exec(job["code"], names)
f = next(value for name, value in names.items() if name.endswith("_jacobian"))
point = job["point"]
times = {"python_ns": nanoseconds(lambda: f(*point))}
for count in (100, 10_000):
    rows = np.outer(point, np.linspace(0.99, 1.01, count))
    times[f"python_{count}_ns"] = nanoseconds(lambda rows=rows: f(*rows), count)
json.dump(times, sys.stdout)
