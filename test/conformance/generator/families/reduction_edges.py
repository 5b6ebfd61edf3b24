"""Reductions and products on awkward data: ties, zeros, NaN and infinities, an empty axis or no axes at all."""

import math
from dataclasses import replace

import torch

from draw import rng
from family import DTYPES, FLOATS, Input, case, family, literal, translated

MOSTLY_FLOATS = FLOATS * 7 + DTYPES[:6]
# PyTorch's gradients at NaN and infinity are accidents of its formulas, except where they pick elements.
PICKING = ["amax", "amin", "max", "min", "nanmean"]


def awkward_shape(min_rank=0, max_rank=3):
    return [0 if rng.random() < 0.06 else rng.choice([1, 2, 2, 3, 3]) for _ in range(rng.randint(min_rank, max_rank))]


def awkward_input(sizes, dtype, special=False):
    floats = [-2, -0.5, 0, 1, 2, 2, 3.25] + ([math.nan, math.inf, -math.inf] if special else [])
    integers = {"bool": [0, 1], "uint8": [0, 1, 2, 200]}.get(dtype, [-100, -2, 0, 1, 3, 100])
    return Input(sizes, dtype, values=rng.choices(floats if dtype in FLOATS else integers, k=math.prod(sizes)))


def awkward_axis(sizes):
    rank = max(len(sizes), 1)
    return rank if rng.random() < 0.04 else rng.randrange(-rank, rank)


def stretchable(sizes):
    return [1 if rng.random() < 0.3 else length for length in sizes[rng.randint(0, len(sizes)) :]]


def reduction(name, lists=True, **choices):
    sizes = awkward_shape()
    options = {key: rng.choice(values) for key, values in (choices | {"keepdim": [False, True]}).items()}
    at = rng.choice([None, awkward_axis(sizes), awkward_axis(sizes)])
    if lists and rng.random() < 0.3:
        at = rng.sample(range(len(sizes)), rng.randint(0, len(sizes)))
    # PyTorch's logsumexp needs an axis, and its var and std miscount an empty list in their gradients.
    if (name == "logsumexp" and at is None) or (name in ("logsumexp", "var", "std") and at == []):
        at = 0
    special = rng.random() < 0.3
    ts = f"a.{name}({literal(options)})" if at is None else f"a.{name}({at}, {literal(options)})"
    py = translated(f"a.{name}({literal({'dim': at} | options)})").py
    if at is None and name in ("max", "min", "prod"):
        py = f"a.{name}().reshape({[1] * len(sizes) if options['keepdim'] else []})"
    return case(ts, py, a=awkward_input(sizes, rng.choice(MOSTLY_FLOATS), special))


def along(name):
    sizes = awkward_shape()
    at, flag = awkward_axis(sizes), rng.random() < 0.5
    # PyTorch skips its dtype checks for an empty tensor.
    data = awkward_input(sizes, rng.choice(FLOATS if 0 in sizes else MOSTLY_FLOATS), rng.random() < 0.3)
    if name in ("sort", "argsort"):
        ts = f"a.{name}({at}, {literal({'descending': flag})})"
        return case(ts, f"a.{name}(dim={at}, descending={flag}, stable=True)", a=data)
    if name == "topk":
        # PyTorch leaves the order of ties open here, so the data has none.
        data.values = torch.randperm(math.prod(sizes)).tolist()
        return translated(f"a.topk({rng.randint(0, 3)}, {at}, {literal({'largest': flag})})", a=data)
    return translated(f"a.{name}({at})", a=data)


def product(name):
    m, k, n = awkward_shape(3, 3)
    batch, dtype = awkward_shape(0, 2), rng.choice([other for other in MOSTLY_FLOATS if other != "bool"])
    shapes = {
        "matmul": [rng.choice([[k]] + [stretchable(batch) + matrix] * 4) for matrix in ([m, k], [k, n])],
        "bmm": [[2, m, k], [2, k, n]],
        "mm": [[m, k], [k, n]],
        "mv": [[m, k], [k]],
        "dot": [[k], [k]],
        "outer": [[m], [n]],
        "trace": [[m, n]],
        "cosineSimilarity": [batch + [k], stretchable(batch + [k])],
    }[name]
    inputs = {letter: awkward_input(sizes, dtype) for letter, sizes in zip("ab", shapes)}
    if name == "trace":  # PyTorch's own has a wrong gradient for tall matrices.
        return case("a.trace()", "a.diagonal().sum()", **inputs)
    if name != "cosineSimilarity":
        return case(f"a.{name}(b)", **inputs)
    at, eps = awkward_axis(shapes[0]), rng.choice([0.01, 1])
    return case(f"a.{name}(b, {at}, {{ eps: {eps} }})", f"F.cosine_similarity(a, b, {at}, {eps})", **inputs)


def einsum(_):
    lengths = dict(zip("abcD", awkward_shape(4, 4)))
    hidden, terms, shapes = awkward_shape(0, 2), [], []
    for _ in range(rng.choice([1, 2, 2, 3, 3, 4, 7])):
        labels = rng.choices("abcD", k=rng.randint(0, 3))
        own = {label: rng.choices([length, 1, length + 1], [30, 4, 1])[0] for label, length in lengths.items()}
        sizes = [own[label] for label in labels]
        if rng.random() < 0.25:
            at = rng.randint(0, len(labels))
            labels.insert(at, "...")
            sizes[at:at] = stretchable(hidden)
        terms.append(labels)
        shapes.append(sizes)
    used = sorted({label for labels in terms for label in labels})
    spec = ",".join(map("".join, terms))
    if rng.random() < 0.8:
        spec += " -> " + "".join(rng.sample(used, rng.randint(0, len(used))))
    dtype = rng.choice(FLOATS + ["int64"])
    inputs = {letter: awkward_input(sizes, dtype) for letter, sizes in zip("abcdefg", shapes)}
    arguments = f"einsum('{spec}', {', '.join(inputs)})"
    return case(f"sw.{arguments}", f"torch.{arguments}", **inputs)


MAKERS = {
    **dict.fromkeys("sum mean nanmean amax amin any all logsumexp".split(), reduction),
    **dict.fromkeys("prod argmax argmin max min".split(), lambda name: reduction(name, lists=False)),
    **dict.fromkeys(["var", "std"], lambda name: reduction(name, correction=[0, 1, 1, 0.5])),
    "norm": lambda name: reduction(name, p=[2, 2, 2, 1, 0, 3, 0.5, -1, math.inf, -math.inf]),
    **dict.fromkeys("cumsum softmax logSoftmax sort argsort topk".split(), along),
    **dict.fromkeys("matmul bmm mm mv dot outer trace cosineSimilarity".split(), product),
    "einsum": einsum,
}
COUNTS = {"matmul": 90, "einsum": 90, "norm": 60} | dict.fromkeys("bmm mm mv dot outer".split(), 6)


def draw(name):
    drawn = MAKERS[name](name)
    for spec in drawn.inputs.values():
        spec.constant = name not in PICKING and not all(map(math.isfinite, spec.values))
    return replace(drawn, gradients="unless NaN" if name == "nanmean" else "always")


for operation in MAKERS:
    family("reductions", count=COUNTS.get(operation, 30), name=operation)(lambda name=operation: draw(name))
