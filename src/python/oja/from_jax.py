"""The tape of a JAX function: its jaxpr, run on traced numbers. JAX itself runs what depends on no argument."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import jax
import numpy as np

from . import from_numpy
from .errors import ExportError
from .tape import Tape
from .traced import UFUNCS, Number, elementwise, is_traced, operation, plain, select, solve, traced

# These only move numbers about, so running them on the positions of the numbers tells what they do.
# After so many operands come indices.
_MOVES: dict[str, int | None] = {"gather": 1, "dynamic_slice": 1, "dynamic_update_slice": 2, "scatter": None}
_MOVES |= dict.fromkeys("broadcast_in_dim concatenate pad reshape rev slice split squeeze stack tile".split())
_MOVES |= dict.fromkeys(["copy", "device_put", "transpose", "unstack"])
_UFUNCS = {
    **{"add_any": "add", "sub": "subtract", "mul": "multiply", "div": "divide", "neg": "negative", "rem": "fmod"},
    **{"pow": "power", "abs": "absolute", "min": "minimum", "max": "maximum", "logistic": "expit"},
    **{"lt": "less", "le": "less_equal", "gt": "greater", "ge": "greater_equal", "eq": "equal", "ne": "not_equal"},
    **{name: f"logical_{name}" for name in ["and", "or", "not", "xor"]},
    **{f"a{name[3:]}": name for name in UFUNCS if name.startswith("arc")},
    **{"erf_inv": "erfinv", "is_finite": "isfinite"},
}
_REDUCTIONS = {"sum": np.add, "prod": np.multiply, "min": np.minimum, "max": np.maximum}
_REDUCTIONS |= {"and": np.logical_and, "or": np.logical_or}
_CALLS = {"jit", "pjit", "closed_call", "core_call", "remat2", "checkpoint", "custom_jvp_call"}
# A custom rule may call its own function. Below this depth no second derivative depends on the rule.
_RULE_DEPTH = 2


def export(f: Callable[..., Any], name: str | None, example: Sequence[Any]) -> Tape:
    def run(*arguments: Any) -> Any:
        leaves, tree = jax.tree.flatten(arguments)
        places = [i for i, leaf in enumerate(leaves) if is_traced(leaf)]

        def of_numbers(*numbers: Any) -> Any:
            given = dict(zip(places, numbers, strict=True))
            return f(*jax.tree.unflatten(tree, [given.get(i, leaf) for i, leaf in enumerate(leaves)]))

        closed, shapes = jax.make_jaxpr(of_numbers, return_shape=True)(*(np.zeros(np.shape(leaves[i])) for i in places))
        return jax.tree.unflatten(jax.tree.structure(shapes), _run(closed, [leaves[i] for i in places], 0))

    with jax.enable_x64(True):
        return from_numpy.export(f, name, example, run)


def _run(closed: Any, arguments: Sequence[Any], depth: int) -> list[Any]:
    jaxpr = getattr(closed, "jaxpr", closed)
    known = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*getattr(closed, "consts", []), *arguments], strict=True))

    def read(atom: Any) -> Any:
        value = atom.val if hasattr(atom, "val") else known[atom]
        return traced(plain(value)) if is_traced(value) else np.asarray(value, dtype=atom.aval.dtype)

    # What no result needs, such as the factors of a linear solve, need not be exportable.
    needed = {id(atom) for atom in jaxpr.outvars}
    live = []
    for equation in reversed(jaxpr.eqns):
        if any(id(atom) in needed for atom in equation.outvars):
            live.append(equation)
            needed.update(map(id, _operands(equation)))
    for equation in reversed(live):
        known.update(zip(equation.outvars, _apply(equation, [*map(read, _operands(equation))], depth), strict=True))
    return [*map(read, jaxpr.outvars)]


def _operands(equation: Any) -> Any:
    """Of a linear solve, only those of the product and the right side."""
    if equation.primitive.name != "custom_linear_solve":
        return equation.invars
    lengths = equation.params["const_lengths"]
    return [*equation.invars[: lengths.matvec], *equation.invars[sum(lengths) :]]


def _bind(equation: Any, *operands: Any) -> list[Any]:
    primitive = equation.primitive
    results = primitive.bind(*operands, **primitive.get_bind_params(equation.params))
    return list(results) if primitive.multiple_results else [results]


def _apply(equation: Any, x: list[Any], depth: int) -> list[Any]:
    name, p = equation.primitive.name, equation.params
    if name == "custom_linear_solve" and len(equation.outvars) == 1:
        # The matrix is what the product makes of the unit vectors.
        product = partial(_run, p["jaxprs"].matvec, depth=depth)
        units = np.eye(x[-1].size).reshape(-1, *x[-1].shape)
        columns = [plain(product([*x[:-1], unit])[0]).ravel() for unit in units]
        return [solve(np.column_stack(columns), plain(x[-1]).ravel()).reshape(x[-1].shape)]
    if not is_traced(x):
        return _bind(equation, *x)
    if name in _CALLS:
        values = _run(p.get("jaxpr") or p["call_jaxpr"], x, depth)
        return _with_rule(equation, x, values, depth) if name == "custom_jvp_call" and depth < _RULE_DEPTH else values
    if name in _MOVES:
        return _moved(equation, x)
    if name == "scan":
        return _scan(p, x, depth)
    if name == "while":
        tested, looped = p["cond_nconsts"], p["cond_nconsts"] + p["body_nconsts"]
        state = x[looped:]
        while _run(p["cond_jaxpr"], [*x[:tested], *state], depth)[0]:
            state = _run(p["body_jaxpr"], [*x[tested:looped], *state], depth)
        return state
    if name == "cond":
        sides = [_run(branch, x[1:], depth) for branch in p["branches"]]
        return [_chosen(x[0], *results) for results in zip(*sides, strict=True)]
    return [_computed(equation, name, p, x)]


def _computed(equation: Any, name: str, p: dict[str, Any], x: list[Any]) -> Any:
    kind = equation.outvars[0].aval.dtype.kind
    if name == "convert_element_type":
        is_whole = kind in "iu" and equation.invars[0].aval.dtype.kind == "f"
        return np.trunc(x[0]) if is_whole else x[0] != 0 if kind == "b" else x[0]
    if name == "select_n":
        return _chosen(*x)
    if name == "stop_gradient":
        return elementwise(_frozen, x[0])
    if name in ("integer_pow", "rsqrt"):
        return x[0] ** p["y"] if "y" in p else 1 / np.sqrt(x[0])
    if name == "clamp":
        return np.minimum(np.maximum(x[1], x[0]), x[2])
    if name == "round" and p["rounding_method"] == jax.lax.RoundingMethod.TO_NEAREST_EVEN:
        return np.rint(x[0])
    if name.removeprefix("reduce_") in _REDUCTIONS and "axes" in p:
        return reduce(lambda y, axis: _REDUCTIONS[name[7:]].reduce(y, axis), sorted(p["axes"], reverse=True), x[0])
    if name.removeprefix("cum") in _REDUCTIONS and "axis" in p:
        flipped = partial(np.flip, axis=p["axis"] if p["reverse"] else ())
        return flipped(_REDUCTIONS[name[3:]].accumulate(flipped(x[0]), p["axis"]))
    if name == "dot_general":
        return _contracted(plain(x[0]), plain(x[1]), *p["dimension_numbers"])
    if name == "scatter-add" and not is_traced(x[1]):
        # Its transpose gathers: it tells each update where it goes.
        scatter = jax.linear_transpose(lambda u: _bind(equation, np.zeros(x[0].shape), x[1], u)[0], np.ones(x[2].shape))
        (targets,) = scatter(np.arange(1.0, x[0].size + 1).reshape(x[0].shape))
        sums = [0.0, *plain(x[0]).flat]
        for target, update in zip(np.asarray(targets, dtype=int).flat, plain(x[2]).flat, strict=True):
            sums[target] = sums[target] + update
        return plain(sums[1:]).reshape(x[0].shape)
    rule = UFUNCS.get(_UFUNCS.get(name, name))
    # On whole numbers these divide and combine bits.
    if rule is None or kind == "c" or (kind in "iu" and name in ("div", "and", "or", "xor", "not")):
        raise ExportError(f"cannot export the JAX primitive {name}")
    constant = getattr(np, _UFUNCS.get(name, name), lambda *y: _bind(equation, *y)[0].item())
    return elementwise(lambda *y: (rule if is_traced(y) else constant)(*y), *x)


def _frozen(x: Any) -> Any:
    return operation("freeze", x) if isinstance(x, Number) else x


def _chosen(index: Any, *cases: Any) -> Any:
    return reduce(lambda rest, i: elementwise(select, index >= i, cases[i], rest), range(1, len(cases)), cases[0])


def _moved(equation: Any, x: list[Any]) -> list[Any]:
    name = equation.primitive.name
    pool: list[Any] = [np.nan]
    operands = []
    for i, operand in enumerate(x):
        if i >= (_MOVES[name] or len(x)) or (name, i) == ("scatter", 1):
            if is_traced(operand):
                raise ExportError(f"cannot export {name} at an index that depends on the arguments")
            operands.append(operand)
        else:
            operands.append(np.arange(len(pool), len(pool) + operand.size, dtype=float).reshape(operand.shape))
            pool.extend(plain(operand).flat)
    if equation.params.get("fill_value") is not None:
        pool[0] = equation.params["fill_value"]
        equation = equation.replace(params={**equation.params, "fill_value": 0.0})
    return [plain(pool)[np.nan_to_num(np.asarray(result)).astype(int)] for result in _bind(equation, *operands)]


def _contracted(a: Any, b: Any, summed: Any, batch: Any) -> Any:
    if not batch[0]:
        return np.tensordot(a, b, summed)

    def without(axes: Sequence[Sequence[int]]) -> list[list[int]]:
        return [
            [axis - (axis > gone[0]) for axis in own if axis != gone[0]] for own, gone in zip(axes, batch, strict=True)
        ]

    pairs = zip(np.moveaxis(a, batch[0][0], 0), np.moveaxis(b, batch[1][0], 0), strict=True)
    return np.stack([plain(_contracted(plain(u), plain(v), without(summed), without(batch))) for u, v in pairs])


def _scan(p: dict[str, Any], x: list[Any], depth: int) -> list[Any]:
    fixed, carried = p["num_consts"], p["num_carry"]
    state, direction = x[fixed : fixed + carried], -1 if p["reverse"] else 1
    turns = []
    for i in range(p["length"])[::direction]:
        results = _run(p["jaxpr"], [*x[:fixed], *state, *(xs[i] for xs in x[fixed + carried :])], depth)
        state = results[:carried]
        turns.append([*map(plain, results[carried:])])
    return [*state, *(np.stack(ys[::direction]) for ys in zip(*turns, strict=True))]


def _with_rule(equation: Any, x: list[Any], values: list[Any], depth: int) -> list[Any]:
    """Gives the values the derivatives that a `custom_jvp` prescribes.

    The step d = x - freeze(x) is 0 but varies as x does. The rule at the midpoint x - d/2, along d, has the
    prescribed Jacobian as its first derivative and the derivative of that as its second.
    """
    active = [i for i, operand in enumerate(x) if is_traced(operand) and equation.invars[i].aval.dtype.kind == "f"]

    def along(others: Sequence[Any], point: Sequence[Any], steps: Sequence[Any]) -> Any:
        def call(*y: Any) -> list[Any]:
            return _bind(equation, *(y[active.index(i)] if i in active else other for i, other in enumerate(others)))

        return jax.jvp(call, point, steps)[1]

    blanks = [np.zeros(atom.aval.shape, atom.aval.dtype) for atom in equation.invars]
    rule = jax.make_jaxpr(along)(blanks, *2 * [[blanks[i] for i in active]])
    steps = [x[i] - elementwise(_frozen, x[i]) for i in active]
    slopes = _run(rule, [*x, *(x[i] - step / 2 for i, step in zip(active, steps, strict=True)), *steps], depth + 1)
    like = partial(elementwise, lambda y, slope: operation("like", y, slope) if is_traced([y, slope]) else y)
    return [like(y, slope) for y, slope in zip(values, slopes, strict=True)]
