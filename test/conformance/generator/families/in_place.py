"""Writes. Each works on a copy, so that the inputs stay as they were and can have gradients."""

from draw import partner, plump_shape, rng, shape
from families.elementwise import NUMERIC, UNARY
from family import Input, case, family, translated


@family("ops", count=48)
def in_place_binary():
    sizes = shape(1, 3)
    operation = rng.each("add sub mul div pow remainder floorDivide copy".split())
    dtypes = rng.choice([["float32", "float32"], [rng.choice(NUMERIC), rng.choice(NUMERIC)]])
    other = rng.choice([partner(sizes) or [1]] * 5 + [[2] + sizes])
    left, right = Input(sizes, dtypes[0], positive=True), Input(other, dtypes[1], positive=True)
    return translated(f"a.clone().{operation}_(b)", a=left, b=right)


@family("ops", count=len(UNARY) + 4)
def in_place_unary():
    call = rng.each(
        [f"{name}_()" for name in UNARY] + ["fill_(3)", "zero_()", "clamp_(1, 2)", "maskedFill_(a.gt(1), 0)"]
    )
    dtype = rng.choice(["float32", "float32", "float64", "int32"])
    return translated(f"a.clone().{call}", a=Input(shape(0, 2), dtype, positive=True))


@family("ops", count=36)
def writes_through_views():
    sizes = plump_shape(2, 2)
    view, length = rng.choice([("select(0, 1)", sizes[1]), ("select(1, -1)", sizes[0]), ("diagonal()", min(sizes))])
    write = rng.each(["add_(b)", "mul_(b)", "copy_(b)", "fill_(2)", "exp_()", "div_(b).sub_(b)"])
    read = rng.choice(["", ".mT", ".sin()"])
    ts = f"((copy) => (copy.{view}.{write}, copy))(a.clone()){read}"
    return case(ts, f"after(a, lambda copy: copy.{view}.{write}){read}", a=sizes, b=Input([length], positive=True))


@family("ops", count=12)
def overlapping_writes():
    """PyTorch refuses these, so its side reads from the original instead."""
    operation, source = rng.each(["add", "sub", "copy"]), rng.choice(["T", "flip([0])", "select(0, 0)", "select(1, 0)"])
    ts = f"((copy) => copy.{operation}_(copy.{source}))(a.clone())"
    return case(ts, f"a.clone().{operation}_(a.{source})", a=[rng.randint(2, 4)] * 2)
