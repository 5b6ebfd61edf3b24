"""The special functions over their whole range in float64, and their derivatives."""

from draw import rng
from family import Input, case, listed


def between(low, high, count=12):
    return [rng.uniform(low, high) for _ in range(count)]


def powers(low, high, count=8):
    return [10**exponent for exponent in between(low, high, count)]


def around(centre):
    return [centre + rng.choice([-1, 1]) * distance for distance in powers(-15, -1)]


def cases(name, points, orders=(0,)):
    for order in orders:
        given = Input([len(points)], "float64", values=points, constant=True)
        yield case(f"derivative(a, (x) => x.{name}(), {order})", f"precisely('{name}', a, {order})", a=given)


@listed("special")
def to_full_precision():
    almost_one = [1 - distance for distance in powers(-15, -1)] + [1 - 2**-53]
    yield from cases("erfc", between(-6, 2) + between(2, 26) + around(0.5) + powers(-300, 0))
    yield from cases("erfinv", between(-1, 1) + powers(-300, 0) + almost_one)
    yield from cases("logit", between(0, 1) + powers(-300, 0) + around(0.5) + almost_one)
    yield from cases("lgamma", between(-2, 12, 24) + powers(-300, 300) + around(1) + around(2))
    yield from cases("digamma", between(0, 12) + powers(-100, 100) + around(1.4616321449683622), [0, 1, 2])
    yield from cases("sinc", between(-30, 30) + powers(-300, 15) + around(3))
    yield from cases("sinc", between(0, 0.6) + powers(-12, 0), [1, 2, 3])


@listed("special")
def among_zeros():
    """These cross 0 again and again, so their error is measured against 1 where they are smaller."""
    negatives = between(-30, -2) + [-distance for distance in powers(1, 3)]
    yield from cases("lgamma", negatives, [0, 1, 2])
    yield from cases("sinc", between(0.6, 30), [1, 2, 3])
