"""Operations that copy chosen elements: scattering, masks, padding and joining, in every dtype."""

from draw import axis, hollow, partner, rng, shape, size, spoil, wrong
from family import DTYPES, Input, case, family, translated


def any_dtype():
    return rng.choice(DTYPES + ["float32"] * 4)


def sometimes_hollow(sizes):
    return hollow(sizes) if rng.random() < 0.1 else sizes


@family("ops", count=24)
def scatter():
    sizes, dtype = shape(1, 3), any_dtype()
    along = rng.randrange(len(sizes))
    picked = spoil([rng.randint(1, length) for length in sizes])
    bound = sizes[along]
    # PyTorch leaves open which of two writes to one element wins, so plain scatters write once a line.
    picked[along] = 1
    many = picked[:along] + [size()] + picked[along + 1 :]
    a, once, often = Input(sizes, dtype), Input(picked, "int64", below=bound), Input(many, "int64", below=bound)
    return rng.choice(
        [
            case(f"a.gather({along - len(sizes)}, i)", a=a, i=often),
            case(f"a.scatter({along}, i, b)", a=a, i=once, b=Input(picked, any_dtype() if wrong() else dtype)),
            case(f"a.scatter({along}, i, 1)", a=a, i=often),
            translated(f"a.clone().scatter_({along}, i, b)", a=a, i=once, b=Input(picked, dtype)),
            translated(f"a.clone().scatterAdd_({along}, i, b)", a=a, i=often, b=Input(many, dtype)),
        ]
    )


@family("ops", count=24)
def mask_broadcasts():
    sizes = sometimes_hollow(shape(1, 3))
    # Neither operand has rank 0, where promotion departs from PyTorch.
    a, b = (Input(partner(sizes) or [1], any_dtype()) for _ in range(2))
    mask = Input(partner(sizes), "bool")
    return rng.choice(
        [
            translated("sw.where(m, a, b)", m=mask, a=a, b=b),
            translated("sw.where(m, 2, a)", m=mask, a=Input(sizes, rng.choice(DTYPES[1:]))),
            translated("a.maskedFill(m, 1)", a=a, m=mask),
            translated("a.maskedFill(m, b)", a=sizes, m=mask, b=[1] * wrong()),
            translated("a.clone().maskedFill_(m, 1)", a=Input(sizes, any_dtype()), m=mask),
        ]
    )


@family("ops", count=20, exact=False)
def mask_selections():
    sizes = sometimes_hollow(shape(1, 3))
    return rng.choice(
        [
            translated("a.maskedSelect(m)", a=Input(partner(sizes), any_dtype()), m=Input(sizes, "bool")),
            case("a.nonzero()", a=Input(sizes, any_dtype(), tied=True)),
        ]
    )


@family("ops", count=24)
def padding():
    sizes = shape(1, 3)
    amounts = [rng.randint(-2, 3) for _ in range(2 * rng.randint(1, len(sizes)) + wrong() * rng.randint(1, 2))]
    image, mode = [size(), size() + 2, size() + 2], rng.choice(["reflect", "replicate", "circular"])
    margins = [rng.randint(0, 2) for _ in range(rng.choice([2, 4]))]
    margins[rng.randrange(len(margins))] = rng.randint(-1, 2)
    return rng.choice(
        [
            case(f"a.pad({amounts}, {{ value: 1 }})", f"F.pad(a, {amounts}, value=1)", a=Input(sizes, any_dtype())),
            case(f"a.pad({margins}, {{ mode: '{mode}' }})", f"F.pad(a, {margins}, mode='{mode}')", a=image),
        ]
    )


@family("ops", count=24)
def joins():
    sizes = sometimes_hollow(shape(2, 3))
    along = rng.randrange(-len(sizes), len(sizes))
    other = list(sizes)
    other[along] = rng.randint(0, 3)
    a = Input(sizes, any_dtype())
    return rng.choice(
        [
            translated(f"sw.cat([a, b, b], {along})", a=a, b=Input(spoil(other) + [1] * wrong(), any_dtype())),
            translated(f"sw.stack([a, b, a], {axis(sizes, 1)})", a=a, b=Input(spoil(sizes), any_dtype())),
        ]
    )


@family("ops", count=24)
def rearranged_copies():
    sizes = shape(1, 3)
    counts = [rng.randint(0, 3) for _ in range(len(sizes) + rng.randint(-1, 2))]
    shifts = [rng.randint(-6, 6) for _ in range(2 + wrong())]
    edge = rng.randint(-6, 6)
    calls = [
        f"a.repeat({counts})",
        f"a.roll({shifts[0]})",
        f"a.roll({shifts}, {[axis(sizes), axis(sizes)]})",
        f"a.tril({edge})",
        f"a.clone().triu_({edge})",
    ]
    return case(rng.choice(calls), a=Input(sizes, any_dtype()))
