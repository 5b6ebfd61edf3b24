"""Products and the operations that a string describes."""

from draw import axis, hollow, partner, rng, shape, size, spoil
from family import DTYPES, Input, case, family, translated

EINSUMS = [
    *"ij,jk->ik bij,bjk->bik ij->ji ii->i ii i,i-> i,j->ij ij,jk bhqd,bhkd->bhqk ij,jk,kl->il ...ij,jk->...ik".split(),
    "bn, anm, bm -> ba",
    "ij->k",
    "ij->ii",
]

REARRANGEMENTS = [
    ("b c h w -> b h w c", [2, 3, 4, 5], {}),
    ("b t (h d) -> b h t d", [2, 3, 8], {"h": 2}),
    ("b h t d -> b t (h d)", [2, 2, 3, 4], {}),
    ("b c (h p) (w q) -> b (h w) (p q c)", [1, 3, 4, 6], {"p": 2, "q": 3}),
    ("... c -> (...) c", [2, 3, 4], {}),
    ("h w -> 1 h w 1", [2, 3], {}),
    ("a b -> a", [2, 3], {}),
    ("(a b) -> a b", [6], {}),
]


def einsum_case(spec):
    sizes, inputs = {}, {}
    for name, term in zip("abcd", spec.replace(" ", "").split("->")[0].split(",")):
        labelled = [sizes.setdefault(label, rng.randint(2, 4)) for label in term.replace("...", "")]
        inputs[name] = (shape(0, 2) if "..." in term else []) + spoil(labelled)
    return translated(f"sw.einsum('{spec}', {', '.join(inputs)})", **inputs)


def einops_case(function, arguments, named_sizes, sizes):
    entries = ", ".join(f"{name}: {length}" for name, length in named_sizes.items())
    options = f", {{ {entries} }}" if entries else ""
    ts, py = f"sw.{function}(a, {arguments}{options})", f"einops.{function}(a, {arguments}, **{named_sizes})"
    return case(ts, py, a=spoil(sizes))


@family("ops")
def einsum():
    return einsum_case(rng.choice(EINSUMS))


@family("ops")
def rearrange():
    pattern, sizes, named_sizes = rng.choice(REARRANGEMENTS)
    return einops_case("rearrange", f"'{pattern}'", named_sizes, sizes)


@family("ops", count=48)
def small_products():
    rows, inner, columns = rng.choice([shape(3, 3)] * 4 + [hollow(shape(3, 3))])
    call, left, right = rng.each(
        [
            ("a.mm(b)", [rows, inner], [inner, columns]),
            ("a.mv(b)", [rows, inner], [inner]),
            ("a.dot(b)", [inner], [inner]),
            ("a.outer(b)", [rows], [columns]),
            # Never tall, where the gradient that PyTorch gives is wrong.
            ("a.trace()", [rows, max(rows, columns)], []),
            ("sw.matmul(a, b)", [2, rows, inner], [inner]),
            ("sw.bmm(a, b)", [2, rows, inner], [2, inner, columns]),
        ]
    )
    dtype = rng.choice(["float32"] * 4 + DTYPES[1:])
    extra_axis = [size()] if rng.random() < 0.1 else []
    return translated(call, a=Input(extra_axis + left, dtype), b=Input(spoil(right), dtype))


@family("ops", count=12)
def cosine_similarity():
    sizes = shape(2, 3)
    at = axis(sizes)
    return case(f"a.cosineSimilarity(b, {at})", f"F.cosine_similarity(a, b, {at})", a=sizes, b=partner(sizes))


@family("ops", count=24)
def more_einsum():
    specs = "ij-> ij->j ij,ij->ij iij->j ba i,j,k->kij ij,jk,kl,li-> ...i,...i->... i...->... Ba,CB ijk,ikl->ilj ij,j"
    return einsum_case(rng.each(specs.split()))


@family("ops", count=30)
def reduce_and_repeat():
    how = rng.choice(["sum", "mean", "max", "min", "prod"])
    return einops_case(
        *rng.each(
            [
                ("reduce", f"'b c h -> b c', '{how}'", {}, [2, 3, 4]),
                ("reduce", f"'b (h p) -> h b', '{how}'", {"p": 2}, [3, 4]),
                ("reduce", f"'b ... -> b 1', '{how}'", {}, [2, 3, 2]),
                ("reduce", f"'b c -> b d', '{how}'", {}, [2, 3]),
                ("repeat", "'h w -> h w c'", {"c": 3}, [2, 3]),
                ("repeat", "'h w -> (h r) (2 w)'", {"r": 2}, [2, 3]),
                ("repeat", "'h w -> h w c'", {}, [2, 3]),
                ("repeat", "'h w -> h'", {}, [2, 3]),
            ]
        )
    )
