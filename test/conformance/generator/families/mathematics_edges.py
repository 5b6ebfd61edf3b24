"""The operations of mathematics.py on every dtype, and on ties, zeros, NaN, infinities, rank 0 and no elements."""

import itertools
import math
from dataclasses import replace

from family import DTYPES, Input, case, listed, translated

GROUP = "math-edges"
nan, inf = math.nan, math.inf


def calls(text):
    return [call.strip() for call in text.split(";")]


def vector(values, dtype="float64", **how):
    return Input([len(values)], dtype, values=values, **how)


ALONG = calls("""a.cumprod(0); a.logcumsumexp(0); a.cummax(0); a.cummin(0); a.median(); a.median(0); a.nansum();
    a.countNonzero(0); a.diff(); a.quantile(0.5); a.quantile(1, 0, { keepdim: true })""")
WHOLE = calls("""a.unique(); a.cov(); a.corrcoef(); a.tile([2]); a.repeatInterleave(2); a.diag(1); a.diagEmbed();
    sw.kron(a, a); a.histc({ bins: 3, min: -1, max: 2 })""")


@listed(GROUP)
def every_dtype():
    for call, dtype in itertools.product(ALONG + WHOLE, DTYPES):
        if dtype not in ["int16", "float32"]:
            yield translated(call, a=vector([True, False, True] if dtype == "bool" else [100, 0, 7], dtype))


@listed(GROUP)
def poles_and_zeros():
    """Here PyTorch's rounding is coarse, so special.py has the digits and the derivatives."""
    edges = vector([nan, inf, -inf, 0.0, -0.0, 1, -1, -2.5, 30], constant=True)
    for name, given in itertools.product(["digamma", "sinc", "signbit"], [edges, vector([0, 3], "int8")]):
        yield translated(f"a.{name}()", a=given)
    yield replace(translated("a.logit({ eps: 0.1 })", a=vector([-1, 0, 0.1, 0.5, 1, 2])), gradients="always")


@listed(GROUP)
def special_elements():
    lines = [[2, 0, 3, 0, 5], [1, 1, 2, 2, 1, 0], [1, nan, 3, nan, 0], [-inf, -inf, 1, 2], [1, inf, inf, -2]]
    for call, values in itertools.product(ALONG + WHOLE[:1], lines + [[-1000, 1000, 1000]]):
        yield translated(call, a=vector(values))
    for call in ["a.median()", "a.median(0)", "a.nansum()", "a.cummax(0)"]:
        yield replace(translated(call, a=vector(lines[2])), gradients="always")
    yield translated("a.kthvalue(3)", a=vector([nan, 3, -inf, 4]))
    yield translated("a.kthvalue(4)", a=vector([nan, 3, -inf, 4]))
    yield translated("a.histc({ bins: 2, min: 0, max: 4 })", a=vector([nan, 4, 2, -inf, 0, 5]))
    yield translated("a.histc({ bins: 4 })", a=vector([1e30, 1e30]))
    yield translated("a.histc({ bins: 10, min: 0, max: 1 })", a=vector([n / 10 for n in range(11)], "float32"))
    yield translated("sw.addmm(a, b, b, { beta: 0 })", a=vector([nan], "float32"), b=[2, 2])
    yield translated("sw.searchsorted(a, b)", a=vector([1, 2, 2], "int64"), b=vector([nan, 1.5, 2, inf, -inf]))
    yield translated("sw.searchsorted(a, 1.5)", a=vector([1, 2, 2], "int64"))
    wide = vector([2**62 + 1, 2**62, -(2**63), 2**62 + 1, 2**62 + 2], "int64")
    for call in calls("a.median(); a.cummax(0); a.cumprod(0); a.unique(); sw.searchsorted(a.sort().values, a)"):
        yield translated(call, a=wide)


@listed(GROUP)
def rank_0_and_empty():
    for call, sizes in itertools.product(ALONG + WHOLE, [[], [0], [2, 0], [0, 2]]):
        # PyTorch refuses any empty input to quantile, where shapewise asks only that the axis has elements.
        if not ("quantile(1" in call and sizes == [2, 0]):
            yield translated(call, a=sizes)
    empty, none = Input([0, 3]), Input([0], "int64")
    for call in calls("sw.cdist(a, a); sw.cdist(a.T, a.T); sw.tensordot(a.T, a, 1); a.indexAdd(0, i, a); i.bincount()"):
        yield translated(call, a=empty, i=none)
    yield case("a.index([i, ':'])", "a[i, :]", a=empty, i=none)
    yield translated("sw.searchsorted(a.flatten(), b)", a=empty, b=[2])


@listed(GROUP)
def groups_of_unique():
    rows = Input([4, 2], "int32", values=[3, 1, 1, 2, 3, 1, 1, 1])
    for (ts, py), along in itertools.product([("Inverse", "inverse"), ("Counts", "counts")], ["undefined", 0, 1]):
        call = f"a.unique({along}, {{ return{ts}: true }}).{py}"
        yield case(call, f"a.unique(dim={along}, return_{py}=True)[1]", a=rows)


@listed(GROUP)
def reduced_groups():
    index = vector([0, 0, 1, 1, 2, 2, 2], "int64")
    for how, own in itertools.product(["sum", "prod", "mean", "amax", "amin"], ["true", "false"]):
        call = f"a.clone().scatterReduce_(0, i, b, '{how}', {{ includeSelf: {own} }})"
        # With includeSelf off, PyTorch still counts an equal element of the tensor among the ties.
        first = 3 if own == "true" else 4
        for dtype in ["float64", "int8", "int64"]:
            yield translated(call, a=vector([first, 2, -7, 5], dtype), i=index, b=vector([0, 3, 0, 0, -2, 9, 9], dtype))
        for dtype, values in [("bool", [0, 1, 0, 0, 1, 1, 1]), ("float32", [nan, 1, inf, 2, -inf, 0, 1])]:
            yield translated(call, a=vector([1, 0, 0, 1], dtype), i=index, b=vector(values, dtype, constant=True))


@listed(GROUP)
def negative_indices():
    inputs = {"a": [3, 4], "i": vector([-1, 0, -3], "int64"), "j": vector([2, -4, -1], "int32")}
    yield case("a.index([i, j])", "a[i, j]", **inputs)
    yield case("a.index([i.select(0, 0), null, j])", "a[i[0], None, j]", **inputs)
    yield translated("a.indexPut([i, j], a.select(1, 0))", **inputs)
    yield translated("a.takeAlongDim(i.unsqueeze(0), 1)", **inputs)


@listed(GROUP)
def many_points_and_levels():
    """Enough of each to take the other path."""
    yield case("sw.cdist(a, b)", "torch.cdist(a.double(), b.double()).float()", a=[26, 2], b=[3, 2])
    yield case("sw.cdist(a, a).diagonal()", "torch.cdist(a, a, compute_mode='donot_use_mm_for_euclid_dist').diag()", a=[26, 3])
    yield translated("a.quantile(sw.linspace(0, 1, 33), 0)", a=[7, 2])
