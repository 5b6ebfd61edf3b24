"""Scans, ranks, counts, rearrangements, indexing by tensors and tensor products, with their types."""

from draw import axis, hollow, keepdim, partner, plump_shape, rng, shape, size, spoil, wrong
from family import FLOATS, INTEGERS, B, T, Input, case, family, translated

GROUP = "math"
REDUCTIONS = ["sum", "prod", "mean", "amax", "amin"]


def picks(sizes, bound):
    return Input(list(sizes), "int64", below=bound)


def sometimes_empty(sizes):
    return hollow(sizes) if rng.random() < 0.15 else sizes


@family(GROUP, count=16)
def several_operands():
    sizes = shape(0, 3)
    name = rng.choice("atan2 hypot fmod copysign logaddexp xlogy fmax fmin".split())
    calls = [f"a.{name}(b)", f"sw.{name}(a, b)", "a.lerp(b, 0.75)", "sw.lerp(a, b, c)", "a.clone().lerp_(b, c)"]
    calls += ["a.addcmul(b, c, { value: 2 })", "sw.addcdiv(a, b, c)", "a.clone().addcdiv_(b, c, { value: -0.5 })"]
    return translated(rng.each(calls), a=sizes, b=partner(sizes), c=sizes)


@family(GROUP, count=24)
def scans():
    sizes = sometimes_empty(shape(1, 3))
    # PyTorch's cummax checks no axis of an empty input.
    along = rng.randrange(len(sizes)) if 0 in sizes else axis(sizes)
    calls = [f"a.{name}({along})" for name in ["cumprod", "logcumsumexp", "countNonzero"]]
    calls += [f"a.cummax({along}).values", f"a.cummin({along}).indices", f"a.nansum({along}{keepdim()})"]
    rounds = rng.randint(0, 3)
    differences = [
        case(f"a.diff({along})", f"a.diff(dim={along})", a=sizes),
        case(f"a.diff({along}, {{ n: {rounds} }})", f"a.diff({rounds}, {along})", a=sizes),
    ]
    return rng.each([translated(call, a=sizes) for call in calls] + differences)


@family(GROUP, count=24)
def ranks():
    sizes = shape(1, 3)
    along = axis(sizes)
    how = rng.choice(["linear", "lower", "higher", "nearest", "midpoint"])
    calls = ["a.median()", f"a.median({along}{keepdim()}).values", f"a.kthvalue(2, {along}{keepdim()}).indices"]
    calls += [f"a.kthvalue({rng.randint(0, 3)}).values", f"a.quantile(0.3, {along}{keepdim()})", "a.quantile(0.9)"]
    calls += [f"a.quantile(q, {along}, {{ interpolation: '{how}' }})", "a.quantile(q, { keepdim: true })"]
    return translated(rng.each(calls), a=sizes, q=Input([3], values=[0.75, 0.125, 0.5]))


@family(GROUP, count=18)
def statistics():
    count = size() + 2
    data = Input(rng.choice([[], [size() + 1], [size() + 1], [2, 2]]) + [count], rng.choice(FLOATS + ["int32"]))
    weights = {"f": Input([count], "int64", positive=True), "w": Input([count + wrong()], "float64", positive=True)}
    rows = shape(0, 2)
    search = f"sw.searchsorted(a.sort().values, b, {{ right: {rng.choice(['true', 'false'])} }})"
    return rng.each(
        [
            translated("a.cov({ correction: 0 })", a=data),
            translated("a.corrcoef()", a=data),
            translated("a.cov({ fweights: f, aweights: w })", a=Input([2, count], "float64"), **weights),
            translated(f"a.histc({{ bins: {rng.randint(0, 5)} }})", a=Input(shape(), constant=True)),
            translated(search, a=Input([count], tied=True), b=Input(rows, tied=True)),
            translated(search, a=rows + [count], b=spoil(rows) + [size()]),
        ]
    )


