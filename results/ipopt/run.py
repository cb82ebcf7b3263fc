"""Times IPOPT's function evaluations on the quadrotor problem, and writes results.csv.

Needs CasADi with IPOPT, the package in src/python, `oja` on the path, and gcc. Compiling takes a few minutes.
Set OMP_NUM_THREADS=1, or the idle threads of the linear algebra count as processor time.
"""

import csv
import os
import tempfile
from pathlib import Path
from typing import Any

import casadi as ca
import numpy as np
import oja
import quadrotor

STAGES = 40
SOLVES = 15
PARTS = ["f", "grad_f", "g", "jac_g", "hess_l"]
QUIET = {"ipopt.print_level": 0, "ipopt.sb": "yes", "print_time": False, "record_time": True}
JIT = {"jit": True, "compiler": "shell", "jit_options": {"flags": ["-O2", "-march=native", "-fno-math-errno"]}}

Solvers = dict[tuple[str, str], tuple[ca.Function, dict[str, Any]]]


def build() -> Solvers:
    plain, fast = quadrotor.step(), oja.accelerate(quadrotor.step())
    called = {**JIT, "never_inline": True}
    compiled = quadrotor.step(**called, der_options={**called, "der_options": called})
    settings: dict[str, tuple[ca.Function, Any]] = {
        "CasADi": (plain, lambda _: {}),
        "CasADi, model compiled": (compiled, lambda _: {}),
        "CasADi, whole program compiled": (plain, lambda _: JIT),
        "CasADi, model compiled, ipopt_options": (compiled, oja.ipopt_options),
        "accelerate": (fast, lambda _: {}),
        "accelerate, ipopt_options": (fast, oja.ipopt_options),
    }
    solvers = {}
    for form in ("loop", "map"):
        for name, (f, options_of) in settings.items():
            nlp, arguments = quadrotor.problem(f, STAGES, mapped=form == "map")
            solvers[form, name] = ca.nlpsol("solver", "ipopt", nlp, {**QUIET, **options_of(nlp)}), arguments
    return solvers


def measure(solvers: Solvers) -> list[dict[str, Any]]:
    """The solvers take turns, and each row is the median of its solves, in microseconds of processor time."""
    runs: dict[tuple[str, str], list[Any]] = {key: [] for key in solvers}
    for _ in range(SOLVES):
        for key, (solver, arguments) in solvers.items():
            solver(**arguments)
            runs[key].append(solver.stats())
    rows = []
    for (form, name), own in runs.items():
        for column in ("obj", "d_norm"):
            expected = runs[form, "CasADi"][0]["iterations"][column]
            np.testing.assert_allclose(own[0]["iterations"][column], expected, rtol=1e-7, atol=1e-10)
        times = {part: round(1e6 * np.median([run[f"t_proc_nlp_{part}"] for run in own])) for part in PARTS}
        solve = round(1e6 * np.median([run["t_proc_total"] for run in own]))
        facts = {"form": form, "setting": name, "iterations": own[0]["iter_count"]}
        rows.append({**facts, **times, "evaluations": sum(times.values()), "solve": solve})
    return rows


def write(rows: list[dict[str, Any]], path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


if __name__ == "__main__":
    out = Path(__file__).absolute().with_name("results.csv")
    # CasADi compiles in the working folder.
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write(measure(build()), out)
