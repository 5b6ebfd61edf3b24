"""Shapes in which B and T are type parameters on the TypeScript side."""

from draw import axis, axis_order, rng, wrong
from family import B, T, Input, case, family, translated


@family("symbols", "generic")
def generic_broadcast():
    sizes = rng.sample([B, T, 8, 1, 6], rng.randint(1, 4))
    other = [1 if rng.random() < 0.3 else length for length in sizes[rng.randrange(len(sizes)) :]]
    if wrong():
        other[rng.randrange(len(other))] = rng.choice([B, T, 8])
    pair = [sizes, other]
    rng.shuffle(pair)
    return case(f"a.{rng.choice(['add', 'mul'])}(b)", a=pair[0], b=pair[1])


@family("symbols", "generic")
def generic_matmul():
    sizes = [B, T, 64, 768]
    inner = rng.choice(sizes)
    batch = rng.choice([[], [B], [B, 12]])
    left = batch + [rng.choice(sizes), inner]
    right = rng.choice([[], batch]) + [rng.choice(sizes) if wrong() else inner, rng.choice(sizes)]
    return case("a.matmul(b)", a=left, b=right)


@family("symbols", "generic")
def generic_heads():
    heads, width = rng.choice([(12, 64), (8, 96), (12, -1), (-1, 48), (12, 60), (7, -1)])
    tails = ["", ".permute([0, 2, 1, 3])", ".transpose(1, 2).transpose(2, 1).flatten(2)", ".transpose(1, 2).matmul(b)"]
    return case(f"a.reshape([B, T, {heads}, {width}]){rng.choice(tails)}", a=[B, T, 768], b=[B, 12, 64, T])


@family("symbols", "generic")
def generic_products():
    merges = ["reshape([-1, 768])", "flatten(0, 1)", "flatten()", "reshape([B, -1])", "reshape([-1, 64])"]
    targets = ["B, T, 768", "T, B, 12, 64", "B, -1, 768", "B, T, -1", "-1, T, 2, 384", "B, B, 768", "B, T, 512"]
    return case(f"a.{rng.choice(merges)}.reshape([{rng.choice(targets)}])", a=[B, T, 768])


@family("symbols", "generic")
def generic_axes():
    sizes = rng.sample([B, T, 8, 6], 3)
    calls = [
        f"a.unsqueeze({axis(sizes, 1)})",
        f"a.permute({axis_order(3)})",
        f"a.transpose({axis(sizes)}, {axis(sizes)})",
        "a.mT",
        "a.unsqueeze(1).squeeze(1)",
    ]
    return case(rng.choice(calls), a=sizes)


@family("ops", "generic")
def generic_ops():
    heads = "a, 'b t (h d) -> b h t d'"
    drawn = rng.choice(
        [
            *map(case, ["a.sum(1)", "a.softmax(-1)", "a.argmax(-1)", "a.sum(3)"]),
            case("a.sub(a.mean(-1, { keepdim: true }))", "a - a.mean(-1, keepdim=True)"),
            case("a.sub(a.mean(-1))"),
            case("a.slice(':', -1)", "a[:, -1]"),
            case("a.slice('...', '0:64')", "a[..., 0:64]"),
            case("a.chunk(3, -1)[1]"),
            translated("sw.cat([a, a], -1)"),
            translated("sw.stack([a, a, a], 1)"),
            translated("sw.einsum('bid,bjd->bij', a, a)"),
            translated("sw.einsum('bid,ibd->b', a, a)"),
            case(f"sw.rearrange({heads}, {{ h: 12 }})", f"einops.rearrange({heads}, h=12)"),
            *map(case, ["a.unflatten(-1, [12, -1])", "a.gt(0)"]),
        ]
    )
    return case(drawn.ts, drawn.py, a=rng.choice([[B, T, 768], [T, B, 384]]))


@family("ops", "generic")
def more_generic_ops():
    calls = """a.exp(); a.pow(a); a.clamp(0, 1); a.cumsum(1); a.var(-1); a.max(1).values; a.topk(5, -1).indices;
        a.flip([1]); a.movedim(0, -1); a.select(1, 0); a.narrow(2, 0, 8); a.split(256, -1)[2];
        a.split([700, 68], 2)[1]; a.tril(); a.roll(1, 1); a.maskedFill(a.gt(0), 0); sw.where(a.gt(0), a, 0);
        sw.zerosLike(a); a.gather(2, i); a.sum([0, 1]); a.clone().add_(a); a.clone().add_(a.transpose(0, 1));
        a.amax(1, { keepdim: true }).expand([B, T, 768]); a.repeat([1, 1, 2]); sw.zeros([T, B]); sw.eye(T);
        sw.arange(T, { dtype: 'int64' }); sw.cat([a, a.transpose(0, 1)], 2); a.logsumexp(-1)"""
    return translated(rng.each(calls.split(";")).strip(), a=[B, T, 768], i=Input([B, T, 1], "int64"))
