"""Writes the tape format of docs/formats.md. A value is known by its number."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

VERSION = 1


class Tape:
    def __init__(self, name: str) -> None:
        self.name = name
        # For a Python function: the value of each input.
        self.example: dict[str, Any] = {}
        self._inputs: list[dict[str, Any]] = []
        self._outputs: list[dict[str, Any]] = []
        self._size = 0
        self._operations: dict[tuple[object, ...], int] = {}

    def input(self, name: str, shape: Sequence[int], count: int | None = None, **fields: object) -> range:
        """The numbers of a new input. All inputs come before the first operation."""
        assert not self._operations
        self._inputs.append({"name": _unused(name, self._inputs), "shape": list(shape), **fields})
        first = self._size
        self._size += math.prod(shape) if count is None else count
        return range(first, self._size)

    def output(self, name: str, shape: Sequence[int], values: Iterable[int], **fields: object) -> None:
        described = {"name": _unused(name, self._outputs), "shape": list(shape), **fields}
        self._outputs.append({**described, "values": list(values)})

    def apply(self, *operation: object) -> int:
        """An operator and its operands. An operation that is already there is not added again."""
        return self._operations.setdefault(operation, self._size + len(self._operations))

    def constant(self, value: float) -> int:
        # JSON has no infinity and no NaN, and a dictionary does not tell -0 from 0.
        words = {"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN", "-0.0": "-0"}
        return self.apply("constant", words.get(repr(float(value)), float(value)))

    def data(self) -> dict[str, Any]:
        return {
            "tape": VERSION,
            "name": self.name,
            "inputs": self._inputs,
            "operations": [list(operation) for operation in self._operations],
            "outputs": self._outputs,
        }


def _unused(name: str, others: list[dict[str, Any]]) -> str:
    while any(other["name"] == name for other in others):
        name += "_"
    return name
