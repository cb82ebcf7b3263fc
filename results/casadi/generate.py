"""Reads a function's operations as JSON, and prints CasADi's operation count and C code for each of its settings."""

import json
import operator
import sys
from functools import reduce

import casadi

OPERATIONS = {
    "+": operator.add,
    "*": operator.mul,
    "/": operator.truediv,
    "%": casadi.fmod,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "and": casadi.logic_and,
    "select": casadi.if_else,
    "pow": operator.pow,
    "hypot": lambda *operands: reduce(casadi.hypot, operands),
    "abs": casadi.fabs,
    "min": casadi.fmin,
    "max": casadi.fmax,
}
FREE = {casadi.OP_CONST, casadi.OP_INPUT, casadi.OP_OUTPUT, casadi.OP_NEG, casadi.OP_NOT}
SWEEPS = {"default": {}, "forward": {"allow_reverse": False}, "reverse": {"allow_forward": False}}


def build(trace):
    """The arguments and the values. A literal is twice a node's number, plus one if it is negated."""
    x = casadi.SX.sym("x", len(trace["arguments"]))
    built = {literal: x[i] for i, literal in enumerate(trace["arguments"])}
    built.update({literal: casadi.SX(value) for literal, value in trace["constants"]})
    conditions = set(trace["conditions"])

    def at(literal):
        if not literal & 1:
            return built[literal]
        return (casadi.logic_not if literal - 1 in conditions else operator.neg)(built[literal - 1])

    for literal, name, operands in trace["operations"]:
        built[literal] = (OPERATIONS.get(name) or getattr(casadi, name))(*map(at, operands))
    return x, casadi.vertcat(*map(at, trace["values"]))


def count(function):
    return sum(function.instruction_id(k) not in FREE for k in range(function.n_instructions()))


def derivatives(x, y, mode, vectors):
    """The inputs, and for each way to them the outputs after the values: dense and row by row, as ours are."""
    if mode == "jacobian":
        return [x], {name: [casadi.jacobian(y, x, options).T] for name, options in SWEEPS.items()}
    if mode != "hessian":
        is_adjoint = mode == "adjoint"
        seeds = casadi.SX.sym("vectors", (y if is_adjoint else x).numel(), vectors)
        jacobian = casadi.jacobian(y, x)
        swept, multiplied = casadi.jtimes(y, x, seeds, is_adjoint), (jacobian.T if is_adjoint else jacobian) @ seeds
        return [x, seeds], {"default": [swept], "matrix": [multiplied]}
    weights = casadi.SX.sym("weights", y.numel())
    hessian, gradient = casadi.hessian(casadi.dot(weights, y), x)
    lower = {name: casadi.tril(casadi.jacobian(gradient, x, SWEEPS[name])) for name in ("forward", "reverse")}
    ways = {"default": hessian, **{name: casadi.tril2symm(half) for name, half in lower.items()}}
    return [x, weights], {name: [gradient, matrix] for name, matrix in ways.items()}


def variants(x, y, mode, vectors):
    inputs, ways = derivatives(x, y, mode, vectors)
    for way, outputs in ways.items():
        for cse in (False, True):
            name = way + "_cse" * cse
            function = casadi.Function("casadi_" + name, inputs, [*map(casadi.densify, [y, *outputs])], {"cse": cse})
            generator = casadi.CodeGenerator(name)
            generator.add(function)
            yield {"name": name, "count": count(function), "code": generator.dump()}


json.dump(list(variants(*build(json.load(sys.stdin)), sys.argv[1], int(sys.argv[2]))), sys.stdout)
