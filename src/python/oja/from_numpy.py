"""The tape of a Python function, from running it on traced numbers."""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from .errors import ExportError
from .tape import Tape
from .traced import UFUNCS, Number, Recording, is_traced, operation, plain, traced

# The function is run once for each way through its branches. More than this is likely a loop that need not end.
MOST_RUNS = 1024
MOST_NESTED_BRANCHES = 200

Results = list[tuple[str, tuple[int, ...], list[int]]]


def export(
    f: Callable[..., Any], name: str | None, example: Sequence[Any], run: Callable[..., Any] | None = None
) -> Tape:
    """`run` stands in for calling `f`."""
    own_name = getattr(f, "__name__", "")
    tape = Tape(name or (own_name if own_name.isidentifier() else "f"))
    tape.example = _inputs(f, example)
    numbers = {key: tape.input(key, value.shape) for key, value in tape.example.items()}
    runs = 0

    def explore(decided: dict[int, bool]) -> Results:
        """The results wherever the conditions are as decided. A run takes each new condition to be true."""
        nonlocal runs
        runs += 1
        path = dict(decided)

        def decide(condition: int) -> bool:
            if runs > MOST_RUNS or len(path) > MOST_NESTED_BRANCHES:
                raise ExportError("too many ways through the branches: use numpy.where, and loops of a fixed length")
            return path.setdefault(condition, True)

        def argument(key: str, value: Any) -> Any:
            return traced(plain([Number(recording, x) for x in numbers[key]]).reshape(np.shape(value))[()])

        recording = Recording(tape, decide)
        returned = (run or f)(*(_map_leaves(argument, key, value) for key, value in _named(f, example)))
        results = [(key, x.shape, [*map(recording.number_of, x.flat)]) for key, x in _outputs("o", returned)]
        while len(path) > len(decided):
            condition, _ = path.popitem()
            results = _merged(tape, condition, results, explore({**path, condition: False}))
        return results

    with _stand_ins(f if run is None else None):
        for key, shape, values in explore({}):
            tape.output(key, shape, values)
    return tape


def _inputs(f: Callable[..., Any], example: Sequence[Any]) -> dict[str, Any]:
    """The numbers and arrays of an example, by the names that they have on the tape."""
    found: dict[str, Any] = {}

    def add(key: str, value: Any) -> None:
        if key in found:
            raise ExportError(f"two arguments would be named {key}")
        found[key] = value

    for key, value in _named(f, example):
        _map_leaves(add, key, value)
    return found


def _map_leaves(replace: Callable[[str, Any], Any], name: str, value: Any) -> Any:
    """Replaces the numbers and arrays in an argument. A string, a boolean or any other object is left as it is."""
    if isinstance(value, Mapping):
        return {key: _map_leaves(replace, f"{name}_{key}", part) for key, part in value.items()}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return type(value)(**_map_leaves(replace, name, value._asdict()))
    if isinstance(value, list | tuple) and not _is_table(value):
        return type(value)(_map_leaves(replace, f"{name}_{i}", part) for i, part in enumerate(value))
    kind = np.asarray(value).dtype.kind
    if kind == "c":
        raise ExportError(f"cannot export the complex argument {name}")
    return replace(name, np.asarray(value, dtype=float)) if kind in "fiu" else value


def _is_table(items: Sequence[Any]) -> bool:
    """Whether it is a list of numbers, or of such lists of one shape."""
    if all(isinstance(x, int | float | np.number | Number) and not isinstance(x, bool) for x in items):
        return True
    return all(isinstance(x, list) and _is_table(x) for x in items) and len({plain(x).shape for x in items}) == 1


def _named(f: Callable[..., Any], example: Sequence[Any]) -> list[tuple[str, Any]]:
    parameters = inspect.signature(f).parameters.values()
    names = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    return [(names[i] if i < len(names) else f"arg{i}", value) for i, value in enumerate(example)]


def _outputs(name: str, returned: Any) -> list[tuple[str, Any]]:
    if isinstance(returned, Mapping):
        return [output for key, part in returned.items() for output in _outputs(str(key), part)]
    if isinstance(returned, list | tuple) and not _is_table(returned):
        return [output for i, part in enumerate(returned) for output in _outputs(f"{name}{i}", part)]
    return [("o0" if name == "o" else name, plain(returned))]


def _merged(tape: Tape, condition: int, then: Results, otherwise: Results) -> Results:
    if [result[:2] for result in then] != [result[:2] for result in otherwise]:
        raise ExportError("the shape of the result depends on a branch")
    return [
        (key, shape, [a if a == b else tape.apply("select", condition, a, b) for a, b in zip(x, y, strict=True)])
        for (key, shape, x), (*_, y) in zip(then, otherwise, strict=True)
    ]


def _creating(create: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """Makes an array of floats able to take traced numbers."""
    if is_traced(args):
        types = (float, np.float64)
        given = [x for x in args if not any(x is own for own in types)]
        return traced(create(*given, **{**options, "dtype": object}))
    made = create(*args, **options)
    if made.dtype == object and create in (np.empty, np.empty_like):
        made.fill(0.0)
    return traced(made.astype(object) if made.dtype == float else made)


def _calling(function: Callable[..., Any], rule: Callable[..., Any], *operands: Any) -> Any:
    return (rule if is_traced(operands) else function)(*operands)


_CREATORS = "array asarray zeros ones empty full eye identity zeros_like ones_like empty_like full_like"
_MATH = {name: rule for name, rule in UFUNCS.items() if hasattr(math, name)} | {
    **{f"a{name[3:]}": rule for name, rule in UFUNCS.items() if name.startswith("arc")},
    "pow": UFUNCS["power"],
    "remainder": partial(operation, "remainder"),
    "log": lambda x, base=None: np.log(x) if base is None else np.log(x) / np.log(base),
    "hypot": lambda *x: np.hypot.reduce(traced(plain([0.0, *x]))),
}
_REPLACEMENTS: dict[ModuleType, dict[str, Any]] = {
    np: {name: partial(_creating, getattr(np, name)) for name in _CREATORS.split()},
    math: {name: partial(_calling, getattr(math, name), rule) for name, rule in _MATH.items()},
}


class _Module:
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        return _REPLACEMENTS[self._module].get(name) or getattr(self._module, name)


@contextmanager
def _stand_ins(f: Any) -> Iterator[None]:
    """`math.sin` and `numpy.zeros` know nothing of traced numbers. For a while, the module of `f` gets some that do."""
    while isinstance(f, partial):
        f = f.func
    scope = getattr(inspect.unwrap(f) if f else None, "__globals__", {})
    stand_ins: dict[int, Any] = {id(module): _Module(module) for module in _REPLACEMENTS}
    for module, functions in _REPLACEMENTS.items():
        stand_ins |= {id(getattr(module, name)): function for name, function in functions.items()}
    originals = {key: value for key, value in scope.items() if id(value) in stand_ins}
    scope.update({key: stand_ins[id(value)] for key, value in originals.items()})
    try:
        yield
    finally:
        scope.update(originals)
