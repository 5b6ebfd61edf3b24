"""Products, broadcasting and the views that every program uses."""

import math

from draw import axis, axis_order, hollow, large_shape, partner, plump_shape, regroup, rng, shape, size, spoil
from family import case, family

ARITHMETIC = ["add", "sub", "mul", "div"]


@family("core")
def matmul():
    inner, batch = size(), shape(0, 2)
    left = rng.choice([[inner], batch + [size(), inner], batch + [size(), inner]])
    right = rng.choice([[inner], partner(batch) + [inner, size()], partner(batch) + [inner, size()]])
    return case("a.matmul(b)", a=left, b=spoil(right))


@family("core")
def matmul_edges():
    """Sizes that leave a remainder in every tile of the kernels."""
    rows, inner, columns = (rng.choice([1, 3, 7, 9, 17, 33]) for _ in range(3))
    return case("a.matmul(b.T)", a=[rows, inner], b=[columns, inner])


@family("core")
def bmm():
    batch, inner = size(), size()
    left = [batch, size(), inner]
    return case("a.bmm(b)", a=left, b=rng.choice([spoil([batch, inner, 2])] * 5 + [[1, inner, 2], [inner, 2]]))


@family("core")
def broadcast():
    sizes = shape(0)
    pair = [[1 if rng.random() < 0.2 else length for length in sizes], partner(sizes)]
    rng.shuffle(pair)
    return case(f"a.{rng.choice(ARITHMETIC)}(b)", a=pair[0], b=pair[1])


@family("core")
def near_misses():
    sizes = plump_shape(2, 4)
    other = list(sizes)
    other[rng.randrange(len(sizes))] += 1
    count = math.prod(sizes)
    reshapes = [f"a.reshape([{count + 1}])", f"a.reshape([-1, {count - 1}])"]
    return case(
        rng.choice(["a.add(b)", "b.mul(a)", "a.matmul(b.mT)", *reshapes, f"a.expand({other})"]), a=sizes, b=other
    )


@family("core")
def scalar():
    return case(f"a.{rng.choice(ARITHMETIC)}({rng.choice([2, -3, 0.5])})", a=shape(0))


@family("core")
def reshape():
    sizes = shape(0)
    return case(f"a.{rng.choice(['reshape', 'view'])}({regroup(sizes)})", a=sizes)


@family("core")
def permute():
    sizes = shape(2)
    return case(f"a.permute({axis_order(len(sizes))})", a=sizes)


@family("core")
def permute_reshape():
    sizes = shape(2)
    order = rng.sample(range(len(sizes)), len(sizes))
    return case(f"a.permute({order}).reshape({regroup(sizes)})", a=sizes)


@family("core")
def transpose():
    sizes = shape(2)
    return case(rng.choice([f"a.transpose({axis(sizes)}, {axis(sizes)})"] * 3 + ["a.mT"]), a=sizes)


@family("core")
def squeeze():
    sizes = shape()
    along = axis(sizes)
    return rng.choice([case("a.squeeze()", a=sizes), case(f"a.squeeze({along})", f"squeeze(a, {along})", a=sizes)])


@family("core")
def unsqueeze():
    sizes = shape(0)
    return case(f"a.unsqueeze({axis(sizes, 1)})", a=sizes)


@family("core")
def flatten():
    sizes = shape()
    bounds = rng.choice(["", f"{axis(sizes)}", f"{axis(sizes)}, {axis(sizes)}"])
    return case(f"a.flatten({bounds})", a=sizes)


@family("core")
def expand():
    sizes = shape()
    lead = shape(0, 1)
    grown = [size() if length == 1 else rng.choice([length, -1]) for length in sizes]
    return case(f"a.expand({lead + spoil(grown)})", a=sizes)


@family("core")
def empty():
    sizes = hollow(shape(2, 3))
    return rng.choice(
        [
            case("a.add(b)", a=sizes, b=partner(sizes)),
            case("a.matmul(a.mT)", a=sizes),
            case("a.flatten()", a=sizes),
            case(f"a.reshape({rng.choice([[0, 7], [-1, 3], [0, -1], [1]])})", a=sizes),
        ]
    )


@family("core", "large")
def large_reshape():
    sizes = large_shape(2, 4)
    return case(f"a.reshape({spoil(regroup(sizes))})", a=sizes)


@family("core", "large")
def large_chain():
    sizes = large_shape(3, 3)
    width = rng.choice([64, 768, 3072])
    chain = f"a.matmul(b).add(c).permute([2, 0, 1]).flatten({rng.choice([0, 1])})"
    return case(chain, a=sizes, b=spoil([sizes[-1], width]), c=spoil([width]))
