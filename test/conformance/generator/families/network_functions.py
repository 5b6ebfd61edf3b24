"""Activations, norms, losses, resampling and the rarer convolutions: their shapes ("net") and edges ("net-edges")."""

import itertools
import math
from dataclasses import replace

from draw import rng, spoil, wrong
from family import B, INTEGERS, T, Input, case, family, listed, translated

EDGES = "net-edges"
nan, inf = math.nan, math.inf


def call(ts, **inputs):
    """A call of a function whose twin is in torch.nn.functional."""
    made = translated("sw." + ts, **inputs)
    return replace(made, py=made.py.replace("torch.", "F.", 1).replace("1Loss", "1_loss"))


def doubles(*shape, **how):
    return Input(list(shape), "float64", **how)


def listing(values, dtype="float64", **how):
    return Input([len(values)], dtype, values=values, **how)


@family("net", count=16)
def transposed_convolution():
    rank, groups, stride = rng.randint(1, 2), rng.choice([1, 2]), rng.randint(1, 3)
    settings = f"stride: {stride}, padding: {rng.randint(0, 2)}, outputPadding: {rng.randint(0, stride - 1) + wrong()}"
    options = f"{{ bias: c, {settings}, dilation: {rng.choice([1, 1, 3])}, groups: {groups} }}"
    images = [*rng.choice([[], [2]]), 2, *(rng.randint(1, 4) for _ in range(rank))]
    weight = [2 + wrong(), 1, *(rng.randint(1, 3) for _ in range(rank))]
    made = call(f"convTranspose{rank}d(a, b, {options})", a=images, b=weight, c=[groups])
    return replace(made, py=f"not_empty({made.py})")


@family("net", count=24)
def spatial_functions():
    image, line = [1, 4, rng.randint(1, 4), rng.randint(2, 5)], [2, 1, rng.randint(1, 7)]
    sizes = [rng.randint(1, 5), rng.randint(1, 5)]
    return rng.each(
        [
            call("conv3d(a, b, { stride: [1, 2, 1], padding: 1 })", a=[2, 2, 3, 2], b=[2, 2 + wrong(), 2, 1, 3]),
            call(f"maxPool1d(a, 3, {{ stride: 2, padding: {rng.randint(0, 1)}, ceilMode: true }})", a=line),
            call(f"avgPool1d(a, 3, {{ padding: {1 + wrong()}, countIncludePad: false }})", a=line[1:]),
            call(f"adaptiveAvgPool1d(a, {sizes[0]})", a=line),
            call(f"adaptiveAvgPool2d(a, {sizes})", a=image),
            call(f"adaptiveMaxPool2d(a, {sizes[0]})", a=image[1:]),
            call(f"pixelShuffle(a, {2 + wrong()})", a=image),
            call("gridSample(a, b)", a=image, b=spoil([1, 2, 1, 2])),
            call(f"interpolate(a, {{ size: {sizes}, mode: 'bilinear' }})", a=rng.choice([image, image, line])),
            call(f"interpolate(a, {{ scaleFactor: {rng.choice([0.5, 1.5, 2])} }})", a=rng.choice([image, line])),
            call(f"glu(a, {rng.randint(-3, 3)})", a=image),
            call(f"groupNorm(a, {2 + wrong()}, {{ weight: b }})", a=image, b=spoil([4])),
        ]
    )


@listed("net", "generic")
def symbolic_images():
    """B and T stand wherever the result has them again."""
    for expression in ["adaptiveAvgPool2d(a, [T, 2])", "interpolate(a, { size: [3, B] })", "glu(a, 1)", "groupNorm(a, 2)"]:
        yield call(expression, a=[B, 4, T, T])
    yield call("convTranspose1d(a, b, { padding: 1 })", a=[B, 4, T], b=[4, 2, 3])
    yield call("gridSample(a, b)", a=[B, 4, 8, 8], b=[B, T, 3, 2])
    yield call("gridSample(a, b)", a=[B, 4, 8, 8], b=[T, B, 3, 2])


ACTIVATIONS = """leakyRelu(a); leakyRelu(a, { negativeSlope: -2 }); elu(a); elu(a, { alpha: 0.5 }); selu(a); softplus(a);
    softplus(a, { beta: 4, threshold: 3 }); mish(a); hardswish(a); hardsigmoid(a); hardtanh(a); relu6(a);
    hardtanh(a, { minVal: -3, maxVal: 0 })"""


