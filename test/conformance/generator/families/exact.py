"""What must equal PyTorch's to the last digit: seeded draws, ranges, and printed text."""

import math
import re
from dataclasses import replace

import torch

from family import DTYPES, FLOATS, Input, case, listed, literal, translated

WEIGHTS = [1, 0, 3, 2, 0.5, 4, 2, 2, 0, 1, 7, 0.25, 5, 1, 1, 1, 1, 1]


def seeded(ts, py=None, dtype="float32"):
    """In both expressions, @ stands for the dtype option. `w` holds weights, and `p` probabilities."""
    available = {
        "w": Input([3, 6], dtype, values=WEIGHTS, constant=True),
        "p": Input([3, 4], dtype, values=[step / 16 for step in range(12)], constant=True),
    }
    inputs = {name: spec for name, spec in available.items() if re.search(rf"\b{name}\b", ts)}
    written = [text.replace("@", f"{{ dtype: '{dtype}' }}") for text in (ts, py or ts)]
    return replace(case(written[0], translated(written[1]).py, **inputs), seed=7)


def in_floats(*draws):
    """A draw is an expression, or a pair of them where Python's differs by more than `translated` knows."""
    return [seeded(*([draw] if isinstance(draw, str) else draw), dtype=dtype) for draw in draws for dtype in FLOATS]


@listed("exact")
def uniform_draws():
    return in_floats(
        "sw.rand([2, 5], @)",
        # Across a twist of the generator's state.
        ("sw.rand([1300], @).slice('::100')", "sw.rand([1300], @)[::100]"),
        "sw.empty([24], @).uniform_(-0.3, 0.7123)",
        "sw.empty([2, 3, 4], @).permute([2, 0, 1]).uniform_()",
        ("sw.empty([3, 4], @).slice(1).uniform_()", "sw.empty([3, 4], @)[1].uniform_()"),
        ("sw.randLike(sw.empty([6, 4], @).slice('::2').T)", "sw.randLike(sw.empty([6, 4], @)[::2].T)"),
        "sw.randLike(sw.empty([3, 1], @).expand([3, 4]))",
    )


@listed("exact")
def normal_draws():
    """From 16 elements on they are made in blocks. Below that they come in pairs, and a spare one is kept."""
    return in_floats(
        *(f"sw.randn([{count}], @)" for count in [1, 15, 16, 17, 32, 37]),
        "sw.cat([sw.randn([3], @), sw.randn([16], @), sw.randn([2], @)])",
        "sw.empty([5], @).normal_(3, 0.02)",
        "sw.empty([20], @).normal_(-1, 2.5)",
        "sw.empty([5, 4], @).T.normal_()",
        ("sw.empty([40], @).slice('::2').normal_()", "sw.empty([40], @)[::2].normal_()"),
        "sw.randnLike(sw.empty([5, 4], @).T)",
    )


@listed("exact")
def weighted_draws():
    yield from in_floats(
        "sw.bernoulli(p)",
        "p.T.bernoulli()",
        "sw.empty([4, 3, 2], { dtype: 'int8' }).permute([2, 1, 0]).bernoulli_(p)",
        "sw.empty([3, 5], @).T.bernoulli_(0.4)",
        "sw.multinomial(w, 1)",
        "sw.multinomial(w, 1, { replacement: true })",
        "sw.multinomial(w, 4)",
        "sw.arange(50, @).multinomial(10)",
        "sw.multinomial(w.T, 2)",
        "sw.multinomial(w, 9, { replacement: true })",
    )
    for dtype in DTYPES:
        yield seeded("sw.empty([12], @).bernoulli_(0.4)", dtype=dtype)


@listed("exact")
def integer_draws():
    for dtype in DTYPES:
        yield seeded(f"sw.randint({2 if dtype == 'bool' else 100}, [8], @)", dtype=dtype)
        if dtype != "bool":
            yield seeded("sw.randperm(9, @)", dtype=dtype)
    for low, high in [(-5, 5), (0, 2**28 - 1), (0, 2**28), (-7, 2**32), (2**60, 2**60 + 9), (-(2**63), 2**63 - 1)]:
        yield seeded(f"sw.randint({low}n, {high}n, [4])", f"sw.randint({low}, {high}, [4])")
    yield seeded(f"sw.randint({-(2**31)}, {2**31}, [4], @)", dtype="int32")


@listed("exact")
def ranges():
    for bounds in ["5", "2.5", "2, 10, 3", "10, 0, -3", "0, 1, 0.1", "1, 1.3, 0.1", "-1, 1, 0.25", "3, 3"]:
        yield case(f"sw.arange({bounds})", f"torch.arange({bounds}, dtype=torch.float32)")
    for bounds in ["0, 1, 7", "-3, 10, 6", "5, -5, 4", "2, 9, 1", "2, 9, 0", "0, 100, 13", "-33, 71, 40"]:
        for dtype in FLOATS + ["int32", "int64"]:
            yield translated(f"sw.linspace({bounds}, {literal({'dtype': dtype})})")


@listed("exact")
def printing():
    nan, inf = math.nan, math.inf
    plain = [3.0, 0.25, -7, True, [True, False], [0.0, 0.0], [1.0, -20.0, 300.0], [[1, -200], [3, 4]]]
    special = [[nan, inf, -inf, 1.0], [nan, 0.5, -0.0], [nan, 0.0], [-0.0, 1.0], [2**63 - 1, -(2**63)]]
    rounded = [[1.0, 2000.0, 0.0], [1e-5, -2e-5], [1e9], [0.03125, 0.09375, -0.15625], [1.03125, 1e4]]
    others = [torch.tensor([1e-300, 1e300], dtype=torch.float64), torch.arange(40, dtype=torch.uint8)]
    random = [torch.randn(sizes) for sizes in [[20], [2, 11], [2, 1, 2, 3], [0, 3]]]
    for tensor in [*map(torch.tensor, plain + special + rounded), *others, *random]:
        dtype = str(tensor.dtype).removeprefix("torch.")
        yield case("printed(a)", a=Input(list(tensor.shape), dtype, values=tensor.flatten().tolist()))
    for sizes in [[1000], [1001], [40, 50], [2, 600], [7, 8, 30], [400, 3]]:
        yield translated(f"printed(sw.arange({math.prod(sizes)}).reshape({sizes}).div(8))")
