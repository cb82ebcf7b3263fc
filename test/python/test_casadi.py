import os
import subprocess

import casadi as ca
import numpy as np
import oja
import pytest

QUICK = {"iterations": 0, "threads": 1}
QUIET = {"ipopt.print_level": 0, "ipopt.sb": "yes", "print_time": False}
UNARY = """NEG EXP LOG SQRT SQ TWICE SIN COS TAN ASIN ACOS ATAN NOT FLOOR CEIL FABS SIGN ERF ERFINV INV SINH COSH TANH
    ASINH ACOSH ATANH LOG1P EXPM1"""
BINARY = "ADD SUB MUL DIV POW CONSTPOW LT LE EQ NE AND OR FMOD REMAINDER COPYSIGN IF_ELSE_ZERO FMIN FMAX ATAN2 HYPOT"


def assert_same(f, g, *arguments):
    for found, expected in zip(f.call(list(arguments)), g.call(list(arguments)), strict=True):
        np.testing.assert_allclose(found.full(), expected.full(), rtol=1e-11, atol=1e-13)


def derivatives(f, mapped=False):
    """The values and Jacobian of a function, and its Hessian in each way that CasADi takes one."""
    f = f.map(2) if mapped else f
    inputs = [ca.MX.sym("x", f.sparsity_in(i)) for i in range(f.n_in())]
    y = ca.veccat(*f.call(inputs))
    weighted = ca.dot(np.linspace(1, 2, y.numel()), ca.sin(y))
    gradient = ca.densify(ca.veccat(*(ca.gradient(weighted, own) for own in inputs)))
    results = [y, *(ca.jacobian(y, own) for own in inputs), *(ca.jacobian(gradient, own) for own in inputs)]
    if not mapped:
        results += [ca.jacobian(ca.jacobian(y, inputs[0]), own) for own in inputs]
    return ca.Function("derivatives", inputs, results)


@pytest.fixture(scope="module")
def operations():
    x, y = ca.SX.sym("x"), ca.SX.sym("y")
    results = [ca.SX.unary(getattr(ca, f"OP_{name}"), x) for name in UNARY.split()]
    results += [ca.SX.binary(getattr(ca, f"OP_{name}"), x, y) for name in BINARY.split()]
    results.append(ca.if_else(x > 0, ca.sqrt(x), y * y))
    f = ca.Function("gamma", [ca.vertcat(x, y)], [ca.vertcat(*results)])
    return f, oja.accelerate(f, **QUICK)


SPECIAL = [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, -7.25, 1e-9, 0.999999, 30.0, np.inf, -np.inf, np.nan]


def test_every_operation_has_casadis_values(operations):
    f, fast = operations
    names = [*UNARY.split(), *BINARY.split(), "if_else"]
    for x in SPECIAL:
        for y in SPECIAL:
            pairs = zip(names, fast([x, y]).nonzeros(), f([x, y]).nonzeros(), strict=True)
            # CasADi's own erfinv has eight digits or so. Ours is held to SymPy's.
            own = [pair for pair in pairs if pair[0] != "ERFINV" or abs(x) in (0, 1)]
            assert [(x, y, *p) for p in own if not np.isclose(p[1], p[2], 1e-14, 0, equal_nan=True)] == []


@pytest.mark.parametrize("point", [(0.3, 0.8), (0.7, -0.2), (1.7, 0.6), (0.4, 0.4), (-0.6, 2.0)])
def test_every_operation_has_casadis_derivatives(operations, point):
    f, fast = operations
    rows = np.isfinite(f(point).full().ravel())
    # CasADi's slope of copysign is wrong for a negative number.
    rows[len(UNARY.split()) + BINARY.split().index("COPYSIGN")] = point[0] > 0
    rows[len(UNARY.split()) + BINARY.split().index("POW")] = point[0] > 0
    rows[UNARY.split().index("ERFINV")] = False
    first = [g.jacobian()(point, 0).full()[rows] for g in (fast, f)]
    second = [g.jacobian().jacobian()(point, 0, 0)[0].full()[np.tile(rows, 2)] for g in (fast, f)]
    np.testing.assert_allclose(*first, rtol=1e-11, atol=1e-13)
    np.testing.assert_allclose(*second, rtol=1e-10, atol=1e-12)


def several():
    a, b = ca.MX.sym("a", ca.Sparsity.lower(3)), ca.MX.sym("b", 3, 2)
    s, nothing, p = ca.MX.sym("s"), ca.MX.sym("nothing", 0), ca.MX.sym("p")
    t = ca.SX.sym("t", 2)
    inner = ca.Function("inner", [t], [t[0] * ca.sin(t[1]), t[0] ** 3], {"never_inline": True})
    outputs = [a @ b * s, ca.diag(ca.vertcat(*inner(b[:2, 0]), p * s)), ca.MX(2, 2), s * s]
    options = {"default_in": [0, 0, 2.5, 0, 0], "is_diff_in": [True, True, True, True, False]}
    names = ["a", "b", "s", "nothing", 'p"*/'], ["product", "diagonal", "zero", "square"]
    return ca.Function("several", [a, b, s, nothing, p], outputs, *names, options)


