"""Numbers and NumPy arrays that write what is done with them to a tape."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from .errors import ExportError
from .tape import Tape


class Recording:
    """One run of a function. Where the function branches on a traced number, `decide` says which way."""

    def __init__(self, tape: Tape, decide: Callable[[int], bool]) -> None:
        self.tape = tape
        self.decide = decide

    def number_of(self, x: Any) -> int:
        if isinstance(x, Number):
            return x.number
        if isinstance(x, np.ndarray) and x.ndim == 0:
            return self.number_of(x.item())
        if not isinstance(x, int | float | np.integer | np.floating | np.bool_):
            raise ExportError(f"cannot export {x!r}, which is not a real number")
        return self.tape.constant(float(x))


def operation(operator: str, *operands: Any) -> Number:
    """One of the operands is traced."""
    recording = next(x.recording for x in operands if isinstance(x, Number))
    return Number(recording, recording.tape.apply(operator, *map(recording.number_of, operands)))


def select(condition: Any, then: Any, otherwise: Any) -> Any:
    if isinstance(condition, Number):
        return operation("select", condition, then, otherwise)
    return then if condition else otherwise


def _log_add_exp(a: Any, b: Any) -> Any:
    """Either side is smooth and has the right derivatives, even where a = b."""
    larger, smaller = select(a < b, b, a), select(a < b, a, b)
    return larger + np.log1p(np.exp(smaller - larger))


_SAME_NAME = """sqrt cbrt exp expm1 log log1p log2 log10 sin cos tan sinh cosh tanh hypot sign floor ceil trunc rint
    fmod fmin fmax copysign erf erfc erfinv"""
_RENAMED = {name: name for name in _SAME_NAME.split()} | {
    **{f"arc{name}": f"a{name}" for name in ["sin", "cos", "tan", "tan2", "sinh", "cosh", "tanh"]},
    **{"add": "add", "subtract": "sub", "multiply": "mul", "divide": "div", "negative": "neg", "remainder": "mod"},
    **{"power": "pow", "float_power": "pow", "absolute": "abs", "fabs": "abs", "minimum": "min", "maximum": "max"},
    **{"less": "lt", "less_equal": "le", "greater": "gt", "greater_equal": "ge", "equal": "eq", "not_equal": "ne"},
    **{"logical_and": "and", "logical_or": "or", "logical_not": "not"},
    # A traced number has no bits, so these can only be meant for conditions.
    **{"bitwise_and": "and", "bitwise_or": "or", "invert": "not"},
}
# What each ufunc does with single numbers, by its name.
UFUNCS: dict[str, Callable[..., Any]] = {name: partial(operation, own) for name, own in _RENAMED.items()} | {
    **dict.fromkeys(["positive", "conjugate"], lambda x: x),
    **dict.fromkeys(["radians", "deg2rad"], lambda x: x * (math.pi / 180)),
    **dict.fromkeys(["degrees", "rad2deg"], lambda x: x * (180 / math.pi)),
    **dict.fromkeys(["logical_xor", "bitwise_xor"], lambda a, b: (a != 0) != (b != 0)),
    "square": lambda x: x * x,
    "reciprocal": lambda x: 1 / x,
    "exp2": lambda x: 2**x,
    "expit": lambda x: np.exp(-_log_add_exp(0.0, -x)),
    "logaddexp": _log_add_exp,
    "floor_divide": lambda a, b: np.rint((a - a % b) / b),
    "clip": lambda x, low, high: np.minimum(np.maximum(x, low), high),
    "heaviside": lambda x, middle: select(x < 0, 0, select(x > 0, 1, middle)),
    "isnan": lambda x: x != x,
    "isinf": lambda x: abs(x) == math.inf,
    "isfinite": lambda x: abs(x) < math.inf,
}


def elementwise(rule: Callable[..., Any], *arrays: Any) -> Any:
    return traced(np.frompyfunc(rule, len(arrays), 1)(*map(plain, arrays)))


def plain(x: Any) -> Any:
    """An array of objects that NumPy treats as it does any other."""
    return np.asarray(x, dtype=object)


def traced(x: Any) -> Any:
    if type(x) in (list, tuple):
        return type(x)(map(traced, x))
    return x.view(Array) if isinstance(x, np.ndarray) and x.dtype == object else x


def is_traced(x: Any) -> bool:
    if isinstance(x, list | tuple):
        return any(map(is_traced, x))
    if isinstance(x, np.ndarray):
        return x.dtype == object and any(map(is_traced, plain(x).flat))
    return isinstance(x, Number)


def _converted(x: Any, dtype: type) -> Any:
    if type(x) in (list, tuple):
        return type(x)(_converted(item, dtype) for item in x)
    return np.asarray(x, dtype=dtype) if isinstance(x, Array | Number) else x


def _apply_ufunc(_: object, ufunc: np.ufunc, method: str, *inputs: Any, out: Any = None, **options: Any) -> Any:
    name = ufunc.__name__
    if options.pop("where", True) is not True or method == "at":
        raise ExportError(f"cannot export numpy.{name} with `where` or `at`: use numpy.where")
    options.pop("dtype", None)
    if not is_traced(inputs):
        result = getattr(ufunc, method)(*_converted(inputs, float), **options)
    elif name in ("matmul", "vecdot", "matvec", "vecmat"):
        result = ufunc(*map(plain, inputs), **options)
    elif name in UFUNCS:

        def rule(*x: Any) -> Any:
            return UFUNCS[name](*x) if is_traced(x) else ufunc(*x)

        identity: dict[str, Any] = {"identity": ufunc.identity} if ufunc.nin == 2 else {}
        result = getattr(np.frompyfunc(rule, ufunc.nin, 1, **identity), method)(*map(plain, inputs), **options)
    else:
        raise ExportError(f"cannot export the operation {name}")
    if out is None:
        return traced(result)
    if out[0].dtype != object and is_traced(result):
        raise ExportError(_NO_VALUE)
    out[0][...] = result
    return out[0]


def _eliminated(matrix: Any, right: Any) -> tuple[list[Any], Any]:
    """The rows of [matrix, right] in triangular form, and the determinant. The pivots are chosen at run time."""
    rows = list(traced(np.column_stack([plain(matrix), plain(right)])))
    determinant = 1.0
    for k in range(len(rows)):
        for i in range(k + 1, len(rows)):
            swap = abs(rows[i][k]) > abs(rows[k][k])
            rows[k], rows[i] = elementwise(select, swap, rows[i], rows[k]), elementwise(select, swap, rows[k], rows[i])
            determinant = select(swap, -determinant, determinant)
        for i in range(k + 1, len(rows)):
            rows[i] = rows[i] - rows[i][k] / rows[k][k] * rows[k]
        determinant = determinant * rows[k][k]
    return rows, determinant


def solve(matrix: Any, right: Any) -> Any:
    if np.ndim(matrix) != 2 or len(set(np.shape(matrix))) != 1:
        raise ExportError("cannot export linear algebra on anything but one square matrix")
    rows, _ = _eliminated(matrix, right)
    unknowns: list[Any] = []
    for k in reversed(range(len(rows))):
        known = sum(factor * x for factor, x in zip(rows[k][k + 1 :], unknowns, strict=False))
        unknowns.insert(0, (rows[k][len(rows) :] - known) / rows[k][k])
    return traced(plain(unknowns).reshape(np.shape(right)))


def _determinant(matrix: Any) -> Any:
    """Up to three rows by cofactors, which have a derivative at a singular matrix too."""
    m = plain(matrix)
    if len(m) > 3:
        return _eliminated(m, np.zeros((len(m), 0)))[1]
    minors = (_determinant(np.delete(m[1:], j, axis=1)) * m[0, j] for j in reversed(range(len(m))))
    return reduce(lambda rest, term: term - rest, minors) if len(m) > 1 else m[0, 0]


def _interpolated(x: Any, knots: Any, heights: Any) -> Any:
    result = heights[0]
    for left, right, low, high in zip(knots, knots[1:], heights, heights[1:], strict=False):
        result = elementwise(select, x < left, result, low + (high - low) / (right - left) * (x - left))
    return elementwise(select, x < knots[-1], result, heights[-1])


# NumPy's own code for these would ask for a number's value.
_FUNCTIONS: dict[Callable[..., Any], Callable[..., Any]] = {
    np.where: lambda condition, then, otherwise: elementwise(select, condition, then, otherwise),
    np.select: lambda conditions, choices, default=0: reduce(
        lambda rest, pair: elementwise(select, *pair, rest), [*zip(conditions, choices, strict=True)][::-1], default
    ),
    np.clip: lambda x, a_min=None, a_max=None: np.minimum(
        np.maximum(x, -math.inf if a_min is None else a_min), math.inf if a_max is None else a_max
    ),
    np.round: lambda x, decimals=0: np.rint(x * 10.0**decimals) / 10.0**decimals,
    np.sinc: lambda x: elementwise(select, x == 0, 1 - (math.pi * x) ** 2 / 6, np.sin(math.pi * x) / (math.pi * x)),
    np.interp: _interpolated,
    np.linalg.solve: solve,
    np.linalg.inv: lambda matrix: solve(matrix, np.eye(len(matrix))),
    np.linalg.det: _determinant,
}


def _apply_function(_: object, function: Any, __: object, args: Any, options: dict[str, Any]) -> Any:
    if function in _FUNCTIONS:
        return _FUNCTIONS[function](*args, **options) if is_traced(args) else function(*_converted(args, float))
    try:
        if function.__module__ == "numpy.linalg" and not is_traced(args):
            return function(*_converted(args, float), **options)
        return traced(function._implementation(*args, **options))
    except TypeError as error:
        raise ExportError(f"cannot export {function.__module__}.{function.__name__}: {error}") from error


_NO_VALUE = (
    "a traced number has no value: it cannot be an index, or go into float(), a compiled library or an array of "
    "floats. Make such an array with numpy.zeros_like(x), or with dtype=object"
)


class Number:
    __slots__ = ("number", "recording")
    __array_ufunc__ = _apply_ufunc
    __array_function__ = _apply_function

    def __init__(self, recording: Recording, number: int) -> None:
        self.recording = recording
        self.number = number

    def __bool__(self) -> bool:
        return self.recording.decide(self.number)

    def __float__(self) -> float:
        raise ExportError(_NO_VALUE)

    def __int__(self) -> int:
        raise ExportError(_NO_VALUE)

    def __deepcopy__(self, _: object) -> Number:
        return self

    def __round__(self, decimals: int = 0) -> Any:
        return _FUNCTIONS[np.round](self, decimals)

    @property
    def real(self) -> Number:
        return self


class Array(np.ndarray[Any, Any]):
    """Holds traced numbers and plain ones."""

    __array_ufunc__ = _apply_ufunc
    __array_function__ = _apply_function  # type: ignore[assignment]

    def __getitem__(self, key: Any) -> Any:
        if is_traced(key):
            raise ExportError("cannot export an index or a mask that depends on the arguments: use numpy.where")
        return super().__getitem__(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        if is_traced(key):
            key, value = ..., elementwise(select, key, value, self)
        super().__setitem__(key, value)

    def astype(self, dtype: Any, *args: Any, **options: Any) -> Any:
        return self.copy() if np.dtype(dtype).kind == "f" else super().astype(dtype, *args, **options)


def _method(name: str, is_reflected: bool = False) -> Callable[..., Any]:
    def method(*operands: Any) -> Any:
        ordered = operands[::-1] if is_reflected else operands
        if isinstance(operands[-1], np.ndarray | list | tuple):
            return getattr(np, name)(*ordered)
        return UFUNCS[name](*ordered)

    return method


_BINARY = {"add": "add", "sub": "subtract", "mul": "multiply", "truediv": "divide", "floordiv": "floor_divide"}
_BINARY |= {"mod": "remainder", "pow": "power", "and": "logical_and", "or": "logical_or", "xor": "logical_xor"}
_OTHERS = {"neg": "negative", "pos": "positive", "abs": "absolute", "invert": "invert", "eq": "equal"}
_OTHERS |= {"ne": "not_equal", "lt": "less", "le": "less_equal", "gt": "greater", "ge": "greater_equal"}
_OTHERS |= {"floor": "floor", "ceil": "ceil", "trunc": "trunc"}
for _operator, _name in (_BINARY | _OTHERS).items():
    setattr(Number, f"__{_operator}__", _method(_name))
for _operator, _name in _BINARY.items():
    setattr(Number, f"__r{_operator}__", _method(_name, is_reflected=True))
# On a plain array of objects, numpy.sin calls the method `sin` of each.
for _name in UFUNCS:
    setattr(Number, _name, _method(_name))
