"""Each exporter's derived code is held to the function itself, and to another tool's derivative of it."""

import math
from math import cos

import jax
import jax.numpy as jnp
import numpy as np
import oja
import pytest
import sympy as sp

X, A = np.array([0.3, -0.7, 0.5]), np.array([[0.1, 2.0, 0.3], [1.5, 0.2, -0.4], [0.3, 0.1, 0.9]])


def derived(f, **options):
    scope = {}
    exec(oja.derive(f, "python", "f", iterations=0, threads=1, **options), scope)
    return scope[f"f_{options.get('mode', 'jacobian')}"]


def flat(parts):
    return np.concatenate([np.ravel(part) for part in parts]).astype(float)


def test_sympy():
    x, y, k = sp.symbols("x y k", real=True)
    m = sp.MatrixSymbol("M", 2, 2)
    smooth = [sp.sin, sp.cot, sp.sec, sp.asin, sp.acot, sp.sinh, sp.coth, sp.atanh, sp.erf, sp.erfc, sp.erfinv, sp.Abs]
    rows = [g(x * y) for g in smooth] + [
        *(x / y**2 - 1 / sp.sqrt(x) + sp.pi * x ** sp.Rational(1, 3), 2**x * sp.exp(-y), sp.atan2(x, y)),
        *(sp.Max(x, y, 0.5), sp.Min(x, y), sp.Heaviside(x - y) * x, sp.Sum(x**k, (k, 1, 3))),
        sp.Piecewise((x * y, (x > y) & (y > 0)), (sp.log(y), sp.Eq(x, 3)), (y, True)),
        (m * m)[0, 1] * x + sp.Trace(m) + sp.Determinant(m),
    ]
    f = derived(sp.Lambda(((x, y), m), sp.ImmutableMatrix(rows)), wrt=["arg0"])
    explicit = sp.Matrix([row.subs(m, sp.ImmutableMatrix([[1, 2], [3, 5]])).doit() for row in rows])
    slopes = explicit.jacobian([x, y]).replace(sp.DiracDelta, lambda *_: 0)
    for point in [(0.3, 0.8), (0.9, 0.7)]:
        at = dict(zip((x, y), point, strict=True))
        for found, expected in zip(f(point, [[1, 2], [3, 5]]), (explicit, slopes), strict=True):
            np.testing.assert_allclose(found.ravel(), flat([expected.subs(at).evalf()]), rtol=1e-13)


def test_sympy_names_what_it_cannot_export():
    x, mass = sp.symbols("x mass")
    for expression, name in [(sp.gamma(x), "gamma"), (mass * x, "mass"), (sp.Function("g")(x), "g"), (sp.I * x, "I")]:
        with pytest.raises(oja.ExportError, match=rf"\b{name}\b"):
            oja.export(sp.Lambda(x, expression))