@family(GROUP, count=14, exact=False)
def sizes_from_values():
    sizes, count = plump_shape(1, 2), size()
    along = axis(sizes)
    tied = Input(sizes, rng.choice(["float32", "int64"]), tied=True, constant=True)
    return rng.each(
        [
            translated("a.unique()", a=tied),
            case(f"a.unique({along})", f"a.unique(dim={along})", a=tied),
            translated("i.bincount({ minlength: 3 })", i=picks(shape(1, 2), 5)),
            translated("i.bincount({ weights: a })", i=picks([count], 3), a=Input(spoil([count]), constant=True)),
            translated("a.repeatInterleave(i, 0)", a=sizes, i=picks(spoil(sizes[:1]), 3)),
            case("a.index([m])", "a[m]", a=sizes, m=Input(spoil(sizes[: rng.randint(1, 2)]), "bool")),
            case("a.index(['...', m])", "a[..., m]", a=sizes, m=Input(spoil(sizes[-1:]), "bool")),
        ]
    )


@family(GROUP, count=45)
def rearranging():
    sizes = sometimes_empty(plump_shape(1, 3))
    along, offset = axis(sizes), rng.randint(-2, 2)
    cuts = [rng.randint(-4, 5) for _ in range(2)]
    calls = [f"a.tile({shape(0, 3)})", f"a.repeatInterleave({size() - 1}, {along})", "a.repeatInterleave(2)"]
    calls += [f"a.unfold({along}, {rng.randint(0, 3)}, {rng.randint(1, 3)})", "a.unfold(-1, 2, 1)"]
    calls += [f"a.rot90({rng.randint(-2, 3)}, [0, {axis(sizes)}])", f"a.diag({offset})", "a.diagEmbed()"]
    calls += [f"a.diagEmbed({offset}, {axis(sizes, 1)}, {axis(sizes, 1)})"]
    calls += [f"a.tensorSplit(3, {along})[{rng.randrange(3)}]", f"a.tensorSplit({cuts}, {along})[{rng.randrange(3)}]"]
    order = rng.choice(["ij", "xy"])
    others = [
        translated("b.expandAs(a)", a=sizes, b=partner(sizes)),
        translated("a.reshapeAs(b)", a=sizes, b=spoil(sizes[::-1])),
        translated("a.contiguous().viewAs(b)", a=sizes, b=spoil(sizes[::-1])),
        translated(f"sw.meshgrid([a, b, a], {{ indexing: '{order}' }})[1]", a=[size()], b=shape(0, 2)),
    ]
    return rng.each([translated(call, a=sizes) for call in calls] + others)


def drawn_indices(sizes):
    """A list of indices as TypeScript and as Python write it, and the tensors among them."""
    common, entries, tensors = shape(1, 2), [], {}
    for _ in sizes[: rng.randint(1, len(sizes))]:
        entry = rng.choice(["tensor"] * 4 + [":", ":", "1:", "::2", "0", "-1"])
        if entry == "tensor":
            entry = "ijkl"[len(tensors)]
            tensors[entry] = picks(partner(common) if tensors else common, min(sizes))
        entries.append(entry)
    for extra in ["...", "null"]:
        if rng.random() < 0.3:
            entries.insert(rng.randint(0, len(entries)), extra)
    quoted = [f"'{entry}'" if ":" in entry or "." in entry else entry for entry in entries]
    return f"[{', '.join(quoted)}]", f"np.s_[{', '.join(entries)},]", tensors


@family(GROUP, count=36)
def by_tensors():
    sizes = [rng.randint(2, 3) for _ in range(rng.randint(1, 4))]
    ts, py, tensors = drawn_indices(sizes)
    filled = f"after(a, lambda x: x.__setitem__({py}, 7))"
    taken = case(f"a.index({ts})", f"a[{py}]", a=sizes, **tensors)
    return rng.each([taken, taken, case(f"a.indexPut({ts}, 7)", filled, a=sizes, **tensors)])


