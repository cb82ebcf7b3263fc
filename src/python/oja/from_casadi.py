"""The tape of a `casadi.Function`, read from the instructions of its SX form."""

from collections.abc import Callable, Sequence
from typing import Any

import casadi

from .errors import ExportError
from .tape import Tape

_NAMES = {getattr(casadi, name): name[3:].lower() for name in dir(casadi) if name.startswith("OP_")}
_SAME_NAME = """add sub mul div neg pow sqrt exp expm1 log log1p sin cos tan asin acos atan atan2 sinh cosh tanh asinh
    acosh atanh hypot erf erfinv sign floor ceil fmod remainder copysign fmin fmax lt le eq ne not and or"""
_RENAMED = {name: name for name in _SAME_NAME.split()} | {"fabs": "abs"}
_COMPOSED: dict[str, Callable[..., int]] = {
    "sq": lambda tape, x: tape.apply("mul", x, x),
    "twice": lambda tape, x: tape.apply("mul", tape.constant(2), x),
    "inv": lambda tape, x: tape.apply("div", tape.constant(1), x),
    "constpow": lambda tape, x, y: tape.apply("pow", x, tape.apply("freeze", y)),
    "if_else_zero": lambda tape, c, x: tape.apply("select", c, x, tape.constant(0)),
    **dict.fromkeys(["assign", "lift", "printme"], lambda tape, x, *_: x),
}


def export(f: casadi.Function, name: str | None) -> Tape:
    tape = Tape(name or f.name())
    inputs = []
    for i in range(f.n_in()):
        default = {"default": f.default_in(i)} if f.default_in(i) else {}
        inputs.append(tape.input(f.name_in(i), count=f.nnz_in(i), **_layout(f.sparsity_in(i)), **default))
    for i, values in enumerate(_inline(tape, f, inputs)):
        tape.output(f.name_out(i), values=values, **_layout(f.sparsity_out(i)))
    return tape


def _layout(sparsity: casadi.Sparsity) -> dict[str, Any]:
    rows, columns = sparsity.shape
    if not sparsity.is_dense():
        return {"shape": [rows, columns], "layout": "csc", "pointers": sparsity.colind(), "indices": sparsity.row()}
    if columns == 1:
        return {"shape": [] if rows == 1 else [rows]}
    return {"shape": [rows, columns], "layout": "column-major"}


def _inline(tape: Tape, f: casadi.Function, inputs: Sequence[Sequence[int]]) -> list[list[int]]:
    """Adds the operations of `f` to the tape, and returns the nonzeros of its outputs."""

    def passed(values: Sequence[int], is_differentiable: bool) -> list[int]:
        return [x if is_differentiable else tape.apply("freeze", x) for x in values]

    inputs = [passed(values, f.is_diff_in(i)) for i, values in enumerate(inputs)]
    outputs = [[0] * f.nnz_out(i) for i in range(f.n_out())]
    sx = _expanded(f)
    callees = None
    work: dict[int, int] = {}
    for k in range(sx.n_instructions()):
        name, reads, writes = _NAMES[sx.instruction_id(k)], sx.instruction_input(k), sx.instruction_output(k)
        if name in _RENAMED:
            work[writes[0]] = tape.apply(_RENAMED[name], *[work[slot] for slot in reads])
        elif name in _COMPOSED:
            work[writes[0]] = _COMPOSED[name](tape, *[work[slot] for slot in reads])
        elif name == "const":
            work[writes[0]] = tape.constant(sx.instruction_constant(k))
        elif name == "input":
            work[writes[0]] = inputs[reads[0]][reads[1]]
        elif name == "output":
            outputs[writes[0]][writes[1]] = work[reads[0]]
        elif name == "call":
            callees = callees or (node.which_function() for node in sx.instructions_sx().nonzeros() if node.is_call())
            callee, given = next(callees), iter([work[slot] for slot in reads])
            arguments = [[next(given) for _ in range(callee.nnz_in(i))] for i in range(callee.n_in())]
            work.update(zip(writes, [x for values in _inline(tape, callee, arguments) for x in values], strict=True))
        else:
            raise ExportError(f"cannot export the operation {name} in {f.name()}")
    return [passed(values, f.is_diff_out(i)) for i, values in enumerate(outputs)]


def _expanded(f: casadi.Function) -> casadi.Function:
    if f.has_free():
        raise ExportError(f"cannot export {f.name()}: make inputs of its free variables {', '.join(f.get_free())}")
    if f.is_a("SXFunction"):
        return f
    try:
        sx = f.expand()
    except RuntimeError as error:
        cause = str(error).strip().splitlines()[-1].split(": ", 1)[-1]
        hint = '; write solve(A, b, "symbolicqr")' if "Linsol" in cause else ""
        raise ExportError(f"cannot export {f.name()}, which CasADi cannot expand to SX: {cause}{hint}") from None
    # What has no SX form expands to a call of itself.
    if not f.is_a("MXFunction") and any(hash(callee) == hash(f) for callee in sx.find_functions(0)):
        raise ExportError(f"cannot export the call of {f.name()} ({f.class_name()}), which has no SX form")
    return sx
