"""New tensors, random ones included."""

from draw import hollow, rng, shape
from family import DTYPES, Input, case, family, translated


def seeded(seed, call):
    """`call`, one draw into a seeded stream."""
    ts = f"(sw.manualSeed({seed}), sw.rand([2]), {call.ts})"
    return case(ts, f"(torch.manual_seed({seed}), torch.rand([2]), {call.py})[2]", **call.inputs)


@family("ops")
def random_():
    sizes = rng.choice([[3], [3, 3], [4, 4], [5, 7], [40]])
    seed, count = rng.randrange(10000), rng.randint(2, 30)
    call = rng.choice([f"rand({sizes})", f"randn({sizes})", f"randint(2, {count + 1}, {sizes})", f"randperm({count})"])
    return seeded(seed, translated(f"sw.{call}"))


@family("ops", count=48)
def create():
    sizes, dtype = rng.choice([shape(0, 3), shape(0, 3), hollow(shape())]), rng.choice(DTYPES[1:])
    options = f"{{ dtype: '{dtype}' }}"
    calls = [
        f"zeros({sizes})",
        f"ones({sizes}, {options})",
        f"full({sizes}, 2.5)",
        f"full({sizes}, 7, {options})",
        f"eye({rng.randint(0, 4)})",
        f"eye({rng.randint(0, 4)}, {rng.randint(0, 4)}, {options})",
        f"arange({rng.randint(0, 9)}, {options})",
        f"linspace({rng.randint(-3, 3)}, 5.5, {rng.randint(0, 7)})",
        "zerosLike(a)",
        f"onesLike(a, {options})",
        "fullLike(a, 1)",
        f"tensor([[1, 2], [3, 4], [5, 6]], {options})",
    ]
    call = rng.each(calls)
    return translated(f"sw.{call}", **({"a": Input(sizes, rng.choice(DTYPES))} if "Like" in call else {}))


@family("ops", count=12, exact=False)
def ranges():
    start, step = rng.randint(-4, 4), rng.choice([1, 2, -1, 0.25, -0.3])
    end = start + rng.randint(0, 5) * (1 if step > 0 else -1)
    return case(f"sw.arange({start}, {end}, {step})", f"torch.arange({start}, {end}, {step}, dtype=torch.float32)")


@family("ops", count=30)
def more_random():
    sizes, dtype = rng.choice([[2, 3], [4, 5], [3, 11]]), rng.choice(["float32", "float64"])
    calls = [
        f"sw.rand({sizes}, {{ dtype: 'float64' }})",
        f"sw.randn({sizes}, {{ dtype: 'float64' }})",
        f"sw.randint(7, {sizes}, {{ dtype: 'int32' }})",
        # PyTorch fills a tensor in the order of its memory, so these fix the layout first.
        "sw.randLike(a.contiguous())",
        "sw.randnLike(a.contiguous())",
        "sw.zerosLike(a.contiguous()).uniform_(-2, 3)",
        "sw.zerosLike(a.contiguous()).normal_(1, 2)",
        "sw.bernoulli(a.detach().contiguous().sigmoid())",
        "sw.multinomial(a.contiguous(), 2)",
        "sw.multinomial(a, 7, { replacement: true })",
    ]
    return seeded(rng.randrange(10000), translated(rng.each(calls), a=Input(sizes, dtype, positive=True)))
