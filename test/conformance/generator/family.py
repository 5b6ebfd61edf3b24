"""What a family of cases is made of."""

import re
from dataclasses import dataclass
from typing import Callable

DTYPES = ["bool", "uint8", "int8", "int16", "int32", "int64", "float32", "float64"]
INTEGERS = DTYPES[1:6]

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


@dataclass
class Case:
    ts: str
    py: str
    inputs: dict


@dataclass
class Family:
    name: str
    group: str
    kind: str
    count: int
    exact: bool
    draw: Callable[[], Case]


def family(group, kind="values", count=50, exact=True):
    """Registers a function that draws one case.

    kind: "values" has data and gradients; "large" and "generic" have shapes only.
    exact: False where the result's sizes depend on the data, so that its type can only contain them.
    """

    def register(draw):
        FAMILIES.append(Family(draw.__name__.rstrip("_"), group, kind, count, exact, draw))
        return draw

    return register


def case(ts, py=None, **inputs):
    """Python reads as TypeScript does unless `py` is given. A bare shape is a float32 input."""
    specs = {name: spec if isinstance(spec, Input) else Input(list(spec)) for name, spec in inputs.items()}
    return Case(ts, py or ts, specs)


def translated(ts, **inputs):
    """A case whose Python is its TypeScript in snake_case, with options as keyword arguments."""
    py = re.sub(r"(?<=[a-z])[A-Z]", lambda capital: "_" + capital[0].lower(), ts)
    py = re.sub(r"\{ (.*?) \}", lambda options: options[1].replace(": ", "="), py)
    py = re.sub(r"dtype='(\w+)'", r"dtype=torch.\1", py)
    return case(ts, py.replace("sw.", "torch.").replace("true", "True").replace("false", "False"), **inputs)