def model(x, a, p, kind):
    x = np.asarray(x, dtype=float)
    rates = np.zeros(3)
    rates[0] = math.sin(x[0]) * cos(x[1]) + math.hypot(*x) + math.erf(x[2])
    rates[1:] += np.tanh(a @ x)[1:] * p["gain"]
    if x[0] > x[1] and kind == "fast":
        rates[2] = max(x[2], 0.1) ** 2
    clipped = x.copy()
    clipped[clipped < 0] = 0
    turn = np.array([[np.cos(x[0]), -np.sin(x[0])], [np.sin(x[0]), 1]])
    return (
        *(rates, clipped, np.cross(x, a[0]) / np.linalg.norm(x), np.linalg.solve(a, x), np.linalg.inv(turn)),
        *(np.linalg.det(a), np.linalg.det(np.kron(turn, turn)), np.linalg.inv(2 * np.eye(3)) @ x, np.outer(x, x)),
        *(np.where((x > 0) & (x < 0.4), x, -2 * x), np.clip(x, -0.5, 0.4), np.maximum(x, 0).sum(), a.max(axis=0)),
        *(x % 0.4, x // 0.4, np.round(x, 1), np.interp(x, [-1, 0, 0.4], [2, 1, 3]), np.logaddexp(x, 1), np.mean(a)),
        *(np.concatenate([x, [1.0]]), np.cumsum(x), np.einsum("ij,j", a, x), np.polyval([1, 2, 3], x), np.sinc(x)),
        *(np.arctan2(x, a[1]), np.diff(x), np.trace(a), np.prod(x), np.stack([x, x]).T, np.sum(x > 0), np.diag(x)),
    )


def test_numpy():
    f = derived(model, example=(X, A, {"gain": 2.0}, "fast"), wrt="x")
    assert np is globals()["np"] and cos is math.cos
    for x in [X + 0.01, np.array([-0.63, 0.22, 0.07])]:
        values, jacobian = f(x, A, 2.0)
        at = lambda point: flat(model(point, A, {"gain": 2.0}, "fast"))  # noqa: E731
        np.testing.assert_allclose(values, at(x), rtol=1e-12, atol=1e-15)
        np.testing.assert_allclose(jacobian.T, [(at(x + h) - at(x - h)) / 2e-6 for h in 1e-6 * np.eye(3)], atol=1e-6)


def halving(x):
    while x[0] > 1:
        x = x / 2
    return x


@pytest.mark.parametrize(
    ("f", "message"),
    [
        (lambda x: np.linalg.eigvals(np.outer(x, x)), "numpy.linalg.eigvals"),
        (np.spacing, "spacing"),
        (lambda x: float(x[0]), "has no value"),
        (lambda x: x[x > 0], "mask"),
        (lambda x: 1j * x, "not a real number"),
        (halving, "too many ways"),
        (lambda x: x if x[0] > 0 else x[1:], "shape"),
        (lambda x: jnp.sort(x), "sort"),
    ],
)
def test_tracing_names_what_it_cannot_export(f, message):
    with pytest.raises(oja.ExportError, match=message):
        oja.export(lambda x: f(x), example=X)


@jax.custom_jvp
def straight_through(x):
    return jnp.round(x)


straight_through.defjvp(lambda x, t: (straight_through(*x), t[0] * x[0]))


@jax.jit
def network(x, p):
    a = p["a"]
    last, seen = jax.lax.scan(lambda c, row: (jnp.tanh(c @ row) * c, c), x, a, reverse=True)
    parts = [
        *(last, seen, jax.nn.softplus(x), jax.nn.relu(x), jax.nn.softmax(x), jax.nn.sigmoid(x), straight_through(x)),
        *(x.at[jnp.array([0, 0])].add(x[1:] ** 2), x.at[1].set(x[0] * x[2]), x[jnp.array([2, 0])], jnp.pad(x, 1)),
        *(jax.lax.cond(x[0] > 0, jnp.sin, jnp.cos, x), jax.lax.fori_loop(0, 2, lambda i, v: v * x[i], x)),
        *(jnp.linalg.solve(a + jnp.diag(x), x), jnp.cumprod(x), jnp.einsum("ij,ij->i", a, jnp.outer(x, x))),
        *(jax.lax.stop_gradient(x) * x, jnp.where(x > 0, x**3, 0), jax.scipy.special.erf(x), jnp.clip(x, -0.5, 0.4)),
    ]
    return jnp.concatenate([part.ravel() for part in parts])


def test_jax():
    f = derived(network, example=(X, {"a": A}), wrt="x", mode="hessian")
    with jax.enable_x64(True):
        weights = np.linspace(1, 2, len(network(X, {"a": A})))
        both = jax.value_and_grad(lambda x: weights @ network(x, {"a": A}))
        expected = jax.jit(lambda x: (*both(x), jax.jacfwd(lambda y: both(y)[1])(x)))
        for x in [X, np.array([0.0, 0.2, -0.9])]:
            values, *derivatives = f(x, A, weights)
            np.testing.assert_allclose(flat([weights @ values, *derivatives]), flat(expected(x)), rtol=1e-11)
