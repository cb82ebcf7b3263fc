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
CONDITIONS = {"<", "<=", "==", "and"}
FREE = {casadi.OP_CONST, casadi.OP_INPUT, casadi.OP_OUTPUT, casadi.OP_NEG, casadi.OP_NOT}
MODES = {"default": {}, "forward": {"allow_reverse": False}, "reverse": {"allow_forward": False}}


def build(trace):
    """The arguments and the values. A literal is twice a node's number, plus one if it is negated."""
    nodes = trace["nodes"]
    x = casadi.SX.sym("x", len(trace["arguments"]))
    built = {literal >> 1: x[i] for i, literal in enumerate(trace["arguments"])}
    built.update({i: casadi.SX(node["value"]) for i, node in enumerate(nodes) if "value" in node})

    def at(literal):
        if not literal & 1:
            return built[literal >> 1]
        return (casadi.logic_not if nodes[literal >> 1]["operator"] in CONDITIONS else operator.neg)(built[literal >> 1])

    for i in trace["operations"]:
        name, operands = nodes[i]["operator"], nodes[i]["operands"]
        built[i] = (OPERATIONS.get(name) or getattr(casadi, name))(*map(at, operands))
    return x, casadi.vertcat(*map(at, trace["values"]))


def count(function):
    return sum(function.instruction_id(k) not in FREE for k in range(function.n_instructions()))


def variants(x, y):
    alone = count(casadi.Function("alone", [x], [y], {"cse": True}))
    for mode, options in MODES.items():
        rows = casadi.densify(casadi.jacobian(y, x, options).T)
        for cse in (False, True):
            name = mode + "_cse" * cse
            function = casadi.Function("casadi_" + name, [x], [y, rows], {"cse": cse})
            generator = casadi.CodeGenerator(name)
            generator.add(function)
            yield {"name": name, "count": count(function), "alone": alone, "code": generator.dump()}


json.dump(list(variants(*build(json.load(sys.stdin)))), sys.stdout)
