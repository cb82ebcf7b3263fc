"""The tape of a `sympy.Lambda`."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

import sympy

from .errors import ExportError
from .tape import Tape

_SAME_NAME = """exp expm1 log log1p log2 log10 sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh hypot
    erf erfc erfinv sign floor"""
_RENAMED = {name: name for name in _SAME_NAME.split()} | {
    "Abs": "abs",
    "Cbrt": "cbrt",
    "Sqrt": "sqrt",
    "ceiling": "ceil",
    "Mod": "mod",
    "StrictLessThan": "lt",
    "LessThan": "le",
    "StrictGreaterThan": "gt",
    "GreaterThan": "ge",
    "Equality": "eq",
    "Unequality": "ne",
    "Not": "not",
    "ITE": "select",
}
_FOLDED = {"Add": "add", "Min": "min", "Max": "max", "And": "and", "Or": "or", "Xor": "ne"}
_RECIPROCAL_OF = {"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}
_OF_RECIPROCAL = {f"a{name}": f"a{other}" for name, other in _RECIPROCAL_OF.items()}
# The arguments are real.
_UNCHANGED = {"re", "conjugate", "UnevaluatedExpr"}


def export(f: sympy.Lambda, name: str | None) -> Tape:
    tape = Tape(name or "f")
    known: dict[Any, int] = {}
    for i, parameter in enumerate(f.signature):
        shape, symbols = _elements(parameter)
        known.update(zip(symbols, tape.input(getattr(parameter, "name", f"arg{i}"), shape), strict=True))
    parts = f.expr if isinstance(f.expr, sympy.Tuple) and any(_elements(x)[0] for x in f.expr) else [f.expr]
    for i, part in enumerate(parts):
        shape, expressions = _elements(part)
        tape.output(f"o{i}", shape, [_value(tape, expression, known) for expression in expressions])
    return tape


def _elements(whole: Any) -> tuple[list[int], list[Any]]:
    """The shape of a matrix, array or tuple, and its elements by rows. A column is a vector."""
    if isinstance(whole, sympy.MatrixExpr | sympy.MatrixBase):
        rows, columns = (int(length) for length in whole.shape)
        return [rows] if columns == 1 else [rows, columns], [whole[i, j] for i in range(rows) for j in range(columns)]
    if not isinstance(whole, sympy.Tuple | sympy.NDimArray):
        return [], [whole]
    parts = [_elements(part) for part in whole]
    elements = [element for _, own in parts for element in own]
    is_regular = parts and all(shape == parts[0][0] for shape, _ in parts)
    return [len(parts), *parts[0][0]] if is_regular else [len(elements)], elements


def _value(tape: Tape, root: Any, known: dict[Any, int]) -> int:
    """Keeps a stack of its own, since expressions can be nested more deeply than Python's calls."""
    stack: list[tuple[Any, list[Any], Callable[..., int], Iterator[Any]]] = []

    def visit(expression: Any) -> None:
        operands, combine = _rule(tape, expression)
        stack.append((expression, operands, combine, iter(operands)))

    if root not in known:
        visit(root)
    while stack:
        expression, operands, combine, rest = stack[-1]
        missing = next((operand for operand in rest if operand not in known), None)
        if missing is not None:
            visit(missing)
        else:
            known[expression] = combine(*(known[operand] for operand in operands))
            stack.pop()
    return known[root]


def _rule(tape: Tape, expression: Any) -> tuple[list[Any], Callable[..., int]]:
    """What an expression is computed from, and how."""
    kind, operands = type(expression).__name__, list(expression.args)
    apply, constant = tape.apply, tape.constant

    def fold(operator: str, values: tuple[int, ...]) -> int:
        return reduce(lambda a, b: apply(operator, a, b), values) if values else constant(1)

    if isinstance(expression, sympy.core.function.AppliedUndef):
        raise ExportError(f"cannot export the undefined function {kind}")
    if expression in (sympy.true, sympy.false):
        return [], lambda: constant(bool(expression))
    if expression.is_Atom:
        if expression.is_Number or expression.is_NumberSymbol:
            return [], lambda: constant(float(expression))
        cause = "is not among the arguments" if expression.is_Symbol else "is not a real number"
        raise ExportError(f"cannot export {expression}, which {cause}")
    if kind == "Mul" or (kind == "Pow" and _is_divisor(expression)):
        factors = operands if kind == "Mul" else [expression]
        above = [x for x in factors if not _is_divisor(x)]
        below = [sympy.Pow(x.base, -x.exp, evaluate=False) for x in factors if _is_divisor(x)]
        count = len(above)
        return above + below, lambda *x: apply("div", fold("mul", x[:count]), fold("mul", x[count:]))
    if kind == "Pow":
        if expression.exp == sympy.S.Half:
            return [expression.base], lambda x: apply("sqrt", x)
        return operands, lambda *x: apply("pow", *x)
    if kind == "log" and len(operands) == 2:
        return operands, lambda x, base: apply("div", apply("log", x), apply("log", base))
    if kind in _RENAMED:
        return operands, lambda *x: apply(_RENAMED[kind], *x)
    if kind in _FOLDED:
        return operands, lambda *x: fold(_FOLDED[kind], x)
    if kind in _RECIPROCAL_OF:
        return operands, lambda x: apply("div", constant(1), apply(_RECIPROCAL_OF[kind], x))
    if kind in _OF_RECIPROCAL:
        return operands, lambda x: apply(_OF_RECIPROCAL[kind], apply("div", constant(1), x))
    if kind in _UNCHANGED:
        return operands, lambda x: x
    if kind == "Piecewise":
        backwards = [part for piece in reversed(operands) for part in (piece.cond, piece.expr)]
        return backwards, lambda *x: reduce(
            lambda rest, i: apply("select", x[i], x[i + 1], rest), range(0, len(x), 2), constant(float("nan"))
        )
    if kind == "Heaviside":
        return [expression.rewrite(sympy.Piecewise, deep=False)], lambda x: x
    if kind == "sinc":
        x = operands[0]
        return [sympy.Piecewise((1 - x**2 / 6, sympy.Eq(x, 0)), (sympy.sin(x) / x, True))], lambda x: x
    # A sum, a derivative or a determinant may have an explicit form.
    explicit = expression.replace(lambda x: isinstance(x, sympy.MatrixSymbol), lambda x: x.as_explicit()).doit()
    if type(explicit) is type(expression):
        raise ExportError(f"cannot export the operation {kind}, in {str(expression)[:60]}")
    return [explicit], lambda x: x


def _is_divisor(factor: Any) -> bool:
    return bool(factor.is_Pow and factor.exp.is_Number and factor.exp < 0)
