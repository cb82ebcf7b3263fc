"""Hands IPOPT the blocks of each call directly.

Left to itself, CasADi sweeps the whole program once for each colour of its Jacobian and Hessian, and for a compiled
model those sweeps take most of the time. Here the calls y = F(z) are cut out, CasADi differentiates what is left, and
sparse products put the blocks in their places. Where z and the constraints are linear, the products are mere copies.
"""

from typing import Any

import casadi
from casadi import SX

from .errors import ExportError

# The function, its arguments, and symbols for its results. Both are the nonzeros of all of them.
Call = tuple[casadi.Function, SX, SX]


def options(nlp: dict[str, Any]) -> dict[str, casadi.Function]:
    empty = type(nlp["x"])(0, 1)
    given = [nlp["x"], nlp.get("p", empty)], [nlp.get("f", 0), casadi.vec(nlp.get("g", empty))]
    program = casadi.Function("nlp", *given).expand()
    x, p = program.sx_in()
    (f, g), calls = _cut(program)
    z, y = (casadi.vertcat(SX(0, 1), *(call[i] for call in calls)) for i in (1, 2))
    if casadi.depends_on(z, y):
        raise ExportError("one call takes the result of another: accelerate the two as one function")

    lam_f, lam_g = SX.sym("lam_f"), SX.sym("lam_g", g.numel())
    both = casadi.vertcat(casadi.vec(x), y)
    outer, gradient = casadi.hessian(lam_f * f + casadi.dot(lam_g, casadi.densify(g)), both)
    values = casadi.vertcat(SX(0, 1), *(_nonzeros(F.call(_split(F.sparsity_in, F.n_in(), own))) for F, own, _ in calls))

    def settled(expression: SX) -> SX:
        return casadi.substitute(expression, y, values)

    weights = settled(gradient[x.numel() :, 0])
    offsets = [0]
    for *_, own in calls:
        offsets.append(offsets[-1] + own.numel())
    seconds = {key: _hessian_of(F) for key, F in {hash(F): F for F, *_ in calls}.items()}
    parts = zip(calls, casadi.vertsplit(weights, offsets), strict=True)
    blocks = [_blocks(F, seconds[hash(F)], own, w) for (F, own, _), w in parts]
    jacobians, hessians = (casadi.diagcat(SX(0, 0), *(block[i] for block in blocks)) for i in (0, 1))

    into = casadi.jacobian(z, x)
    through = casadi.vertcat(SX.eye(x.numel()), jacobians @ into)
    pull = SX.sym("pull", z.numel())
    bend = casadi.substitute(casadi.hessian(casadi.dot(pull, z), x)[0], pull, casadi.densify(jacobians.T @ weights))
    hessian = through.T @ settled(outer) @ through + into.T @ hessians @ into + bend
    jacobian = settled(casadi.jacobian(g, both)) @ through
    return {
        "jac_g": casadi.Function("nlp_jac_g", [x, p], [settled(g), jacobian]),
        "hess_lag": casadi.Function("nlp_hess_l", [x, p, lam_f, lam_g], [casadi.triu(hessian)]),
    }


def _cut(program: casadi.Function) -> tuple[list[SX], list[Call]]:
    """The outputs of an SX function, with symbols in place of the results of its calls."""
    inputs = [matrix.nonzeros() for matrix in program.sx_in()]
    outputs = [[SX(0)] * program.nnz_out(i) for i in range(program.n_out())]
    callees = (node.which_function() for node in program.instructions_sx().nonzeros() if node.is_call())
    calls: list[Call] = []
    work: dict[int, SX] = {}
    for k in range(program.n_instructions()):
        code, reads, writes = program.instruction_id(k), program.instruction_input(k), program.instruction_output(k)
        if code == casadi.OP_INPUT:
            work[writes[0]] = SX(inputs[reads[0]][reads[1]])
        elif code == casadi.OP_OUTPUT:
            outputs[writes[0]][writes[1]] = work[reads[0]]
        elif code == casadi.OP_CONST:
            work[writes[0]] = SX(program.instruction_constant(k))
        elif code == casadi.OP_CALL:
            results = SX.sym("y", len(writes))
            calls.append((next(callees), casadi.vertcat(*(work[slot] for slot in reads)), results))
            work.update(zip(writes, casadi.vertsplit(results), strict=True))
        else:
            work[writes[0]] = (SX.unary if len(reads) == 1 else SX.binary)(code, *(work[slot] for slot in reads))
    return [SX(program.sparsity_out(i), casadi.vertcat(SX(0, 1), *own)) for i, own in enumerate(outputs)], calls


def _hessian_of(f: casadi.Function) -> casadi.Function:
    """SX asks a function for all its outputs, and of this one the blocks by the weights would cost a Jacobian."""
    whole = f.reverse(1).jacobian()
    inputs, n, stride = whole.mx_in(), f.n_in(), f.n_in() + 2 * f.n_out()
    blocks = whole.call(inputs)
    wanted = [blocks[i * stride + j] for i in range(n) for j in range(n)]
    return casadi.Function(f"hessian_{f.name()}", inputs, wanted, {"never_inline": True})


def _blocks(f: casadi.Function, hessian: casadi.Function, arguments: SX, weights: SX) -> tuple[SX, SX]:
    """The Jacobian of a call and the Hessian of its weighted results, by nonzeros."""
    n, m = f.n_in(), f.n_out()
    given = [*_split(f.sparsity_in, n, arguments), *m * [0]]
    first = f.jacobian().call(given)
    second = hessian.call([*given, *_split(f.sparsity_out, m, casadi.densify(weights)), *n * [0]])
    ins, outs = [f.sparsity_in(i).find() for i in range(n)], [f.sparsity_out(i).find() for i in range(m)]

    def joined(blocks: list[SX], rows: list[list[int]]) -> SX:
        return casadi.blockcat([[blocks[i * n + j][own, ins[j]] for j in range(n)] for i, own in enumerate(rows)])

    return joined(first, outs), joined(second, ins)


def _split(sparsity: Any, count: int, nonzeros: SX) -> list[SX]:
    rest = iter(casadi.vertsplit(nonzeros))
    own = [[next(rest) for _ in range(sparsity(i).nnz())] for i in range(count)]
    return [SX(sparsity(i), casadi.vertcat(SX(0, 1), *items)) for i, items in enumerate(own)]


def _nonzeros(matrices: list[SX]) -> SX:
    return casadi.vertcat(SX(0, 1), *(SX(item) for matrix in matrices for item in matrix.nonzeros()))
