"""Fourier transforms, each as its real or its imaginary part."""

from draw import axis, rng, shape
from family import FLOATS, Input, case, family, literal, snake_case


def some(**options):
    """About half of the options."""
    return {key: value for key, value in options.items() if rng.random() < 0.5}


def keywords(options):
    return "".join(f", {snake_case(key)}={value!r}" for key, value in options.items())


def with_options(options):
    return f", {literal(options)}" if options else ""


def part():
    return rng.choice([".real", ".imag"])


@family("linalg", count=60)
def transforms():
    name = rng.each(["fft", "ifft", "rfft", "irfft", "fft2", "ifft2"])
    sizes = shape(0, 2) + [rng.choice([1, 2, 3, 6, 7, 8, 11])]
    norm, length = rng.choice(["backward", "forward", "ortho"]), rng.choice([0, 1, 2, 4, 5, 9, 12])
    options = some(s=[3, length], norm=norm) if "2" in name else some(n=length, dim=axis(sizes), norm=norm)
    is_complex = name != "rfft" and rng.random() < 0.5
    dtype = rng.choice(FLOATS if is_complex else [*FLOATS, "int32"])
    inputs = {key: Input(sizes, dtype) for key in "ab"[: 1 + is_complex]}
    ts, py = ("{ real: a, imag: b }", "torch.complex(a, b)") if is_complex else ("a", "a")
    taken = "" if name == "irfft" else part()
    return case(
        f"fft.{name}({ts}{with_options(options)}){taken}",
        f"torch.fft.{name}({py}{keywords(options)}){taken}",
        **inputs,
    )


@family("linalg", count=10)
def shifts():
    name, sizes = rng.each(["fftshift", "ifftshift"]), shape(1, 3)
    axes = rng.choice(["", f", {axis(sizes)}", ", [-1]"])
    return case(f"fft.{name}(a{axes})", f"torch.fft.{name}(a{axes})", a=sizes)


@family("linalg", count=15)
def tables():
    name, length = rng.each(["fftfreq", "rfftfreq", "hannWindow"]), rng.choice([1, 2, 5, 8])
    options = some(periodic=False) if name == "hannWindow" else some(d=0.25)
    module = "torch" if name == "hannWindow" else "torch.fft"
    return case(
        f"fft.{name}({length}{with_options(options)})", f"{module}.{snake_case(name)}({length}{keywords(options)})"
    )


@family("linalg", count=24)
def spectrograms():
    frame, taken = rng.choice([4, 5, 8]), part()
    options = some(
        hopLength=rng.randint(1, 3),
        winLength=rng.randint(3, 5),
        center=False,
        padMode="constant",
        normalized=True,
        onesided=False,
    )
    inputs = {"a": Input(shape(0, 1) + [rng.randint(3, 12)], "float64")}
    ts, py = with_options(options), keywords(options)
    if rng.random() < 0.5:
        inputs["b"] = Input([options.get("winLength", frame) + (rng.random() < 0.15)], "float64")
        ts, py = with_options(options | {"window": "b"}).replace("'b'", "b"), py + ", window=b"
    return case(f"fft.stft(a, {frame}{ts}){taken}", f"torch.stft(a, {frame}{py}, return_complex=True){taken}", **inputs)
