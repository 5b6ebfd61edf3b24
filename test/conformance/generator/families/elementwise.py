"""Arithmetic, comparisons and the dtypes that they give."""

from draw import hollow, partner, rng, shape
from family import DTYPES, INTEGERS, Input, case, family, translated

UNARY = """neg abs exp expm1 log log1p log2 sqrt rsqrt reciprocal square sin cos tanh sigmoid relu erf
    floor ceil round trunc sign""".split()


@family("ops")
def unary():
    return case(f"a.{rng.choice(UNARY)}()", a=Input(shape(0, 3), rng.choice(["float32", "float32", "float64"])))


@family("ops")
def special_values():
    calls = """exp() log() sqrt() tanh() sigmoid() relu() round() abs() isnan() isinf() isfinite() amax(1) amin(0) sum(1)
        argmax(1) softmax(1) logsumexp(1) maximum(b) minimum(b) div(b) mul(b) eq(b) ne(b) ge(b) clamp(-1,1)""".split()
    return case(f"a.{rng.choice(calls)}", a=Input([6, 3], special=True), b=Input([3], special=True))


@family("ops")
def promote():
    sizes = shape(1, 2)
    operation = rng.choice(["add", "mul", "div", "maximum", "eq", "lt", "ge"])
    return case(f"a.{operation}(b)", a=Input(sizes, rng.choice(DTYPES)), b=Input(sizes[-1:], rng.choice(DTYPES)))


@family("ops")
def integers():
    sizes, dtype, target = shape(1, 2), rng.choice(INTEGERS), rng.choice(DTYPES)
    calls = ["sum()", "sum(0)", "cumsum(0)", "div(2)", "mul(100)", "remainder(3)", "exp()", "abs()", "mean()"]
    signed_floor = ("a.floorDivide(-3)", "a.double().div(-3).floor().to(a.dtype)")
    floor = ("a.floorDivide(3)", "a // 3") if dtype == "uint8" else signed_floor
    ts, py = rng.choice(
        [(f"a.{call}", None) for call in calls] + [floor, (f"a.to('{target}')", f"a.to(torch.{target})")]
    )
    return case(ts, py, a=Input(sizes, dtype))


@family("ops")
def masks():
    sizes = shape(1, 3)
    calls = ["sw.where(m, a, b)", "a.maskedFill(m, -9)", "a.gt(b).sum()", "a.gt(0).logicalAnd(m)"]
    call = rng.choice(calls + ["a.gt(0).any(0)", "a.le(1).all(-1)"])
    other = partner(sizes)
    mask = Input([length if rng.random() < 0.7 else 1 for length in sizes], "bool")
    return translated(call, a=sizes, b=other, m=mask)


BINARY = "add sub mul div pow remainder floorDivide maximum minimum".split()
COMPARISONS = "eq ne lt le gt ge greater greaterEqual less lessEqual notEqual logicalAnd logicalOr".split()
PREDICATES = "isnan isinf isfinite logicalNot".split()
NUMERIC = DTYPES[1:]


@family("ops", count=72)
def binary_dtypes():
    sizes, operation = shape(1, 2), rng.each(BINARY)
    # A positive right side keeps clear of division by zero and of negative integer powers.
    right = Input(partner(sizes) or [1], rng.choice(NUMERIC), positive=True)
    left = Input(sizes, rng.choice(NUMERIC), positive=operation == "pow")
    return translated(rng.choice([f"a.{operation}(b)", f"sw.{operation}(a, b)"]), a=left, b=right)


@family("ops", count=39)
def comparisons():
    sizes, operation = shape(1, 3), rng.each(COMPARISONS)
    left, right = Input(sizes, rng.choice(["float32", "int8", "int64"]), tied=True), Input(partner(sizes), tied=True)
    return translated(rng.choice([f"a.{operation}(b)", f"sw.{operation}(a, b)"]), a=left, b=right)


@family("ops", count=30)
def numbers_as_operands():
    number = rng.choice([2, 3])
    pairs = [(f"sw.{name}({number}, a)", f"{number} {sign} a") for name, sign in zip(BINARY, "+ - * / ** %".split())]
    pairs += [(f"a.{name}({number})", None) for name in ["pow", "remainder", "sub", "eq"]]
    pairs += [("a.lt(2.5)", None), ("a.div(0.5)", None), ("sw.ge(1, a)", "1 >= a")]
    pairs += [("a.maximum(1)", "a.clamp(min=1)"), ("a.clamp(1, 4)", None)]
    ts, py = rng.each(pairs)
    return case(ts, py, a=Input(shape(1, 2), rng.choice(NUMERIC), positive=True))


@family("ops", count=20)
def scalar_promotion():
    operation = rng.each(["add", "mul", "maximum", "lt"])
    left, right = Input(shape(0, 1), rng.choice(DTYPES)), Input([], rng.choice(DTYPES))
    return case(f"a.{operation}(b)", f"promoted('{operation}', a, b)", a=left, b=right)


@family("ops", count=2 * len(UNARY + PREDICATES))
def unary_dtypes():
    sizes = rng.choice([[], [5], [2, 3], hollow([2, 3])])
    return translated(f"a.{rng.each(UNARY + PREDICATES)}()", a=Input(sizes, rng.choice(NUMERIC)))


@family("ops", count=len(UNARY))
def unary_gradients():
    """Positive inputs, at which every function has a gradient."""
    return case(f"a.{rng.each(UNARY)}()", a=Input([2, 3], rng.choice(["float32", "float64"]), positive=True))


@family("ops", count=30)
def more_special_values():
    calls = [f"{name}()" for name in "neg expm1 log1p log2 rsqrt reciprocal erf floor ceil trunc sign square".split()]
    calls += ["nanToNum()", "nanToNum({ nan: 1, posinf: 2, neginf: 3 })", "pow(b)", "sub(b)", "lt(b)", "logicalNot()"]
    return translated(f"a.{rng.each(calls)}", a=Input([6, 3], special=True), b=Input([3], special=True))


@family("ops", count=22)
def gradient_edges():
    calls = "abs() relu() sign() maximum(b) minimum(b) clamp(0,1) clamp(b,b.add(1)) pow(2) pow(0) max() norm()".split()
    return case(f"a.{rng.each(calls)}", a=Input(shape(1, 2) + [3], tied=True), b=Input([3], tied=True))