def test_sparse_inputs_and_outputs():
    f = several()
    fast = oja.accelerate(f, **QUICK)
    assert (fast.name(), fast.name_in(), fast.name_out()) == (f.name(), f.name_in(), f.name_out())
    assert all(fast.sparsity_in(i) == f.sparsity_in(i) for i in range(f.n_in()))
    assert all(fast.sparsity_out(i) == f.sparsity_out(i) for i in range(f.n_out()))
    assert all(fast.jac_sparsity(o, i) == f.jac_sparsity(o, i) for o in range(4) for i in range(4))
    assert float(fast()["square"]) == 6.25
    ca.DM.rng(1)
    for mapped in (False, True):
        expected = derivatives(f, mapped)
        point = [ca.DM.rand(expected.sparsity_in(i)) for i in range(f.n_in())]
        assert_same(derivatives(fast, mapped), expected, *point)


@pytest.fixture(scope="module")
def step():
    x, u = ca.SX.sym("x", 2), ca.SX.sym("u")
    after = x + 0.1 * ca.vertcat(x[1], u * ca.cos(x[0]) - ca.sin(x[0]) - 0.1 * x[1] ** 3)
    f = ca.Function("step", [x, u], [after, ca.sumsqr(x) + u * u])
    return f, oja.accelerate(f, **QUICK)


def iterates(f, mapped, options_of=lambda _: {}):
    x, u, start = ca.MX.sym("x", 2, 7), ca.MX.sym("u", 1, 6), ca.MX.sym("start", 2)
    if mapped:
        after, costs = f.map(6)(x[:, :-1], u)
    else:
        after, costs = map(ca.hcat, zip(*(f(x[:, k], ca.tanh(u[k])) for k in range(6)), strict=True))
    gaps = ca.veccat(x[:, 0] - start, after - x[:, 1:], ca.sin(after[1, -1]) * u[0])
    nlp = {"x": ca.veccat(x, u), "p": start, "f": ca.sum2(costs) + ca.sumsqr(after[:, -1]), "g": gaps}
    solver = ca.nlpsol("solver", "ipopt", nlp, {**QUIET, **options_of(nlp)})
    solver(x0=0.3, p=[1, 0], lbg=0, ubg=0)
    assert solver.stats()["success"]
    return [solver.stats()["iterations"][key] for key in ("obj", "d_norm")]


@pytest.mark.parametrize("mapped", [False, True])
def test_ipopt_takes_the_same_iterates(step, mapped):
    f, fast = step
    expected = iterates(f, mapped)
    assert len(expected[0]) > 3
    np.testing.assert_allclose(iterates(fast, mapped), expected, rtol=1e-7, atol=1e-10)
    np.testing.assert_allclose(iterates(fast, mapped, oja.ipopt_options), expected, rtol=1e-7, atol=1e-10)


def test_sx_can_call_it_too(step):
    x = ca.SX.sym("x", 2)
    found, expected = (ca.Function("f", [x], [ca.jacobian(ca.jacobian(f(x, 1)[0], x), x)]) for f in step)
    assert_same(found, expected, [0.3, 0.4])


def test_ipopt_options_refuse_a_chain_of_calls(step):
    x = ca.MX.sym("x", 2)
    with pytest.raises(oja.ExportError, match="result of another"):
        oja.ipopt_options({"x": x, "f": step[1](step[1](x, 0)[0], 0)[1]})


def test_external_loads_the_code_as_it_is(step, tmp_path):
    f = step[0]
    (tmp_path / "step.c").write_text(oja.derive(f, "casadi", **QUICK))
    flags = ["-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-x", "c++"]
    subprocess.run(["c++", *flags, "step.c", "-o", "step.so"], cwd=tmp_path, check=True)
    loaded = ca.external("step", str(tmp_path / "step.so"))
    assert_same(derivatives(loaded), derivatives(f), [0.3, 0.4], 0.5)
    np.testing.assert_allclose(iterates(loaded, True), iterates(f, True), rtol=1e-7, atol=1e-10)


def test_the_cache_spares_the_derivation(step, monkeypatch):
    monkeypatch.setattr(oja.tools, "derive", None)
    assert_same(oja.accelerate(step[0], **QUICK), step[0], [0.3, 0.4], 0.5)
    with pytest.raises(TypeError):
        oja.accelerate(step[0], seed=2, **QUICK)
    assert all(name.endswith(".so") for name in os.listdir(os.environ["XDG_CACHE_HOME"] + "/oja"))


def test_what_cannot_be_exported_is_named(step):
    x, free = ca.MX.sym("x"), ca.SX.sym("mass")
    table = ca.interpolant("table", "linear", [[0, 1]], [0, 1])
    flow = ca.integrator("flow", "cvodes", {"x": x, "ode": -x})
    for result, name in [(table(x), "table"), (flow(x0=x)["xf"], "flow"), (step[1](x, x)[0], "step")]:
        with pytest.raises(oja.ExportError, match=name):
            oja.export(ca.Function("f", [x], [result]))
    with pytest.raises(oja.ExportError, match="mass"):
        oja.export(ca.Function("f", [], [free], {"allow_free": True}))


def test_a_missing_program_says_what_to_install(step, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(oja.OjaError, match="install gcc"):
        oja.accelerate(step[0])
    monkeypatch.setenv("PATH", "")
    with pytest.raises(oja.OjaError, match="npm link"):
        oja.derive(step[0])
