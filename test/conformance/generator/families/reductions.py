"""Reductions, scans and ordering."""

from draw import axis, hollow, keepdim, plump_shape, rng, shape
from family import DTYPES, Input, case, family, translated


@family("ops")
def reduce_():
    sizes = shape()
    operation = rng.choice(["sum", "mean", "amax", "amin", "logsumexp"])
    options = keepdim()
    along = rng.choice([axis(sizes), axis(sizes), [axis(sizes), axis(sizes)]])
    whole = rng.choice(["sum", "mean", "prod", "max", "min", "argmax"])
    return translated(rng.choice([f"a.{operation}({along}{options})"] * 4 + [f"a.{whole}()"]), a=sizes)


@family("ops")
def along():
    sizes = plump_shape(1, 3)
    at = axis(sizes)
    fields = ["values", "indices"]
    calls = [
        f"a.{rng.choice(['argmax', 'argmin', 'prod', 'var', 'std', 'cumsum', 'softmax', 'argsort'])}({at})",
        f"a.{rng.choice(['max', 'min', 'sort'])}({at}).{rng.choice(fields)}",
        f"a.topk({rng.randint(1, 3)}, {at}).{rng.choice(fields)}",
        f"a.logSoftmax({at})",
        f"a.std({at}, {{ correction: 0 }})",
    ]
    return translated(rng.choice(calls), a=sizes)


# Each takes the axis in place of @.
ALONG_AN_AXIS = """sum(@) mean(@) prod(@) amax(@) amin(@) argmax(@) argmin(@) var(@) any(@) all(@) logsumexp(@) cumsum(@)
    softmax(@) logSoftmax(@) argsort(@) max(@).values min(@).indices sort(@).values nanmean(@)""".split()


def along_each(at, spec):
    return translated(f"a.{rng.each(ALONG_AN_AXIS)}".replace("@", str(at)), a=spec)


@family("ops", count=2 * len(ALONG_AN_AXIS))
def hollow_reductions():
    sizes = hollow(shape(1, 3))
    return along_each(rng.randrange(len(sizes)), sizes)


@family("ops", count=len(ALONG_AN_AXIS))
def scalar_reductions():
    return along_each(rng.choice([0, 0, -1, -1, 1]), [])


@family("ops", count=3 * len(ALONG_AN_AXIS))
def reduction_dtypes():
    sizes = plump_shape(1, 2)
    return along_each(rng.randrange(len(sizes)), Input(sizes, rng.choice(DTYPES)))


@family("ops", count=len(ALONG_AN_AXIS))
def special_reductions():
    return along_each(rng.randrange(2), Input([4, 3], special=True))


@family("ops", count=2 * len(ALONG_AN_AXIS))
def tied_reductions():
    return along_each(rng.randrange(2), Input([3, 4], tied=True))


@family("ops", count=40)
def more_reductions():
    sizes = plump_shape(2, 3)
    at, options, order = axis(sizes), keepdim(), rng.choice([0, 1, 2, 3, "Infinity"])
    norm = case(f"a.norm({at}, {{ p: {order} }})", f"a.norm(float('{order}'), {at})", a=sizes)
    sort = translated(f"a.sort({at}, {{ descending: true }}).{rng.choice(['values', 'indices'])}", a=sizes)
    calls = f"""norm(); var(); std(); any(); all(); nanmean(); argmin(); amax([0, 1]); var([0, {at}]{options});
        std({at}{options}); argmax({at}{options}); max({at}{options}).values; prod({at}{options});
        any({at}{options}); argsort({at}, {{ descending: true }}); topk(2, {at}, {{ largest: false }}).values;
        topk(2).indices"""
    return rng.each([norm, norm, sort] + [translated(f"a.{call.strip()}", a=sizes) for call in calls.split(";")])
