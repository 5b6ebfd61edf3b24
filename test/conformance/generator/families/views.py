"""Slicing, splitting, joining and moving axes."""

from draw import axis, hollow, regroup, rng, shape, size, spoil
from family import DTYPES, Input, case, family, translated


def slice_part(length):
    def bound():
        return rng.choice(["", str(rng.randint(-length - 1, length + 1))])

    index = str(rng.randint(-length, length))
    return rng.choice([index, ":", f"{bound()}:{bound()}", f"{bound()}:{bound()}:{rng.choice([2, 3, -1, -2])}"])


@family("ops")
def slice_():
    sizes = shape()
    sliced = sizes[: rng.randint(1, len(sizes))] + ([2] if rng.random() < 0.1 else [])
    parts = [slice_part(length) for length in sliced]
    for chance, part in [(0.25, "..."), (0.2, "None")]:
        if rng.random() < chance:
            parts.insert(rng.randint(0, len(parts)), part)
    arguments = [f"'{part}'" if ":" in part or part == "..." else part.replace("None", "null") for part in parts]
    return case(f"a.slice({', '.join(arguments)})", f"numpy_index(a, np.s_[{', '.join(parts)},])", a=sizes)


@family("ops")
def cat():
    sizes = shape(2)
    along, other = axis(sizes), list(sizes)
    if -len(sizes) <= along < len(sizes):
        other[along] = size()
    return translated(f"sw.cat([a, b, a], {along})", a=sizes, b=spoil(other))


@family("ops")
def stack():
    sizes = shape(0, 3)
    return translated(f"sw.stack([a, b], {axis(sizes, 1)})", a=sizes, b=spoil(sizes))


@family("ops")
def split():
    sizes = shape()
    along = rng.randrange(len(sizes))
    sizes[along] = rng.randint(4, 9)
    calls = [
        f"a.split(3, {along})[1]",
        f"a.split({spoil([1, sizes[along] - 1])}, {along})[1]",
        f"a.chunk(2, {along})[1]",
        f"a.unbind({along})[2]",
    ]
    return case(rng.choice(calls), a=sizes)


@family("ops")
def move():
    sizes = shape(2)
    calls = [
        f"a.flip([{axis(sizes)}])",
        f"a.roll({rng.randint(-6, 6)}, {axis(sizes)})",
        f"a.movedim({axis(sizes)}, {axis(sizes)})",
        f"a.repeat({[rng.randint(1, 2) for _ in range(len(sizes) + rng.choice([0, 0, 1, -1]))]})",
        f"a.narrow({axis(sizes)}, 1, 2)",
        f"a.select({axis(sizes)}, {rng.randint(-3, 3)})",
        f"a.tril({rng.randint(-1, 1)})",
        f"a.triu({rng.randint(-1, 1)})",
        f"a.unflatten(0, {regroup(sizes[:1])})",
    ]
    return case(rng.choice(calls), a=sizes)


@family("ops")
def more_views():
    sizes = shape(2)
    grown = shape(0, 1) + spoil([size() if length == 1 else length for length in sizes])
    at, reversed_axes = axis(sizes, 1), list(reversed(range(len(sizes))))
    padding = [rng.randint(-1, 2) for _ in range(2 * rng.randint(1, 3))]
    ts, py = rng.each(
        [
            ("a.T", f"a.permute({reversed_axes})"),
            (f"a.expandDims({at})", f"a.unsqueeze({at})"),
            (f"a.broadcastTo({grown})", f"a.broadcast_to({grown})"),
            (f"a.diagonal({rng.randint(-2, 2)}, {axis(sizes)}, {axis(sizes)})", None),
            ("a.diagonal()", None),
            (f"a.movedim([0, 1], [{axis(sizes)}, {axis(sizes)}])", None),
            (f"a.flip([{axis(sizes)}, {axis(sizes)}])", None),
            (f"a.roll([1, -2], [{axis(sizes)}, {axis(sizes)}])", None),
            (f"a.roll({rng.randint(-6, 6)})", None),
            (f"a.narrow({axis(sizes)}, {rng.randint(-3, 3)}, {rng.randint(0, 2)})", None),
            (f"a.pad({padding})", f"F.pad(a, {padding})"),
            (f"a.pad({padding}, {{ value: 1 }})", f"F.pad(a, {padding}, value=1)"),
            ("a.transpose(0, 1).contiguous().view([-1])", None),
            ("a.mT.clone()", None),
        ]
    )
    return case(ts, py, a=Input(sizes, rng.choice(["float32"] * 8 + DTYPES)))


@family("ops", count=30)
def hollow_views():
    sizes = hollow(shape(2, 3))
    at = rng.randrange(len(sizes))
    calls = f"""a.flip([{at}]); a.roll(1, {at}); a.repeat([2, 1, 2]); a.tril(); a.diagonal(); a.select({at}, 0);
        a.narrow({at}, 0, 0); a.split(2, {at})[0]; a.chunk(2, {at})[0]; sw.cat([a, a], {at}); sw.stack([a, a], {at});
        a.unflatten({at}, [1, {sizes[at]}]); a.movedim({at}, 0); a.unsqueeze({at}); a.squeeze()"""
    return translated(rng.each(calls.split(";")).strip(), a=sizes)


@family("ops")
def scalar_views():
    calls = """a.flatten(); a.squeeze(); a.transpose(0, -1); a.permute([]); a.flip([0]); a.repeat([2, 3]);
        a.expand([2, 0]); a.select(0, 0); a.narrow(0, 0, 1); a.split(1)[0]; a.tril(); a.diagonal();
        sw.cat([a, a], 0); a.unflatten(0, [1]); a.movedim(0, -1); a.unsqueeze(1); a.clone(); a.reshape([1, -1])"""
    return translated(rng.each(calls.split(";")).strip(), a=[])


@family("ops", count=20)
def mixed_joins():
    sizes = shape(1, 2)
    left, right = (Input(sizes, rng.choice(DTYPES)) for _ in range(2))
    return translated(f"sw.{rng.each(['cat', 'stack'])}([a, b], -1)", a=left, b=right)
