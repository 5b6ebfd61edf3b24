"""Operations that take or give indices."""

from draw import axis, rng, shape, size, wrong
from family import DTYPES, Input, case, family, translated


def indices(sizes, bound):
    return Input(sizes, "int64", below=bound)


@family("ops")
def gather():
    sizes = shape(1, 3)
    along = rng.randrange(len(sizes))
    picked, bound = list(sizes), sizes[along]
    picked[along] = size()
    return rng.choice(
        [
            case(f"a.gather({along}, i)", a=sizes, i=indices(picked + [1] * wrong(), bound)),
            translated(f"a.indexSelect({along}, i)", a=sizes, i=indices([size()], bound)),
            translated(f"a.scatterAdd({along}, i, b)", a=sizes, i=indices(picked, bound), b=picked),
            case("sw.oneHot(i, 4)", "F.one_hot(i, 4)", i=indices(sizes, 4)),
        ]
    )


@family("ops", count=16)
def index_select():
    sizes = shape(1, 3)
    source = Input(sizes, rng.choice(["float32"] * 8 + DTYPES))
    picked = Input([rng.randint(0, 3)] + [1] * wrong(), rng.choice(["int64", "int32"]), below=min(sizes))
    return translated(f"a.indexSelect({axis(sizes)}, i)", a=source, i=picked)


@family("ops")
def wrong_index_dtypes():
    calls = [
        "a.gather(0, a)",
        "a.indexSelect(0, a)",
        "a.scatterAdd(0, a, a)",
        "a.maskedFill(a, 0)",
        "sw.where(a, a, a)",
    ]
    return translated(rng.each(calls + ["a.maskedSelect(a)"]), a=[3])
