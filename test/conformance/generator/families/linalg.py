"""Linear algebra. Vectors are squared where their sign is free."""

import math

import numpy as np

from draw import rng, shape, spoil, wrong
from family import FLOATS, Input, family, literal, translated


def side():
    return 0 if rng.random() < 0.06 else rng.randint(1, 4)


def regular(sizes, dtype, symmetric=False):
    """Well-conditioned matrices, which are positive definite if they are symmetric."""
    values = np.array([rng.randint(-64, 64) / 64 for _ in range(math.prod(sizes))]).reshape(sizes)
    if len(sizes) >= 2 and sizes[-1] == sizes[-2]:
        values = (values + values.swapaxes(-1, -2)) / 2 if symmetric else values
        values += np.diag([4 + 2 * row for row in range(sizes[-1])]) / 2 + np.eye(sizes[-1])
    return Input(sizes, dtype, values=values.reshape(-1).tolist())


def squares():
    length = side()
    return [length] if rng.random() < 0.04 else shape(0, 2) + [length, length + wrong()]


def rectangles():
    return [side()] if rng.random() < 0.08 else shape(0, 2) + [side(), side()]


def called(call, **inputs):
    drawn = translated(f"linalg.{call}", **inputs)
    drawn.py = "torch." + drawn.py
    return drawn


@family("linalg", count=36)
def square_matrices():
    call = rng.each(
        ["inv(a)", "det(a)", "slogdet(a).sign", "slogdet(a).logabsdet", "matrixExp(a)"]
        + [f"matrixPower(a, {power})" for power in (0, 1, 5, -2)]
    )
    return called(call, a=regular(squares(), "float64" if "matrix" in call else rng.choice(FLOATS)))


@family("linalg", count=24)
def symmetric_matrices():
    call = rng.each(
        ["cholesky(a)", "cholesky(a, { upper: true })", "eigvalsh(a)", "eigvalsh(a, { UPLO: 'U' })"]
        + ["eigh(a).eigenvalues", "eigh(a).eigenvectors.square()"]
    )
    return called(call, a=regular(squares(), "float64", symmetric=True))


@family("linalg", count=44)
def factors():
    call = rng.each(
        ["qr(a).Q", "qr(a).R", "qr(a, { mode: 'complete' }).R", "svdvals(a)", "svd(a).S", "pinv(a)", "matrixRank(a)"]
        + [f"svd(a, {{ fullMatrices: false }}).{name}.square()" for name in ("U", "Vh")]
        + ["svd(a).U.detach().square().sum(-1)", "svd(a).Vh.detach().square().sum(-1)"]
    )
    return called(call, a=Input(rectangles(), "float64"))


@family("linalg", count=48)
def systems():
    batch, rows, columns = shape(0, 2), rng.randint(1, 4), rng.randint(1, 4)
    # Never one axis fewer than the matrices: the sizes then decide the rank, and test/linalg has those cases.
    right = [rng.choice([1, length]) for length in spoil(batch)] + spoil([rows]) + [columns]
    turn = rng.each(["matrices", "vector", "triangle", "lstsq"])
    if turn == "lstsq":
        inputs = {"a": Input(batch + [rows, side() or 1], "float64"), "b": Input(batch + right[-2:], "float64")}
        drawn = called("lstsq(a, b).solution", **inputs)
        drawn.py = drawn.py.replace("(a, b)", "(a, b, driver='gelsd')")
        return drawn
    dtype = rng.choice(FLOATS)
    options = literal({"upper": rng.random() < 0.5, "unitriangular": rng.random() < 0.3})
    call = f"solveTriangular(a, b, {options})" if turn == "triangle" else "solve(a, b)"
    return called(call, a=regular(batch + [rows, rows], dtype), b=Input(right[-2:-1] if turn == "vector" else right, dtype))


@family("linalg", count=32)
def norms():
    sizes, keepdim = shape(1, 4), rng.choice(["true", "false"])
    if rng.each([True, False]):
        order = rng.choice(["'fro'", "'nuc'", "1", "-1", "2", "-2", "Infinity", "-Infinity"])
        return called(f"matrixNorm(a, {{ ord: {order}, keepdim: {keepdim} }})", a=Input(sizes, "float64"))
    order = rng.choice(["2", "1", "0", "3", "0.5", "-1", "Infinity", "-Infinity"])
    axes = rng.choice(["", "dim: -1, ", "dim: [0, -1], ", "dim: 2, "])
    return called(f"vectorNorm(a, {{ ord: {order}, {axes}keepdim: {keepdim} }})", a=Input(sizes, rng.choice(FLOATS)))