@listed(EDGES)
def activation_edges():
    corners = listing([-800, -4, -3, -1, -0.5, 0, 0.5, 1, 3, 6, 7, 21, 800], "float32")
    for expression in ACTIVATIONS.split(";"):
        for given in [corners, listing([nan, inf, -inf], constant=True), Input([]), doubles(0, 2)]:
            yield call(expression.strip(), a=given)
    for name, dtype in itertools.product(["relu6", "hardtanh", "elu"], ["int8", "int64"]):
        yield call(f"{name}(a)", a=listing([-7, 1, 9], dtype))


@listed(EDGES)
def norm_edges():
    for given in [doubles(2, 4, 3), doubles(0, 4, 3), Input([1, 4, 3], values=[0] * 12), doubles(2, 4, 3, special=True)]:
        for expression in ["rmsNorm(a, [4, 3])", "normalize(a)", "normalize(a, { p: 1, dim: -1, eps: 2 })"]:
            yield call(expression, a=given)
    yield call("normalize(a, { dim: 0 })", a=doubles())
    for given in [doubles(2, 4, 3), doubles(0, 4, 3), doubles(3, 4)]:
        yield call("groupNorm(a, 2, { weight: b, bias: c, eps: 0.1 })", a=given, b=doubles(4), c=doubles(4))
    for given in [doubles(2, 4, 3), doubles(2, 4, 1, 2), doubles(2, 4, 1)]:
        yield call("instanceNorm(a, { weight: b, bias: c })", a=given, b=doubles(4), c=doubles(4))
    running = {"b": doubles(4, constant=True), "c": doubles(4, positive=True, constant=True)}
    yield call("instanceNorm(a, { runningMean: b, runningVar: c, useInputStats: false })", a=doubles(2, 4, 3), **running)


@listed(EDGES)
def loss_edges():
    pairs = [(listing([0, 0.5, 2, -1, 1]), listing([0, 0, 0, 0, -4])), (doubles(), doubles()), (doubles(0, 2), doubles(0, 2))]
    pairs.append((listing([nan, inf, -inf], constant=True), listing([0, 0, -inf], constant=True)))
    settings = [("l1Loss", ""), ("smoothL1Loss", "beta: 2, "), ("smoothL1Loss", "beta: 0, "), ("huberLoss", "delta: 0.5, ")]
    for (name, option), (a, b) in itertools.product([*settings, ("klDiv", "logTarget: true, ")], pairs):
        yield call(f"{name}(a, b, {{ {option}reduction: '{rng.choice(['mean', 'sum', 'none'])}' }})", a=a, b=b)
    for reduction in ["mean", "sum", "none"]:
        for logits, labels in [(doubles(3, 4), listing([1, 3, 0], "int64")), (doubles(1, 4, 2), Input([1, 2], "int64", below=4))]:
            options = f"{{ weight: b, ignoreIndex: 3, reduction: '{reduction}' }}"
            yield call(f"nllLoss(a, i, {options})", a=logits, i=labels, b=doubles(4, positive=True, constant=True))
        certain, target = listing([0, 0, 1, 1, 0.3]), listing([0, 1, 0, 1, 0.6], constant=True)
        yield call(f"binaryCrossEntropy(a, b, {{ weight: c, reduction: '{reduction}' }})", a=certain, b=target, c=doubles(1, constant=True))
    yield call("binaryCrossEntropy(a, b)", a=listing([0.2, 0.9]), b=listing([0.5, 0.25]))
    yield call("klDiv(a, b, { reduction: 'batchmean' })", a=doubles(2, 2), b=doubles(2, 2, values=[0, 1, 0.5, 0.5], constant=True))


@listed(EDGES)
def interpolation_edges():
    modes = {1: ["linear", "nearest", "area"], 2: ["bilinear", "bicubic", "nearest", "nearest-exact"], 3: ["trilinear"]}
    for rank, names in modes.items():
        targets = ["size: 1", f"size: {[7, 2, 3][:rank]}", "scaleFactor: 1.4", f"scaleFactor: {[0.7, 2.3, 1][:rank]}"]
        for mode, target in itertools.product(names, [*targets, "scaleFactor: 1.6, recomputeScaleFactor: true"]):
            for corners in ["", ", alignCorners: true"] if mode.endswith(("linear", "cubic")) else [""]:
                yield call(f"interpolate(a, {{ {target}, mode: '{mode}'{corners} }})", a=[1, 1, *[5, 3, 2][:rank]])
    # At these sizes, the pixel that is nearest depends on how the coordinate rounds.
    for (before, after), mode in itertools.product([(26, 22), (14, 46)], ["nearest", "nearest-exact"]):
        yield call(f"interpolate(a, {{ size: {after}, mode: '{mode}' }})", a=Input([1, 1, before], constant=True))
    for given in [Input([1, 1, 2, 2], "uint8"), doubles(0, 1, 2, 2), doubles(1, 1, 0, 2), doubles(1, 2, 2, 2, special=True)]:
        yield call("interpolate(a, { scaleFactor: 2 })", a=given)


