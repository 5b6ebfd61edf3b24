"""What a family of cases is made of."""

import json
import re
from dataclasses import dataclass
from typing import Callable, Iterable

DTYPES = ["bool", "uint8", "int8", "int16", "int32", "int64", "float32", "float64"]
INTEGERS = DTYPES[1:6]
FLOATS = DTYPES[6:]

# In the generic families these primes stand for type parameters: no product of other sizes can equal them.
B, T = 101, 103

FAMILIES = []


@dataclass
class Input:
    shape: list
    dtype: str = "float32"
    below: int | None = None  # makes it a tensor of indices under this bound
    special: bool = False  # draws NaN, infinities and extremes, and skips gradients
    tied: bool = False  # draws from a few values, 0 among them, to reach the edges of gradient rules
    positive: bool = False
    values: list | None = None  # the elements, in place of random ones
    wave: str | None = None  # in a "digest" case, the formula that gives the elements: see waves.py
    constant: bool = False  # takes no gradient


@dataclass
class Case:
    ts: str
    py: str
    inputs: dict
    seed: int | None = None  # seeds the library's generator first
    gradients: str = "if finite"  # or "always", or "unless NaN" of the result


@dataclass
class Family:
    name: str
    group: str
    kind: str
    count: int | None  # None where the cases are listed
    exact: bool
    draw: Callable[[], Case | Iterable[Case]]


def family(group, kind="values", count=50, exact=True, name=None):
    """Registers a function that draws one case.

    kind: "values" has data and gradients; "digest" has a few numbers in place of the data; "large" and "generic"
    have shapes only.
    exact: False where the result's sizes depend on the data, so that its type can only contain them.
    """

    def register(draw):
        FAMILIES.append(Family(name or draw.__name__.rstrip("_"), group, kind, count, exact, draw))
        return draw

    return register


def listed(group, kind="values", name=None):
    """Registers a function that yields all its cases."""
    return family(group, kind, count=None, name=name)


def case(ts, py=None, **inputs):
    """Python reads as TypeScript does unless `py` is given. A bare shape is a float32 input."""
    specs = {name: spec if isinstance(spec, Input) else Input(list(spec)) for name, spec in inputs.items()}
    return Case(ts, py or ts, specs)


def snake_case(text):
    return re.sub(r"(?<=[a-z])[A-Z]", lambda capital: "_" + capital[0].lower(), text)


def literal(value):
    """A value as TypeScript writes it, which `translated` can turn into Python."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key}: {literal(item)}" for key, item in value.items()) + " }"
    if isinstance(value, str):
        return f"'{value}'"
    return json.dumps(value)


def translated(ts, **inputs):
    """A case whose Python is its TypeScript in snake_case, with options as keyword arguments."""
    py = re.sub(r"\{ (.*?) \}", lambda options: options[1].replace(": ", "="), snake_case(ts))
    py = re.sub(r"dtype='(\w+)'", r"dtype=torch.\1", py)
    return case(ts, py.replace("sw.", "torch.").replace("true", "True").replace("false", "False"), **inputs)