@family(GROUP, count=30)
def along_indices():
    sizes, count = plump_shape(1, 3), size()
    along = rng.randrange(len(sizes))
    source = sizes[:along] + [count] + sizes[along + 1 :]
    vector, full = picks([count], sizes[along]), picks(source, sizes[along])
    own = rng.choice(["true", "false"])
    reduced = f"({along}, i, b, '{rng.choice(REDUCTIONS)}', {{ includeSelf: {own} }})"
    added = "([i], b, { accumulate: true })"
    narrow = [1 if place != along and rng.random() < 0.4 else length for place, length in enumerate(source)]
    return rng.each(
        [
            translated(f"a.indexAdd({along}, i, b)", a=sizes, i=vector, b=spoil(source)),
            translated(f"a.clone().indexCopy_({along}, i, b)", a=sizes, i=vector, b=spoil(source)),
            translated(f"a.indexPut{added}", a=sizes, i=picks([count], sizes[0]), b=partner([count] + sizes[1:])),
            translated(f"a.takeAlongDim(i, {along})", a=sizes, i=picks(spoil(narrow), sizes[along])),
            translated("a.takeAlongDim(i)", a=sizes, i=picks(shape(1, 2), 2)),
            translated(f"a.scatterReduce{reduced}", a=sizes, i=full, b=source),
        ]
    )


@family(GROUP, count=32)
def tensor_products():
    rows, inner, columns, batch = size(), size() + 1, size(), size()
    scales = rng.choice(["", ", { beta: 0.5, alpha: 2 }", ", { beta: 0 }"])
    left, right, result = [rows, inner], [inner + wrong(), columns], partner([rows, columns])
    summed = plump_shape(0, 2)
    points = {"a": shape(0, 1) + left, "b": partner([batch]) + right[::-1]}
    return rng.each(
        [
            translated(f"sw.addmm(c, a, b{scales})", a=left, b=right, c=result),
            translated(f"c.baddbmm(a, b{scales})", a=[batch] + left, b=spoil([batch]) + right, c=result),
            translated("sw.kron(a, b)", a=shape(0, 2), b=shape(0, 2)),
            translated(f"sw.tensordot(a, b, {len(summed)})", a=shape(0, 1) + summed, b=spoil(summed) + shape(0, 1)),
            translated("sw.tensordot(a, b, [[0, -1], [2, 0]])", a=[2] + left, b=right + [2]),
            translated("a.cross(b, 0)", a=[3, rows], b=spoil([3, rng.choice([1, rows])])),
            translated("sw.cdist(a, b)", **points),
            translated(f"sw.cdist(a, b, {{ p: {rng.choice([0.5, 1, 3, 'Infinity'])} }})", a=left, b=right[::-1]),
        ]
    )


@family(GROUP, count=30)
def math_dtypes():
    calls = """a.frac(); a.signbit(); a.bitwiseNot(); a.bitwiseXor(a); a.bitwiseLeftShift(a); a.hypot(a); a.atan2(a);
        a.lerp(a, a); a.addcmul(a, a); a.cumprod(0); a.logcumsumexp(0); a.median(); a.quantile(0.5); a.nansum();
        sw.cross(a, a)"""
    return translated(rng.each(calls.split(";")).strip(), a=Input([3], rng.choice(["bool", "float64", *INTEGERS[:2]])))


@family(GROUP, "generic", count=20)
def generic_math():
    calls = """a.tan(); a.lerp(a, 0.5); a.cummax(1).indices; a.median(1).values; a.kthvalue(2, -1).values;
        a.nansum([0, 2]); a.tile([2]); a.repeatInterleave(2, -1); a.unfold(-1, 4, 2); a.rot90(); a.diagEmbed(0, 0, 1);
        a.tensorSplit(4, -1)[1]; a.sum(0).expandAs(a); a.transpose(0, 1).expandAs(a); a.takeAlongDim(i, 2);
        a.baddbmm(a.matmul(a.transpose(1, 2)), a); sw.cdist(a, a); sw.tensordot(a, a, [[0, 2], [0, 2]]); sw.cdist(a, a.transpose(1, 2));
        sw.searchsorted(a, a.transpose(0, 1))"""
    return translated(rng.each(calls.split(";")).strip(), a=[B, T, 6], i=Input([B, 1, 2], "int64"))