@listed(EDGES)
def antialiasing_edges():
    for mode in ["bilinear", "bicubic"]:
        options = f"mode: '{mode}', antialias: true"
        for target in ["size: 1", "size: [2, 7]", "size: [3, 2], alignCorners: true", "scaleFactor: [0.4, 0.7]"]:
            yield call(f"interpolate(a, {{ {target}, {options} }})", a=[1, 1, 7, 4])
        infinite = doubles(1, 1, 1, 9, values=[1, 2, 3, float("inf"), 5, 6, 7, 8, 9], constant=True)
        yield call(f"interpolate(a, {{ size: [1, 4], {options} }})", a=infinite)


@listed(EDGES)
def sampling_edges():
    settings = itertools.product(["bilinear", "nearest", "bicubic"], ["zeros", "border", "reflection"], ["true", "false"])
    for mode, padding, corners in settings:
        options = f"{{ mode: '{mode}', paddingMode: '{padding}', alignCorners: {corners} }}"
        grid = doubles(1, 1, 5, 2, values=[0.3, -0.4, -1.3, 0.9, 1.1, 2.7, -5.2, 0.1, 0.95, -0.99], constant=mode == "nearest")
        yield call(f"gridSample(a, b, {options})", a=doubles(1, 2, rng.choice([1, 3, 3]), 4), b=grid)
        if mode != "bicubic" and corners == "false":
            yield call(f"gridSample(a, b, {options})", a=doubles(2, 1, 2, 3, 2), b=doubles(2, 1, 2, 1, 3, constant=grid.constant))
    yield call("gridSample(a, b)", a=doubles(0, 2, 3, 3), b=doubles(0, 1, 1, 2))
    yield call("gridSample(a, b)", a=doubles(2, 8, 2, 2), b=doubles(2, 1, 3, 2))


@listed(EDGES)
def pooling_edges():
    for name, sizes in itertools.product(["adaptiveAvgPool2d", "adaptiveMaxPool2d"], [1, [2, 3], [3, 7]]):
        for given in [doubles(1, 4, 5, tied=True), doubles(1, 4, 5, special=True), doubles(0, 1, 4, 5)]:
            yield call(f"{name}(a, {sizes})", a=given)
    for dtype in INTEGERS:
        yield call("maxPool2d(a, 2, { padding: 1 })", a=Input([1, 3, 3], dtype))
    yield call("maxPool2d(a, [1, 2])", a=Input([1, 1, 2], "int64", values=[2**60, 2**60 + 1]))
    yield call("pixelShuffle(a, 2)", a=Input([4, 1, 2], "int8"))


@listed(EDGES)
def bags():
    flat = listing([1, 2, 2, 0, 3, 1], "int64")
    for mode, padding in itertools.product(["sum", "mean", "max"], ["", ", paddingIdx: 2"]):
        table = doubles(4, 3, tied=mode == "max")
        yield call(f"embeddingBag(i, a, {{ mode: '{mode}'{padding} }})", i=replace(flat, shape=[2, 3]), a=table)
        for offsets, end in [([0, 1, 1, 3], "false"), ([0, 4, 6, 6], "true")]:
            options = f"{{ offsets: o, mode: '{mode}', includeLastOffset: {end}{padding} }}"
            yield call(f"embeddingBag(i, a, {options})", i=flat, a=table, o=listing(offsets, "int64"))
    for offsets in [[0, 2], [1, 2], [0, 7]]:
        options = "{ offsets: o, mode: 'sum', perSampleWeights: b }"
        yield call(f"embeddingBag(i, a, {options})", i=flat, a=doubles(4, 3), o=listing(offsets, "int64"), b=doubles(6))


@listed(EDGES)
def grouped_heads():
    for groups, (ts, py) in itertools.product([1, 2, 4, 3], [("isCausal: true", "is_causal=True"), ("mask: m", "m")]):
        yield case(
            f"sw.scaledDotProductAttention(a, b, c, {{ {ts}, enableGqa: true }})",
            f"F.scaled_dot_product_attention(a, b, c, {py}, enable_gqa=True)",
            a=doubles(1, 4, 2, 2),
            b=doubles(1, groups, 3, 2),
            c=doubles(1, groups, 3, 1),
            m=doubles(4, 1, 3),
        )
