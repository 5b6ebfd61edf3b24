"""Each elementwise operation on every pair of dtypes, and on edge values with their gradients."""

import itertools
import math
from dataclasses import replace

import torch

from family import DTYPES, FLOATS, INTEGERS, Input, listed, literal, translated

ARITHMETIC = "add sub mul div pow remainder floorDivide maximum minimum".split()
COMPARISONS = "eq ne lt le gt ge logicalAnd logicalOr logicalXor isclose".split()
UNARY = """neg abs sign square relu floor ceil round trunc exp expm1 log log1p log2 sqrt rsqrt reciprocal
    sin cos tanh sigmoid erf isnan isinf isfinite logicalNot nanToNum tan asin acos atan sinh cosh asinh acosh atanh
    exp2 log10 frac erfc erfinv lgamma logit deg2rad rad2deg bitwiseNot""".split()
PAIRS = "atan2 hypot fmod copysign logaddexp xlogy fmax fmin".split()
BITWISE = "bitwiseAnd bitwiseOr bitwiseXor bitwiseLeftShift bitwiseRightShift".split()

LEFT, RIGHT = [0, 3, 100, -7], [2, 3, 1, -2]
EDGES = [math.nan, math.inf, -math.inf, 0.0, 1.0, -1.0, 0.5, -2.5, 3.0]
MORE_EDGES = EDGES + [1.5, 2.5, 1e-10, 30.0, -200.0]


def vector(values, dtype="float32"):
    converted = torch.tensor(values, dtype=torch.float64 if dtype in FLOATS else None).to(getattr(torch, dtype))
    return Input([len(values)], dtype, values=converted.tolist())


def call(ts, **inputs):
    return replace(translated(ts, **inputs), gradients="always")


def unary(name):
    for dtype in DTYPES:
        yield call(f"a.{name}()", a=vector(MORE_EDGES if dtype in FLOATS else LEFT, dtype))


def binary(name):
    if name in ARITHMETIC + ["lt", "logicalAnd"]:
        for left, right in itertools.product(DTYPES, DTYPES):
            yield call(f"a.{name}(b)", a=vector(LEFT, left), b=vector(RIGHT, right))
    if name in PAIRS + BITWISE:
        for left, right in [*zip(DTYPES, DTYPES), ("uint8", "int8"), ("bool", "int64"), ("int32", "float32")]:
            yield call(f"a.{name}(b)", a=vector(LEFT, left), b=vector(RIGHT, right))
    if name in BITWISE:
        lefts, rights = zip(*itertools.product([1, -5], [-1, 7, 8, 31, 32, 63, 64]))
        for dtype in INTEGERS:
            yield call(f"a.{name}(b)", a=vector(lefts, dtype), b=vector(rights, dtype))
        return
    lefts, rights = zip(*itertools.product(EDGES, EDGES))
    for dtype in FLOATS:
        yield call(f"a.{name}(b)", a=vector(lefts, dtype), b=vector(rights, dtype))
    if name == "pow":
        for dtype, power in itertools.product(FLOATS, [0, 1, 2, 3, 0.5, -0.5, -1, -2, 2.5]):
            yield call(f"a.pow({power})", a=vector(MORE_EDGES, dtype))


for operation in UNARY + ARITHMETIC + COMPARISONS + PAIRS + BITWISE:
    listed("elementwise", name=operation)(lambda name=operation: unary(name) if name in UNARY else binary(name))


@listed("elementwise")
def clamp():
    for dtype, (low, high) in itertools.product(FLOATS, [(-1, 1), (0, None), (None, 0), (2, 1), (1, 1)]):
        yield call(f"a.clamp({literal(low)}, {literal(high)})", a=vector(MORE_EDGES, dtype))
    ramp = vector([0, 1, 2, 3, 0, 1, 3, math.nan])
    floors, ceilings = vector([1, 1, 1, 1, 2, 2, 2, 1]), vector([2, 2, 2, 2, 1, 1, 1, 2])
    yield call("a.clamp(b, c)", a=ramp, b=floors, c=ceilings)
    yield call("a.clamp(b, null)", a=ramp, b=floors)
    yield call("a.clamp(null, b)", a=ramp, b=ceilings)
