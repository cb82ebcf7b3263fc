"""Loads the code of `--to casadi` so that CasADi evaluates each derivative once for each call."""

from pathlib import Path

import casadi

# CasADi asks for at most so many directions at once.
_MOST_DIRECTIONS = 64


def load(f: casadi.Function, library: Path) -> casadi.Function:
    importer = casadi.Importer(str(library), "dll")
    # A name that C has taken gets an ending.
    name = f.name() if importer.has_function(f"{f.name()}_n_in") else f"{f.name()}_f"

    def forward(of: str) -> dict[str, casadi.Function]:
        names = (f"fwd{count}_{of}" for count in range(1, _MOST_DIRECTIONS + 1))
        return {name: casadi.external(name, importer) for name in names if importer.has_function(name)}

    adjoint = casadi.external(f"adj1_{name}", importer, {"cache": forward(f"adj1_{name}")})
    # A forward derivative that goes through the Jacobian can be differentiated again. With this weight those of a call
    # in MX do, and SX asks for one direction at a time. That leaves the others to maps, where they save the most.
    single = casadi.external(name, importer, {"enable_forward": False}).forward(1)
    inputs = single.mx_in()
    single = casadi.Function(f"fwd1_{name}", inputs, single.call(inputs), single.name_in(), single.name_out())
    cache = {**forward(name), single.name(): single, adjoint.name(): adjoint}
    return casadi.external(name, importer, {"cache": cache, "ad_weight": 1})
