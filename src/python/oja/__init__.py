"""Faster Jacobians and Hessians for CasADi, SymPy, NumPy and JAX. The `oja` command does the work."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from . import tools
from .errors import ExportError, OjaError
from .tape import Tape

if TYPE_CHECKING:
    import casadi

__all__ = ["ExportError", "OjaError", "accelerate", "derive", "export", "ipopt_options"]

# The example goes to the self-check on the command line, which is short.
_MOST_TYPICAL_NUMBERS = 1000


def export(f: Any, name: str | None = None, example: Any = None) -> dict[str, Any]:
    """The tape of a function, for `json.dump`. `derive` says what the arguments are."""
    return _tape(f, name, example).data()


def derive(f: Any, to: str = "c", name: str | None = None, *, example: Any = None, **options: Any) -> str:
    """Code for the values and the derivative of a function.

    `f` is a `casadi.Function`, a `sympy.Lambda`, or a Python function that uses NumPy or JAX. For the last, `example`
    is a tuple of arguments, which gives their shapes. The options are those of `oja derive`: `mode="hessian"`,
    `wrt=["x"]`, `fix={"d": [0, 0, 1]}`, `batch=True`.
    """
    tape = _tape(f, name, example)
    if sum(value.size for value in tape.example.values()) <= _MOST_TYPICAL_NUMBERS:
        options.setdefault("at", {key: value for key, value in tape.example.items() if value.size > 0})
    return tools.derive(tape.data(), {**options, "to": to})


def accelerate(f: casadi.Function, **options: Any) -> casadi.Function:
    """A function with the same inputs and outputs, whose values, Jacobian and Hessian are compiled code.

    The options are those of `oja derive --to casadi`, such as `order=1` to leave out the Hessian.
    """
    if not _is_instance(f, "casadi", "Function"):
        raise TypeError(f"accelerate takes a casadi.Function, not {type(f).__name__}: try oja.derive")
    from .external import load

    return load(f, tools.library(export(f), {**options, "to": "casadi"}))


def ipopt_options(nlp: dict[str, Any]) -> dict[str, casadi.Function]:
    """Options for `casadi.nlpsol` with which IPOPT gets the derivatives of accelerated functions without a detour."""
    from . import ipopt

    return ipopt.options(nlp)


def _tape(f: Any, name: str | None, example: Any) -> Tape:
    if _is_instance(f, "casadi", "Function"):
        from . import from_casadi

        return from_casadi.export(f, name)
    if _is_instance(f, "sympy", "Lambda"):
        from . import from_sympy

        return from_sympy.export(f, name)
    if not callable(f) or _is_instance(f, "sympy", "Basic"):
        raise TypeError(f"expected a casadi.Function, a sympy.Lambda or a Python function, not {type(f).__name__}")
    if example is None:
        raise TypeError("a Python function needs arguments that show their shapes: example=(numpy.ones(3), 1.0)")
    from . import from_numpy

    arguments = example if isinstance(example, tuple) else (example,)
    if not any(_is_instance(argument, "jax", "Array") for argument in arguments):
        try:
            return from_numpy.export(f, name, arguments)
        except (TypeError, AttributeError):
            # Only running a function shows whether it uses JAX, which refuses our traced numbers.
            if "jax" not in sys.modules:
                raise
    from . import from_jax

    return from_jax.export(f, name, arguments)


def _is_instance(value: object, module: str, name: str) -> bool:
    """Whoever has an object of a library has imported it."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))
